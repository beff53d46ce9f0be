#pragma once

#include "sinew/solvers/ik.h"

namespace sinew {

/// A target and a pole for each of a humanoid's limbs, and a look target.
struct IkRig {
  std::array<LimbTarget, 4> limbs;  ///< In the order of `kAllLimbs`.
  LookAt look;

  LimbTarget& operator[](HumanLimb limb) { return limbs[static_cast<size_t>(limb)]; }
  const LimbTarget& operator[](HumanLimb limb) const { return limbs[static_cast<size_t>(limb)]; }
  friend bool operator==(const IkRig&, const IkRig&) = default;
};

/// Puts each target on its hand or foot, each pole out from its joint, and the look target in the
/// line of sight, so that applying the rig moves nothing. Weights and limits are those of `rig`.
/// With the default, this sets a rig up.
IkRig snap_ik_rig(const LocalPose& pose, IkRig rig = {}) noexcept;

/// The look comes first, since the spine carries the arms. Gives the widest gap that is left to a
/// limb's target of full weight, in metres.
float apply_ik_rig(const IkRig& rig, LocalPose& pose) noexcept;

}  // namespace sinew
