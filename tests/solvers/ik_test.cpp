#include "sinew/solvers/ik.h"

#include "sinew/solvers/joint_space.h"
#include "sinew/solvers/posing.h"
#include "sinew/solvers/socket.h"
#include "test_rig.h"

namespace sinew::test {
namespace {

constexpr float kReachedM = 1e-4f;
constexpr LimbJoints kTestLimb{1, 2, 3, {0, 0, -1}};

// A hip at the origin, with a thigh of 0.3 m and a shin of 0.4 m straight below it.
TestRig straight_leg(Transform root = {}) {
  return TestRig(
      {{"root", kNone, 0, root}, {"hip", 0}, {"knee", 1, 2, {{0, -0.3f, 0}}}, {"ankle", 2, 3, {{0, -0.4f, 0}}}});
}

Transform any_root(Chance& chance) {
  const float size = chance.between(0.5f, 2);
  return {chance.vector(1), chance.rotation(), {chance.between(-1, 1) < -0.5f ? -size : size, size, size}};
}

void expect_same_lengths(const LocalPose& before, const LocalPose& after) {
  for (int joint = 1; joint < static_cast<int>(before.character().joint_count()); ++joint) {
    EXPECT_NEAR(distance(place_in(before, joint), place_in(before, joint - 1)),
                distance(place_in(after, joint), place_in(after, joint - 1)), 1e-5f);
  }
}

TEST(LimbIk, ThreeFourFiveLegPutsTheKneeWherePythagorasDoes) {
  const TestRig rig = straight_leg();
  for (const auto& [pole, knee] :
       {std::pair<std::optional<Vec3>, Vec3>{std::nullopt, {0, -0.18f, 0.24f}}, {Vec3{1, 0, 0}, {0.24f, -0.18f, 0}}}) {
    LocalPose pose(rig.character());
    apply_limb_ik(kTestLimb, {.position_model_m = {0, -0.5f, 0}, .pole_model_m = pole}, pose);
    EXPECT_TRUE(is_near(place_in(pose, 2), knee, 1e-5f));
  }
}

TEST(LimbIk, ReachesAnyReachableTargetAndKeepsItsLengths) {
  Chance chance;
  for (int trial = 0; trial < 1000; ++trial) {
    const Transform root = any_root(chance);
    const TestRig rig = straight_leg(root);
    LocalPose pose(rig.character());
    pose.set_rotation(1, chance.rotation());
    pose.set_rotation(2, axis_angle(kLeft, chance.between(-0.2f, trial % 2 == 0 ? 0.2f : 2.5f)));
    const LocalPose before = pose;
    LimbTarget target{root.translation + chance.direction() * (root.scale.y * chance.between(0.11f, 0.699f)),
                      chance.rotation()};
    if (trial % 3 == 0) target.pole_model_m = chance.vector(3);

    ASSERT_LT(apply_limb_ik(kTestLimb, target, pose), kReachedM) << trial;
    ASSERT_TRUE(is_near(place_in(pose, 3), target.position_model_m, kReachedM));
    const Affine rest_from_model = inverse(model_from_joint(LocalPose(rig.character()), 3));
    ASSERT_TRUE(is_near(rotation_of(model_from_joint(pose, 3) * rest_from_model), *target.turn_model, 0.01f));
    expect_same_lengths(before, pose);
  }
}

TEST(LimbIk, ReachesUnderAStretchedParent) {
  const TestRig rig = straight_leg({.rotation = axis_angle(kUp, 1.0f), .scale = {1, 2, 0.7f}});
  LocalPose pose(rig.character());
  apply_limb_ik(kTestLimb, {{0.2f, -0.8f, 0.1f}}, pose);
  EXPECT_TRUE(is_near(place_in(pose, 3), {0.2f, -0.8f, 0.1f}, kReachedM));
}

TEST(LimbIk, CarriesAFootThatHangsFromTheRoot) {
  const TestRig rig({{"root"}, {"hip", 0}, {"ankle", 0, 2, {{0, -0.7f, 0}}}, {"knee", 1, 3, {{0, -0.3f, 0}}}});
  LocalPose pose(rig.character());
  apply_limb_ik(LimbJoints{1, 3, 2, {0, 0, -1}}, {{0, -0.5f, 0}}, pose);
  EXPECT_TRUE(is_near(place_in(pose, 2), {0, -0.5f, 0}, kReachedM));
  EXPECT_TRUE(is_near(place_in(pose, 3), {0, -0.18f, 0.24f}, kReachedM));
}

// The target circles the hip, in and out of reach. Only the line through the pole is kept clear of.
TEST(LimbIk, AMovingTargetNeverFlipsAJoint) {
  Chance chance;
  const TestRig rig = straight_leg();
  for (int trial = 0; trial < 12; ++trial) {
    const Vec3 pole = chance.direction();
    const float slant = chance.between(-1, 1);
    LocalPose last(rig.character());
    for (int step = 0; step < 1500; ++step) {
      const float angle = static_cast<float>(step) * 0.005f;
      const Vec3 direction =
          normalize(axis_angle(pole, angle) * perpendicular(pole) + pole * (slant * std::sin(3 * angle)));
      LocalPose pose(rig.character());
      apply_limb_ik(kTestLimb, {direction * (0.55f + 0.3f * std::sin(2 * angle)), {}, pole, 0.03f}, pose);
      ASSERT_GE(twist_angle(pose.rotation(2), kLeft), 0) << "the knee bends backwards";
      for (int joint = 1; joint < 3 && step > 0; ++joint)
        ASSERT_TRUE(is_near(pose.rotation(joint), last.rotation(joint), 3));
      last = pose;
    }
  }
}

TEST(LimbIk, AKneePastStraightStaysUntilItMustBend) {
  const TestRig rig = straight_leg();
  LocalPose locked(rig.character());
  locked.set_rotation(2, axis_angle(kLeft, radians(-8.0f)));
  Vec3 last_knee = place_in(locked, 2);
  for (int step = 0; step <= 1000; ++step) {
    LocalPose pose = locked;
    const Vec3 target = place_in(locked, 3) * (1 - 1e-4f * static_cast<float>(step));
    ASSERT_LT(apply_limb_ik(kTestLimb, {target}, pose), kReachedM);
    ASSERT_TRUE(is_near(place_in(pose, 2), last_knee, step == 0 ? kReachedM : 0.002f));
    last_knee = place_in(pose, 2);
  }
  EXPECT_GT(last_knee.z, 0.1f);
}

TEST(LimbIk, AFarTargetStraightensTheLimbAndSoftReachStopsShort) {
  const TestRig rig = straight_leg();
  LocalPose pose(rig.character());
  EXPECT_NEAR(apply_limb_ik(kTestLimb, {{0, 0, 2}}, pose), 1.3f, 1e-5f);
  EXPECT_TRUE(is_near(place_in(pose, 3), {0, 0, 0.7f}, 1e-5f));
  EXPECT_NEAR(apply_limb_ik(kTestLimb, {.position_model_m = {0, 0, 0.7f}, .soft_m = 0.1f}, pose), 0.05f, 1e-5f);
}

TEST(Ik, NoWeightOrNoNumberChangesNothing) {
  const TestRig rig = straight_leg();
  LocalPose pose(rig.character());
  pose.set_rotation(2, Chance().rotation());
  const std::vector<Transform> before = transforms_of(pose);
  for (const auto& [place, weight] :
       {std::pair{Vec3{0, 0, 1}, 0.0f}, {{0, 0, 1}, NAN}, {{NAN, 0, 0}, 1}, {{0, INFINITY, 0}, 1}}) {
    apply_limb_ik(kTestLimb, {place, Quat{1, 0, 0, 0}, kLeft, 0, weight}, pose);
    apply_chain_ik({1, 3}, {place, weight}, pose);
  }
  apply_limb_ik(LimbJoints{1, 2, 99}, {kUp}, pose);
  apply_chain_ik({3, 1}, {kUp}, pose);
  apply_ik_rig({}, pose);  // It is no humanoid.
  EXPECT_EQ(transforms_of(pose), before);
}

TEST(Ik, BonesOfNoLengthGiveASoundPose) {
  for (const auto& [thigh, shin] : {std::pair{0.0f, 0.4f}, {0.4f, 0}, {0, 0}, {0.4f, 0.4f}}) {
    const TestRig rig({{"root"}, {"hip", 0}, {"knee", 1, 2, {kUp * -thigh}}, {"ankle", 2, 3, {kUp * -shin}}});
    for (const Vec3 target : {Vec3{}, kUp, kLeft * 0.4f, kUp * 3e38f}) {
      LocalPose pose(rig.character());
      apply_limb_ik(kTestLimb, {target, {}, target}, pose);
      apply_chain_ik({1, 3}, {target}, pose);
      for (const Transform& local : transforms_of(pose)) EXPECT_NEAR(dot(local.rotation, local.rotation), 1, 1e-5f);
    }
  }
}

TEST(ChainIk, ReachesAnyReachableTargetAndKeepsItsLengths) {
  Chance chance;
  for (int trial = 0; trial < 200; ++trial) {
    const int bones = 3 + trial % 12;
    const TestRig rig = TestRig::row(bones, kUp / static_cast<float>(bones), any_root(chance));
    LocalPose pose(rig.character());
    for (int joint = 1; joint < bones; ++joint) pose.set_rotation(joint, chance.rotation(1.2f));
    const Vec3 target = place_in(pose, bones);
    pose.reset_to_rest();
    ASSERT_LT(apply_chain_ik({1, bones}, {target}, pose), kReachedM) << trial;
    ASSERT_TRUE(is_near(place_in(pose, bones), target, kReachedM));
    expect_same_lengths(LocalPose(rig.character()), pose);
  }
}

TEST(ChainIk, AStraightChainBendsForATargetOnItsOwnLine) {
  const TestRig rig = TestRig::row(5, kUp * 0.2f);
  LocalPose pose(rig.character());
  EXPECT_LT(apply_chain_ik({0, 5}, {kUp * 0.6f}, pose), kReachedM);
}

TEST(ChainIk, AMachineReachesWithinItsHinges) {
  Chance chance;
  const TestRig rig = TestRig::row(4, kUp * 0.3f);
  const Chain arm{0, 4, {}, 0, {{0, kUp, -170, 170}, {1, kLeft, 0, 80}, {2, kLeft, 0, 120}}};
  for (int trial = 0; trial < 100; ++trial) {
    LocalPose pose(rig.character());
    pose.set_rotation(0, axis_angle(kUp, chance.between(-1.4f, 1.4f)));
    pose.set_rotation(1, axis_angle(kLeft, chance.between(0.1f, 1.3f)));
    pose.set_rotation(2, axis_angle(kLeft, chance.between(0.3f, 1.5f)));
    const bool is_reachable = trial % 2 == 0;
    const Vec3 target = is_reachable ? place_in(pose, 4) : chance.vector(2);
    pose.reset_to_rest();
    const float gap_m = apply_chain_ik(arm, {target}, pose);
    ASSERT_TRUE(!is_reachable || gap_m < kReachedM) << trial << " misses by " << gap_m;
    for (const JointLimit& limit : arm.limits) {
      const float angle_deg = degrees(twist_angle(pose.rotation(limit.joint), limit.hinge));
      ASSERT_TRUE(is_near(pose.rotation(limit.joint),
                          axis_angle(limit.hinge, radians(std::clamp(angle_deg, limit.least_deg, limit.most_deg))),
                          0.01f));
    }
    ASSERT_EQ(pose.rotation(3), Quat{});
  }
}

TEST(ChainIk, ATailFollowsSmoothlyWithinItsLimit) {
  const TestRig rig = TestRig::row(8, kUp * 0.1f);
  LocalPose last(rig.character());
  for (int step = 0; step < 300; ++step) {
    const float angle = static_cast<float>(step) * 0.021f;
    LocalPose pose(rig.character());
    apply_chain_ik({0, 8, {}, 20}, {{0.5f * std::cos(angle), 0.35f + 0.25f * std::sin(angle), 0.45f * std::sin(angle)}},
                   pose);
    for (int joint = 0; joint < 8; ++joint) {
      ASSERT_LT(degrees(angle_of(pose.rotation(joint))), 20.01f);
      if (step > 0) {
        ASSERT_TRUE(is_near(pose.rotation(joint), last.rotation(joint), 6)) << step;
      }
    }
    last = pose;
  }
}

TEST(Posing, AKeyedTargetMovesInAStraightLineAndHoldsAtItsEnds) {
  const TestRig rig = straight_leg();
  Posing posing{.chains = {{{1, 3}}}};
  set_key(posing.chains[0].targets, 2, {{9, 9, 9}});
  set_key(posing.chains[0].targets, 1, {{0, -0.5f, 0.2f}});
  set_key(posing.chains[0].targets, 2, {{0.4f, -0.3f, 0.2f}});
  for (const auto& [time_s, place] :
       {std::pair{0.0f, Vec3{0, -0.5f, 0.2f}}, {1.25f, {0.1f, -0.45f, 0.2f}}, {5, {0.4f, -0.3f, 0.2f}}}) {
    LocalPose pose(rig.character());
    apply_posing(posing, time_s, pose);
    EXPECT_TRUE(is_near(place_in(pose, 3), place, kReachedM));
  }
}

TEST(Socket, AnObjectFollowsAtItsOwnSizeAndStaysWhereItIsLetGo) {
  const TestRig rig = TestRig::row(1, kLeft * 100, {.scale = {0.01f, 0.01f, 0.01f}});
  const Affine world{.translation = kForward};
  LocalPose pose(rig.character());
  const Attachment held = attach(pose, world, must(find_socket(rig.character(), "bone1")));
  pose.set_rotation(0, axis_angle(kForward, radians(90.0f)));
  EXPECT_TRUE(is_near(place_of(held, pose, world).point(kLeft), {0, 2, 1}, 1e-5f));

  const Attachment dropped = detach(held, pose, world);
  pose.reset_to_rest();
  EXPECT_TRUE(is_near(place_of(dropped, pose, {}).point(kLeft), {0, 2, 1}, 1e-5f));
  EXPECT_EQ(error_of(find_socket(rig.character(), "hand")).remedy, "Choose from root and bone1");
}

}  // namespace
}  // namespace sinew::test
