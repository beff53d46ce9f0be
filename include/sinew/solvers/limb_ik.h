#pragma once

#include <optional>

#include "sinew/core/quaternion.h"

namespace sinew {

/// An arm or a leg as it is posed now. Everything is in one space, usually the model's.
struct Limb {
  Vec3 root_m;
  Vec3 middle_m;
  Vec3 tip_m;
  /// The axis about which the middle joint flexes, by the right-hand rule. It decides only while
  /// the limb is nearly straight; a bent limb keeps its own plane.
  Vec3 hinge;
};

struct LimbGoal {
  Vec3 target_m;
  std::optional<Vec3> pole_m;  ///< The middle joint swings towards this point.
  /// Over this last stretch of its reach the limb straightens ever more slowly, so it never snaps.
  float soft_m = 0;
  float weight = 1;
  /// A limb that is posed slightly past straight stays so, until the target calls for more bend.
  bool keep_backward_bend = false;
};

/// Turns to apply on top of each bone's rotation in the limb's space.
struct LimbTurns {
  Quat upper;
  Quat lower;
  float gap_m = 0;  ///< What is left between the tip and the target.
};

/// Brings the tip to the target, or as near as the limb reaches: bones never stretch. A target
/// that is not finite changes nothing.
LimbTurns solve_limb(const Limb& limb, const LimbGoal& goal) noexcept;

/// The unit axis that `solve_limb` flexes the middle joint about.
Vec3 bend_axis(const Limb& limb) noexcept;

/// The furthest that the tip can be from the root.
float reach_m(const Limb& limb) noexcept;

}  // namespace sinew
