#pragma once

#include <array>

#include "sinew/body/bone.h"
#include "sinew/core/vector.h"

namespace sinew {

inline constexpr size_t kVolumeAxisCount = 13;

/// Unit directions through the faces, edges and corners of a cube.
inline constexpr std::array<Vec3, kVolumeAxisCount> kVolumeAxes = [] {
  constexpr float kEdge = 0.70710678f;
  constexpr float kCorner = 0.57735027f;
  return std::array<Vec3, kVolumeAxisCount>{{
      {1, 0, 0},
      {0, 1, 0},
      {0, 0, 1},
      {kEdge, kEdge, 0},
      {kEdge, -kEdge, 0},
      {kEdge, 0, kEdge},
      {kEdge, 0, -kEdge},
      {0, kEdge, kEdge},
      {0, kEdge, -kEdge},
      {kCorner, kCorner, kCorner},
      {kCorner, kCorner, -kCorner},
      {kCorner, -kCorner, kCorner},
      {kCorner, -kCorner, -kCorner},
  }};
}();

/// A convex piece of a body that moves with one bone: the points whose distance along each of
/// `kVolumeAxes`, from the bone's joint in the T-pose, lies between `low_m` and `high_m`.
struct BodyVolume {
  Bone bone = Bone::kHips;
  std::array<float, kVolumeAxisCount> low_m{};
  std::array<float, kVolumeAxisCount> high_m{};
  friend bool operator==(const BodyVolume&, const BodyVolume&) = default;
};

}  // namespace sinew
