#pragma once

#include <string>
#include <vector>

#include "sinew/humanoid/mapping.h"
#include "sinew/pipeline/report.h"

// How a humanoid map is shown, by every command that shows one.
namespace sinew {

/// A detected bone with less confidence than this is pointed out.
inline constexpr float kDoubtfulConfidence = 0.5f;

/// "Mixamo · 52 of 55 humanoid bones".
std::string map_summary(const Mapping& mapping);

/// The members "family", "bones" and "unmapped".
Json map_json(const Asset& asset, const Mapping& mapping);

/// For each node, whether it belongs to a skeleton and not just to the scene.
std::vector<bool> skeleton_nodes(const Asset& asset);

}  // namespace sinew
