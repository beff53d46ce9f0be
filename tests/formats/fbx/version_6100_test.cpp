#include <gmock/gmock.h>

#include "formats/fbx/tiny_fbx.h"
#include "support/near.h"
#include "support/played.h"

namespace sinew::test {
namespace {

FbxRecord properties_of_6100(const std::string& name, const std::vector<FbxValue>& values) {
  FbxRecord entry{"Property", {name, "", "A"}};
  entry.values.insert(entry.values.end(), values.begin(), values.end());
  return {"Properties60", {}, {entry}};
}

// A triangle with a shape, on a bone that slides along x by these keys.
Asset read_6100(FbxForm form, const std::vector<FbxValue>& keys) {
  const FbxRecords objects{
      {"Model", {"Model::bone", "Limb"}, {properties_of_6100("Lcl Translation", {0.0, 100.0, 0.0})}},
      {"Model",
       {"Model::plate", "Mesh"},
       {properties_of_6100("Dent", {50.0}),
        {"Vertices", {Reals{0, 0, 0, 100, 0, 0, 0, 100, 0}}},
        {"PolygonVertexIndex", {Integers{0, 1, -3}}},
        {"Shape", {"Dent"}, {{"Indexes", {Integers{2}}}, {"Vertices", {Reals{0, 0, 100}}}}}}},
      {"Deformer", {"Deformer::skin", "Skin"}},
      {"Deformer",
       {"SubDeformer::cluster", "Cluster"},
       {{"Indexes", {Integers{0, 1, 2}}}, {"Weights", {Reals{1, 1, 1}}}, {"Transform", {fbx_shift(0, -100, 0)}}}}};
  const FbxRecords connections{{"Connect", {"OO", "Model::bone", "Model::Scene"}},
                               {"Connect", {"OO", "Model::plate", "Model::Scene"}},
                               {"Connect", {"OO", "Deformer::skin", "Model::plate"}},
                               {"Connect", {"OO", "SubDeformer::cluster", "Deformer::skin"}},
                               {"Connect", {"OO", "Model::bone", "SubDeformer::cluster"}}};
  const FbxRecord travel{
      "Channel",
      {"T"},
      {{"Channel", {"X"}, {{"KeyVer", {4005}}, {"Key", keys}}}, {"Channel", {"Z"}, {{"Default", {300.0}}}}}};
  const FbxRecord moved{"Model", {"Model::bone"}, {{"Channel", {"Transform"}, {travel}}}};
  const FbxRecord take{"Take", {"Slide"}, {{"LocalTime", {0, 2 * kFbxSecond}}, moved}};
  const FbxRecords records{{"Objects", {}, objects},
                           {"Connections", {}, connections},
                           {"Takes", {}, {take}},
                           {"Version5", {}, {{"Settings", {}, {{"FrameRate", {"24"}}}}}}};
  return must(read_asset(SharedBytes(encode_fbx(records, 6100, form)), {.path = "old.fbx"}));
}

using Fbx6100 = ::testing::TestWithParam<FbxForm>;
INSTANTIATE_TEST_SUITE_P(, Fbx6100, ::testing::Values(FbxForm::kText, FbxForm::kBinary), name_of_form);

TEST_P(Fbx6100, MeshSkinShapeAndTakeAreRead) {
  const Asset asset = read_6100(GetParam(), {0, 0.0, 'L', 2 * kFbxSecond, 400.0, 'L'});
  EXPECT_EQ(asset.clips.at(0).name, "Slide");
  EXPECT_EQ(asset.clips[0].info.fps, 24);
  EXPECT_TRUE(is_near(played_place(asset, "bone", 1), {2, 1, 3}, 1e-5f));
  EXPECT_TRUE(is_near(played_corners(asset, 1).at(2), {2, 1, 3.5f}, 1e-5f));
}

TEST_P(Fbx6100, CubicAndConstantKeysAreToldApartByTheirLetters) {
  const Asset asset = read_6100(GetParam(), {0, 0.0, 'U', 's', 0.0, 300.0, 'n',  // t³ metres.
                                             kFbxSecond, 100.0, 'C', 's',        // Then it holds.
                                             2 * kFbxSecond, 900.0, 'U', 'a', 'n'});
  EXPECT_NEAR(played_place(asset, "bone", 0.5f).x, 0.125f, 1e-5f);
  EXPECT_NEAR(played_place(asset, "bone", 1.9f).x, 1, 1e-5f);
  EXPECT_NEAR(played_place(asset, "bone", 2).x, 9, 1e-5f);
}

}  // namespace
}  // namespace sinew::test
