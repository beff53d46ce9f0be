#include "sinew/asset/pose.h"

#include <gmock/gmock.h>

#include "support/near.h"
#include "support/results.h"

namespace sinew {
namespace {

using test::is_near;

// An elbow that is listed before its shoulder, and one vertex that the two share.
Asset skinned_elbow() {
  Asset asset;
  asset.nodes = {
      {"elbow", 1, {.translation = {1, 0, 0}}}, {"shoulder"}, {"skin", kNone, {.translation = {9, 9, 9}}, 0, 0}};
  asset.skins = {{.joints = {1, 0}, .inverse_binds = {{}, {.translation = {-1, 0, 0}}}}};
  asset.meshes = {{.primitives = {{.positions = {{2, 0, 0}}, .influences = 2, .joints = {0, 1}, .weights = {1, 3}}}}};
  return asset;
}

TEST(Posing, AVertexLiesAtTheWeightedMeanWhereverItsMeshNodeIs) {
  Asset asset = skinned_elbow();
  asset.nodes[0].rest.rotation = axis_angle(kForward, radians(90.0f));
  const std::vector<PosedPrimitive> posed = pose_meshes(asset, rest_matrices(asset));
  EXPECT_TRUE(is_near(posed[0].positions_model_m[0], Vec3{2, 0, 0} * 0.25f + Vec3{1, 1, 0} * 0.75f, 1e-6f));
  EXPECT_EQ(strongest_node(asset, posed[0], 0), 0);
}

TEST(Posing, AParentThatComesLaterStillMovesItsChild) {
  Asset asset = skinned_elbow();
  asset.nodes[1].rest = {{0, 5, 0}, axis_angle(kUp, radians(90.0f)), {2, 2, 2}};
  EXPECT_TRUE(is_near(rest_matrices(asset)[0].translation, {0, 5, -2}, 1e-6f));
}

TEST(FindClip, ForgivesCaseAndAPrefixButNotDoubt) {
  const Asset asset{.clips = {{"Armature|Walk"}, {"A|Run"}, {"B|Run"}}};
  EXPECT_EQ(test::must(find_clip(asset, "walk")), asset.clips.data());
  const Error error = test::error_of(find_clip(asset, "Run"));
  EXPECT_THAT(to_string(error), ::testing::HasSubstr("A|Run and B|Run"));
}

}  // namespace
}  // namespace sinew
