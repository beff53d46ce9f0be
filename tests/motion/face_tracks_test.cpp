#include "sinew/motion/join.h"
#include "sinew/motion/loop.h"
#include "sinew/motion/mirror.h"
#include "sinew/motion/timing.h"
#include "studio.h"

namespace sinew::test {
namespace {

// For one second, the left eye closes while the gaze turns to the left.
class FaceInClipTools : public ::testing::Test {
 protected:
  FaceInClipTools() {
    wink.info.face = {.expressions = {{"blinkLeft", {{0, 0}, {1, 1}}}}, .gaze = {{0, {}}, {1, axis_angle(kUp, 0.4f)}}};
  }

  static std::vector<ExpressionKey> blink_of(const Clip& clip) { return clip.info.face.expressions.at(0).keys; }

  const Studio trot{trotting_creature()};
  Clip wink = trot.clip;
};

TEST_F(FaceInClipTools, IsCutAndRetimedWithTheBody) {
  const Clip part = change_speed(trim_clip(wink, 0.25f, 0.75f), 2);
  EXPECT_EQ(blink_of(part), (std::vector<ExpressionKey>{{0, 0.25f}, {0.25f, 0.75f}}));
  EXPECT_TRUE(is_near(part.info.face.gaze.at(1).turn, axis_angle(kUp, 0.3f), 0.01f));
}

TEST_F(FaceInClipTools, EndsALoopAsItStarts) {
  const Clip loop = close_loop(trot.rig, wink, 0.3f);
  EXPECT_NEAR(blink_of(loop).back().weight, 0, 1e-5f);
  EXPECT_TRUE(is_near(loop.info.face.gaze.back().turn, {}, 0.01f));
}

TEST_F(FaceInClipTools, StartsWithItsOwnPartOfAJoin) {
  const Clip joined = join_clips(trot.rig, std::array{trot.clip, wink}, {.crossfade_s = 0});
  for (const ExpressionKey& key : blink_of(joined)) EXPECT_NEAR(key.weight, std::max(0.0f, key.time_s - 1), 1e-5f);
  EXPECT_EQ(blink_of(joined).back().time_s, 2);
}

TEST_F(FaceInClipTools, ChangesSidesInAMirror) {
  Warnings warnings;
  const FaceKeys face = mirror_clip(trot.rig, wink, warnings).info.face;
  EXPECT_EQ(face.expressions.at(0).name, "blinkRight");
  EXPECT_TRUE(is_near(face.gaze.at(1).turn, axis_angle(kUp, -0.4f), 0.01f));
}

}  // namespace
}  // namespace sinew::test
