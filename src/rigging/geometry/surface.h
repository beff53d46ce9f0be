#pragma once

#include <array>
#include <span>
#include <vector>

#include "sinew/asset/pose.h"

namespace sinew::rigging {

using Triangle = std::array<uint32_t, 3>;

/// Triangles over points. It may have holes, loose parts, and points that no triangle uses.
struct Surface {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;

  /// At right angles to the triangle, and as long as its area.
  Vec3 area_of(const Triangle& corners) const {
    return cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]]) / 2;
  }
};

/// One primitive of one node, as points of a surface.
struct WeldedPart {
  int node = kNone;
  size_t primitive = 0;
  std::vector<uint32_t> points;  ///< For each vertex.
};

struct WeldedMesh {
  Surface surface;
  std::vector<WeldedPart> parts;
};

/// Joins vertices that lie at one place, across seams and meshes, and drops doubled triangles.
WeldedMesh weld(const Asset& asset, std::span<const PosedPrimitive> posed);

/// Drops triangles with a corner twice, and all but one of those with the same corners.
void drop_doubled(std::vector<Triangle>& triangles);

/// `points` is not empty.
Bounds bounds_of_points(std::span<const Vec3> points);
float longest_side(const Bounds& bounds);

/// A list of numbers for each point.
struct PointLists {
  std::vector<uint32_t> starts;
  std::vector<uint32_t> items;

  std::span<const uint32_t> operator[](size_t point) const {
    return std::span(items).subspan(starts[point], starts[point + 1] - starts[point]);
  }
};

/// The triangles that each point is a corner of.
PointLists triangles_around(const Surface& surface);
/// The points that share an edge with each.
PointLists neighbours_of(const Surface& surface);

/// Numbers the connected pieces from 0, and gives each point's.
std::vector<uint32_t> pieces_of(const PointLists& neighbours);

/// Turns triangles so that neighbours agree on their front, and each sheet as a whole faces the way
/// that `outwards` mostly points at its corners.
void orient(Surface& surface, std::span<const Vec3> outwards);

/// Of unit length, or zero at a point that no triangle uses.
std::vector<Vec3> point_normals(const Surface& surface);

/// The corner weights of the point of a triangle that is nearest to `point`.
Vec3 nearest_in_triangle(const Surface& surface, const Triangle& corners, Vec3 point);

inline Vec3 point_at(const Surface& surface, const Triangle& corners, Vec3 shares) {
  return surface.points[corners[0]] * shares.x + surface.points[corners[1]] * shares.y +
         surface.points[corners[2]] * shares.z;
}

struct Segment {
  Vec3 from;
  Vec3 to;

  /// Where `point` lies along the line: 0 at `from` and 1 at `to`.
  float share_at(Vec3 point) const {
    const float squared = dot(to - from, to - from);
    return squared > 0 ? dot(point - from, to - from) / squared : 0;
  }
  Vec3 nearest(Vec3 point) const { return lerp(from, to, std::clamp(share_at(point), 0.0f, 1.0f)); }
};

}  // namespace sinew::rigging
