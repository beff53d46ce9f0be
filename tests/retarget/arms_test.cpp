#include <gmock/gmock.h>

#include "sinew/formats/formats.h"
#include "sinew/library/builtins.h"
#include "sinew/solvers/limb_ik.h"
#include "support/figures.h"
#include "support/near.h"
#include "support/results.h"
#include "support/skin_gap.h"

namespace sinew {
namespace {

using enum Bone;
using test::must;
using BoneChoice = std::function<bool(Bone)>;

BoneChoice hand_on(Side side) {
  return [side](Bone bone) { return side_of(bone) == side && (is_finger(bone) || bone == on_side(side, kLeftHand)); };
}
bool is_trunk(Bone bone) { return bone <= kUpperChest || bone == kLeftShoulder || bone == kRightShoulder; }
bool is_head(Bone bone) { return bone == kHead; }
bool is_left_thigh(Bone bone) { return bone == kLeftUpperLeg; }

// From the left hand's skin to that of another part, in legs. Negative where the hand is inside.
float gap_legs(const Asset& model, const BoneChoice& part, float time_s = 0.25f) {
  return test::gap_between(test::skin_at(model, time_s, hand_on(Side::kLeft)), test::skin_at(model, time_s, part)) /
         test::leg_of(model);
}

// The left hand laid on something, for the mannequin.
struct Gesture {
  const char* name;
  BoneChoice part;
  Vec3 wrist_m;  // Near the touch. The hand is slid along `palm` until the skins meet.
  Vec3 fingers;
  Vec3 palm;
  bool both_hands = false;
  bool seated = false;
};

void reach(HumanoidPose& pose, Side side, const Gesture& gesture, float slide_m) {
  const Vec3 flip{side == Side::kLeft ? 1.0f : -1.0f, 1, 1};
  const PerBone<Vec3> joints_m = joint_positions(builtins::figure_skeleton({}), pose);
  const Bone upper = on_side(side, kLeftUpperArm);
  const Bone lower = on_side(side, kLeftLowerArm);
  const Bone hand = on_side(side, kLeftHand);
  const LimbTurns turns = solve_limb({joints_m[upper], joints_m[lower], joints_m[hand], cross(kLeft * flip, kForward)},
                                     {(gesture.wrist_m + gesture.palm * slide_m) * flip, Vec3{1, 0.5f, 0} * flip});
  pose.turns[upper] = turns.upper;
  pose.turns[lower] = turns.lower;
  for (const Bone bone : kAllBones) {
    if (hand_on(side)(bone)) pose.turns[bone] = align(kLeft * flip, -kUp, gesture.fingers * flip, gesture.palm * flip);
  }
}

Asset acted(const Gesture& gesture, float slide_m) {
  PerBone<Quat> local;
  Vec3 hips_m = builtins::figure_skeleton({}).joints_m[kHips];
  if (gesture.seated) {
    local[kLeftUpperLeg] = local[kRightUpperLeg] = axis_angle(kLeft, radians(-90.0f));
    local[kLeftLowerLeg] = local[kRightLowerLeg] = axis_angle(kLeft, radians(90.0f));
    hips_m.y -= builtins::Proportions{}.thigh_m;
  }
  HumanoidPose pose = pose_from_local_turns(local, hips_m);
  reach(pose, Side::kLeft, gesture, slide_m);
  if (gesture.both_hands) reach(pose, Side::kRight, gesture, slide_m);
  return test::posed_mannequin(0.5f, [&](float) { return pose; });
}

Asset acted_with_skins_meeting(const Gesture& gesture) {
  float slide_m = 0;
  for (int round = 0; round < 5; ++round) {
    const Asset model = acted(gesture, slide_m);
    slide_m += gap_legs(model, gesture.part) * test::leg_of(model) * (gesture.both_hands ? 0.5f : 1);
  }
  return acted(gesture, slide_m);
}

class Touch : public ::testing::TestWithParam<Gesture> {};

TEST_P(Touch, IsKeptWithinTwoPercentOfALegOnOtherProportions) {
  const Gesture& gesture = GetParam();
  const Asset source = acted_with_skins_meeting(gesture);
  ASSERT_NEAR(gap_legs(source, gesture.part), 0, 0.004f);
  float plain_miss = 0;
  for (const builtins::Proportions& body : test::unusual_proportions()) {
    const Asset figure = builtins::make_figure(body);
    plain_miss = std::max(plain_miss, std::abs(gap_legs(test::wearing(figure, source, Fit::kPlain), gesture.part)));
    EXPECT_NEAR(gap_legs(test::wearing(figure, source, Fit::kFull), gesture.part), 0, 0.02f) << body.name;
  }
  EXPECT_GT(plain_miss, 0.04f) << "the plain fit keeps it too, so this shows nothing";
}

INSTANTIATE_TEST_SUITE_P(
    FullFit, Touch,
    ::testing::Values(Gesture{"HandOnHand", hand_on(Side::kRight), {0.05f, 1.25f, 0.27f}, {0, 1, 1}, -kLeft, true},
                      Gesture{"HandOnBelly", is_trunk, {0.13f, 1.12f, 0.17f}, -kLeft, -kForward},
                      Gesture{"HandOnCheek", is_head, {0.13f, 1.52f, 0.04f}, kUp, -kLeft},
                      Gesture{"HandOnKnee", is_left_thigh, {0.1f, 0.63f, 0.18f}, kForward, -kUp, false, true}),
    [](const auto& each) { return std::string(each.param.name); });

TEST(FullFit, AClapMeetsAtItsInstantAndOpensAgain) {
  const Gesture clap{"", {}, {0.02f, 1.25f, 0.27f}, {0, 1, 1}, -kLeft};
  const Asset source = test::posed_mannequin(1, [&](float time_s) {
    HumanoidPose pose{.hips_m = builtins::figure_skeleton({}).joints_m[kHips]};
    for (const Side side : kBothSides) reach(pose, side, clap, -0.5f * std::abs(time_s - 0.5f));
    return pose;
  });
  for (const builtins::Proportions& body : test::unusual_proportions()) {
    const Asset model = test::wearing(builtins::make_figure(body), source, Fit::kFull);
    EXPECT_NEAR(gap_legs(model, hand_on(Side::kRight), 0.5f), 0, 0.02f) << body.name;
    EXPECT_GT(gap_legs(model, hand_on(Side::kRight), 0), 0.15f) << body.name;
  }
}

TEST(FullFit, HandsStayOutOfAWideBody) {
  const Asset idle = must(make_builtin("idle"));
  const Asset barrel =
      builtins::make_figure({.hip_width_m = 0.42f, .belly_m = 0.1f, .trunk_girth = 1.6f, .leg_girth = 1.7f});
  const auto is_body = [](Bone bone) { return is_trunk(bone) || bone == kLeftUpperLeg; };
  EXPECT_LT(gap_legs(test::wearing(barrel, idle, Fit::kFeet), is_body), -0.04f);
  const float gap = gap_legs(test::wearing(barrel, idle, Fit::kFull), is_body);
  EXPECT_GT(gap, -0.01f);
  EXPECT_LT(gap, 0.05f) << "the arm moved further than it had to";
}

TEST(FullFit, ThroughAClipFileEqualsFittingDirectly) {
  const Asset source = acted({"", {}, {0.13f, 1.12f, 0.15f}, -kLeft, -kForward}, 0);
  Asset annotated = source;
  must(annotate_clips(annotated));
  const Asset file = must(read_asset(SharedBytes(must(write_asset(annotated, FileFormat::kTpanim)).bytes), {}));
  const Asset brute = must(make_builtin("brute"));
  const Asset direct = test::wearing(brute, source, Fit::kFull);
  const Asset through = test::wearing(brute, file, Fit::kFull);
  for (const Bone bone : {kHips, kLeftLowerArm, kLeftMiddleDistal, kRightToes}) {
    EXPECT_TRUE(test::is_near(test::joint_at(through, bone, 0.2f), test::joint_at(direct, bone, 0.2f), 1e-3f))
        << name_of(bone);
  }
}

TEST(FullFit, ATwistBoneTakesAShareOfTheRollAndTheHandStaysPut) {
  Asset model = builtins::make_figure({.forearm_m = 0.3f, .arm_drop_deg = 0, .style = builtins::RigStyle::kUnreal});
  const HumanoidMap map = *model.declared_map;
  const auto twist = static_cast<int>(model.nodes.size());
  model.nodes.push_back(
      {"lowerarm_twist_01_l", map[kLeftLowerArm], {model.nodes[map[kLeftHand]].rest.translation * 0.5f}});
  Skin& skin = model.skins[0];
  const auto forearm = std::ranges::find(skin.joints, map[kLeftLowerArm]) - skin.joints.begin();
  skin.joints.push_back(twist);
  skin.inverse_binds.push_back(inverse(rest_matrices(model)[twist]));
  for (Primitive& primitive : model.meshes[0].primitives)
    std::ranges::replace(primitive.joints, forearm, skin.joints.size() - 1);

  const Asset source = test::posed_mannequin(0.1f, [](float) {
    PerBone<Quat> local;
    local[kLeftHand] = axis_angle(kLeft, radians(90.0f));
    return pose_from_local_turns(local, builtins::figure_skeleton({}).joints_m[kHips]);
  });
  const std::vector<Affine> rest = rest_matrices(model);
  const std::vector<Affine> posed = test::matrices_at(test::wearing(model, source, Fit::kFull), 0);
  const auto roll_deg = [&](int node) {
    return degrees(twist_angle(rotation_of(posed[node]) * inverse(rotation_of(rest[node])), kLeft));
  };
  EXPECT_NEAR(roll_deg(map[kLeftHand]), 90, 0.5f);
  EXPECT_NEAR(roll_deg(twist), 45, 10);
}

TEST(FullFit, ArmSpacingTurnsHangingArmsOutwards) {
  const Asset idle = must(make_builtin("idle"));
  const auto spread_deg = [&](float spacing_deg) {
    Asset model = must(make_builtin("brute"));
    const Performer character = must(Performer::make(model, {.arm_spacing_deg = spacing_deg}));
    model.clips = {must(fit_clip(must(Performer::make(idle)), idle.clips[0], character, Fit::kPlain)).clip};
    const Vec3 arm = test::joint_at(model, kRightLowerArm, 0) - test::joint_at(model, kRightUpperArm, 0);
    return degrees(std::atan2(-arm.x, -arm.y));
  };
  EXPECT_NEAR(spread_deg(15) - spread_deg(0), 15, 1);
}

}  // namespace
}  // namespace sinew
