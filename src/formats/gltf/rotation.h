#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "sinew/asset/mesh.h"

namespace sinew::gltf {

/// Of unit length, as glTF demands. One that already is keeps its bits.
inline Quat unit_rotation(Quat stored) {
  const Quatd precise = stored.as<double>();
  const bool is_unit = std::abs(dot(precise, precise) - 1) < 1e-6;
  const float largest = std::max({std::abs(stored.x), std::abs(stored.y), std::abs(stored.z), std::abs(stored.w)});
  return is_unit && largest <= 1 ? stored : normalize(precise).as<float>();
}

/// The same for the four numbers at the start of `numbers`.
inline void make_unit_rotation(std::span<float> numbers) {
  const Quat unit = unit_rotation({numbers[0], numbers[1], numbers[2], numbers[3]});
  std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w}, numbers.begin());
}

}  // namespace sinew::gltf
