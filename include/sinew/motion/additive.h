#pragma once

#include <span>

#include "sinew/asset/asset.h"

// An additive clip holds its differences laid on the model's rest pose, so that any format stores it
// and any viewer shows it. A rotation's difference acts first: `clip = reference * difference`.
namespace sinew {

/// What `clip` adds to the pose that `reference` has at `reference_time_s`. Both are clips of `asset`.
Clip make_additive(const Asset& asset, const Clip& clip, const Clip& reference, float reference_time_s);

/// Adds `weight` times an additive clip's differences to `pose`. Morph weights are left out.
void add_to_pose(const Asset& asset, const Clip& additive, float time_s, float weight, std::span<Transform> pose);

}  // namespace sinew
