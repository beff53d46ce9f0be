#pragma once

#include <optional>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// Adds a warning if the humanoid is of a size that only a wrong unit explains.
void warn_of_odd_size(const Asset& asset, const std::optional<HumanoidRig>& rig, Warnings& warnings);

}  // namespace sinew
