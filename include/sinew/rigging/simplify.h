#pragma once

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"

namespace sinew {

inline constexpr size_t kAvatarTriangles = 10'000;

struct SimplifySummary {
  size_t triangles_before = 0;
  size_t triangles_after = 0;
  Warnings warnings;  ///< What had to give way to reach the budget.
};

/// Brings the model's meshes together to at most `most_triangles`. The vertices that stay keep their
/// weights, morphs and other attributes. After an error the asset is as it was.
Result<SimplifySummary> simplify_model(Asset& asset, const Simplifier& simplifier,
                                       size_t most_triangles = kAvatarTriangles);

}  // namespace sinew
