#include "preview/shading.h"

#include "preview/color.h"

namespace sinew::preview {
namespace {

constexpr Vec3 kSky{0.66f, 0.70f, 0.76f};
constexpr Vec3 kFloorColor{0.83f, 0.85f, 0.88f};
constexpr Vec3 kGridColor{0.50f, 0.54f, 0.61f};
constexpr Vec3 kShadowTint{0.56f, 0.59f, 0.66f};
constexpr Vec3 kSunkColor{0.85f, 0.08f, 0.06f};

constexpr Vec3 kKeyLight{0.62f, 0.60f, 0.56f};
constexpr Vec3 kLightFromSky{0.36f, 0.38f, 0.42f};
constexpr Vec3 kLightFromFloor{0.20f, 0.19f, 0.19f};
constexpr float kLightFromCamera = 0.24f;

// Lines are a pixel wide at any distance, and fade where they would crowd together.
float grid_line(float place_m, float pixel_m, float cell_m) {
  const float cells = place_m / cell_m;
  const float apart_m = std::abs(cells - std::floor(cells + 0.5f)) * cell_m;
  return apart_m < pixel_m ? (1 - apart_m / pixel_m) * smoothstep(0.45f, 0.1f, pixel_m / cell_m) : 0;
}

// Schlick's stand-in for a power of the cosine.
float highlight(float cosine, float roughness) {
  const float smoothness = 1 - std::clamp(roughness, 0.2f, 1.0f);
  const float power = 8 + 240 * smoothness * smoothness;
  const float lobe = cosine > 0 ? cosine / (power - power * cosine + cosine) : 0;
  return lobe * lobe * smoothness;
}

}  // namespace

Vec3 Shader::backdrop(int x, int y) const {
  const Vec3 ray = camera_.ray(static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f);
  const float depth_m = -eye_m_.y / ray.y;
  const Vec3 point_m = eye_m_ + ray * depth_m;
  const float presence =
      smoothstep(floor_.radius_m, floor_.radius_m * 0.35f, length(reject(point_m - camera_.target_m, kUp)));
  if (!(depth_m > 0 && presence > 0)) return kSky;

  const float scale = depth_m / camera_.focal_px();
  const Vec3 step_right = camera_.axes.right * scale;
  const Vec3 step_up = (camera_.axes.up - ray * (camera_.axes.up.y / ray.y)) * scale;
  const Vec3 squared = step_right * step_right + step_up * step_up;
  const Vec3 on_grid_m = point_m - floor_.slid_m;
  const float line = std::max(grid_line(on_grid_m.x, std::sqrt(squared.x), floor_.cell_m),
                              grid_line(on_grid_m.z, std::sqrt(squared.z), floor_.cell_m));
  const Vec3 color = lerp(kSky, lerp(kFloorColor, kGridColor, line), presence);
  const Vec3 shadowed = lerp(color * kShadowTint, color, lighting_.light_on_floor(point_m));
  return shadowed * (1 - 0.7f * lighting_.contact_shade_at(point_m));
}

Vec3 Shader::surface(const Facet& facet, Vec3 weights, float uv_area, bool is_back, Vec3 behind) const {
  const Material& material = facet.surface().look->material;
  const Vec3 point_m = facet.position_m(weights);
  const Vec3 normal = is_back ? -facet.normal(weights) : facet.normal(weights);
  const Vec3 to_eye = normalize(eye_m_ - point_m);
  const Vec3 albedo = rgb_of(facet.base_color(weights, uv_area));
  const float facing = std::abs(dot(normal, to_eye));
  if (facet.surface().is_overlay) return albedo * (0.3f + 0.7f * facing);

  const float cosine = dot(normal, lighting_.to_light());
  const float key = cosine > 0 ? cosine * lighting_.light_at(point_m, normal) : 0;
  Vec3 light = lerp(kLightFromFloor, kLightFromSky, 0.5f + 0.5f * normal.y) + kKeyLight * key +
               Vec3{1, 1, 1} * (kLightFromCamera * facing);
  // A toon's shading is painted on. It takes just enough light to show its shape.
  if (material.unlit) light = lerp(light, Vec3{1, 1, 1}, 0.3f);
  Vec3 color = albedo * light + facet.emitted(weights, uv_area);
  if (!material.unlit) {
    const float shine = highlight(dot(normal, normalize(to_eye + lighting_.to_light())), material.roughness);
    color += lerp(Vec3{0.3f, 0.3f, 0.3f}, albedo, material.metallic * 0.7f) * (shine * key);
  }
  // A little sheen keeps the folds of black cloth in view.
  color += light * 0.012f;
  const float sunk = smoothstep(-floor_.soft_depth_m, -2 * floor_.soft_depth_m, point_m.y);
  return sunk > 0 ? lerp(color, lerp(lerp(color, kSunkColor * light, 0.7f), behind, 0.12f), sunk) : color;
}

}  // namespace sinew::preview
