#pragma once

#include <array>
#include <vector>

#include "preview/mip_map.h"

namespace sinew::preview {

/// A material with its images decoded.
struct Look {
  Material material;
  const MipMap* base_color = nullptr;
  const MipMap* emissive = nullptr;
};

/// A primitive in a pose, in body space.
struct Surface {
  const Primitive* primitive = nullptr;  ///< Gives all but positions and normals.
  const Look* look = nullptr;
  std::vector<Vec3> positions_m;
  std::vector<Vec3> normals;  ///< Of any length. Where there are none, each triangle is flat.
  bool is_mirrored = false;   ///< Its triangles run clockwise.
  bool is_overlay = false;    ///< Drawn over everything else, and casts no shadow.
};

/// One triangle of a surface. `weights` are barycentric.
class Facet {
 public:
  /// `first` is the place of its first corner in `Primitive::triangles`.
  Facet(const Surface& surface, size_t first) : surface_(&surface), corners_(&surface.primitive->triangles[first]) {}

  const Surface& surface() const { return *surface_; }
  uint32_t vertex(int corner) const { return corners_[corner]; }

  Vec3 position_m(Vec3 weights) const { return mix(surface_->positions_m, weights); }
  /// Of unit length, on the front side.
  Vec3 normal(Vec3 weights) const;
  /// How much of a texture's unit square the triangle covers.
  float uv_area() const;

  /// Linear RGBA from material, vertices and texture, for a pixel that covers `uv_area`.
  Vec4 base_color(Vec3 weights, float uv_area) const;
  Vec3 emitted(Vec3 weights, float uv_area) const;
  /// From 0 to 1, with the material's alpha mode applied.
  float opacity(Vec3 weights, float uv_area) const;
  /// Whether `opacity` can be less than 1.
  bool can_be_clear() const;

 private:
  Vec3 mix(const std::vector<Vec3>& values, Vec3 weights) const {
    return values[corners_[0]] * weights.x + values[corners_[1]] * weights.y + values[corners_[2]] * weights.z;
  }
  Vec2 uv(Vec3 weights) const;

  const Surface* surface_;
  const uint32_t* corners_;
};

}  // namespace sinew::preview
