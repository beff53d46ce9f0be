#include "preview/shadows.h"

#include "preview/screen_triangle.h"

namespace sinew::preview {

ShadowMap::ShadowMap(std::span<const Surface> surfaces, Vec3 direction, Vec3 centre_m, float reach_m, float texel_m)
    : slant_(direction / direction.y), sign_(direction.y > 0 ? 1 : -1), texel_m_(texel_m) {
  constexpr float kBorder = 5;
  const Vec3 centre = on_floor(centre_m);
  Vec3 low = centre;
  Vec3 high = centre;
  for (const Surface& surface : surfaces) {
    for (const Vec3 point : surface.positions_m) {
      low = min_each(low, on_floor(point));
      high = max_each(high, on_floor(point));
    }
  }
  const Vec3 reach{reach_m, 0, reach_m};
  low = max_each(low, centre - reach) / texel_m;
  high = min_each(high, centre + reach) / texel_m;
  if (!is_finite(high - low)) return;
  // Texels keep their places on the floor from frame to frame, so that a still shadow does not shimmer.
  corner_m_ = Vec3{std::floor(low.x) - kBorder, 0, std::floor(low.z) - kBorder} * texel_m;
  const float most = 2 * reach_m / texel_m;
  width_ = static_cast<int>(std::min(high.x - low.x, most) + 2 * kBorder + 1);
  height_ = static_cast<int>(std::min(high.z - low.z, most) + 2 * kBorder + 1);
  elevations_.assign(static_cast<size_t>(width_) * height_, kEmpty);
  for (const Surface& surface : surfaces) {
    if (!surface.is_overlay) cast(surface);
  }
}

void ShadowMap::cast(const Surface& surface) {
  std::vector<Vec3> places(surface.positions_m.size());
  std::ranges::transform(surface.positions_m, places.begin(), [&](Vec3 point) { return to_texels(point); });
  for (size_t first = 0; first < surface.primitive->triangles.size(); first += 3) {
    const Facet facet(surface, first);
    const auto height_of = [&](int corner) { return surface.positions_m[facet.vertex(corner)].y; };
    const Vec3 heights_m{height_of(0), height_of(1), height_of(2)};
    if (std::max({heights_m.x, heights_m.y, heights_m.z}) < -texel_m_) continue;
    const ScreenTriangle triangle(places[facet.vertex(0)], places[facet.vertex(1)], places[facet.vertex(2)], width_,
                                  height_);
    const bool can_be_clear = facet.can_be_clear();
    for (int y = triangle.top(); y < triangle.bottom(); ++y) {
      const auto [left, right] = triangle.columns(y);
      for (int x = left; x < right; ++x) {
        const Vec3 weights = triangle.weights(x + 0.5, y + 0.5);
        if (can_be_clear && facet.opacity(weights, facet.uv_area() / triangle.area()) < 0.5f) continue;
        float& elevation = elevations_[static_cast<size_t>(y) * width_ + x];
        elevation = std::max(elevation, dot(weights, heights_m) * sign_);
      }
    }
  }
}

Lighting::Lighting(std::span<const Surface> surfaces, const Camera& camera)
    : to_light_(normalize(kUp - camera.axes.right * 0.55f + cross(camera.axes.right, kUp) * 0.62f)),
      from_light_(surfaces, to_light_, camera.target_m, camera.view_radius_m() * 4, camera.view_radius_m() / 110),
      from_below_(surfaces, -kUp, camera.target_m, camera.view_radius_m() * 3, camera.view_radius_m() / 45) {}

float Lighting::light_at(Vec3 point_m, Vec3 normal) const {
  // Stepping off the surface by the width of the filter keeps it from shading itself.
  const Vec3 lifted_m = point_m + normal * (2 * from_light_.texel_m());
  const float bias_m = 2 * from_light_.texel_m();
  return 1 - from_light_.mean_around(
                 lifted_m, [&](float height_m) { return std::clamp((height_m - lifted_m.y) / bias_m, 0.0f, 1.0f); });
}

float Lighting::light_on_floor(Vec3 floor_point_m) const {
  return 1 - from_light_.mean_around(floor_point_m, [](float /*height_m*/) { return 1.0f; });
}

float Lighting::contact_shade_at(Vec3 floor_point_m) const {
  const float reach_m = 4 * from_below_.texel_m();
  return from_below_.mean_around(floor_point_m, [&](float height_m) { return smoothstep(reach_m, 0, height_m); });
}

}  // namespace sinew::preview
