#pragma once

#include "sinew/solvers/ik.h"
#include "sinew/solvers/limb_ik.h"

namespace sinew::solvers {

/// A humanoid's limb as it is posed, in model space.
Limb posed_limb(const LocalPose& pose, HumanLimb limb) noexcept;

bool has_limb(PackedCharacter character, HumanLimb limb) noexcept;

}  // namespace sinew::solvers
