#pragma once

#include <span>
#include <string>
#include <vector>

#include "sinew/retarget/retarget.h"

namespace sinew {

/// Adds to a humanoid fit the tracks that the humanoid form cannot hold, such as a tail's, for the
/// namesakes that hang in the same place. Gives the names of the nodes whose motion is still lost.
std::vector<std::string> add_other_nodes(const Performer& source, const Clip& clip, const Performer& character,
                                         std::span<const int> namesakes, Fit fit, Clip& fitted);

}  // namespace sinew
