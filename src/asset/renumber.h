#pragma once

#include <span>

#include "sinew/asset/asset.h"

namespace sinew {

/// Moves each node to its new index among `count`, and mends all that refers to one. A node whose
/// index is `kNone` goes, with its tracks and its place in the map; it must be no parent and no
/// skin's joint. A place that no node moves to gets a blank one.
void renumber_nodes(Asset& asset, std::span<const int> new_indices, size_t count);

}  // namespace sinew
