#pragma once

#include "sinew/humanoid/rig.h"

namespace sinew {

/// How a body is held in one pose, from its joints alone.
struct Stance {
  Vec3 up;    ///< From the ankles to the shoulders.
  Vec3 left;  ///< Across the thighs, at right angles to `up`.
  /// How far the pose is from standing straight and symmetric: 0 for a clean T or A, about 0.1 for
  /// a relaxed idle, and 1 or more for what is no standing pose at all.
  float flaw = 0;
  RestShape shape = RestShape::kOther;
};

/// A pose with less flaw than this can serve as a reference.
inline constexpr float kStandingFlaw = 0.25f;

Stance measure_stance(const PerBone<Vec3>& joints_m);

/// The direction from the middle of the thigh joints to the middle of the shoulder joints.
Vec3 trunk_direction(const PerBone<Vec3>& joints_m);

/// The nearest of the six coordinate directions, or `direction` itself if none is that near.
Vec3 snap_to_axis(Vec3 direction, float within_deg);

}  // namespace sinew
