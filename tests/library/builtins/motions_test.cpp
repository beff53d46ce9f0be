#include "library/builtins/motions.h"

#include <gtest/gtest.h>

#include "sinew/asset/pose.h"
#include "sinew/library/builtins.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using namespace builtins;

std::vector<HumanoidClip> all_motions() {
  return {make_idle(), make_walk(), make_run(), make_jump(), make_fall(), make_wave()};
}

// The back of the sole for a heel, and the point under the toe joint for a toe.
Vec3 sole_point(const HumanoidClip& clip, size_t frame, ContactPart part) {
  const bool is_heel = part == ContactPart::kLeftHeel || part == ContactPart::kRightHeel;
  const Side side = part < ContactPart::kRightHeel ? Side::kLeft : Side::kRight;
  const Bone bone = on_side(side, is_heel ? Bone::kLeftFoot : Bone::kLeftToes);
  const Vec3 offset{0, -clip.skeleton.joints_m[bone].y, is_heel ? -0.06f : 0};
  return joint_positions(clip.skeleton, clip.frames[frame])[bone] + clip.frames[frame].turns[bone] * offset +
         clip.info.ground_velocity_m_s * clip.grid().time_s(frame);
}

TEST(BuiltinMotions, FeetStayOnTheirSpotOfTheFloorDuringEveryContact) {
  for (const HumanoidClip& clip : all_motions()) {
    EXPECT_EQ(clip.info.contacts->empty(), clip.name == "Fall");
    for (const Contact& contact : *clip.info.contacts) {
      const auto first = static_cast<size_t>(std::lround(contact.start_s * clip.info.fps));
      const Vec3 spot_m = sole_point(clip, first, contact.part) * Vec3{1, 0, 1};
      for (size_t frame = first; frame <= static_cast<size_t>(std::lround(contact.end_s * clip.info.fps)); ++frame) {
        EXPECT_TRUE(is_near(sole_point(clip, frame, contact.part), spot_m, 1e-4f)) << clip.name << " frame " << frame;
      }
    }
  }
}

TEST(BuiltinMotions, KneesNeverLock) {
  for (const HumanoidClip& clip : all_motions()) {
    for (size_t frame = 0; frame < clip.frames.size(); ++frame) {
      const Quat knee = local_turns(clip.frames[frame])[Bone::kLeftLowerLeg];
      EXPECT_GT(degrees(twist_angle(knee, kLeft)), 2) << clip.name << " frame " << frame;
    }
  }
}

TEST(BuiltinMotions, TheMannequinsShoesNeverGoThroughTheFloor) {
  const Asset mannequin = must(make_builtin("mannequin"));
  const Hierarchy tree(mannequin.nodes);
  for (const char* name : {"walk", "run", "jump"}) {
    const Clip clip = must(make_builtin(name)).clips.at(0);  // Its nodes are the mannequin's.
    NodePose pose = rest_pose(mannequin);
    for (const float time_s : baking_grid(clip).times_s()) {
      sample_clip(clip, time_s, pose);
      EXPECT_GT(bounds_of(pose_meshes(mannequin, tree.to_model(pose)))->low.y, -0.003f) << name << " at " << time_s;
    }
  }
}

TEST(BuiltinMotions, EndInThePoseThatTheyStartIn) {
  for (const HumanoidClip& clip : all_motions()) {
    EXPECT_TRUE(is_near(clip.frames.back().hips_m, clip.frames.front().hips_m, 1e-5f)) << clip.name;
    for (const Bone bone : kAllBones) {
      EXPECT_TRUE(is_near(clip.frames.back().turns[bone], clip.frames.front().turns[bone], 0.05f)) << clip.name;
    }
  }
}

TEST(BuiltinMotions, TheJumpFallsAsGravityHasIt) {
  const HumanoidClip jump = make_jump();
  const auto top = std::ranges::max_element(jump.frames, {}, [](const HumanoidPose& pose) { return pose.hips_m.y; });
  EXPECT_NEAR((top[-1].hips_m.y - 2 * top->hips_m.y + top[1].hips_m.y) * 30 * 30, -9.81f, 0.01f);
}

}  // namespace
}  // namespace sinew::test
