#include <gmock/gmock.h>

#include "rigging/models.h"
#include "sinew/body/liveliness.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/library/builtins.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/replace_model.h"
#include "sinew/rigging/auto_rig.h"
#include "sinew/rigging/bones.h"
#include "sinew/rigging/rest_pose.h"
#include "sinew/rigging/simplify.h"
#include "sinew/rigging/weights.h"

namespace sinew::test {
namespace {

Vec3 joint_of(const Asset& asset, Bone bone, const NodePose& pose) {
  return Hierarchy(asset.nodes).to_model(pose)[must(require_humanoid(asset)).map[bone]].translation;
}

// The mannequin with its arms lowered from a T, and then placed.
Asset posed_mannequin(float lowered_deg, const Transform& placing = {}) {
  Asset asset = walking_mannequin();
  must(bake_tpose(asset));
  for (const Side side : kBothSides) {
    const int arm = must(require_humanoid(asset)).map[on_side(side, Bone::kLeftUpperArm)];
    const Vec3 axis = normalize(inverse(rest_matrices(asset)[arm]).vector(kForward));
    asset.nodes[arm].rest.rotation =
        asset.nodes[arm].rest.rotation * axis_angle(axis, radians(side == Side::kLeft ? -lowered_deg : lowered_deg));
  }
  for (Node& node : asset.nodes) {
    if (node.parent == kNone) node.parent = static_cast<int>(asset.nodes.size());
  }
  asset.nodes.push_back({.name = "placing", .rest = placing});
  return asset;
}

TEST(AutoRig, FindsTheJointsInAnyPoseFacingAndUnit) {
  const std::array<std::pair<float, Transform>, 5> cases{{{0, {}},
                                                          {45, {}},
                                                          {30, {{5, 2, -1}, axis_angle(kUp, radians(180.0f))}},
                                                          {0, {{}, axis_angle(kUp, radians(60.0f)), {100, 100, 100}}},
                                                          {20, {{}, axis_angle(kLeft, radians(90.0f))}}}};
  for (const auto& [lowered_deg, placing] : cases) {
    const Asset artist = posed_mannequin(lowered_deg, placing);
    const FittedSkeleton fitted = must(fit_skeleton(bare_mesh(artist, rest_pose(artist))));
    EXPECT_TRUE(is_near(fitted.facing_model, placing.rotation * kForward, 0.02f));
    float sum_m = 0;
    for (const Bone bone : kAllBones) {
      if (is_required(bone)) sum_m += distance(fitted.joints_model_m[bone], joint_of(artist, bone, rest_pose(artist)));
    }
    EXPECT_LT(sum_m / 15, 0.03f * fitted.height_m) << lowered_deg;
  }
}

TEST(AutoRig, GivesAHumanoidWithFingersAndTheSameShape) {
  const Asset artist = posed_mannequin(0);
  Asset asset = bare_mesh(artist, rest_pose(artist));
  asset.nodes[0].rest = {{1, 0, 0}, {}, {2, 2, 2}};
  const std::vector<Vec3> shape = rest_vertices(asset);
  const FittedSkeleton fitted = must(auto_rig(asset));
  asset = reread(asset);
  EXPECT_LT(largest_gap(rest_vertices(asset), shape), 1e-5f);
  EXPECT_TRUE(has_sound_weights(asset));
  EXPECT_EQ(must(require_humanoid(asset)).map.bones(), fitted.bones);
  for (const Finger finger : kAllFingers) {
    const Bone bone = finger_bone(Side::kRight, finger, 2);
    EXPECT_TRUE(is_near((fitted.joints_model_m[bone] - kLeft) / 2, joint_of(artist, bone, rest_pose(artist)), 0.015f))
        << name_of(bone);
  }
}

TEST(AutoRig, TakesHintsAndMirrorsThem) {
  const Asset artist = posed_mannequin(0);
  RigHints hints{.fingers = false};
  hints.joints_model_m[Bone::kLeftLowerLeg] = {0.1f, 0.4f, 0.02f};
  const FittedSkeleton fitted = must(fit_skeleton(bare_mesh(artist, rest_pose(artist)), hints));
  EXPECT_TRUE(is_near(fitted.joints_model_m[Bone::kLeftLowerLeg], {0.1f, 0.4f, 0.02f}, 1e-5f));
  EXPECT_TRUE(is_near(fitted.joints_model_m[Bone::kRightLowerLeg], {-0.1f, 0.4f, 0.02f}, 1e-3f));
  EXPECT_FALSE(fitted.bones[Bone::kLeftIndexProximal]);
}

TEST(AutoRig, SaysThatAPostIsNoBipedAndThatARigIsThere) {
  Asset post{.nodes = {{.mesh = 0}}, .meshes = {{.primitives = {tube({}, 0.2f, 1.8f)}}}};
  EXPECT_THAT(error_of(auto_rig(post)).cause, ::testing::HasSubstr("no biped"));
  Asset rigged = reread(walking_mannequin());
  EXPECT_THAT(error_of(auto_rig(rigged)).cause, ::testing::HasSubstr("already has a rig"));

  const std::vector<Vec3> shape = rest_vertices(rigged);
  EXPECT_EQ(must(auto_rig(rigged, {.replace_rig = true})).warnings.size(), 1U);  // Its clip is gone.
  EXPECT_LT(largest_gap(rest_vertices(reread(rigged)), shape), 1e-5f);
}

TEST(AutoRig, LeavesACameraAndAMeshOfLinesAlone) {
  const Asset artist = posed_mannequin(0);
  Asset asset = bare_mesh(artist, rest_pose(artist));
  asset.meshes.emplace_back();  // As a mesh of lines is read.
  asset.nodes.push_back({.name = "guide", .mesh = 1});
  asset.nodes.push_back({.name = "dolly", .rest = {.translation = {0, 1, 4}}});
  asset.nodes.push_back({.name = "camera", .parent = 2});
  must(auto_rig(asset, {.hints = {.fingers = false}}));
  EXPECT_EQ(asset.nodes.at(find_node(asset, "guide")).skin, kNone);
  EXPECT_TRUE(is_near(place_of(asset, "camera", rest_pose(asset)), {0, 1, 4}, 1e-6f));
}

TEST(CopyWeights, LineUpADonorOfAnotherPlaceHeadingAndUnit) {
  const Asset artist = posed_mannequin(0);
  const std::array<Transform, 3> placings{
      {{{}, axis_angle(kUp, radians(180.0f))}, {{3, 0, 1}}, {{}, axis_angle(kLeft, radians(90.0f)), {100, 100, 100}}}};
  for (const Transform& placing : placings) {
    Asset donor = posed_mannequin(0, placing);
    must(bake_tpose(donor));
    Asset asset = artist;
    EXPECT_EQ(must(copy_weights(asset, donor)).size(), 1U);
    const NodePose stride = pose_at(artist, 0, 0.4f);
    EXPECT_LT(largest_gap(vertices_in(asset, stride), vertices_in(artist, stride)), 0.005f);
  }
}

TEST(CopyWeights, WarnOfADonorInAnotherPose) {
  Asset donor = posed_mannequin(45);
  const std::vector<Affine> lowered = rest_matrices(donor);
  Asset asset = posed_mannequin(0);
  EXPECT_TRUE(must(copy_weights(asset, donor)).empty());  // Only its rest differs, not its bind pose.
  donor.meshes[0].primitives[0].positions = rest_vertices(donor);
  for (size_t joint = 0; joint < donor.skins[0].joints.size(); ++joint)
    donor.skins[0].inverse_binds[joint] = inverse(lowered[donor.skins[0].joints[joint]]);
  EXPECT_THAT(must(copy_weights(asset, donor)).at(0).cause, ::testing::HasSubstr("another pose"));
}

TEST(BakeTpose, LevelsTheArmsInRestAndBindAndKeepsTheClips) {
  Asset asset = posed_mannequin(45);
  std::erase_if(asset.clips[0].tracks,
                [&](const Track& track) { return track.node == must(find_bone(asset, "leftUpperArm")); });
  const Vec3 hand_in_clip = joint_of(asset, Bone::kLeftHand, pose_at(asset, 0, 0.4f));
  EXPECT_EQ(must(bake_tpose(asset, {.source = ReferenceSource::kNodePose})), RestShape::kAPose);

  const Vec3 arm =
      joint_of(asset, Bone::kLeftHand, rest_pose(asset)) - joint_of(asset, Bone::kLeftUpperArm, rest_pose(asset));
  EXPECT_TRUE(is_near(normalize(arm), kLeft, 1e-4f));
  EXPECT_LT(largest_gap(rest_vertices(asset), asset.meshes[0].primitives[0].positions), 1e-5f);
  EXPECT_TRUE(is_near(joint_of(asset, Bone::kLeftHand, pose_at(asset, 0, 0.4f)), hand_in_clip, 1e-5f));
}

TEST(MakeVrm, TurnsAModelToFaceForwardAndHangsItsFeetFromItsShins) {
  Asset asset = posed_mannequin(0, {{2, 0, 1}, axis_angle(kUp, radians(90.0f))});
  const HumanoidMap map = *(asset.declared_map = must(require_humanoid(asset)).map);
  const std::vector<Affine> rest = rest_matrices(asset);
  asset.nodes[map[Bone::kLeftFoot]].parent = kNone;
  asset.nodes[map[Bone::kLeftFoot]].rest = to_transform(rest[map[Bone::kLeftFoot]]);
  asset.clips.clear();
  must(make_vrm(asset));
  asset = reread(asset);

  EXPECT_EQ(asset.format, FileFormat::kVrm1);
  EXPECT_EQ(asset.declared_map, map);
  EXPECT_EQ(asset.nodes[map[Bone::kLeftFoot]].parent, map[Bone::kLeftLowerLeg]);
  EXPECT_LT(largest_gap(rest_vertices(asset), rest_vertices(posed_mannequin(0))), 0.03f);
}

TEST(MakeVrm, GivesEyeBonesAGazeFromBetweenThem) {
  Asset asset = walking_mannequin();
  must(make_vrm(asset));
  asset = reread(asset);
  ASSERT_TRUE(asset.liveliness && asset.liveliness->gaze);
  EXPECT_FALSE(asset.liveliness->gaze->by_expression);
  const Vec3 eye = joint_of(asset, Bone::kLeftEye, rest_pose(asset));
  const Affine head = rest_matrices(asset)[(*asset.declared_map)[Bone::kHead]];
  EXPECT_TRUE(is_near(head.point(asset.liveliness->gaze->offset), {0, eye.y, eye.z}, 1e-4f));
}

TEST(MakeVrm, WarnsOfAModelInCentimetresAndScalesItToAHeight) {
  Asset asset = posed_mannequin(0, {.scale = {100, 100, 100}});
  const auto speaks_of_height = [](const Warning& warning) { return warning.remedy.starts_with("Give --height"); };
  EXPECT_TRUE(std::ranges::any_of(must(make_vrm(asset)), speaks_of_height));
  const auto top_of = [](const Asset& model) { return std::ranges::max(rest_vertices(model), {}, &Vec3::y).y; };
  const Vec3 hand = joint_of(asset, Bone::kLeftHand, pose_at(asset, 0, 0.4f)) * (1.5f / top_of(asset));

  EXPECT_TRUE(std::ranges::none_of(must(make_vrm(asset, {}, 1.5f)), speaks_of_height));
  asset = reread(asset);
  EXPECT_NEAR(top_of(asset), 1.5f, 1e-4);
  EXPECT_TRUE(is_near(joint_of(asset, Bone::kLeftHand, pose_at(asset, 0, 0.4f)), hand, 1e-3f));
  EXPECT_EQ(error_of(make_vrm(asset, {}, -1.0f)).code, ErrorCode::kInvalidArgument);
}

TEST(WholeModelEdits, SendABareMeshToRigAuto) {
  Asset bare = bare_mesh(walking_mannequin(), rest_pose(walking_mannequin()));
  EXPECT_THAT(error_of(bake_tpose(bare)).remedy, ::testing::HasSubstr("rig auto"));
  EXPECT_THAT(error_of(make_vrm(bare)).remedy, ::testing::HasSubstr("rig auto"));
  EXPECT_THAT(error_of(keep_clips(walking_mannequin(), bare)).remedy, ::testing::HasSubstr("rig auto"));
}

TEST(MakeVrm, WantsAMeshBoundBeforeItPosesTheBones) {
  Asset asset = walking_mannequin();
  asset.skins.clear();
  for (Node& node : asset.nodes) node.skin = kNone;
  EXPECT_THAT(error_of(make_vrm(asset)).remedy, ::testing::HasSubstr("rig weights"));
  must(auto_weights(asset));
  must(make_vrm(asset));
  EXPECT_TRUE(has_sound_weights(asset));
}

TEST(Simplify, MeetsTheBudgetWithVerticesThatKeepTheirWeightsAndMorphs) {
  Asset before = walking_mannequin();
  Primitive& whole = before.meshes[0].primitives[0];
  before.meshes[0].morph_names = {"swell"};
  whole.morphs = {{.positions = whole.positions}};
  for (Vec3& delta : whole.morphs[0].positions) delta *= 0.01f;
  for (const size_t budget : {3000, 100}) {
    Asset asset = before;
    const SimplifySummary summary = must(simplify_model(asset, native_host().simplify, budget));
    const Primitive& part = asset.meshes[0].primitives[0];
    EXPECT_EQ(summary.triangles_after, part.triangles.size() / 3);
    EXPECT_LE(summary.triangles_after, budget);
    EXPECT_GT(summary.triangles_after, budget / 2);
    for (size_t v = 0; v < part.positions.size(); v += 5) {
      const size_t old = std::ranges::find(whole.positions, part.positions[v]) - whole.positions.begin();
      ASSERT_EQ(part.morphs[0].positions[v], whole.morphs[0].positions.at(old));
      ASSERT_EQ(part.weights[v * part.influences], whole.weights[old * whole.influences]);
      ASSERT_EQ(part.joints[v * part.influences], whole.joints[old * whole.influences]);
    }
  }
  EXPECT_EQ(error_of(simplify_model(before, {})).code, ErrorCode::kUnsupported);
}

TEST(Simplify, KeepsTheRingsOfAKneeOnAStraightFlatShadedLeg) {
  Asset asset = uneven_legs();
  must(auto_weights(asset));
  asset.nodes.pop_back();
  Primitive& leg = asset.meshes[0].primitives[0];
  const Primitive smooth = std::exchange(leg, {.influences = 4});
  for (const uint32_t corner : smooth.triangles) {
    const auto triangle = static_cast<float>(leg.positions.size() / 3);  // NOLINT(bugprone-integer-division)
    leg.triangles.push_back(static_cast<uint32_t>(leg.positions.size()));
    leg.positions.push_back(smooth.positions[corner]);
    leg.normals.push_back(normalize(Vec3{1, triangle, 0}));
    leg.joints.insert(leg.joints.end(), &smooth.joints[corner * 4], &smooth.joints[corner * 4] + 4);
    leg.weights.insert(leg.weights.end(), &smooth.weights[corner * 4], &smooth.weights[corner * 4] + 4);
  }
  EXPECT_TRUE(must(simplify_model(asset, native_host().simplify, 200)).warnings.empty());
  EXPECT_TRUE(std::ranges::any_of(leg.positions, [](Vec3 point) { return std::abs(point.y - 0.5f) < 0.05f; }));
}

TEST(KeepClips, CarriesAClipByNameAndListsTheBonesThatItLost) {
  Asset old_model = walking_mannequin();
  Asset replacement = must(make_builtin("brute"));
  for (const std::string name : {"tail", "antenna"}) {
    const int bone = must(add_bone(old_model, must(find_bone(old_model, "hips")), name, {0, 1, -0.2f}));
    old_model.clips[0].tracks.push_back({bone, TrackPath::kRotation, Interpolation::kLinear, {0}, {0.6f, 0, 0, 0.8f}});
  }
  const int tail = must(add_bone(replacement, must(find_bone(replacement, "hips")), "tail", {0, 1, -0.3f}));
  replacement.clips = {{.name = old_model.clips[0].name}};

  const std::vector<CarriedClip> carried = must(keep_clips(old_model, replacement));
  ASSERT_EQ(carried.size(), 1U);
  EXPECT_TRUE(carried[0].plays);
  EXPECT_THAT(carried[0].lost_bones, ::testing::ElementsAre("antenna"));
  ASSERT_EQ(replacement.clips.size(), 2U);
  EXPECT_NE(replacement.clips[1].name, replacement.clips[0].name);
  // The brute's joints have other axes, and its tail lifts all the same.
  const Quat hips = rotation_of(rest_matrices(replacement)[replacement.nodes[tail].parent]);
  const Quat turn = pose_at(replacement, 0, 0)[tail].rotation * inverse(replacement.nodes[tail].rest.rotation);
  EXPECT_TRUE(is_near(hips * turn * inverse(hips), {0.6f, 0, 0, 0.8f}, 0.1f));
}

TEST(KeepClips, ABoneThatHangsFromAnotherNowKeepsItsMotion) {
  Asset old_model = walking_mannequin();
  Asset replacement = must(make_builtin("brute"));
  const int before = must(add_bone(old_model, must(find_bone(old_model, "hips")), "cape", {0, 1, -0.2f}));
  old_model.clips[0].tracks.push_back({before, TrackPath::kRotation, Interpolation::kLinear, {0}, {0.6f, 0, 0, 0.8f}});
  const int cape = must(add_bone(replacement, must(find_bone(replacement, "chest")), "cape", {0, 1.3f, -0.3f}));

  EXPECT_THAT(must(keep_clips(old_model, replacement)).at(0).lost_bones, ::testing::IsEmpty());
  const Quat chest = rotation_of(rest_matrices(replacement)[replacement.nodes[cape].parent]);
  const Quat turn = pose_at(replacement, 0, 0)[cape].rotation * inverse(replacement.nodes[cape].rest.rotation);
  EXPECT_TRUE(is_near(chest * turn * inverse(chest), {0.6f, 0, 0, 0.8f}, 0.1f));
}

TEST(CheckClips, ListsWhatAClipFileMovedOnTheOldModelOnly) {
  Asset replacement = walking_mannequin();
  must(delete_bone(replacement, must(find_bone(replacement, "leftToes"))));
  const Asset walk = must(make_builtin("walk"));
  EXPECT_THAT(must(check_clips(walk, walking_mannequin(), replacement)).at(0).lost_bones,
              ::testing::ElementsAre("leftToes"));
  EXPECT_TRUE(must(check_clips(walk, replacement, replacement)).at(0).lost_bones.empty());
  EXPECT_FALSE(must(check_clips(walk, walking_mannequin(), uneven_legs())).at(0).plays);
}

TEST(BakeTpose, CarriesNormalsMorphsPropsAndCollidersAlong) {
  Asset asset = must(make_builtin("brute"));  // It is bound in an A-pose.
  const int hand = must(find_bone(asset, "leftHand"));
  const auto prop = static_cast<int>(asset.nodes.size());
  asset.nodes.push_back({"Sword", hand, {{0.1f, 0.2f, 0.3f}}});
  asset.liveliness =
      std::make_shared<Liveliness>(Liveliness{.colliders = {{.node = hand, .offset = {0.1f, 0.2f, 0.3f}}}});
  asset.meshes[0].morph_names = {"swell"};
  asset.meshes[0].morph_weights = {0};
  for (Primitive& primitive : asset.meshes[0].primitives) primitive.morphs = {{primitive.normals}};
  const Asset before = asset;
  const PosedPrimitive posed = pose_meshes(before, rest_matrices(before)).front();
  size_t vertex = 0;
  while (strongest_node(before, posed, vertex) != must(find_bone(before, "leftMiddleDistal"))) ++vertex;
  must(bake_tpose(asset));

  const int finger = must(find_bone(asset, "leftMiddleDistal"));
  const Affine raise = rest_matrices(asset)[finger] * inverse(rest_matrices(before)[finger]);
  ASSERT_GT(degrees(angle_of(rotation_of(raise))), 20);
  const Primitive& after = asset.meshes[0].primitives[0];
  EXPECT_TRUE(is_near(after.normals[vertex], raise.vector(posed.primitive->normals[vertex]), 0.02f));
  EXPECT_TRUE(is_near(after.morphs[0].positions[vertex], after.normals[vertex], 0.02f));
  const Vec3 sword_m = (rest_matrices(asset)[hand] * inverse(rest_matrices(before)[hand]))
                           .point(rest_matrices(before)[prop].translation);
  EXPECT_TRUE(is_near(rest_matrices(asset)[prop].translation, sword_m, 1e-5f));
  EXPECT_TRUE(is_near(rest_matrices(asset)[hand].point(asset.liveliness->colliders[0].offset), sword_m, 1e-5f));
  EXPECT_NEAR(distance(sword_m, rest_matrices(asset)[hand].translation), std::sqrt(0.14f), 1e-5f);
}

}  // namespace
}  // namespace sinew::test
