#pragma once

#include "sinew/asset/host.h"

namespace sinew {

/// A `Simplifier`, by meshoptimizer.
std::vector<uint32_t> simplify_triangles(const SimplifyRequest& request);

}  // namespace sinew
