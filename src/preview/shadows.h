#pragma once

#include <span>
#include <vector>

#include "preview/camera.h"
#include "preview/surface.h"

namespace sinew::preview {

/// The surfaces cast onto the floor along one direction, keeping for each texel the greatest
/// elevation along it: the highest point for a direction that goes up, the lowest for one that goes down.
class ShadowMap {
 public:
  /// Covers the floor no farther than `reach_m` from where `centre_m` falls.
  ShadowMap(std::span<const Surface> surfaces, Vec3 direction, Vec3 centre_m, float reach_m, float texel_m);

  float texel_m() const { return texel_m_; }

  /// The mean of `value_of(height_m)` over the texels around a point, where empty ones count as 0.
  template <typename Function>
  float mean_around(Vec3 point_m, Function value_of) const {
    const Vec3 place = to_texels(point_m);
    if (!(place.x >= 2 && place.y >= 2 && place.x < static_cast<float>(width_ - 2) &&
          place.y < static_cast<float>(height_ - 2))) {
      return 0;
    }
    const int left = static_cast<int>(place.x - 1.5f);
    const int top = static_cast<int>(place.y - 1.5f);
    const std::array<float, 4> across = spline_weights(place.x - 1.5f - static_cast<float>(left));
    const std::array<float, 4> down = spline_weights(place.y - 1.5f - static_cast<float>(top));
    float sum = 0;
    for (int y = 0; y < 4; ++y) {
      for (int x = 0; x < 4; ++x) {
        const float elevation = elevations_[static_cast<size_t>(top + y) * width_ + left + x];
        if (elevation != kEmpty) sum += across[x] * down[y] * value_of(elevation * sign_);
      }
    }
    return sum;
  }

 private:
  static constexpr float kEmpty = -INFINITY;

  /// The cubic B-spline.
  static std::array<float, 4> spline_weights(float t) {
    const float s = 1 - t;
    return {s * s * s / 6, 2.0f / 3 - t * t * (1 - t / 2), 2.0f / 3 - s * s * (1 - s / 2), t * t * t / 6};
  }

  Vec3 on_floor(Vec3 point_m) const { return point_m - slant_ * point_m.y; }
  Vec3 to_texels(Vec3 point_m) const {
    const Vec3 offset = (on_floor(point_m) - corner_m_) * (1 / texel_m_);
    return {offset.x, offset.z, 1};
  }
  void cast(const Surface& surface);

  Vec3 slant_;  // The direction, scaled to a height of 1.
  float sign_;
  float texel_m_;
  Vec3 corner_m_;
  int width_ = 0;
  int height_ = 0;
  std::vector<float> elevations_;
};

/// One light over the camera's left shoulder, and the shadows of one pose.
class Lighting {
 public:
  Lighting(std::span<const Surface> surfaces, const Camera& camera);

  Vec3 to_light() const { return to_light_; }

  /// The share of the light that reaches a surface, from 0 to 1.
  float light_at(Vec3 point_m, Vec3 normal) const;
  float light_on_floor(Vec3 floor_point_m) const;

  /// How dark the floor is close under a body, from 0 to 1. It is what shows that a foot touches.
  float contact_shade_at(Vec3 floor_point_m) const;

 private:
  Vec3 to_light_;
  ShadowMap from_light_;
  ShadowMap from_below_;
};

}  // namespace sinew::preview
