#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/fbx/document.h"
#include "sinew/asset/mesh.h"

namespace sinew::fbx {

/// A transform that is baked into a mesh.
struct Placement {
  explicit Placement(const Affined& to_space);

  Affined points;
  Affined normals;  ///< Keeps the length of a normal where the scale is even.
  bool mirrors = false;
};

/// The material that polygons with one slot number get, and the UV set that its textures name.
struct MaterialSlot {
  int material = kNone;
  std::string uv_set;
  friend bool operator==(const MaterialSlot&, const MaterialSlot&) = default;
};

/// A mesh whose control points have been split into vertices where their corners differ.
struct SplitMesh {
  Mesh mesh;
  size_t point_count = 0;
  std::vector<std::vector<uint32_t>> points;  ///< The control point of each vertex of each primitive.
};

/// Triangles with normals, UVs and colours: one primitive for each slot that is used.
Result<SplitMesh> read_polygons(Document& document, const Record& geometry, const Placement& placement,
                                std::span<const MaterialSlot> slots);

inline Vec3d vector_at(std::span<const double> numbers, size_t index) {
  return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

}  // namespace sinew::fbx
