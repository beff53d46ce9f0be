#include "sinew/rigging/bones.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "rigging/models.h"
#include "sinew/humanoid/mapping.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;

int bone_of(const Asset& asset, const std::string& name) { return must(find_bone(asset, name)); }

TEST(RenameBone, KeepsAMapThatWasFoundByName) {
  Asset asset = walking_mannequin();
  asset.declared_map.reset();
  const HumanoidMap map = must(require_humanoid(asset)).map;
  must(rename_bone(asset, map[Bone::kLeftToes], "weapon_socket"));
  EXPECT_EQ(must(require_humanoid(reread(asset))).map, map);
}

TEST(MoveBone, TheShinThenTurnsAboutTheNewKnee) {
  Asset asset = uneven_legs();
  asset.meshes[0].primitives[0].joints.assign(asset.meshes[0].primitives[0].joints.size(), 2);
  must(move_bone(asset, 2, {0.121f, 0.6f, 0}));
  EXPECT_TRUE(is_near(place_of(asset, "shin_end.l", rest_pose(asset)), {0.121f, 0.1f, 0}, 1e-6f));

  NodePose pose = rest_pose(asset);
  pose[2].rotation = axis_angle(kLeft, radians(90.0f));
  // The first vertex lies 0.5 m below the knee and 0.12 m in front.
  EXPECT_TRUE(is_near(vertices_in(asset, pose)[0], {0.121f, 0.6f - 0.12f, -0.5f}, 1e-5f));
}

TEST(MoveBone, KeyedTranslationsMoveWithIt) {
  Asset asset = walking_mannequin();
  const int hips = bone_of(asset, "hips");
  const std::string name = asset.nodes[hips].name;
  const Vec3 before = place_of(asset, name, pose_at(asset, 0, 0.3f));
  must(move_bone(asset, hips, place_of(asset, name, rest_pose(asset)) + kUp * 0.05f));
  EXPECT_TRUE(is_near(place_of(asset, name, pose_at(asset, 0, 0.3f)), before + kUp * 0.05f, 1e-5f));
}

TEST(AddBone, JoinsTheSkinWhereItWasPut) {
  Asset asset = uneven_legs();
  asset.nodes[0].rest = {kUp, axis_angle(kUp, 1), {2, 2, 2}};
  const int tail = must(add_bone(asset, 0, "tail", {0, 1, -0.2f}));
  EXPECT_TRUE(is_near(place_of(asset, "tail", rest_pose(asset)), {0, 1, -0.2f}, 1e-6f));
  EXPECT_THAT(asset.skins[0].joints, ::testing::Contains(tail));
}

TEST(DeleteBone, ItsChildrenMoveAsBeforeAndItsWeightsGoUp) {
  const Asset& before = walking_mannequin();
  Asset asset = before;
  const int chest = bone_of(asset, "chest");
  const std::string gone = asset.nodes[chest].name;
  const std::string parent = asset.nodes[asset.nodes[chest].parent].name;
  const std::string hand = asset.nodes[bone_of(asset, "leftHand")].name;
  EXPECT_EQ(must(delete_bone(asset, chest)).size(), 1U);

  EXPECT_EQ(find_node(asset, gone), kNone);
  for (const float time_s : {0.0f, 0.25f, 0.61f}) {
    EXPECT_TRUE(is_near(place_of(asset, hand, pose_at(asset, 0, time_s)),
                        place_of(before, hand, pose_at(before, 0, time_s)), 2e-4f));
  }
  const auto body_of = [](const Asset& model) {
    return static_cast<int>(std::ranges::find(model.nodes, 0, &Node::mesh) - model.nodes.begin());
  };
  for (size_t v = 0; v < asset.meshes[0].primitives[0].positions.size(); v += 7) {
    ASSERT_NEAR(weight_on(asset, body_of(asset), v, parent),
                weight_on(before, body_of(before), v, parent) + weight_on(before, body_of(before), v, gone), 1e-6);
  }
  const HumanoidMap map = must(require_humanoid(asset)).map;
  EXPECT_TRUE(map.has(Bone::kChest));  // VRM allows no upper chest without one.
  EXPECT_FALSE(map.has(Bone::kUpperChest));
}

TEST(MirrorBones, MovesTwinsAndAddsThoseThatAreMissing) {
  for (const auto& [left, right] :
       {std::pair("LeftFin", "RightFin"), {"fin.l", "fin.r"}, {"fin_l", "fin_r"}, {"L_fin", "R_fin"}}) {
    Asset asset = uneven_legs();
    must(add_bone(asset, 2, left, {0.3f, 0.4f, 0.1f}));
    const MirroredBones done = must(mirror_bones(asset, Side::kLeft));
    EXPECT_EQ(done.moved.size(), 3U);
    ASSERT_EQ(done.added.size(), 1U);
    EXPECT_EQ(asset.nodes[done.added[0]].parent, find_node(asset, "shin.r"));
    EXPECT_TRUE(is_near(place_of(asset, right, rest_pose(asset)), {-0.3f, 0.4f, 0.1f}, 1e-6f));
    EXPECT_TRUE(is_near(place_of(asset, "shin.r", rest_pose(asset)), {-0.121f, 0.5f, 0}, 1e-6f));
  }
}

TEST(MirrorBones, FindsTheMiddleOfAModelThatStandsAsideAndTurned) {
  Asset asset = uneven_legs();
  asset.nodes[0].rest = {{3, 1, 5}, axis_angle(kUp, radians(90.0f))};
  must(mirror_bones(asset, Side::kRight));
  EXPECT_TRUE(is_near(place_of(asset, "shin.l", rest_pose(asset)), {3, 0.5f, 5 - 0.031f}, 1e-5f));
}

TEST(MirrorBones, PutsBackAStrayBoneAtAnyHeading) {
  for (const float heading_deg : {0.0f, 3.0f, 15.0f, 50.0f, 170.0f}) {
    Asset asset = walking_mannequin();
    const int hand = bone_of(asset, "rightHand");
    for (Node& node : asset.nodes) {
      if (node.parent == kNone) node.parent = static_cast<int>(asset.nodes.size());
    }
    asset.nodes.push_back({.name = "placing", .rest = {{2, 0, 1}, axis_angle(kUp, radians(heading_deg))}});
    const std::vector<Affine> before = rest_matrices(asset);
    for (size_t joint = 0; joint < asset.skins[0].joints.size(); ++joint) {
      asset.skins[0].inverse_binds[joint] = inverse(before[asset.skins[0].joints[joint]]);
    }
    must(move_bone(asset, hand, before[hand].translation + Vec3{0, 0.1f, 0.2f}));
    must(mirror_bones(asset, Side::kLeft));
    const std::vector<Affine> after = rest_matrices(asset);
    for (const int bone : bones_of(asset))
      ASSERT_TRUE(is_near(after[bone].translation, before[bone].translation, 1e-3f)) << heading_deg;
  }
}

TEST(MirrorBones, TakesAMisplacedHandForNoTurnOfTheBody) {
  Asset asset = walking_mannequin();
  const std::vector<Affine> before = rest_matrices(asset);
  const Hierarchy tree(asset.nodes);
  const int hand = bone_of(asset, "rightHand");
  for (const int bone : bones_of(asset)) {
    if (tree.is_below(bone, hand)) must(move_bone(asset, bone, before[bone].translation + kForward * 0.05f));
  }
  must(mirror_bones(asset, Side::kLeft));
  const std::vector<Affine> after = rest_matrices(asset);
  for (const int bone : bones_of(asset)) ASSERT_TRUE(is_near(after[bone].translation, before[bone].translation, 1e-3f));
}

TEST(BoneEdits, SayWhyTheyCannotBeMade) {
  Asset legs = uneven_legs();
  Asset person = walking_mannequin();
  EXPECT_THAT(error_of(rename_bone(legs, 1, "shin.r")).cause, HasSubstr("in use"));
  EXPECT_THAT(error_of(add_bone(legs, 1, " ", {})).cause, HasSubstr("empty"));
  EXPECT_THAT(error_of(delete_bone(legs, 0)).cause, HasSubstr("last root"));
  EXPECT_THAT(error_of(delete_bone(legs, find_node(legs, "leg.l"))).cause, HasSubstr("no bone"));
  EXPECT_THAT(error_of(move_bone(legs, 99, {})).cause, HasSubstr("no bone"));
  EXPECT_THAT(error_of(move_bone(legs, 1, {NAN, 0, 0})).cause, HasSubstr("position"));
  EXPECT_THAT(error_of(delete_bone(person, bone_of(person, "leftHand"))).cause,
              HasSubstr("no humanoid can do without"));
  EXPECT_EQ(must(::sinew::find_bone(legs, "#2")), 2);
  EXPECT_EQ(rest_pose(legs), rest_pose(uneven_legs()));
}

size_t below(size_t count) { return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, count)); }
float near_zero() { return static_cast<float>(below(201)) / 100 - 1; }
Vec3 some_vector() { return {near_zero(), near_zero(), near_zero()}; }

// It rests away from its bind pose, with uneven scales, mixed weights, a prop on a bone and a clip.
Asset awkward_legs() {
  Asset asset = uneven_legs();
  for (Node& node : std::span(asset.nodes).first(7)) {
    node.rest.rotation = from_rotation_vector(some_vector() * 0.4f);
    node.rest.scale = Vec3{1, 1, 1} + some_vector() * 0.2f;
  }
  for (Mesh& mesh : asset.meshes) {
    Primitive& leg = mesh.primitives[0];
    leg.influences = 2;
    leg.weights.assign(leg.positions.size() * 2, 0.5f);
    leg.joints.resize(leg.weights.size());
    for (size_t slot = 0; slot < leg.joints.size(); ++slot) leg.joints[slot] = slot % 7;
  }
  asset.nodes.push_back({.name = "prop", .parent = 2, .rest = {.rotation = axis_angle(kUp, 1)}, .mesh = 2});
  asset.meshes.push_back({.primitives = {tube({}, 0.02f, 0.1f)}});
  asset.clips = {
      {.name = "kick",
       .duration_s = 1,
       .tracks = {{1, TrackPath::kRotation, Interpolation::kLinear, {0, 1}, {0, 0, 0, 1, 0.6f, 0, 0, 0.8f}}}}};
  return reread(asset);
}

RC_GTEST_PROP(BoneEditSequence, LeavesAValidFileWithTheSameRestMesh, ()) {
  Asset asset = awkward_legs();
  const std::vector<Vec3> rest = rest_vertices(asset);
  for (size_t edits = below(12); edits > 0; --edits) {
    const std::vector<int> bones = bones_of(asset);
    const int bone = bones[below(bones.size())];
    const std::string name = "bone" + std::to_string(below(6)) + std::array{".l", ".r", ""}[below(3)];
    const std::array<std::function<void()>, 6> kinds{[&] { (void)rename_bone(asset, bone, name); },
                                                     [&] { must(move_bone(asset, bone, some_vector())); },
                                                     [&] { (void)add_bone(asset, bone, name, some_vector()); },
                                                     [&] { (void)delete_bone(asset, bone); },
                                                     [&] { (void)mirror_bones(asset, kBothSides[below(2)]); },
                                                     [&] { asset = reread(asset); }};
    kinds[below(kinds.size())]();
  }
  const Asset read = reread(asset);
  RC_ASSERT(read.warnings.empty());
  for (const Node& node : asset.nodes) RC_ASSERT(find_node(read, node.name) != kNone);
  RC_ASSERT(read.nodes.size() <= asset.nodes.size() + 1);  // glTF joins several roots under one.
  RC_ASSERT(read.clips.size() == 1U);
  RC_ASSERT(largest_gap(rest_vertices(read), rest) < 1e-4f);
  RC_ASSERT(largest_gap(vertices_in(read, pose_at(read, 0, 0.5f)), vertices_in(asset, pose_at(asset, 0, 0.5f))) <
            1e-4f);
}

}  // namespace
}  // namespace sinew::test
