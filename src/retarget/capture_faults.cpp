#include "retarget/capture_faults.h"

#include "retarget/body_shape.h"
#include "retarget/curve_solver.h"
#include "sinew/motion/contacts.h"

namespace sinew {
namespace {

constexpr float kLeastLeapRad = 1.2f;
constexpr float kTimesTheTake = 4;

// The turns of trunk and limbs between two poses, and the hips' move in legs, all summed.
float leap_rad(const HumanoidClip& clip, size_t from, size_t to) {
  const HumanoidPose& a = clip.frames[from];
  const HumanoidPose& b = clip.frames[to];
  float sum = distance(a.hips_m, b.hips_m) / clip.skeleton.leg_m();
  for (const Bone bone : {Bone::kHips, Bone::kHead, Bone::kLeftUpperArm, Bone::kRightUpperArm, Bone::kLeftLowerArm,
                          Bone::kRightLowerArm, Bone::kLeftLowerLeg, Bone::kRightLowerLeg}) {
    sum += 2 * length((a.turns[bone] * inverse(b.turns[bone])).xyz());
  }
  return sum;
}

bool holds_tpose(const HumanoidPose& pose) {
  return std::ranges::all_of(
      std::array{Bone::kLeftLowerArm, Bone::kRightLowerArm, Bone::kLeftLowerLeg, Bone::kRightLowerLeg},
      [&](Bone bone) { return angle_between(pose.turns[bone], pose.turns[Bone::kHips]) < radians(30.0f); });
}

// The first frame of the take proper.
size_t end_of_calibration(const HumanoidClip& clip) {
  constexpr size_t kLongestOpening = 12;
  constexpr size_t kFramesCompared = 4;
  for (size_t start = 1; start <= kLongestOpening && start + kFramesCompared < clip.frames.size(); ++start) {
    if (!holds_tpose(clip.frames[start - 1])) continue;
    float fastest_rad = 0;
    for (size_t frame = start; frame < start + kFramesCompared; ++frame)
      fastest_rad = std::max(fastest_rad, leap_rad(clip, frame, frame + 1));
    if (leap_rad(clip, start - 1, start) > std::max(kLeastLeapRad, kTimesTheTake * fastest_rad)) return start;
  }
  return 0;
}

// In metres, with a usual girth round each joint.
float height_above_floor_m(const HumanoidSkeleton& skeleton, const HumanoidPose& pose) {
  const PerBone<Vec3> joints_m = joint_positions(skeleton, pose);
  const float leg_m = skeleton.leg_m();
  float height_m = INFINITY;
  for (const Side side : kBothSides) {
    const auto under = [&](Bone bone, float girth_legs) {
      return joints_m[on_side(side, bone)].y - girth_legs * leg_m;
    };
    height_m =
        std::min({height_m, lowest_m(usual_sole(skeleton, side), joints_m, pose), under(Bone::kLeftLowerLeg, 0.07f),
                  under(Bone::kLeftUpperLeg, 0.14f), under(Bone::kLeftUpperArm, 0.14f), under(Bone::kLeftHand, 0.05f)});
  }
  return height_m;
}

}  // namespace

size_t overwrite_stray_frames(HumanoidClip& clip) {
  size_t count = end_of_calibration(clip);
  std::fill_n(clip.frames.begin(), count, clip.frames[count]);
  for (size_t frame = 1; frame + 1 < clip.frames.size(); ++frame) {
    const float out_rad = leap_rad(clip, frame - 1, frame);
    if (out_rad < 2 * kLeastLeapRad || out_rad < 2 * kTimesTheTake * leap_rad(clip, frame - 1, frame + 1)) continue;
    clip.frames[frame] = blend(clip.frames[frame - 1], clip.frames[frame + 1], 0.5f);
    ++count;
  }
  return count;
}

bool lower_to_floor(HumanoidClip& clip) {
  const float leg_m = clip.skeleton.leg_m();
  const float first_m = clip.frames.front().hips_m.y;
  const auto is_level = [&](const HumanoidPose& pose) { return std::abs(pose.hips_m.y - first_m) < 1e-4f * leg_m; };
  const bool stands = std::abs(first_m - clip.skeleton.joints_m[Bone::kHips].y) < 0.02f * leg_m;
  // A run with level hips is meant to leave the ground.
  if (!stands || !std::ranges::all_of(clip.frames, is_level) || find_contacts(clip).ground_velocity_m_s != Vec3{})
    return false;

  CurveSolver solver({clip.grid()}, 1);
  solver.want_smooth(0.03f);
  float highest_m = 0;
  for (size_t frame = 0; frame < clip.frames.size(); ++frame) {
    const float height_m = std::max(0.0f, height_above_floor_m(clip.skeleton, clip.frames[frame]));
    solver.want_value(frame, 0, height_m, 1);
    highest_m = std::max(highest_m, height_m);
  }
  if (highest_m < 0.04f * leg_m) return false;
  const std::vector<float> heights_m = solver.solve();
  for (size_t frame = 0; frame < clip.frames.size(); ++frame) clip.frames[frame].hips_m.y -= heights_m[frame];
  return true;
}

}  // namespace sinew
