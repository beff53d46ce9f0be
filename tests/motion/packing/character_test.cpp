#include "played.h"
#include "support/near.h"
#include "support/places.h"

namespace sinew::test {
namespace {

// `pose_meshes` is the plain way to the same vertices.
void expect_skinned_as_by_tools(const Asset& asset, const Clip& clip, JointChoice joints) {
  const Bytes file = must(pack_clips(asset, {&clip, 1}, {kLeastPackErrorMm, joints})).bytes;
  Played played(asset, {joints});
  const float time_s = 0.4f * clip.duration_s;
  std::vector<Matrix3x4> palette(played.character().palette().size());
  to_skinning(played.play(must(PackedClip::load_all(file)).front(), time_s), played.character().palette(), palette);

  const std::vector<PackedMesh> meshes = must(pack_meshes(asset, joints));
  const std::vector<PosedPrimitive> expected = pose_meshes(asset, played.exactly(clip, time_s));
  ASSERT_EQ(meshes.size(), expected.size());
  for (size_t i = 0; i < meshes.size(); ++i) {
    std::vector<Vec3> positions(meshes[i].vertices.vertex_count());
    skin_linear(meshes[i].vertices, palette, {positions, {}, played.pose().morph_weights()});
    ASSERT_EQ(positions.size(), expected[i].positions_model_m.size());
    for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
      // Skin lies farther from its joints than the 3 cm at which the error is held.
      ASSERT_TRUE(is_near(positions[vertex], expected[i].positions_model_m[vertex], 5e-4f)) << "mesh " << i;
    }
  }
}

TEST(PackCharacter, RigidMeshesStayWithTheirNodes) {
  Asset asset{.meshes = {{.primitives = {{.positions = {{0, 0, 0}, {0.1f, 0, 0}}}}}}};
  asset.nodes = {{.name = "wheel", .rest = {{1, 0, 0}}},
                 {.name = "valve", .parent = 0, .rest = {{0, 0.2f, 0}}, .mesh = 0},
                 {.name = "ground", .rest = {{0, -1, 0}}, .mesh = 0}};
  asset.clips = {{"roll", 1, {make_track(0, std::array{0.0f, 1.0f}, std::array{Quat{}, axis_angle(kLeft, 2.0f)})}}};
  expect_skinned_as_by_tools(asset, asset.clips[0], JointChoice::kNeeded);
  expect_skinned_as_by_tools(asset, asset.clips[0], JointChoice::kAllNodes);
  EXPECT_EQ(Played(asset).character().find_joint("valve"), kNone);
  EXPECT_NE(Played(asset, {JointChoice::kAllNodes}).character().find_joint("valve"), kNone);
}

TEST(PackCharacter, SkinsAndPropsOfARealModelMoveAsTheToolsMoveThem) {
  SINEW_NEEDS_SHARED();
  const Asset knight = load_corpus("characters/kaykit/Knight.glb");
  const Clip& clip = *must(find_clip(knight, "Running_A"));
  expect_skinned_as_by_tools(knight, clip, JointChoice::kNeeded);
  expect_skinned_as_by_tools(knight, clip, JointChoice::kAllNodes);
}

TEST(PackCharacter, AnEmptyRootIsLeftOutUnlessItIsADeclaredBone) {
  Asset asset{.nodes = {{.name = "root"}, {.name = "spine", .parent = 0}}};
  EXPECT_EQ(Played(asset).character().find_joint("root"), kNone);
  asset.declared_map.emplace()[Bone::kHips] = 0;
  EXPECT_EQ(Played(asset).character().find_joint("root"), 0);
}

TEST(PackCharacter, RefusesAModelWithNoNodesOrTooMany) {
  EXPECT_EQ(error_of(pack_character({})).code, ErrorCode::kNotFound);
  EXPECT_EQ(error_of(pack_character({.nodes = std::vector<Node>(kMostJoints + 1)})).code, ErrorCode::kLimitExceeded);
}

}  // namespace
}  // namespace sinew::test
