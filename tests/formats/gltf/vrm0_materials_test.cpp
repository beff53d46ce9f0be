#include <gmock/gmock.h>

#include "formats/gltf/tiny_gltf.h"

// The answers are those of UniVRM's migration, unless three-vrm is named.
namespace sinew::test {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

// A VRM 0.x with every required bone and these Unity materials, written as VRM 1.0.
json upgraded_materials(const json& materials, const json& properties) {
  TinyGltf file = tiny_triangle();
  file.root["textures"] = R"([{}, {}, {}])"_json;
  file.root["materials"] = materials;
  file.root["extensions"]["VRM"]["materialProperties"] = properties;
  for (const Bone bone : kAllBones) {
    if (!is_required(bone)) continue;
    const int node = file.add("nodes", json::object());
    file.root["extensions"]["VRM"]["humanoid"]["humanBones"].push_back({{"bone", name_of(bone)}, {"node", node}});
  }
  Asset asset = must(file.read());
  asset.format = FileFormat::kVrm1;
  return written_glb(asset).root.at("materials");
}

json upgraded_mtoon(json properties, const json& material = json::object()) {
  properties["shader"] = "VRM/MToon";
  return upgraded_materials(json::array({material}), json::array({properties}))
      .at(0)
      .at("extensions")
      .at("VRMC_materials_mtoon");
}

TEST(Vrm0Materials, ToonAndUnlitShadersBecomeExtensionsAndOthersStayPlain) {
  json materials = upgraded_materials(
      R"([{}, {}, {"name": "plain"}])"_json,
      R"([{"shader": "VRM/MToon"}, {"shader": "VRM/UnlitTexture"}, {"shader": "VRM_USE_GLTFSHADER"}])"_json);
  EXPECT_EQ(materials[0]["extensions"]["VRMC_materials_mtoon"]["specVersion"], "1.0");
  EXPECT_TRUE(materials[0]["extensions"].contains("KHR_materials_unlit"));
  EXPECT_EQ(materials[1]["extensions"], R"({"KHR_materials_unlit": {}})"_json);
  EXPECT_EQ(materials[2], R"({"name": "plain"})"_json);
}

TEST(Vrm0Materials, ColoursBecomeLinearAndTheBandOfShadeStaysWhereItWas) {
  json mtoon = upgraded_mtoon(R"({"vectorProperties": {"_ShadeColor": [0.5, 0.02, 1, 1]},
    "floatProperties": {"_ShadeShift": 0, "_ShadeToony": 0.5}})"_json);
  EXPECT_THAT(mtoon["shadeColorFactor"].get<std::vector<float>>(),
              Pointwise(FloatNear(1e-5f), std::vector<float>{0.21404f, 0.00155f, 1}));
  // In 0.x it lies between the cosines 0 and 0.5. In 1.0, cosine + shift runs from toony - 1 to 1 - toony.
  const double shift = mtoon["shadingShiftFactor"];
  const double toony = mtoon["shadingToonyFactor"];
  EXPECT_DOUBLE_EQ(toony - 1 - shift, 0);
  EXPECT_DOUBLE_EQ(1 - toony - shift, 0.5);
}

TEST(Vrm0Materials, OutlinesAreInMetresOrInScreenHeights) {
  json world = upgraded_mtoon(R"({"floatProperties": {
    "_OutlineWidthMode": 1, "_OutlineWidth": 2, "_OutlineColorMode": 1, "_OutlineLightingMix": 0.5}})"_json);
  EXPECT_EQ(world["outlineWidthMode"], "worldCoordinates");
  EXPECT_FLOAT_EQ(world["outlineWidthFactor"].get<float>(), 0.02f);
  EXPECT_EQ(world["outlineLightingMixFactor"], 0.5);
  json screen = upgraded_mtoon(R"({"floatProperties": {
    "_OutlineWidthMode": 2, "_OutlineWidth": 2, "_OutlineColorMode": 0, "_OutlineLightingMix": 0.5}})"_json);
  EXPECT_EQ(screen["outlineWidthMode"], "screenCoordinates");
  EXPECT_FLOAT_EQ(screen["outlineWidthFactor"].get<float>(), 0.01f);
  EXPECT_EQ(screen["outlineLightingMixFactor"], 0);
}

TEST(Vrm0Materials, TexturesButTheMatcapArePlacedAsTheMainOneIs) {
  const json textures = R"({"textureProperties": {"_ShadeTexture": 1, "_SphereAdd": 2, "_RimTexture": 3}})"_json;
  json mtoon = upgraded_mtoon(textures, R"({"pbrMetallicRoughness": {"baseColorTexture": {
    "index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}}})"_json);
  EXPECT_EQ(mtoon["shadeMultiplyTexture"],
            R"({"index": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}})"_json);
  EXPECT_EQ(mtoon["matcapTexture"], R"({"index": 2})"_json);
  EXPECT_FALSE(mtoon.contains("rimMultiplyTexture"));
  EXPECT_EQ(upgraded_mtoon(textures)["shadeMultiplyTexture"], R"({"index": 1})"_json);
}

TEST(Vrm0Materials, TheMainTextureStandsInForAMissingShadeTexture) {
  EXPECT_EQ(upgraded_mtoon(R"({"textureProperties": {"_MainTex": 2}})"_json)["shadeMultiplyTexture"],
            R"({"index": 2})"_json);
}

TEST(Vrm0Materials, LightAndMovingTexturesKeepTheirMeaning) {
  json mtoon = upgraded_mtoon(R"({"floatProperties": {"_IndirectLightIntensity": 0.25,
    "_UvAnimScrollX": 2, "_UvAnimScrollY": 3, "_UvAnimRotation": 0.5}})"_json);
  EXPECT_EQ(mtoon["giEqualizationFactor"], 0.75);
  EXPECT_EQ(mtoon["uvAnimationScrollXSpeedFactor"], 2);
  EXPECT_EQ(mtoon["uvAnimationScrollYSpeedFactor"], -3);
  EXPECT_FLOAT_EQ(mtoon["uvAnimationRotationSpeedFactor"].get<float>(), 3.1415927f);
}

TEST(Vrm0Materials, UnitysPropertiesOutrankThoseWrittenForGltf) {
  const json stale = R"([{"alphaMode": "OPAQUE", "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 1, 1]}}])"_json;
  json material = upgraded_materials(stale, R"([{"shader": "VRM/MToon",
    "floatProperties": {"_BlendMode": 1, "_Cutoff": 0.25, "_CullMode": 0, "_BumpScale": 0.5},
    "vectorProperties": {"_Color": [0.5, 0, 1, 0.5], "_EmissionColor": [0.5, 0, 0, 1], "_MainTex": [0.25, 0.5, 2, 3]},
    "textureProperties": {"_MainTex": 0, "_BumpMap": 1, "_EmissionMap": 2}}])"_json)[0];
  EXPECT_EQ(material["alphaMode"], "MASK");
  EXPECT_EQ(material["alphaCutoff"], 0.25);
  EXPECT_EQ(material["doubleSided"], true);
  EXPECT_THAT(material["pbrMetallicRoughness"]["baseColorFactor"].get<std::vector<float>>(),
              Pointwise(FloatNear(1e-5f), std::vector<float>{0.21404f, 0, 1, 0.5f}));
  EXPECT_EQ(material["emissiveFactor"], R"([0.5, 0, 0])"_json);
  const json placed = R"({"KHR_texture_transform": {"offset": [0.25, -2.5], "scale": [2, 3]}})"_json;
  EXPECT_EQ(material["pbrMetallicRoughness"]["baseColorTexture"], (json{{"index", 0}, {"extensions", placed}}));
  EXPECT_EQ(material["normalTexture"], (json{{"index", 1}, {"scale", 0.5}, {"extensions", placed}}));
  EXPECT_EQ(material["emissiveTexture"], (json{{"index", 2}, {"extensions", placed}}));
}

TEST(Vrm0Materials, WhatBlendsIsDrawnInTheSameOrder) {
  const auto offsets_of = [](const std::vector<std::pair<int, int>>& modes_and_queues) {
    json properties;
    for (const auto& [mode, queue] : modes_and_queues) {
      properties.push_back(
          {{"shader", "VRM/MToon"}, {"renderQueue", queue}, {"floatProperties", {{"_BlendMode", mode}}}});
    }
    std::vector<int> offsets;
    for (json& material : upgraded_materials(std::vector<json>(properties.size(), json::object()), properties)) {
      offsets.push_back(material["extensions"]["VRMC_materials_mtoon"]["renderQueueOffsetNumber"]);
    }
    return offsets;
  };
  EXPECT_EQ(offsets_of({{2, 3000}, {3, 2550}, {2, 3500}, {0, 2010}, {2, 2990}, {3, 2501}, {2, 3000}}),
            (std::vector{-1, 1, 0, 0, -2, 0, -1}));
  std::vector<std::pair<int, int>> many(11);
  for (int i = 0; i < 11; ++i) many[i] = {2, 3000 + i};
  EXPECT_EQ(offsets_of(many), (std::vector{-9, -9, -8, -7, -6, -5, -4, -3, -2, -1, 0}));
}

TEST(Vrm0Materials, AnUnlitShadersNameGivesItsAlphaMode) {
  for (const auto& [shader, mode] : std::map<std::string, std::string>{{"Unlit/Texture", "OPAQUE"},
                                                                       {"Unlit/Transparent", "BLEND"},
                                                                       {"Unlit/Transparent Cutout", "MASK"},
                                                                       {"VRM/UnlitTransparent", "BLEND"},
                                                                       {"VRM/UnlitCutout", "MASK"}}) {
    json material = upgraded_materials(R"([{}])"_json, json::array({{{"shader", shader}}}))[0];
    EXPECT_EQ(material["alphaMode"], mode) << shader;
    EXPECT_EQ(material["extensions"], R"({"KHR_materials_unlit": {}})"_json) << shader;
  }
}

// As three-vrm does it.
TEST(Vrm0Materials, AnUnlitOneThatWritesDepthIsAToonWithNoShade) {
  json material = upgraded_materials(
      R"([{}])"_json, R"([{"shader": "VRM/UnlitTransparentZWrite", "textureProperties": {"_MainTex": 1}}])"_json)[0];
  EXPECT_EQ(material["alphaMode"], "BLEND");
  EXPECT_EQ(material["extensions"]["VRMC_materials_mtoon"], R"({"specVersion": "1.0", "transparentWithZWrite": true,
    "renderQueueOffsetNumber": 0, "shadeColorFactor": [1, 1, 1], "shadeMultiplyTexture": {"index": 1}})"_json);
}

}  // namespace
}  // namespace sinew::test
