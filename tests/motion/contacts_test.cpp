#include "sinew/motion/contacts.h"

#include <gmock/gmock.h>

#include "library/builtins/motions.h"
#include "support/near.h"
#include "support/seeded.h"

namespace sinew {
namespace {

// The share of frames in which two lists agree on whether the left foot is down.
float agreement_on_left_foot(std::span<const Contact> a, std::span<const Contact> b, const FrameGrid& grid) {
  constexpr std::array kFoot{ContactPart::kLeftHeel, ContactPart::kLeftToe};
  const std::vector<bool> first = frames_in_contact(a, kFoot, grid);
  const std::vector<bool> second = frames_in_contact(b, kFoot, grid);
  size_t same = 0;
  for (size_t frame = 0; frame < grid.count; ++frame) same += first[frame] == second[frame] ? 1 : 0;
  return static_cast<float>(same) / static_cast<float>(grid.count);
}

HumanoidClip held_for_a_second(const PerBone<Quat>& local, float hips_height_m) {
  HumanoidClip clip{.skeleton = builtins::make_idle().skeleton, .duration_s = 1};
  clip.frames.assign(31, pose_from_local_turns(local, {0, hips_height_m, 0}));
  return clip;
}

bool rests_on(const HumanoidClip& clip, ContactPart part) {
  const std::vector<Contact> contacts = find_contacts(clip).contacts;
  return std::ranges::find(contacts, part, &Contact::part) != contacts.end();
}

// The built-in gaits are made by placing the feet, so their contacts and speeds are known.
TEST(Contacts, AreFoundWhereTheFeetWerePlacedOnAMovingGround) {
  for (const HumanoidClip& gait : {builtins::make_walk(), builtins::make_run()}) {
    const GroundContacts found = find_contacts(gait);
    const Vec3 velocity_m_s = gait.info.ground_velocity_m_s;
    EXPECT_GT(agreement_on_left_foot(found.contacts, *gait.info.contacts, gait.grid()), 0.88f) << gait.name;
    EXPECT_TRUE(test::is_near(found.ground_velocity_m_s, velocity_m_s, 0.05f * length(velocity_m_s))) << gait.name;
  }
}

TEST(Contacts, ATravellingWalkWithCaptureNoiseHasTheSameOnesOnStillGround) {
  HumanoidClip walk = builtins::make_walk();
  test::Seeded random(5);
  for (size_t frame = 0; frame < walk.frames.size(); ++frame) {
    walk.frames[frame].hips_m += walk.info.ground_velocity_m_s * walk.grid().time_s(frame) + random.point(0.001f);
  }
  const GroundContacts found = find_contacts(walk);
  EXPECT_GT(agreement_on_left_foot(found.contacts, *walk.info.contacts, walk.grid()), 0.88f);
  EXPECT_EQ(found.ground_velocity_m_s, Vec3{});
}

TEST(Contacts, ABodyLyingOnItsBackRestsOnHipsAndChest) {
  PerBone<Quat> local;
  local[Bone::kHips] = axis_angle(kLeft, radians(-90.0f));
  const HumanoidClip lying = held_for_a_second(local, 0.11f);
  EXPECT_TRUE(rests_on(lying, ContactPart::kHips));
  EXPECT_TRUE(rests_on(lying, ContactPart::kChest));
}

TEST(Contacts, ABodyOnAllFoursRestsOnHandsAndKnees) {
  PerBone<Quat> local;
  local[Bone::kHips] = axis_angle(kLeft, radians(83.0f));
  local[Bone::kLeftUpperLeg] = axis_angle(kLeft, radians(-83.0f));
  local[Bone::kLeftLowerLeg] = axis_angle(kLeft, radians(90.0f));
  local[Bone::kLeftUpperArm] = axis_angle(kUp, radians(-90.0f));
  for (const Bone bone : {Bone::kLeftUpperLeg, Bone::kLeftLowerLeg}) local[mirror_of(bone)] = local[bone];
  HumanoidClip crawl = held_for_a_second(local, 0);
  const float knee_m = joint_positions(crawl.skeleton, crawl.frames[0])[Bone::kLeftLowerLeg].y;
  crawl = held_for_a_second(local, 0.05f - knee_m);
  EXPECT_TRUE(rests_on(crawl, ContactPart::kLeftKnee));
  EXPECT_TRUE(rests_on(crawl, ContactPart::kLeftHand));
  EXPECT_FALSE(rests_on(crawl, ContactPart::kRightHand)) << "it is held out to the side";
  EXPECT_FALSE(rests_on(crawl, ContactPart::kHips));
}

TEST(Contacts, AStoutBodyRestsWhereItsOwnVolumeMeetsTheFloor) {
  PerBone<Quat> local;
  local[Bone::kHips] = axis_angle(kLeft, radians(-90.0f));
  HumanoidClip lying = held_for_a_second(local, 0.5f);
  EXPECT_FALSE(rests_on(lying, ContactPart::kHips));
  BodyVolume ball{.bone = Bone::kHips};
  ball.low_m.fill(-0.5f);
  ball.high_m.fill(0.5f);
  lying.info.body = {ball};
  EXPECT_TRUE(rests_on(lying, ContactPart::kHips));
}

TEST(Contacts, AGaitOnTheTipsOfBigShoesIsStillAGait) {
  HumanoidClip walk = builtins::make_walk();
  for (HumanoidPose& pose : walk.frames) pose.hips_m.y += 0.2f;
  EXPECT_GT(agreement_on_left_foot(find_contacts(walk).contacts, *walk.info.contacts, walk.grid()), 0.8f);
}

TEST(Contacts, FeetThatCircleSlowlyAndBrushTheFloorAreNoGait) {
  HumanoidClip paddling = held_for_a_second({}, 0);
  for (size_t frame = 0; frame < paddling.frames.size(); ++frame) {
    const Vec3 circle_m = axis_angle(kLeft, radians(12.0f * static_cast<float>(frame))) * (kUp * 0.1f);
    paddling.frames[frame].hips_m = paddling.skeleton.joints_m[Bone::kHips] + kUp * 0.1f + circle_m;
  }
  EXPECT_EQ(find_contacts(paddling).ground_velocity_m_s, Vec3{});
}

TEST(Contacts, AFlyerAndASwimmerHaveNone) {
  EXPECT_THAT(find_contacts(held_for_a_second({}, 2)).contacts, ::testing::IsEmpty());
  HumanoidClip treading_water = builtins::make_walk();
  for (HumanoidPose& pose : treading_water.frames) pose.hips_m.y -= 1.3f;
  EXPECT_THAT(find_contacts(treading_water).contacts, ::testing::IsEmpty());
}

}  // namespace
}  // namespace sinew
