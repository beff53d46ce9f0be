#include <gtest/gtest.h>

#include "library/builtins/motions.h"
#include "sinew/library/builtins.h"
#include "support/figures.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew {
namespace {

Asset brute_playing(const HumanoidClip& clip) {
  return test::wearing(test::must(make_builtin("brute")), to_asset(clip), Fit::kFull);
}

TEST(CaptureFaults, OpeningTPosesAndADropoutArePlayedAsTheTake) {
  HumanoidClip take = builtins::make_idle();
  take.info = {};
  HumanoidClip faulty = take;
  std::fill_n(faulty.frames.begin(), 5, HumanoidPose{.hips_m = take.skeleton.joints_m[Bone::kHips]});
  faulty.frames[60] = {};
  const Asset sound = brute_playing(take);
  const Asset mended = brute_playing(faulty);
  for (const float time_s : {0.0f, 2.0f}) {
    EXPECT_TRUE(test::is_near(test::joint_at(mended, Bone::kLeftHand, time_s),
                              test::joint_at(sound, Bone::kLeftHand, time_s), 0.02f));
  }
}

TEST(CaptureFaults, AClipOfRotationsAloneLiesOnTheFloorAndNotAtHipHeight) {
  HumanoidClip lying{.skeleton = builtins::figure_skeleton({}), .duration_s = 0.5f};
  PerBone<Quat> local;
  local[Bone::kHips] = axis_angle(kLeft, radians(-90.0f));
  lying.frames.assign(16, pose_from_local_turns(local, lying.skeleton.joints_m[Bone::kHips]));
  float lowest_m = INFINITY;
  for (const auto& triangle :
       test::skin_at(brute_playing(lying), 0.2f, [](Bone bone) { return bone <= Bone::kUpperChest; })) {
    lowest_m = std::min(lowest_m, triangle[0].y);
  }
  EXPECT_NEAR(lowest_m, 0, 0.02f);
}

TEST(CaptureFaults, AHipsJointOnTheFloorDoesNotMeanSitting) {
  HumanoidClip standing{
      .skeleton = builtins::figure_skeleton({}), .duration_s = 0.5f, .frames = std::vector<HumanoidPose>(16)};
  standing.skeleton.joints_m[Bone::kHips].y = 0;
  const Asset brute = test::must(make_builtin("brute"));
  EXPECT_NEAR(test::joint_at(brute_playing(standing), Bone::kHead, 0.2f).y, test::joint_at(brute, Bone::kHead, 0).y,
              0.02f);
}

}  // namespace
}  // namespace sinew
