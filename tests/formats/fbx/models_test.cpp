#include <gmock/gmock.h>

#include "formats/fbx/tiny_fbx.h"
#include "support/near.h"
#include "support/played.h"

namespace sinew::test {
namespace {

using FbxModels = EveryFbxForm;
SINEW_IN_EVERY_FBX_FORM(FbxModels);

TEST_P(FbxModels, KeepNamesWithNamespacesAndTheirParents) {
  file.model("mixamorig:Spine::1", file.model("mixamorig:Hüfte"));
  const Asset asset = read();
  ASSERT_EQ(asset.nodes.size(), 2U);
  EXPECT_EQ(asset.nodes[0].name, "mixamorig:Hüfte");
  EXPECT_EQ(asset.nodes[1].name, "mixamorig:Spine::1");
  EXPECT_EQ(asset.nodes[1].parent, 0);
  EXPECT_THAT(asset.warnings, ::testing::IsEmpty());
}

TEST_P(FbxModels, InchesWithZUpBecomeMetresWithYUpAndNoScale) {
  file.settings = {{"UnitScaleFactor", {2.54}}, {"UpAxis", {2}}, {"FrontAxis", {1}}, {"FrontAxisSign", {-1}}};
  file.model("tip", file.model("base"), {{"Lcl Translation", {100, 200, 300}}});
  const Asset asset = read();
  EXPECT_TRUE(is_near(played_place(asset, "tip"), {2.54f, 7.62f, -5.08f}, 1e-5f));
  for (const Node& node : asset.nodes) EXPECT_TRUE(is_near(node.rest.scale, {1, 1, 1}, 1e-6f));
}

TEST_P(FbxModels, ALeftHandedFileIsMirroredAndItsFacesStillFaceOut) {
  file.settings["FrontAxisSign"] = {-1};
  file.triangle(file.model("plate", 0, {{"Lcl Translation", {1, 2, 3}}}, "Mesh"));
  const Asset asset = read();
  EXPECT_TRUE(is_near(played_place(asset, "plate"), {1, 2, -3}, 1e-5f));
  const std::vector<Vec3> c = played_corners(asset);
  EXPECT_TRUE(is_near(cross(c[1] - c[0], c[2] - c[0]), {0, 0, -1}, 1e-5f));
}

TEST_P(FbxModels, TheFirstLetterOfARotationOrderActsFirst) {
  // Quarter turns: X takes (x, y, z) to (x, -z, y), Y to (z, y, -x), and Z to (-y, x, z).
  const std::vector<std::string> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
  for (int order = 0; order < 6; ++order) {
    const int64_t arm = file.model("", 0, {{"RotationOrder", {order}}, {"Lcl Rotation", {90, 90, 90}}});
    file.model(orders[order], arm, {{"Lcl Translation", {1, 2, 3}}});
  }
  const Asset asset = read();
  for (const std::string& order : orders) {
    Vec3 p{1, 2, 3};
    for (const char axis : order) {
      p = axis == 'X' ? Vec3{p.x, -p.z, p.y} : (axis == 'Y' ? Vec3{p.z, p.y, -p.x} : Vec3{-p.y, p.x, p.z});
    }
    EXPECT_TRUE(is_near(played_place(asset, order), p, 1e-5f)) << order;
  }
}

TEST_P(FbxModels, PostRotationIsUndoneFirstAndPreRotationActsLast) {
  const int64_t arm =
      file.model("arm", 0, {{"PreRotation", {0, 0, 90}}, {"Lcl Rotation", {0, 90, 0}}, {"PostRotation", {90, 0, 0}}});
  file.model("tip", arm, {{"Lcl Translation", {0, 1, 0}}});
  // +Y goes to -Z, then to -X, then to -Y.
  EXPECT_TRUE(is_near(played_place(read(), "tip"), {0, -1, 0}, 1e-5f));
}

TEST_P(FbxModels, TheTemplateCanSwitchPreRotationOff) {
  file.definitions = {
      {"ObjectType", {"Model"}, {{"PropertyTemplate", {"FbxNode"}, {fbx_properties({{"RotationActive", {0}}})}}}}};
  const FbxProperties along_x{{"Lcl Translation", {1, 0, 0}}};
  file.model("off", file.model("a", 0, {{"PreRotation", {0, 0, 90}}}), along_x);
  file.model("on", file.model("b", 0, {{"PreRotation", {0, 0, 90}}, {"RotationActive", {1}}}), along_x);
  EXPECT_TRUE(is_near(played_place(read(), "off"), {1, 0, 0}, 1e-5f));
  EXPECT_TRUE(is_near(played_place(read(), "on"), {0, 1, 0}, 1e-5f));
}

TEST_P(FbxModels, ADoorSwingsAboutItsPivot) {
  const int64_t door = file.model("door", 0, {{"RotationPivot", {1, 0, 0}}, {"RotationOffset", {0, 0, 5}}});
  file.model("hinge", door, {{"Lcl Translation", {1, 0, 0}}});
  file.animate(file.take("Swing", 0, 1), door, "Lcl Rotation", "Z", {{0, 0}, {1, 180}});
  const Asset asset = read();
  EXPECT_TRUE(is_near(played_place(asset, "door", 0.5f), {1, -1, 5}, 1e-5f));
  EXPECT_TRUE(is_near(played_place(asset, "door", 1), {2, 0, 5}, 1e-5f));
  EXPECT_TRUE(is_near(played_place(asset, "hinge", 0.3f), {1, 0, 5}, 1e-5f));
}

TEST_P(FbxModels, ScalingLeavesItsPivotWhereItIs) {
  file.model("box", 0, {{"ScalingPivot", {1, 1, 0}}, {"ScalingOffset", {0, 0, 1}}, {"Lcl Scaling", {2, 3, 1}}});
  EXPECT_TRUE(is_near(played_place(read(), "box"), {-1, -2, 1}, 1e-5f));
}

TEST_P(FbxModels, InheritTypesDecideWhichWayAParentsScaleStretches) {
  const int64_t parent = file.model("parent", 0, {{"Lcl Scaling", {2, 3, 1}}});
  for (const int type : {0, 1, 2}) {
    const int64_t child =
        file.model("", parent, {{"InheritType", {type}}, {"Lcl Translation", {1, 0, 0}}, {"Lcl Rotation", {0, 0, 90}}});
    file.model(std::to_string(type), child, {{"Lcl Translation", {1, 0, 0}}});
  }
  const Asset asset = read();
  EXPECT_TRUE(is_near(played_place(asset, "0"), {2, 2, 0}, 1e-5f));  // Along the child's own x.
  EXPECT_TRUE(is_near(played_place(asset, "1"), {2, 3, 0}, 1e-5f));  // Along the parent's y.
  EXPECT_TRUE(is_near(played_place(asset, "2"), {2, 1, 0}, 1e-5f));  // Not at all.
}

TEST_P(FbxModels, AJointThatUndoesAnUnevenScaleAtAnAngleIsNotSheared) {
  const int64_t parent = file.model("parent", 0, {{"Lcl Scaling", {4, 1, 1}}});
  const int64_t child = file.model("child", parent, {{"InheritType", {2}}});
  file.model("across", child, {{"Lcl Translation", {0, 1, 0}}});
  file.animate(file.take("Turn", 0, 1), child, "Lcl Rotation", "Z", {{0, 0}, {1, 60}});
  EXPECT_TRUE(is_near(played_place(read(), "across", 0.5f), {-0.5f, std::sqrt(0.75f), 0}, 1e-5f));
}

TEST_P(FbxModels, AGeometricTransformMovesTheMeshAndNotTheChildren) {
  const int64_t plate =
      file.model("plate", 0, {{"GeometricTranslation", {0, 0, 5}}, {"GeometricScaling", {2, 2, 2}}}, "Mesh");
  file.triangle(plate);
  file.model("child", plate);
  const Asset asset = read();
  EXPECT_TRUE(is_near(played_corners(asset).at(1), {2, 0, 5}, 1e-5f));
  EXPECT_TRUE(is_near(played_place(asset, "child"), {}, 1e-6f));
}

}  // namespace
}  // namespace sinew::test
