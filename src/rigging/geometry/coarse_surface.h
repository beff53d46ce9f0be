#pragma once

#include "rigging/geometry/surface.h"

namespace sinew::rigging {

/// A stand-in for a dense surface. Points are only ever joined along edges, so no gap closes.
struct CoarseSurface {
  Surface surface;
  std::vector<uint32_t> clusters;  ///< For each point of the dense surface, the one that stands for it.
};

/// Has roughly `most_points` points, or is a copy of a surface that has no more.
CoarseSurface coarsen(const Surface& dense, size_t most_points);

}  // namespace sinew::rigging
