#include "sinew/motion/timing.h"

#include <rapidcheck.h>

#include "studio.h"

namespace sinew::test {
namespace {

using ::testing::ElementsAre;

// Two seconds of one translation track, with random keys a quarter or a half of a second apart.
Clip random_slide() {
  Track track{0, TrackPath::kTranslation, static_cast<Interpolation>(*rc::gen::inRange(0, 3))};
  for (int quarter = *rc::gen::inRange(0, 2); quarter <= 8; quarter += *rc::gen::inRange(1, 3)) {
    track.times_s.push_back(static_cast<float>(quarter) / 4);
  }
  track.values.resize(track.times_s.size() * (track.interpolation == Interpolation::kCubicSpline ? 9 : 3));
  for (float& value : track.values) value = static_cast<float>(*rc::gen::inRange(-100, 100)) / 100;
  return {.duration_s = 2, .tracks = {track}};
}

Vec3 slide_at(const Clip& clip, float time_s) {
  std::array<Transform, 1> pose;
  sample_clip(clip, time_s, pose);
  return pose[0].translation;
}

Clip marked_clip() {
  return {.duration_s = 2,
          .tracks = {{0, TrackPath::kTranslation, Interpolation::kLinear, {0, 2}, {0, 0, 0, 0, 0, 4}}},
          .info = {.fps = 30,
                   .loop = true,
                   .ground_velocity_m_s = {0, 0, 1.5f},
                   .contacts = {{{ContactPart::kLeftToe, 0.25f, 0.75f}, {ContactPart::kRightToe, 1.75f, 2}}},
                   .events = {{0.25f, "early"}, {1, "middle"}}}};
}

TEST(TrimClip, KeepsTheCurveOfEveryInterpolation) {
  EXPECT_TRUE(rc::check([] {
    const Clip clip = random_slide();
    const float from_s = static_cast<float>(*rc::gen::inRange(0, 20)) / 20;
    const Clip part = trim_clip(clip, from_s, from_s + 0.9f);
    for (const float time_s : {0.013f, 0.21f, 0.47f, 0.68f, 0.89f}) {
      RC_ASSERT(distance(slide_at(part, time_s), slide_at(clip, from_s + time_s)) < 1e-4f);
    }
  }));
}

TEST(TrimClip, CutsContactsAndEventsWithTheKeys) {
  const Clip part = trim_clip(marked_clip(), 0.5f, 1.5f);
  EXPECT_EQ(part.duration_s, 1);
  EXPECT_THAT(*part.info.contacts, ElementsAre(Contact{ContactPart::kLeftToe, 0, 0.25f}));
  EXPECT_THAT(part.info.events, ElementsAre(ClipEvent{0.5f, "middle"}));
  EXPECT_FALSE(part.info.loop);
}

TEST(SplitClip, NeighboursShareThePoseAtACutButNotItsEvent) {
  const std::vector<Clip> parts = split_clip(marked_clip(), std::array{0.5f, 1.0f});
  ASSERT_EQ(parts.size(), 3U);
  EXPECT_TRUE(is_near(slide_at(parts[1], 0.5f), {0, 0, 2}, 1e-6f));
  EXPECT_TRUE(is_near(slide_at(parts[2], 0), {0, 0, 2}, 1e-6f));
  EXPECT_TRUE(parts[1].info.events.empty());
  EXPECT_THAT(parts[2].info.events, ElementsAre(ClipEvent{0, "middle"}));
}

TEST(ChangeSpeed, PlaysTheSameCurveInLessTime) {
  EXPECT_TRUE(rc::check([] {
    const Clip clip = random_slide();
    const Clip fast = change_speed(clip, 2.5);
    for (const float time_s : {0.13f, 0.6f, 1.1f, 1.9f}) {
      RC_ASSERT(distance(slide_at(fast, time_s / 2.5f), slide_at(clip, time_s)) < 1e-4f);
    }
  }));
}

TEST(ChangeSpeed, TakesContactsEventsAndTheGroundAlong) {
  const ClipInfo info = change_speed(marked_clip(), 2).info;
  EXPECT_EQ(info.contacts->front(), (Contact{ContactPart::kLeftToe, 0.125f, 0.375f}));
  EXPECT_EQ(info.events.back().time_s, 0.5f);
  EXPECT_EQ(info.ground_velocity_m_s.z, 3);
  EXPECT_EQ(info.fps, 60);
}

TEST(ResampleClip, PutsKeysOnWholeFramesAndKeepsTheStride) {
  const Clip clip = trim_clip(marked_clip(), 0, 1.1f);  // 26.4 frames at 24 a second.
  const Clip sampled = resample_clip(clip, 24);
  const std::vector<float>& times_s = sampled.tracks.at(0).times_s;
  ASSERT_EQ(times_s.size(), 27U);
  for (size_t frame = 0; frame < times_s.size(); ++frame) EXPECT_NEAR(times_s[frame] * 24, frame, 1e-4);
  EXPECT_TRUE(is_near(slide_at(sampled, sampled.duration_s), {0, 0, 2.2f}, 1e-5f));
  EXPECT_NEAR(sampled.info.ground_velocity_m_s.z * sampled.duration_s, 1.5f * 1.1f, 1e-5f);
}

}  // namespace
}  // namespace sinew::test
