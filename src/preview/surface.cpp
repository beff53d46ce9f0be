#include "preview/surface.h"

#include "preview/color.h"

namespace sinew::preview {
namespace {

Vec4 tinted(Vec4 a, Vec4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }

}  // namespace

Vec3 Facet::normal(Vec3 weights) const {
  if (!surface_->normals.empty()) {
    const Vec3 smooth = normalize(mix(surface_->normals, weights));
    if (smooth != Vec3{}) return smooth;
  }
  const std::vector<Vec3>& points = surface_->positions_m;
  const Vec3 flat = cross(points[corners_[1]] - points[corners_[0]], points[corners_[2]] - points[corners_[0]]);
  return normalize(surface_->is_mirrored ? -flat : flat, kUp);
}

Vec2 Facet::uv(Vec3 weights) const {
  const std::vector<Vec2>& uvs = surface_->primitive->uvs;
  if (uvs.empty()) return {};
  const Vec2 a = uvs[corners_[0]], b = uvs[corners_[1]], c = uvs[corners_[2]];
  return {dot(weights, {a.x, b.x, c.x}), dot(weights, {a.y, b.y, c.y})};
}

float Facet::uv_area() const {
  const std::vector<Vec2>& uvs = surface_->primitive->uvs;
  if (uvs.empty()) return 0;
  const Vec2 a = uvs[corners_[0]], b = uvs[corners_[1]], c = uvs[corners_[2]];
  return std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

Vec4 Facet::base_color(Vec3 weights, float uv_area) const {
  const Look& look = *surface_->look;
  Vec4 color = look.material.base_color;
  if (const std::vector<Vec4>& colors = surface_->primitive->colors; !colors.empty()) {
    const Vec4 a = colors[corners_[0]], b = colors[corners_[1]], c = colors[corners_[2]];
    const Vec3 rgb = rgb_of(a) * weights.x + rgb_of(b) * weights.y + rgb_of(c) * weights.z;
    color = tinted(color, {rgb.x, rgb.y, rgb.z, dot(weights, {a.w, b.w, c.w})});
  }
  if (look.base_color == nullptr) return color;
  return tinted(color, look.base_color->sample(look.material.base_color_texture, uv(weights), uv_area));
}

Vec3 Facet::emitted(Vec3 weights, float uv_area) const {
  const Look& look = *surface_->look;
  if (look.emissive == nullptr) return look.material.emissive;
  return look.material.emissive * rgb_of(look.emissive->sample(look.material.emissive_texture, uv(weights), uv_area));
}

float Facet::opacity(Vec3 weights, float uv_area) const {
  const Material& material = surface_->look->material;
  const float alpha = base_color(weights, uv_area).w;
  if (material.alpha_mode == AlphaMode::kMask) return alpha + 1e-4f >= material.alpha_cutoff ? 1 : 0;
  return material.alpha_mode == AlphaMode::kBlend ? alpha : 1;
}

bool Facet::can_be_clear() const {
  const Look& look = *surface_->look;
  if (look.material.alpha_mode == AlphaMode::kOpaque) return false;
  return look.material.base_color.w < 1 || !surface_->primitive->colors.empty() ||
         (look.base_color != nullptr && !look.base_color->is_opaque());
}

}  // namespace sinew::preview
