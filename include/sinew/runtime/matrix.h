#pragma once

#include <array>
#include <cstdint>

#include "sinew/body/bone.h"
#include "sinew/core/transform.h"

namespace sinew {

/// The top three rows of a 4x4 matrix, as a shader takes them: each row ends with a translation.
struct Matrix3x4 {
  std::array<float, 12> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

  friend constexpr bool operator==(const Matrix3x4&, const Matrix3x4&) = default;
};

constexpr Matrix3x4 to_rows(const Affine& m) noexcept {
  return {{m.x.x, m.y.x, m.z.x, m.translation.x, m.x.y, m.y.y, m.z.y, m.translation.y, m.x.z, m.y.z, m.z.z,
           m.translation.z}};
}

constexpr Affine to_affine(const Matrix3x4& m) noexcept {
  const std::array<float, 12>& v = m.values;
  return {{v[0], v[4], v[8]}, {v[1], v[5], v[9]}, {v[2], v[6], v[10]}, {v[3], v[7], v[11]}};
}

/// One entry of a palette. Its skinning matrix is `model_from_joint * inverse_bind`.
struct SkinJoint {
  Matrix3x4 inverse_bind;
  uint32_t joint = 0;

  friend constexpr bool operator==(const SkinJoint&, const SkinJoint&) = default;
};

}  // namespace sinew
