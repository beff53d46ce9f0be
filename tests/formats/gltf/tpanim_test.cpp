#include <gmock/gmock.h>

#include "formats/gltf/tiny_gltf.h"
#include "library/builtins/figure.h"
#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"
#include "sinew/library/builtins.h"
#include "support/full_clip_info.h"
#include "support/near.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;

// It rests in an A-pose, on axes of its own, and its clip turns an eye and a forearm.
Asset a_posed_performer() {
  Asset asset = builtins::make_figure({.arm_drop_deg = 45, .style = builtins::RigStyle::kUnreal});
  Clip clip{.name = "glance", .duration_s = 1};
  for (const Bone bone : {Bone::kLeftEye, Bone::kLeftLowerArm}) {
    const int node = (*asset.declared_map)[bone];
    const Quat rest = asset.nodes[node].rest.rotation;
    clip.tracks.push_back(make_track(node, std::array{0.0f, 1.0f}, std::array{rest, rest * axis_angle(kUp, 0.8f)}));
  }
  asset.clips = {clip};
  return asset;
}

TinyGltf clip_file(const Asset& asset, const WriteOptions& options = {}) {
  return TinyGltf::from_glb(must(write_asset(asset, FileFormat::kTpanim, options)).bytes);
}

Vec3 place_at(const Asset& asset, Bone bone, float time_s) {
  NodePose pose = rest_pose(asset);
  sample_clip(asset.clips.at(0), time_s, pose);
  return Hierarchy(asset.nodes).to_model(pose)[(*asset.declared_map)[bone]].translation;
}

TEST(Tpanim, AHumanoidFollowsTheRulesOfVrmAnimation) {
  const json root = clip_file(a_posed_performer()).root;
  const json& bones = root["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"];
  EXPECT_EQ(root["extensionsUsed"], json({"VRMC_vrm_animation"}));
  EXPECT_EQ(root["scene"], 0);
  EXPECT_FALSE(bones.contains("leftEye"));
  for (const Bone bone : kAllBones) EXPECT_TRUE(!is_required(bone) || bones.contains(name_of(bone)));
  EXPECT_EQ(bones.size(), root["nodes"].size());
  for (const json& node : root["nodes"]) EXPECT_FALSE(node.contains("rotation") || node.contains("scale"));
  for (const json& channel : root["animations"][0]["channels"]) {
    const json& target = channel["target"];
    EXPECT_TRUE(target["path"] == "rotation" ||
                (target["path"] == "translation" && target["node"] == bones["hips"]["node"]));
  }
  const json& forearm = root["nodes"][bones["leftHand"]["node"].get<int>()]["translation"];
  EXPECT_TRUE(is_near(Vec3{forearm[0], forearm[1], forearm[2]}, {builtins::Proportions{}.forearm_m, 0, 0}, 1e-4f));
}

TEST(Tpanim, AHumanoidsJointsStayWhereTheyWere) {
  const Asset source = a_posed_performer();
  const Asset copy = must(clip_file(source).read());
  EXPECT_EQ(copy.format, FileFormat::kTpanim);
  for (const Bone bone : {Bone::kLeftHand, Bone::kRightIndexDistal, Bone::kLeftToes, Bone::kHead}) {
    EXPECT_TRUE(is_near(place_at(copy, bone, 1), place_at(source, bone, 1), 1e-4f)) << name_of(bone);
  }
}

TEST(Tpanim, WhatTheHumanoidFormDropsIsReported) {
  const Asset source = a_posed_performer();
  const WrittenAsset written = must(write_asset(source, FileFormat::kVrma));
  EXPECT_THAT(written.warnings.at(0).cause, HasSubstr(source.nodes[(*source.declared_map)[Bone::kLeftEye]].name));
}

TEST(Tpanim, TheExtrasAreThoseOfFormatOne) {
  Asset asset = a_posed_performer();
  asset.clips[0].info = full_clip_info();
  asset.clips[0].info.fps = 24;
  json extras = clip_file(asset).root["extras"]["theprototype"];
  EXPECT_THAT(extras["skeleton"]["sig"].get<std::string>(), MatchesRegex("vrm1-[0-9]+-[0-9a-f]{8}"));
  extras["skeleton"].erase("sig");
  EXPECT_EQ(extras, R"({"format": 1, "kind": "clip", "skeleton": {"humanoid": true}, "fps": 24, "frames": 24,
    "loop": true, "rootMotion": "inplace", "provenance": {"tool": "convert", "date": "2021-03-04"}})"_json);
}

TEST(Tpanim, ClipInfoComesBackExactlyInEveryKind) {
  Asset asset = a_posed_performer();
  asset.clips[0].info = full_clip_info();
  EXPECT_EQ(must(clip_file(asset).read()).clips[0].info, full_clip_info());
  EXPECT_EQ(must(clip_file(asset, {.keep_skeleton = true}).read()).clips[0].info, full_clip_info());
  const SharedBytes vrma(must(write_asset(asset, FileFormat::kVrma)).bytes);
  EXPECT_EQ(must(read_asset(vrma, {})).clips[0].info, full_clip_info());
  EXPECT_EQ(must(written_glb(must(clip_file(asset).read())).read()).clips[0].info, full_clip_info());
}

TEST(Tpanim, ACreatureKeepsItsSkeletonAndItsModelsLicenceButNoMeshOrMorphTrack) {
  Asset asset = must(tiny_character().read());
  asset.clips.pop_back();
  asset.licence.name = "CC-BY-4.0";
  const WrittenAsset written = must(write_asset(asset, FileFormat::kTpanim));
  const TinyGltf file = TinyGltf::from_glb(written.bytes);
  EXPECT_THAT(written.warnings.at(0).cause, HasSubstr("morph"));
  EXPECT_FALSE(file.root.contains("meshes") || file.root.contains("skins") || file.root.contains("extensions"));
  EXPECT_THAT(file.root["extras"]["theprototype"]["skeleton"]["sig"].get<std::string>(), MatchesRegex("sk1-3-.{8}"));
  const Asset copy = must(file.read());
  EXPECT_THAT(copy.clips[0].tracks, ::testing::ElementsAre(asset.clips[0].tracks[0]));
  EXPECT_EQ(copy.clips[0].info.licence.name, "CC-BY-4.0");
  EXPECT_EQ(error_of(write_asset(asset, FileFormat::kVrma)).code, ErrorCode::kMismatch);
}

TEST(Tpanim, AnotherWritersFileIsReadWithDefaultsForWhatItLacks) {
  TinyGltf file = tiny_character();
  file.root["extras"]["theprototype"] = R"({"format": 1, "kind": "clip"})"_json;
  EXPECT_EQ(must(file.read()).clips[0].info, ClipInfo{});

  file.root["extras"]["theprototype"].update(R"({"fps": 10, "frames": 15, "loop": true,
    "provenance": {"tool": "import", "licence": "CC-BY-4.0", "date": "2026-10-23"}})"_json);
  const Clip clip = must(file.read()).clips[0];
  EXPECT_EQ(clip.duration_s, 1.5f);
  EXPECT_TRUE(clip.info.loop);
  EXPECT_TRUE(clip.info.licence.needs_credit);
  EXPECT_EQ(clip.info.provenance.at(0).date, "2026-10-23");
}

}  // namespace
}  // namespace sinew::test
