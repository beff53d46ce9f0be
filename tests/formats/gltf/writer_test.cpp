#include <gmock/gmock.h>

#include <set>

#include "formats/gltf/tiny_gltf.h"
#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"
#include "support/full_clip_info.h"
#include "support/near.h"

namespace sinew::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Clip hop_clip() {
  const Track up{.node = 2, .path = TrackPath::kTranslation, .times_s = {0, 1}, .values = {0, 1, 0, 0, 2, 0}};
  const Track grow{.node = 2, .path = TrackPath::kScale, .times_s = {0, 1}, .values = {1, 1, 1, 2, 2, 2}};
  return {.name = "hop", .duration_s = 1, .tracks = {up, grow}};
}

Asset without_source(const TinyGltf& file) {
  Asset asset = must(file.read());
  asset.source.reset();
  return asset;
}

std::vector<Vec3> posed_vertices(const Asset& asset) {
  NodePose pose = rest_pose(asset);
  for (const Clip& clip : asset.clips) sample_clip(clip, 0.5f, pose);
  return pose_meshes(asset, Hierarchy(asset.nodes).to_model(pose)).at(0).positions_model_m;
}

TEST(GltfWriter, WhatSinewDoesNotModelSurvives) {
  TinyGltf file = tiny_character();
  file.root["extensions"]["ACME_rig"] =
      R"({"big": 18446744073709551615, "fine": 0.1234567890123456, "none": null})"_json;
  file.root["nodes"][1]["extras"] = {{"note", "quote \" slash \\ tab \t ü"}};
  file.root["cameras"] = R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])"_json;
  const TinyGltf copy = written_glb(must(file.read()));
  EXPECT_EQ(copy.root, file.root);
  EXPECT_EQ(copy.binary, file.binary);
}

TEST(GltfWriter, AddingAClipOnlyAppendsAndSharesItsTimes) {
  const TinyGltf file = tiny_character();
  Asset asset = must(file.read());
  asset.clips.push_back(hop_clip());
  const TinyGltf copy = written_glb(asset);
  for (const json& change : json::diff(file.root, copy.root)) {
    EXPECT_TRUE(change["op"] == "add" || change["path"] == "/buffers/0/byteLength") << change;
  }
  EXPECT_TRUE(std::equal(file.binary.begin(), file.binary.end(), copy.binary.begin()));
  const json& samplers = copy.root["animations"][2]["samplers"];
  EXPECT_EQ(samplers[0]["input"], samplers[1]["input"]);
  EXPECT_EQ(copy.floats(samplers[1]["output"]), hop_clip().tracks[1].values);
}

TEST(GltfWriter, ARemovedClipTakesItsBytesAlongEvenFromASharedView) {
  TinyGltf file = tiny_character();
  constexpr int kFirstKeys = 6;  // The accessors before it are the mesh's and the skin's, each with its own view.
  json& views = file.root["bufferViews"];
  for (size_t index = kFirstKeys; index < views.size(); ++index) {
    file.root["accessors"][index].update({{"bufferView", kFirstKeys}, {"byteOffset", views[index]["byteOffset"]}});
  }
  views.erase(views.begin() + kFirstKeys, views.end());
  views.push_back({{"buffer", 0}, {"byteLength", file.binary.size()}});
  Asset asset = must(file.read());
  asset.clips.erase(asset.clips.begin());

  const TinyGltf copy = written_glb(asset);
  EXPECT_EQ(copy.binary.size(), file.binary.size() - (2 + 8 + 2 + 2) * sizeof(float));
  EXPECT_THAT(copy.floats(copy.root["animations"][0]["samplers"][0]["output"]), ElementsAre(0, 0, 0, 3, 4, 5));
  EXPECT_EQ(posed_vertices(must(copy.read())), posed_vertices(asset));
}

TEST(GltfWriter, NothingIsRenumberedUnderAnUnknownExtension) {
  TinyGltf file = tiny_character();
  file.root["extensionsUsed"] = {"ACME_cloth"};
  Asset asset = must(file.read());
  asset.clips.clear();
  const TinyGltf copy = written_glb(asset);
  EXPECT_FALSE(copy.root.contains("animations"));
  EXPECT_EQ(copy.root["accessors"], file.root["accessors"]);
}

TEST(GltfWriter, AnAddedRootBoneIsPatchedIntoNodesSkinAndScene) {
  Asset asset = must(tiny_character().read());
  asset.nodes.push_back({.name = "ground"});
  asset.nodes[1].parent = 3;
  asset.nodes[2].name = "end";
  asset.nodes[2].rest.translation = {0, 2, 0};
  asset.skins[0].joints.push_back(3);
  asset.skins[0].inverse_binds.emplace_back();
  const TinyGltf copy = written_glb(asset);
  EXPECT_EQ(copy.root["nodes"][3], R"({"name": "ground", "children": [1]})"_json);
  EXPECT_EQ(copy.root["nodes"][2], R"({"name": "end", "translation": [0, 2, 0]})"_json);
  EXPECT_EQ(copy.root["scenes"][0]["nodes"], json({0, 3}));
  EXPECT_EQ(copy.root["skins"][0]["joints"], json({1, 2, 3}));
  EXPECT_FALSE(copy.root["skins"][0].contains("skeleton"));
  EXPECT_EQ(posed_vertices(must(copy.read())), posed_vertices(asset));
}

TEST(GltfWriter, AChangedMeshOrMaterialIsWrittenAnew) {
  TinyGltf file = tiny_character();
  file.add("materials", {{"name", "paint"}});
  Asset asset = must(file.read());
  asset.meshes[0].primitives[0].positions[1].x = 7;
  asset.materials[0].roughness = 0.25f;
  TinyGltf copy = written_glb(asset);
  EXPECT_THAT(copy.floats(copy.primitive()["attributes"]["POSITION"]), ElementsAre(0, 0, 0, 7, 0, 0, 0, 1, 0));
  EXPECT_EQ(copy.root["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"], 0.25);
  EXPECT_EQ(copy.root["accessors"].size(), file.root["accessors"].size());
}

TEST(GltfWriter, AMatrixGivesWayWhenItsNodeIsAnimated) {
  TinyGltf file = tiny_character();
  file.root.erase("animations");
  file.root["nodes"][2] = R"({"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]})"_json;
  Asset asset = must(file.read());
  EXPECT_EQ(written_glb(asset).root["nodes"], file.root["nodes"]);
  asset.clips.push_back(hop_clip());
  EXPECT_EQ(written_glb(asset).root["nodes"][2], R"({"translation": [0, 1, 0]})"_json);
}

TEST(GltfWriter, FromScratchKeepsMeshMorphsAndClipsInBothContainers) {
  const Asset asset = without_source(tiny_character());
  for (const FileFormat format : {FileFormat::kGlb, FileFormat::kGltf}) {
    const Asset copy = must(read_asset(SharedBytes(must(write_asset(asset, format)).bytes), {}));
    EXPECT_EQ(copy.format, format);
    EXPECT_EQ(posed_vertices(copy), posed_vertices(asset));
    EXPECT_EQ(copy.meshes[0].primitives[0].morphs[0].positions, asset.meshes[0].primitives[0].morphs[0].positions);
    EXPECT_EQ(copy.clips[0].tracks, asset.clips[0].tracks);
  }
}

TEST(GltfWriter, LooseSkinsAreMadeValidWithoutMovingAVertex) {
  Asset asset = without_source(tiny_character());
  asset.nodes[0].rest.translation = {5, 0, 0};
  asset.nodes[2].parent = kNone;
  asset.skins[0].joints.push_back(2);
  asset.skins[0].inverse_binds.push_back({.translation = {0, 0, 1}});
  Primitive& primitive = asset.meshes[0].primitives[0];
  primitive.joints = {0, 0, 0, 0, 1, 0, 1, 0, 2, 0, 0, 0};
  primitive.weights = {0, 0, 0, 0, 1, 2, 5, 0, 3, 0, 0, 0};

  TinyGltf file = written_glb(asset);
  EXPECT_THAT(file.floats(file.primitive()["attributes"]["WEIGHTS_0"]),
              ElementsAre(1, 0, 0, 0, 0.75f, 0.25f, 0, 0, 1, 0, 0, 0));
  EXPECT_EQ(file.root["scenes"][0]["nodes"].size(), 1);
  const Asset copy = must(file.read());
  EXPECT_EQ(std::set(copy.skins[0].joints.begin(), copy.skins[0].joints.end()).size(), 4);
  for (size_t v = 0; v < 3; ++v) EXPECT_TRUE(is_near(posed_vertices(copy)[v], posed_vertices(asset)[v], 1e-6f));
}

TEST(GltfWriter, ATgaTextureBecomesAPngAndALostOneIsLeftOut) {
  Asset asset = without_source(tiny_triangle());
  const Bytes tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 10, 20, 30};
  asset.images = {{.name = "lost"}, {.name = "skin", .bytes = SharedBytes(tga)}};
  asset.materials = {{.base_color_texture = {.image = 1}, .normal_texture = {.image = 0}}};
  asset.meshes[0].primitives[0].material = 0;
  const Asset copy = must(written_glb(asset).read());
  ASSERT_EQ(copy.images.size(), 1);
  EXPECT_TRUE(as_text(copy.images[0].bytes.view()).starts_with("\x89PNG"));
  EXPECT_EQ(copy.materials[0].base_color_texture.image, 0);
  EXPECT_EQ(copy.materials[0].normal_texture.image, kNone);
}

TEST(GltfWriter, AClipKeepsItsLengthPastItsLastKeyOrWithNoKeys) {
  Asset asset = without_source(tiny_character());
  asset.clips = {hop_clip(), {.name = "still", .duration_s = 2}};
  asset.clips[0].duration_s = 3;
  const Asset copy = must(written_glb(asset).read());
  EXPECT_EQ(copy.clips[0].duration_s, 3);
  EXPECT_THAT(copy.clips[0].tracks[0].values, ElementsAre(0, 1, 0, 0, 2, 0, 0, 2, 0));
  EXPECT_EQ(copy.clips[1].duration_s, 2);
}

TEST(GltfWriter, MapsLicenceProvenanceAndClipInfoTravelInExtras) {
  Asset asset = must(tiny_character().read());
  asset.declared_map.emplace()[Bone::kHips] = 1;
  asset.map_fixes = {{Bone::kHead, 2}, {Bone::kJaw, kNone}};
  asset.licence = full_clip_info().licence;
  asset.provenance = full_clip_info().provenance;
  asset.clips[1].info = full_clip_info();
  asset.clips[0].info.contacts.emplace();
  TinyGltf file = written_glb(asset);
  const Asset copy = must(file.read());
  EXPECT_EQ(copy.declared_map, asset.declared_map);
  EXPECT_EQ(copy.map_fixes, asset.map_fixes);
  EXPECT_EQ(copy.licence, asset.licence);
  EXPECT_EQ(copy.provenance, asset.provenance);
  EXPECT_EQ(copy.clips[0].info, asset.clips[0].info);
  EXPECT_EQ(copy.clips[1].info, asset.clips[1].info);

  std::swap(file.root["nodes"][0]["name"], file.root["nodes"][2]["name"]);  // As a tool that renumbers would.
  EXPECT_EQ(must(file.read()).map_fixes[0].node, 0);
}

TEST(GltfWriter, AVrmStaysOneAndNothingElseBecomesOne) {
  TinyGltf file = tiny_character();
  EXPECT_THAT(error_of(write_asset(must(file.read()), FileFormat::kVrm1)).cause, HasSubstr("is not a VRM"));
  file.root["extensions"]["VRM"]["meta"]["licenseName"] = "CC0";
  for (const FileFormat format : {FileFormat::kGlb, FileFormat::kGltf, FileFormat::kVrm1}) {
    const SharedBytes bytes(must(write_asset(must(file.read()), format)).bytes);
    EXPECT_EQ(must(read_asset(bytes, {})).format, FileFormat::kVrm0);
  }
}

}  // namespace
}  // namespace sinew::test
