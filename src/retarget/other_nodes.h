#pragma once

#include <span>
#include <string>
#include <vector>

#include "sinew/retarget/retarget.h"

namespace sinew {

/// Where a namesake must hang to take a node's motion.
enum class Hanging : uint8_t { kAlike, kAnywhere };

/// Adds to a humanoid fit the tracks that the humanoid form cannot hold, such as a tail's, for the
/// namesakes that have none yet. Gives the names of the nodes whose motion is still lost.
std::vector<std::string> add_other_nodes(const Performer& source, const Clip& clip, const Performer& character,
                                         std::span<const int> namesakes, Fit fit, Hanging hanging, Clip& fitted);

}  // namespace sinew
