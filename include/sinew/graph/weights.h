#pragma once

#include <span>
#include <vector>

#include "sinew/graph/clip_facts.h"

namespace sinew {

/// Whether the tree's thresholds or positions are computed from its clips. A Blend by Speed's are
/// unless it gives some.
bool is_spaced_by_clips(const BlendTree& tree);

/// Where each child lies, with a threshold as x. `tree` is one of the definition's.
std::vector<Vec2> child_positions(const GraphDefinition& definition, const BlendTree& tree,
                                  std::span<const ClipFacts> clips = {});

/// The weight of each child of a 1D or 2D tree at `input`, before those under 1% are cut.
std::vector<float> blend_weights(BlendType type, std::span<const Vec2> positions, Vec2 input);

/// The same for a tree of any type. `values` has one for each of the definition's parameters.
std::vector<float> tree_weights(const GraphDefinition& definition, const BlendTree& tree, std::span<const float> values,
                                std::span<const ClipFacts> clips = {});

}  // namespace sinew
