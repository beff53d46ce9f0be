#include <gmock/gmock.h>

#include "formats/fbx/tiny_fbx.h"
#include "support/played.h"

namespace sinew::test {
namespace {

std::string fbx_text(const std::string& objects, const std::string& header = "FBXVersion: 7400",
                     const std::string& connections = "") {
  return "FBXHeaderExtension: {\n" + header + "\n}\nObjects: {\n" + objects + "\n}\nConnections: {\n" + connections +
         "\n}\n";
}

Result<Asset> read_fbx_text(const std::string& text) { return read_asset(SharedBytes(to_bytes(text)), {}); }

// A triangle whose second point is spelt so.
Asset read_fbx_point(const std::string& spelling) {
  return must(
      read_fbx_text(fbx_text("Model: 1, \"Model::plate\", \"Mesh\" {\n}\n"
                             "Geometry: 2, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0," +
                                 spelling + ",0,100,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}",
                             "FBXVersion: 7400", "C: \"OO\",1,0\nC: \"OO\",2,1")));
}

TEST(FbxText, NumbersMayHaveSignsExponentsAndCommentsBetweenThem) {
  EXPECT_EQ(played_corners(read_fbx_point("+100,2e2; 7, 8\n,-300.")).at(1), (Vec3{1, 2, -3}));
}

TEST(FbxText, WhatARuntimePrintsForNoNumberIsZeroWithAWarning) {
  for (const std::string word : {"1.#INF", "-1.#IND", "1.#QNAN", "-nan(ind)"}) {
    const Asset asset = read_fbx_point("100,0," + word);
    EXPECT_EQ(played_corners(asset).at(1), (Vec3{1, 0, 0})) << word;
    EXPECT_EQ(asset.warnings.size(), 1U) << word;
  }
}

TEST(FbxText, EntitiesInNamesAreDecoded) {
  const std::string text = fbx_text("Model: 1, \"Model::&quot;a&quot; & b&lf;\", \"Null\" {\n}");
  EXPECT_EQ(must(read_fbx_text(text)).nodes.at(0).name, "\"a\" & b\n");
}

TEST(FbxText, ItMayBeUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char letter : fbx_text("Model: 1, \"Model::hip\", \"Null\" {\n}")) wide += {letter, '\0'};
  EXPECT_EQ(must(read_fbx_text(wide)).nodes.at(0).name, "hip");
}

TEST(FbxText, NamesInACodePageGiveAWarning) {
  const auto warnings_for = [](const std::string& id, const std::string& name) {
    return must(read_fbx_text(fbx_text("Model: " + id + "\"Model::" + name + "\", \"Null\" {\n}"))).warnings;
  };
  for (const std::string id : {"1, ", ""}) {
    const Warning warning = warnings_for(id, "\xCA\xEE\xEB\xE5\xED\xEE").at(0);
    EXPECT_THAT(warning.cause, ::testing::ContainsRegex("not UTF-8.*Êîëåíî"));
    EXPECT_THAT(warning.remedy, ::testing::HasSubstr("save it as UTF-8"));
    EXPECT_TRUE(warnings_for(id, "Колено").empty());
  }
}

TEST(FbxText, ABinaryFileIsNotSentToATextEditor) {
  TinyFbx file;
  file.model("\xCA", 0);
  EXPECT_THAT(must(file.read(FbxForm::kBinary)).warnings.at(0).remedy, ::testing::HasSubstr("export the file again"));
}

TEST(FbxText, TheScenesTitleAndAuthorAreKept) {
  const Asset asset = must(read_fbx_text(fbx_text(
      "",
      "FBXVersion: 7400\nSceneInfo: \"SceneInfo::GlobalInfo\" {\nMetaData: {\nTitle: \"Imp\"\nAuthor: \"Ann\"\n}\n}")));
  EXPECT_EQ(asset.licence.title, "Imp");
  EXPECT_THAT(asset.licence.authors, ::testing::ElementsAre("Ann"));
}

TEST(FbxText, VersionsBeforeSixAreRefused) {
  for (const std::string& text : {fbx_text("", "FBXVersion: 5800"), std::string("; FBX\nModel: \"Model::a\" {\n}\n")}) {
    EXPECT_EQ(error_of(read_fbx_text(text)).code, ErrorCode::kUnsupported);
  }
}

TEST(FbxText, TheHeaderSaysHowLongATickIs) {
  const auto duration_s = [](const std::string& header) {
    const std::string objects =
        "Model: 1, \"Model::a\", \"Null\" {\n}\nAnimationStack: 2, \"AnimStack::\", \"\" {\n}\n"
        "AnimationLayer: 3, \"AnimLayer::\", \"\" {\n}\nAnimationCurveNode: 4, \"AnimCurveNode::\", \"\" {\n}\n"
        "AnimationCurve: 5, \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: "
        "0,0\n}\n}";
    const std::string links = "C: \"OO\",3,2\nC: \"OO\",4,3\nC: \"OP\",4,1,\"Lcl Translation\"\nC: \"OP\",5,4,\"d|X\"";
    return must(read_fbx_text(fbx_text(objects, "FBXVersion: 7700\n" + header, links))).clips.at(0).duration_s;
  };
  EXPECT_FLOAT_EQ(duration_s("FBXHeaderVersion: 1004\nOtherFlags: {\nTCDefinition: 127\n}"), 1);
  EXPECT_FLOAT_EQ(duration_s("FBXHeaderVersion: 1003\nOtherFlags: {\nTCDefinition: 0\n}"), 1);
  EXPECT_FLOAT_EQ(duration_s("FBXHeaderVersion: 1004\nOtherFlags: {\nTCDefinition: 0\n}"), 46'186'158.0f / 141'120);
}

}  // namespace
}  // namespace sinew::test
