#pragma once

#include <span>
#include <string>

#include "sinew/humanoid/mapping.h"

namespace sinew::mapping {

/// The humanoid that names, hierarchy, shape and skin agree on best. `pins` are bones that are
/// known; with any, the best figure is taken even if it looks like no person.
Result<Mapping> detect_humanoid(const Asset& asset, std::span<const MapFix> pins = {});

/// The naming style of the mapped bones. It is only a label: detection does not depend on it.
std::string family_of(const Asset& asset, const HumanoidMap& map);

Error no_humanoid(const Asset& asset, const std::string& reason);

}  // namespace sinew::mapping
