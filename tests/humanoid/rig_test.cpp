#include "sinew/humanoid/rig.h"

#include <gmock/gmock.h>

#include "library/builtins/motions.h"
#include "support/figures.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew {
namespace {

using enum Bone;
using test::is_near;
using test::must;

HumanoidRig rig_of(const Asset& model, const RigOptions& options = {}) {
  return must(make_rig(model, *model.declared_map, options));
}

void expect_mannequin(const HumanoidRig& rig) {
  const HumanoidSkeleton made = builtins::figure_skeleton({});
  for (const Bone bone : {kHips, kHead, kLeftLowerArm, kLeftHand, kRightHand, kLeftLowerLeg, kRightFoot}) {
    EXPECT_TRUE(is_near(rig.skeleton.joints_m[bone], made.joints_m[bone], 1e-3f)) << name_of(bone);
  }
}

// The mannequin, saved in the middle of a stride.
Asset saved_mid_stride() {
  const HumanoidClip run = builtins::make_run();
  Asset model = test::posed_mannequin(run.duration_s, [&](float time_s) { return sample(run, time_s); });
  NodePose pose = rest_pose(model);
  sample_clip(model.clips[0], 0.1f, pose);
  for (size_t node = 0; node < pose.size(); ++node) model.nodes[node].rest = pose[node];
  return model;
}

TEST(Rig, AnAPoseIsRaisedToTheSameTWhateverTheJointAxes) {
  const HumanoidRig rig = rig_of(builtins::make_figure({.arm_drop_deg = 45, .style = builtins::RigStyle::kUnreal}));
  EXPECT_EQ(rig.shape, RestShape::kAPose);
  expect_mannequin(rig);
}

TEST(Rig, FacingAndSizeAreFoundThroughAScaledAndTurnedRoot) {
  const HumanoidRig rig = rig_of(test::disguised(builtins::make_figure({}), 90));
  EXPECT_TRUE(is_near(rig.model_from_body.rotation * kForward, {1, 0, 0}, 1e-4f));
  expect_mannequin(rig);
}

TEST(Rig, TheBindPoseServesWhereTheRestIsAFrameOfTheClip) {
  const HumanoidRig rig = rig_of(saved_mid_stride());
  EXPECT_EQ(rig.source, ReferenceSource::kBindPose);
  expect_mannequin(rig);
  EXPECT_NEAR(rig.model_from_body.translation.y, 0, 1e-3f);
}

TEST(Rig, WithNoMeshEitherTheStanceIsRebuiltFromTheMotion) {
  Asset model = saved_mid_stride();
  const std::vector<Clip> clips = model.clips;
  model = skeleton_of(model);
  model.clips = clips;
  const HumanoidRig rig = rig_of(model);
  EXPECT_EQ(rig.source, ReferenceSource::kMotion);
  const PerBone<Vec3>& joints_m = rig.skeleton.joints_m;
  EXPECT_LT(degrees(angle_between(joints_m[kLeftHand] - joints_m[kLeftUpperArm], kLeft)), 1);
  EXPECT_LT(degrees(angle_between(joints_m[kRightUpperLeg] - joints_m[kRightFoot], kUp)), 3);
}

TEST(Rig, ARebuiltStanceFacesBackwardsIfAllItsMotionDoes) {
  const Asset saved = saved_mid_stride();
  Asset model = skeleton_of(saved);
  model.clips = saved.clips;
  model.nodes[(*model.declared_map)[kHips]].parent = static_cast<int>(model.nodes.size());
  model.nodes.push_back({"Armature", kNone, {.rotation = axis_angle(kUp, radians(180.0f))}});
  EXPECT_TRUE(is_near(rig_of(model).model_from_body.rotation * kForward, -kForward, 1e-3f));
}

TEST(Rig, TheFloorIsUnderTheSolesWhereverTheModelStands) {
  Asset model = builtins::make_figure({});
  model.nodes[(*model.declared_map)[kHips]].rest.translation.y -= 0.9f;
  EXPECT_NEAR(rig_of(model).model_from_body.translation.y, -0.9f, 1e-3f);
  EXPECT_EQ(rig_of(model, {.floor_m = -1.0f}).model_from_body.translation.y, -1);
}

TEST(Rig, LegsOfNoLengthAreRefused) {
  Asset model = skeleton_of(builtins::make_figure({}));
  for (Node& node : model.nodes) node.rest.translation = {};
  EXPECT_THAT(test::error_of(make_rig(model, *model.declared_map)).cause, ::testing::HasSubstr("no usable length"));
}

TEST(HumanoidForm, ATurnIsCountedFromTheTPoseNotFromTheRest) {
  Asset model = builtins::make_figure({.arm_drop_deg = 45, .style = builtins::RigStyle::kUnreal});
  const HumanoidPose resting = to_humanoid_clip(model, rig_of(model), Clip{}).frames[0];
  EXPECT_TRUE(is_near(resting.turns[kLeftUpperArm], axis_angle(kForward, radians(-45.0f)), 0.1f));
  EXPECT_TRUE(is_near(resting.turns[kChest], Quat{}, 0.01f));
}

TEST(HumanoidForm, TravelOnAParentThatIsNoJointCountsAsTheHips) {
  Asset model = builtins::make_figure({});
  const auto carrier = static_cast<int>(model.nodes.size());
  model.nodes[(*model.declared_map)[kHips]].parent = carrier;
  model.nodes.push_back({"Carrier"});
  const Clip clip{
      "Glide",
      1,
      {make_track(carrier, TrackPath::kTranslation, std::vector{0.0f, 1.0f}, std::vector<Vec3>{{}, {0, 0, 3}})}};
  const HumanoidClip motion = to_humanoid_clip(model, rig_of(model), clip);
  EXPECT_TRUE(is_near(motion.frames.back().hips_m - motion.frames.front().hips_m, {0, 0, 3}, 1e-5f));
}

}  // namespace
}  // namespace sinew
