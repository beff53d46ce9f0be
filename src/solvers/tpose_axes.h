#pragma once

#include "sinew/solvers/joint_space.h"

// A humanoid's T-pose, which gives meaning to joint axes however a rig has laid them.
// Each function takes a bone that the character has.
namespace sinew::solvers {

/// In body space.
Vec3 tpose_position_m(PackedCharacter character, Bone bone) noexcept;

/// Relative to the joint's parent.
Quat tpose_rotation(PackedCharacter character, Bone bone) noexcept;

/// Takes a direction of body space to the joint's own space in the T-pose.
Affine joint_from_body(PackedCharacter character, Bone bone) noexcept;

/// The joint's rotation, relative to its parent, with the bone turned from the T-pose by a turn of body space.
Quat turn_on_tpose(PackedCharacter character, Bone bone, Quat turn_body) noexcept;

/// Body space as the bone now carries it: +Z is where it faces. The origin is the joint.
Affine carried_axes(const LocalPose& pose, Bone bone) noexcept;

/// A weight from 0 to 1. NaN gives 0.
inline float unit_weight(float weight) noexcept { return weight > 0 ? std::min(weight, 1.0f) : 0; }

inline bool is_joint(PackedCharacter character, int joint) noexcept {
  return joint >= 0 && static_cast<size_t>(joint) < character.joint_count();
}

/// `turn`, cut short at an angle.
inline Quat at_most(Quat turn, float most_rad) noexcept {
  if (!(most_rad > 0)) return {};
  const float angle_rad = angle_of(turn);
  return angle_rad > most_rad ? slerp(Quat{}, turn, most_rad / angle_rad) : turn;
}

}  // namespace sinew::solvers
