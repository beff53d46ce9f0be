#include "library/builtins/anatomy.h"

#include <array>

namespace sinew::builtins {
namespace {

struct FingerMeasures {
  Vec3 base_m;  ///< From the wrist.
  float length_m;
};

constexpr std::array<FingerMeasures, 5> kFingerMeasures{{
    {{0.022f, -0.006f, 0.016f}, 0.108f},
    {{0.096f, 0, 0.0315f}, 0.086f},
    {{0.098f, 0, 0.0105f}, 0.093f},
    {{0.095f, 0, -0.0105f}, 0.087f},
    {{0.089f, 0, -0.0315f}, 0.071f},
}};

void place_finger_joints(Anatomy& anatomy) {
  for (const Finger finger : kAllFingers) {
    const Vec3 base_m =
        anatomy.joints_m[Bone::kLeftHand] + kFingerMeasures[static_cast<size_t>(finger)].base_m * anatomy.hand_scale;
    const Vec3 whole_m = Anatomy::finger_direction(finger) * anatomy.finger_m(finger);
    anatomy.joints_m[finger_bone(Side::kLeft, finger, 0)] = base_m;
    anatomy.joints_m[finger_bone(Side::kLeft, finger, 1)] = base_m + whole_m * kMiddleKnuckle;
    anatomy.joints_m[finger_bone(Side::kLeft, finger, 2)] = base_m + whole_m * kLastKnuckle;
  }
}

}  // namespace

Anatomy::Anatomy(const Proportions& proportions) : body(proportions) {
  using enum Bone;
  const Proportions mannequin;
  hand_scale = body.hand_m / mannequin.hand_m;
  head_scale = Vec3{body.head_girth, 1, 1} * (body.head_m / mannequin.head_m);
  const float foot = body.foot_m / mannequin.foot_m;
  foot_scale = {std::max(foot, body.leg_girth), body.ankle_height_m / mannequin.ankle_height_m, foot};

  const float back_m = -0.015f * body.trunk_girth;
  joints_m[kHips] = {0, trunk_height_m(0.08f), 0};
  joints_m[kSpine] = {0, trunk_height_m(0.25f), 0};
  joints_m[kChest] = {0, trunk_height_m(0.46f), 0};
  joints_m[kUpperChest] = {0, trunk_height_m(0.68f), 0};
  joints_m[kNeck] = {0, trunk_height_m(1), back_m};
  joints_m[kHead] = joints_m[kNeck] + kUp * body.neck_m;
  joints_m[kJaw] = joints_m[kHead];
  joints_m[kLeftEye] = joints_m[kHead] + Vec3{0.032f, 0.078f, 0.08f} * head_scale;

  joints_m[kLeftFoot] = {body.hip_width_m / 2, body.ankle_height_m, 0};
  joints_m[kLeftLowerLeg] = joints_m[kLeftFoot] + kUp * body.shin_m;
  joints_m[kLeftUpperLeg] = joints_m[kLeftLowerLeg] + kUp * body.thigh_m;
  joints_m[kLeftToes] = kLeft * (body.hip_width_m / 2) + kBallM * foot_scale;

  joints_m[kLeftUpperArm] = {body.shoulder_width_m / 2, trunk_height_m(0.885f), back_m};
  joints_m[kLeftShoulder] = joints_m[kLeftUpperArm] * Vec3{0.15f, 1, 1};
  joints_m[kLeftLowerArm] = joints_m[kLeftUpperArm] + kLeft * body.upper_arm_m;
  joints_m[kLeftHand] = joints_m[kLeftLowerArm] + kLeft * body.forearm_m;
  place_finger_joints(*this);

  for (const Bone bone : kAllBones) {
    if (side_of(bone) == Side::kRight) joints_m[bone] = joints_m[mirror_of(bone)] * Vec3{-1, 1, 1};
  }
}

float Anatomy::trunk_height_m(float level) const {
  // The shoulders are as tall as the arms are thick, and the rest of the trunk takes what is left.
  constexpr float kArmpitLevel = 0.76f;
  const float hip_m = body.ankle_height_m + body.shin_m + body.thigh_m;
  const float neck_m = hip_m + body.torso_m;
  const float armpit_m = neck_m - std::min(0.134f * body.arm_girth, body.torso_m / 2);
  if (level < kArmpitLevel) return hip_m + (armpit_m - hip_m) * level / kArmpitLevel;
  return armpit_m + (neck_m - armpit_m) * (level - kArmpitLevel) / (1 - kArmpitLevel);
}

Vec3 Anatomy::finger_direction(Finger finger) { return finger == Finger::kThumb ? normalize(kLeft + kForward) : kLeft; }

float Anatomy::finger_m(Finger finger) const {
  return kFingerMeasures[static_cast<size_t>(finger)].length_m * hand_scale;
}

}  // namespace sinew::builtins
