#include "sinew/solvers/limb_ik.h"

#include <gtest/gtest.h>

#include "support/near.h"
#include "support/seeded.h"

namespace sinew {
namespace {

using test::is_near;

// Straight down from the origin: a thigh of 0.3 and a shin of 0.4, whose knee bends forwards.
constexpr Limb kStraightLeg{{}, {0, -0.3f, 0}, {0, -0.7f, 0}, kLeft};

Limb solved(const Limb& limb, const LimbGoal& goal) {
  const LimbTurns turns = solve_limb(limb, goal);
  const Vec3 middle_m = limb.root_m + turns.upper * (limb.middle_m - limb.root_m);
  return {limb.root_m, middle_m, middle_m + turns.lower * (limb.tip_m - limb.middle_m), turns.upper * limb.hinge};
}

TEST(LimbIk, AStraightLegBendsAboutItsHingeIntoARightTriangle) {
  const Limb leg = solved(kStraightLeg, {.target_m = {0, -0.5f, 0}});
  EXPECT_TRUE(is_near(leg.middle_m, {0, -0.18f, 0.24f}, 1e-5f));
  EXPECT_TRUE(is_near(leg.tip_m, {0, -0.5f, 0}, 1e-5f));
}

TEST(LimbIk, TheKneeSwingsTowardsThePole) {
  const Limb leg = solved(kStraightLeg, {.target_m = {0, -0.5f, 0}, .pole_m = Vec3{2, -1, 0}});
  EXPECT_TRUE(is_near(leg.middle_m, {0.24f, -0.18f, 0}, 1e-5f));
}

TEST(LimbIk, ReachesWhateverIsInReach) {
  test::Seeded random(4);
  for (int i = 0; i < 1000; ++i) {
    const float upper_m = random.between(0.2f, 0.6f);
    const float lower_m = random.between(0.2f, 0.6f);
    const Quat placing = random.turn();
    const Vec3 root_m = random.point(2);
    const Vec3 middle_m = root_m + placing * (kUp * -upper_m);
    const Quat knee = axis_angle(kLeft, random.between(0, 2.4f));
    const Limb limb{root_m, middle_m, middle_m + placing * knee * (kUp * -lower_m), placing * kLeft};
    const float span_m = random.between(std::abs(upper_m - lower_m) + 0.01f, upper_m + lower_m);
    const Vec3 target_m = root_m + random.direction() * span_m;
    EXPECT_TRUE(is_near(solved(limb, {.target_m = target_m}).tip_m, target_m, 1e-4f)) << i;
  }
}

TEST(LimbIk, PointsAtATargetOutOfReachAndTellsTheGap) {
  const LimbGoal goal{.target_m = {0, 0, 2}};
  EXPECT_TRUE(is_near(solved(kStraightLeg, goal).tip_m, {0, 0, 0.7f}, 1e-5f));
  EXPECT_NEAR(solve_limb(kStraightLeg, goal).gap_m, 1.3f, 1e-5f);
}

TEST(LimbIk, SoftReachKeepsTheKneeFromSnapping) {
  const auto longest_step_m = [](float soft_m) {
    float longest_m = 0;
    for (int mm = 600; mm < 800; ++mm) {
      const auto knee_m = [&](int at) { return solved(kStraightLeg, {{0, -0.001f * at, 0}, {}, soft_m}).middle_m; };
      longest_m = std::max(longest_m, distance(knee_m(mm), knee_m(mm + 1)));
    }
    return longest_m;
  };
  EXPECT_GT(longest_step_m(0), 0.015f);
  EXPECT_LT(longest_step_m(0.03f), 0.002f);
}

TEST(LimbIk, NoWeightOrABrokenTargetChangesNothing) {
  for (const LimbGoal& goal : {LimbGoal{.target_m = {1, 0, 0}, .weight = 0}, LimbGoal{.target_m = {NAN, 0, 0}}}) {
    EXPECT_EQ(solved(kStraightLeg, goal).tip_m, kStraightLeg.tip_m);
  }
}

TEST(LimbIk, ABoneOfNoLengthLeavesTheOtherToAim) {
  EXPECT_TRUE(is_near(solved({{}, {}, {0, -1, 0}, kLeft}, {.target_m = {0, 0, 0.5f}}).tip_m, {0, 0, 1}, 1e-5f));
}

}  // namespace
}  // namespace sinew
