#pragma once

#include "sinew/runtime/pose.h"

// Reading and turning single joints in model space. Like every solver, these give the same bits on
// every platform and do not allocate.
namespace sinew {

/// Where a joint is in a pose. `kNone` stands for the model itself.
Affine model_from_joint(const LocalPose& pose, int joint) noexcept;

/// The same turn as seen from inside a space, which may be scaled or mirrored.
inline Quat turn_inside(const Affine& outer_from_inner, Quat outer_turn) noexcept {
  const Affine& m = outer_from_inner;
  const Vec3 axis = outer_turn.xyz();
  const Vec3 inner{dot(m.x, axis), dot(m.y, axis), dot(m.z, axis)};
  const float squared = dot(inner, inner);
  if (!(squared > 1e-30f)) return {};
  const Vec3 v = inner * std::copysign(std::sqrt(dot(axis, axis) / squared), determinant(m));
  return {v.x, v.y, v.z, outer_turn.w};
}

/// Turns a joint about its own origin. A turn that is not finite changes nothing.
void turn_joint(LocalPose& pose, int joint, Quat turn_model) noexcept;

/// Moves a joint to a point. One that is not finite changes nothing.
void move_joint(LocalPose& pose, int joint, Vec3 to_model_m) noexcept;

/// False for the joint itself.
bool is_below(PackedCharacter character, int joint, int ancestor) noexcept;

/// Where a humanoid stands in its model and which way it faces: in body space it faces +Z and stands
/// on the origin. Placing a model by the inverse makes it face +Z, as a VRM 0.x by itself does not.
/// For any other character it is the identity.
Affine model_from_body(PackedCharacter character) noexcept;

/// How far a bone that the character has is turned from its T-pose, in model space.
Quat turn_of(const LocalPose& pose, Bone bone) noexcept;

}  // namespace sinew
