#pragma once

#include <span>
#include <vector>

#include "formats/fbx/models.h"
#include "formats/fbx/shapes.h"
#include "formats/fbx/takes.h"

namespace sinew::fbx {

/// Gives the asset a node for each model, at its default pose, and a clip for each take.
///
/// A model that undoes its parent's uneven scale while turned against it is sheared, which one
/// transform cannot hold. It gets a parent of its own that holds just that scale; such nodes come last.
Status add_nodes_and_clips(Document& document, const ModelTree& tree, std::span<const Take> takes, Asset& asset);

/// The track of a node's morph weights in a take, if the take animates them.
Result<std::optional<Track>> bake_morph_track(Document& document, const Take& take, int node,
                                              std::span<const ShapeChannel> channels);

}  // namespace sinew::fbx
