#pragma once

#include "rigging/geometry/surface.h"

namespace sinew::rigging {

/// A grid of cubic cells, each inside a body or not. Those on its border never are.
struct Solid {
  Vec3 origin;  ///< The lowest corner of the first cell.
  float cell = 1;
  std::array<int, 3> size{};
  std::vector<uint8_t> filled;

  size_t index(int x, int y, int z) const { return (static_cast<size_t>(x) * size[1] + y) * size[2] + z; }
  /// The cell along one axis, kept off the border.
  int step_at(int axis, float coordinate) const {
    const float step = (coordinate - origin[axis]) / cell;
    return static_cast<int>(step > 1 ? std::min(step, static_cast<float>(size[axis] - 2)) : 1);
  }
  float middle_of(int axis, int step) const { return origin[axis] + (static_cast<float>(step) + 0.5f) * cell; }
  /// The nearest cell that is not on the border.
  size_t index_at(Vec3 point) const { return index(step_at(0, point.x), step_at(1, point.y), step_at(2, point.z)); }
  Vec3 centre_of(size_t index) const;
  bool contains(Vec3 point) const;
  /// How far a ray runs before it leaves the body.
  float depth_along(Vec3 from, Vec3 unit_direction) const;
};

/// The part of a surface within `bounds`, and what it encloses. Holes, overlaps and the way that
/// triangles face do not matter. Cells grow from `cell` if there would be too many.
Solid make_solid(const Surface& surface, const Bounds& bounds, float cell);

struct Seed {
  size_t cell = 0;
  uint32_t label = 0;
};

/// For each filled cell, the nearest seed by a path through the grid.
struct Flood {
  std::vector<float> distances;  ///< Infinite for a cell that was not reached.
  std::vector<uint32_t> labels;
};

/// A step through air counts `air_cost` times its length. Stops at the distance `reach`.
Flood flood(const Solid& solid, std::span<const Seed> seeds, int air_cost, float reach = INFINITY);

/// What to add to a cell's index for each of the 26 round it, and how far that is in tenths of a cell.
std::vector<std::pair<ptrdiff_t, int>> steps_around(const Solid& solid);

}  // namespace sinew::rigging
