#include "humanoid/stance.h"

namespace sinew {
namespace {

Vec3 middle(const PerBone<Vec3>& joints, Bone left) { return (joints[left] + joints[mirror_of(left)]) / 2; }

Vec3 direction(const PerBone<Vec3>& joints, Side side, Bone from, Bone to) {
  return normalize(joints[on_side(side, to)] - joints[on_side(side, from)]);
}

// The mean angle, in radians, between each limb segment and its twin's mirror image.
float asymmetry(const PerBone<Vec3>& joints, Vec3 left) {
  constexpr std::array kSegmentEnds{Bone::kLeftLowerLeg, Bone::kLeftFoot, Bone::kLeftLowerArm, Bone::kLeftHand};
  float sum = 0;
  for (const Bone end : kSegmentEnds) {
    const Vec3 twin = direction(joints, Side::kRight, *parent_of(end), end);
    sum += angle_between(direction(joints, Side::kLeft, *parent_of(end), end), twin - left * (2 * dot(twin, left)));
  }
  return sum / kSegmentEnds.size();
}

float excess(float angle_rad, float allowed_deg) { return std::max(0.0f, angle_rad - radians(allowed_deg)); }

// Splayed legs, a stoop and soft knees are all found in honest rest poses, up to a point.
float crookedness(const PerBone<Vec3>& joints) {
  float sum = 0;
  for (const Side side : kBothSides) {
    const Vec3 thigh = direction(joints, side, Bone::kLeftUpperLeg, Bone::kLeftLowerLeg);
    const Vec3 shin = direction(joints, side, Bone::kLeftLowerLeg, Bone::kLeftFoot);
    const Vec3 leg = direction(joints, side, Bone::kLeftUpperLeg, Bone::kLeftFoot);
    sum += excess(angle_between(leg, -trunk_direction(joints)), 35) + excess(angle_between(thigh, shin), 45) / 4;
  }
  return sum;
}

RestShape shape_of_arms(const PerBone<Vec3>& joints, const Stance& stance) {
  Vec3 arms;  // Outwards, up and forwards.
  for (const Side side : kBothSides) {
    const Vec3 arm = direction(joints, side, Bone::kLeftUpperArm, Bone::kLeftHand);
    arms += {dot(arm, stance.left) * (side == Side::kLeft ? 1.0f : -1.0f), dot(arm, stance.up),
             dot(arm, cross(stance.left, stance.up))};
  }
  if (stance.flaw > kStandingFlaw || std::abs(normalize(arms).z) > 0.7f) return RestShape::kOther;
  const double lift_deg = degrees(strict::atan2(arms.y, arms.x));
  if (lift_deg > 25) return RestShape::kArmsUp;
  if (lift_deg > -18) return RestShape::kTPose;
  return lift_deg > -70 ? RestShape::kAPose : RestShape::kArmsDown;
}

}  // namespace

Vec3 trunk_direction(const PerBone<Vec3>& joints_m) {
  return normalize(middle(joints_m, Bone::kLeftUpperArm) - middle(joints_m, Bone::kLeftUpperLeg), kUp);
}

Stance measure_stance(const PerBone<Vec3>& joints_m) {
  Stance stance;
  stance.up = normalize(middle(joints_m, Bone::kLeftUpperArm) - middle(joints_m, Bone::kLeftFoot), kUp);
  // Some rigs start both thighs at one point, so the shoulders have a small say.
  const Vec3 across = joints_m[Bone::kLeftUpperLeg] - joints_m[Bone::kRightUpperLeg] +
                      (joints_m[Bone::kLeftUpperArm] - joints_m[Bone::kRightUpperArm]) * 1e-3f;
  stance.left = normalize(reject(across, stance.up), perpendicular(stance.up));
  stance.flaw = asymmetry(joints_m, stance.left) + crookedness(joints_m);
  stance.shape = shape_of_arms(joints_m, stance);
  return stance;
}

Vec3 snap_to_axis(Vec3 direction, float within_deg) {
  int largest = 0;
  for (const int axis : {1, 2}) {
    if (std::abs(direction[axis]) > std::abs(direction[largest])) largest = axis;
  }
  Vec3 snapped;
  snapped[largest] = direction[largest] < 0 ? -1 : 1;
  return angle_between(direction, snapped) <= radians(within_deg) ? snapped : normalize(direction, snapped);
}

}  // namespace sinew
