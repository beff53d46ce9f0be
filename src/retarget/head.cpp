#include "retarget/head.h"

namespace sinew {
namespace {

constexpr float kMostNodRad = radians(40.0f);
constexpr float kNodTimeS = 0.08f;

// Turning about this raises the head. It shrinks to nothing as the body stands up.
Vec3 raising_axis(const PerBone<Vec3>& joints_m) {
  const Vec3 axis = cross(normalize(joints_m[Bone::kHead] - joints_m[Bone::kHips]), kUp);
  return normalize(axis) * smoothstep(0.3f, 0.7f, length(axis));
}

// The least turn about the head's joint that brings every point which it can raise to the floor.
float needed_nod_rad(const SkinPoints& head, const PerBone<Vec3>& joints_m, const HumanoidPose& pose) {
  const Vec3 pivot_m = joints_m[Bone::kHead];
  const Vec3 along = cross(kUp, normalize(raising_axis(joints_m)));
  double nod_rad = 0;
  for (const SkinPoint& point : head) {
    const Vec3 arm_m = point.position_m(joints_m, pose) - pivot_m;
    const float lever_m = dot(arm_m, along);
    if (arm_m.y + pivot_m.y >= 0 || lever_m <= 0) continue;
    const float radius_m = std::sqrt(lever_m * lever_m + arm_m.y * arm_m.y);
    nod_rad = std::max(nod_rad, strict::asin(-pivot_m.y / radius_m) - strict::atan2(arm_m.y, lever_m));
  }
  return std::min(static_cast<float>(nod_rad), kMostNodRad);
}

}  // namespace

void lift_head(HumanoidClip& clip, const FloorPlan& plan, const BodyShape& shape) {
  CurveSolver solver(plan.timeline, 1);
  std::vector<Vec3> axes;
  bool is_needed = false;
  for (size_t frame = 0; frame < clip.frames.size(); ++frame) {
    const PerBone<Vec3> joints_m = joint_positions(clip.skeleton, clip.frames[frame]);
    axes.push_back(raising_axis(joints_m));
    solver.want_value(frame, 0, 0, 1);
    if (!plan.has_floor[frame] || axes.back() == Vec3{}) continue;
    const float nod_rad = needed_nod_rad(shape.head, joints_m, clip.frames[frame]);
    solver.want_at_least(frame, {1}, nod_rad, 50);
    is_needed = is_needed || nod_rad > 0;
  }
  if (!is_needed) return;

  solver.want_smooth(kNodTimeS);
  const std::vector<float> nods_rad = solver.solve();
  for (size_t frame = 0; frame < clip.frames.size(); ++frame) {
    PerBone<Quat>& turns = clip.frames[frame].turns;
    const Vec3 nod = axes[frame] * nods_rad[frame];
    if (clip.skeleton.bones[Bone::kNeck]) turns[Bone::kNeck] = from_rotation_vector(nod / 2) * turns[Bone::kNeck];
    for (const Bone bone : {Bone::kHead, Bone::kLeftEye, Bone::kRightEye, Bone::kJaw}) {
      turns[bone] = from_rotation_vector(nod) * turns[bone];
    }
  }
}

}  // namespace sinew
