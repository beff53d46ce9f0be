#include "sinew/motion/travel.h"

#include "library/builtins/motions.h"
#include "sinew/motion/timing.h"
#include "studio.h"

namespace sinew::test {
namespace {

TEST(TravelOf, MeasuresAQuarterCircle) {
  const Studio walk(to_asset(travelling_walk(4, 90)));
  const float path_m = walking_speed_m_s() * walk.clip.duration_s;
  const auto radius_m = static_cast<float>(path_m / (kPi / 2));
  const Travel travel = travel_of(walk.rig, walk.clip);
  EXPECT_TRUE(travel.leaves);
  EXPECT_TRUE(is_near(travel.shift_body_m, {radius_m, 0, radius_m}, 0.02f));  // The hips sway by 18 mm.
  EXPECT_NEAR(travel.path_m, path_m, 0.01f * path_m);
  EXPECT_NEAR(degrees(travel.turn_rad), 90, 0.5f);
}

TEST(MakeInPlace, RemovesTravelAndKeepsHeightAndSway) {
  const Studio walk(to_asset(travelling_walk(1)));
  const Clip still = make_in_place(walk.rig, walk.clip);
  EXPECT_LT(walk.worst_gap_m(still, to_asset(builtins::make_walk()).clips[0]), 1e-4f);
  EXPECT_EQ(still.info.root_motion, RootMotion::kInPlace);
  EXPECT_TRUE(is_near(still.info.ground_velocity_m_s, kForward * walking_speed_m_s(), 1e-4f));
}

TEST(MakeInPlace, KeepsTheSurgeAndTheSpeedOfAClipThatIsInPlaceAlready) {
  Asset creature = trotting_creature();
  creature.clips[0].tracks.at(1) = make_track(0, TrackPath::kTranslation, std::array{0.0f, 0.5f, 1.0f},
                                              std::array<Vec3, 3>{{{0, 0.5f, 0}, {0.2f, 0.5f, 0}, {0, 0.5f, 0}}});
  const Studio trot(creature);
  const Clip still = make_in_place(trot.rig, trot.clip);
  EXPECT_EQ(still.tracks, trot.clip.tracks);
  EXPECT_NEAR(still.info.ground_velocity_m_s.z, 1, 0.01f);
}

TEST(MakeInPlace, StraightensATurnOnlyIfAsked) {
  const Studio walk(to_asset(travelling_walk(4, 90)));
  const auto turn_deg = [&](const Clip& clip) {
    const Quat first = rotation_of(walk.frame(clip, "hips", 0));
    return degrees(angle_between(rotation_of(walk.frame(clip, "hips", clip.duration_s)), first));
  };
  EXPECT_NEAR(turn_deg(make_in_place(walk.rig, walk.clip)), 90, 0.5f);
  const Clip straight = make_in_place(walk.rig, walk.clip, true);
  EXPECT_LT(turn_deg(straight), 0.5f);
  EXPECT_TRUE(is_near(straight.info.ground_velocity_m_s, kForward * walking_speed_m_s(), 0.03f));
}

TEST(MakeMoving, KeepsPlantedFeetWhereTheyAre) {
  const Studio walk(to_asset(builtins::make_walk()));
  ASSERT_GT(walk.worst_toe_slide_m(walk.clip), 0.4f);
  const Clip moving = make_moving(walk.rig, walk.clip);
  EXPECT_LT(walk.worst_toe_slide_m(moving), 1e-3f);
  EXPECT_EQ(moving.info.ground_velocity_m_s, Vec3{});
  EXPECT_EQ(moving.info.root_motion, RootMotion::kMoving);
}

TEST(MakeMoving, FindsTheSpeedFromTheFeetWhereNoneIsRecorded) {
  HumanoidClip bare = builtins::make_walk();
  bare.info = {};
  const Studio walk(to_asset(bare));
  const Clip moving = make_moving(walk.rig, walk.clip);
  const float stride_m = walking_speed_m_s() * moving.duration_s;
  EXPECT_TRUE(is_near(walk.place(moving, "hips", moving.duration_s) - walk.place(moving, "hips", 0),
                      kForward * stride_m, 0.02f * stride_m));
}

TEST(MakeMoving, FollowsFeetThatStandAndThenWalk) {
  HumanoidClip take = travelling_walk(3);
  take.frames.insert(take.frames.begin(), 60, HumanoidPose(take.frames[0]));
  take.duration_s += 2;
  const Studio walk(to_asset(take));
  Clip still = make_in_place(walk.rig, walk.clip);
  EXPECT_LT(walk.worst_gap_m(make_moving(walk.rig, still), walk.clip), 0.08f);  // Of 3.84 m.
  still.info = {};
  EXPECT_LT(walk.worst_gap_m(make_moving(walk.rig, still), walk.clip), 0.15f);
}

TEST(MakeMoving, LeavesAClipThatTravelsAlone) {
  const Studio walk(to_asset(travelling_walk(3, 10)));
  EXPECT_EQ(make_moving(walk.rig, walk.clip).tracks, walk.clip.tracks);
}

TEST(MakeMoving, AnotherSpeedDropsContactsThatNoLongerHold) {
  const Studio walk(to_asset(builtins::make_walk()));
  const Clip moving = make_moving(walk.rig, walk.clip, Vec3{2, 0, 0});
  EXPECT_TRUE(is_near(walk.place(moving, "hips", 1) - walk.place(walk.clip, "hips", 1), {2, 0, 0}, 1e-4f));
  EXPECT_FALSE(moving.info.contacts);
}

TEST(MakeMoving, ReadsACreaturesSpeedFromWhateverItStandsOn) {
  const Studio trot(trotting_creature());
  ASSERT_FALSE(trot.rig.humanoid);
  EXPECT_TRUE(is_near(trot.place(make_moving(trot.rig, trot.clip), "body", 1), {0, 0.5f, 1}, 0.01f));
}

TEST(RecentreClip, StartsAPartAtTheOriginFacingForwards) {
  const Studio walk(to_asset(travelling_walk(4, 120)));
  const Clip part = recentre_clip(walk.rig, trim_clip(walk.clip, walk.clip.duration_s / 2, walk.clip.duration_s));
  EXPECT_TRUE(is_near(reject(walk.place(part, "hips", 0), kUp), {}, 1e-4f));
  const Vec3 setting_off_m = reject(walk.place(part, "hips", 0.2f), kUp);
  EXPECT_LT(degrees(angle_between(setting_off_m, kForward)), 20);  // It was 60 degrees off; hips swing and sway.
}

}  // namespace
}  // namespace sinew::test
