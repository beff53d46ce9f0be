#pragma once

#include <array>
#include <cstdint>

#include "sinew/core/vector.h"

namespace sinew::preview {

/// The linear light of each sRGB byte.
const std::array<float, 256>& linear_from_srgb();

/// Turns linear light, clamped to [0, 1], into sRGB bytes.
class SrgbEncoder {
 public:
  SrgbEncoder();

  uint8_t operator()(float light) const {
    const auto half_steps = light > 0 ? static_cast<size_t>(std::min(light, 1.0f) * (2 * kSteps)) : 0;
    return bytes_[(half_steps + 1) / 2];
  }

 private:
  static constexpr size_t kSteps = 8191;
  std::array<uint8_t, kSteps + 1> bytes_{};
};

const SrgbEncoder& srgb_encoder();

inline Vec3 rgb_of(Vec4 color) { return {color.x, color.y, color.z}; }

}  // namespace sinew::preview
