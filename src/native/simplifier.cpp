#include "native/simplifier.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace sinew {

std::vector<uint32_t> simplify_triangles(const SimplifyRequest& request) {
  // As a share of the model's size. Beyond it, holding on to seams would cost the shape itself.
  constexpr float kMostError = 0.02f;
  constexpr size_t kStride = 3 * sizeof(float);
  const std::span<const uint32_t> corners = request.triangles;
  const size_t vertices = request.positions.size() / 3;
  const size_t wanted = std::min(corners.size() / 3, request.most_triangles) * 3;
  std::vector<uint32_t> kept(corners.size());
  kept.resize(request.keep_topology
                  ? meshopt_simplify(kept.data(), corners.data(), corners.size(), request.positions.data(), vertices,
                                     kStride, wanted, kMostError, 0, nullptr)
                  : meshopt_simplifySloppy(kept.data(), corners.data(), corners.size(), request.positions.data(),
                                           vertices, kStride, wanted, 1, nullptr));
  return kept;
}

}  // namespace sinew
