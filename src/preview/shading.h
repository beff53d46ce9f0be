#pragma once

#include "preview/shadows.h"

namespace sinew::preview {

/// The plane y = 0, with a grid.
struct Floor {
  float cell_m = 0.25f;
  Vec3 slid_m;             ///< How far the grid has moved, under a clip that plays in place.
  float radius_m = 2;      ///< It fades away by this distance from the camera's target.
  float soft_depth_m = 0;  ///< What lies deeper under it than this is marked as sunk.
};

/// The colours of one picture, in linear light.
class Shader {
 public:
  Shader(std::span<const Surface> surfaces, const Camera& camera, const Floor& floor)
      : camera_(camera), eye_m_(camera.eye_m()), floor_(floor), lighting_(surfaces, camera) {}

  /// The floor or the sky at the middle of a pixel.
  Vec3 backdrop(int x, int y) const;

  /// `behind` is the pixel's backdrop, which veils what lies under the floor.
  Vec3 surface(const Facet& facet, Vec3 weights, float uv_area, bool is_back, Vec3 behind) const;

 private:
  Camera camera_;
  Vec3 eye_m_;
  Floor floor_;
  Lighting lighting_;
};

}  // namespace sinew::preview
