#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sinew/core/vector.h"

namespace sinew::quality {

/// Triangles that may leave holes, for telling inside from outside in any pose of their vertices.
class OpenSurface {
 public:
  using Triangle = std::array<uint32_t, 3>;

  OpenSurface() = default;
  explicit OpenSurface(std::vector<Triangle> triangles);

  bool empty() const { return triangles_.empty(); }

  /// The generalised winding number at each point: about 1 inside and 0 outside (Jacobson, Kavan and
  /// Sorkine-Hornung, 2013). Points beyond the vertices' bounds are given 0.
  std::vector<float> winding_numbers(std::span<const Vec3> vertices, std::span<const Vec3> points) const;

 private:
  std::vector<Triangle> triangles_;
  std::vector<std::array<uint32_t, 2>> rim_;  // The edges that no neighbour runs back along.
};

}  // namespace sinew::quality
