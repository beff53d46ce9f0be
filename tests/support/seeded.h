#pragma once

#include <random>

#include "sinew/core/quaternion.h"

namespace sinew::test {

/// The same random geometry on every platform, which the standard distributions do not give.
class Seeded {
 public:
  explicit Seeded(uint32_t seed) : engine_(seed) {}

  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8U) / 0x1p24f; }
  Vec3 point(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Vec3 direction() { return normalize(point(1), kUp); }
  Quat turn(float most_deg = 180) {
    const Vec3 axis = direction();
    return axis_angle(axis, radians(between(0, most_deg)));
  }

 private:
  std::mt19937 engine_;
};

}  // namespace sinew::test
