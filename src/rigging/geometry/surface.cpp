#include "rigging/geometry/surface.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace sinew::rigging {
namespace {

constexpr uint32_t kNoIndex = UINT32_MAX;

// Finds the earlier point that lies within a tolerance of a new one, through a hashed grid.
class Welder {
 public:
  Welder(const Bounds& bounds, size_t most_points)
      : origin_(bounds.low),
        tolerance_(std::max(longest_side(bounds) * 1e-5f, 1e-20f)),
        heads_(std::bit_ceil(most_points * 2 + 1), kNoIndex) {}

  uint32_t add(Vec3 point, std::vector<Vec3>& points) {
    const Cell low = cell_of(point, -1);
    const Cell high = cell_of(point, 1);
    for (int x = low[0]; x <= high[0]; ++x) {
      for (int y = low[1]; y <= high[1]; ++y) {
        for (int z = low[2]; z <= high[2]; ++z) {
          for (uint32_t other = head({x, y, z}); other != kNoIndex; other = next_[other]) {
            if (distance(points[other], point) <= tolerance_) return other;
          }
        }
      }
    }
    uint32_t& first = head(cell_of(point, 0));
    next_.push_back(first);
    first = static_cast<uint32_t>(points.size());
    points.push_back(point);
    return first;
  }

 private:
  using Cell = std::array<int, 3>;

  Cell cell_of(Vec3 point, float tolerances) const {
    constexpr float kCellTolerances = 16;
    const Vec3 steps = (point - origin_) / tolerance_;
    const auto index = [&](float step) { return static_cast<int>((step + tolerances) / kCellTolerances + 1.5f); };
    return {index(steps.x), index(steps.y), index(steps.z)};
  }

  uint32_t& head(const Cell& cell) {
    uint64_t hash = 0;
    for (const int index : cell) hash = (hash + static_cast<uint64_t>(index)) * 0x9E3779B97F4A7C15U;
    return heads_[(hash >> 32U) & (heads_.size() - 1)];
  }

  Vec3 origin_;
  float tolerance_;
  std::vector<uint32_t> heads_;
  std::vector<uint32_t> next_;
};

struct Across {
  uint32_t triangle = kNoIndex;
  bool agrees = true;
};

// For each side of each triangle, the one other triangle that has it, if there is just one.
std::vector<Across> triangles_across(const Surface& surface) {
  struct Edge {
    uint64_t ends;
    uint32_t side;
    bool rises;
  };
  std::vector<Edge> edges;
  edges.reserve(surface.triangles.size() * 3);
  for (const Triangle& corners : surface.triangles) {
    for (size_t k = 0; k < 3; ++k) {
      const uint64_t a = corners[k];
      const uint64_t b = corners[(k + 1) % 3];
      edges.push_back({std::min(a, b) << 32U | std::max(a, b), static_cast<uint32_t>(edges.size()), a < b});
    }
  }
  std::ranges::sort(edges, {}, &Edge::ends);
  std::vector<Across> across(edges.size());
  for (size_t first = 0, end = 0; first < edges.size(); first = end) {
    while (end < edges.size() && edges[end].ends == edges[first].ends) ++end;
    if (end - first != 2) continue;
    const Edge& a = edges[first];
    const Edge& b = edges[first + 1];
    across[a.side] = {b.side / 3, a.rises != b.rises};
    across[b.side] = {a.side / 3, a.rises != b.rises};
  }
  return across;
}

}  // namespace

Bounds bounds_of_points(std::span<const Vec3> points) {
  Bounds bounds{points.front(), points.front()};
  for (const Vec3 point : points) bounds = {min_each(bounds.low, point), max_each(bounds.high, point)};
  return bounds;
}

float longest_side(const Bounds& bounds) {
  const Vec3 size = bounds.high - bounds.low;
  return std::max({size.x, size.y, size.z});
}

void drop_doubled(std::vector<Triangle>& triangles) {
  // Sorted corners, and then whether sorting turned the triangle over.
  std::vector<std::array<uint32_t, 4>> sorted;
  sorted.reserve(triangles.size());
  for (Triangle t : triangles) {
    if (t[0] == t[1] || t[1] == t[2] || t[2] == t[0]) continue;
    std::ranges::rotate(t, std::ranges::min_element(t));
    sorted.push_back({t[0], std::min(t[1], t[2]), std::max(t[1], t[2]), t[1] > t[2] ? 1U : 0U});
  }
  std::ranges::sort(sorted);
  triangles.clear();
  for (size_t i = 0; i < sorted.size(); ++i) {
    const auto [a, b, c, turned] = sorted[i];
    if (i > 0 && std::equal(sorted[i].begin(), sorted[i].end() - 1, sorted[i - 1].begin())) continue;
    triangles.push_back(turned != 0 ? Triangle{a, c, b} : Triangle{a, b, c});
  }
}

WeldedMesh weld(const Asset& asset, std::span<const PosedPrimitive> posed) {
  size_t vertices = 0;
  for (const PosedPrimitive& part : posed) vertices += part.positions_model_m.size();
  Welder welder(bounds_of(posed).value_or(Bounds{}), vertices);
  WeldedMesh mesh;
  for (const PosedPrimitive& part : posed) {
    const Primitive* first = asset.meshes[asset.nodes[part.node].mesh].primitives.data();
    WeldedPart welded{part.node, static_cast<size_t>(part.primitive - first)};
    welded.points.reserve(part.positions_model_m.size());
    for (const Vec3 position : part.positions_model_m)
      welded.points.push_back(welder.add(position, mesh.surface.points));
    const std::vector<uint32_t>& corners = part.primitive->triangles;
    for (size_t i = 0; i + 2 < corners.size(); i += 3) {
      mesh.surface.triangles.push_back(
          {welded.points[corners[i]], welded.points[corners[i + 1]], welded.points[corners[i + 2]]});
    }
    mesh.parts.push_back(std::move(welded));
  }
  drop_doubled(mesh.surface.triangles);
  return mesh;
}

PointLists triangles_around(const Surface& surface) {
  PointLists lists{std::vector<uint32_t>(surface.points.size() + 1),
                   std::vector<uint32_t>(surface.triangles.size() * 3)};
  for (const Triangle& corners : surface.triangles) {
    for (const uint32_t corner : corners) ++lists.starts[corner];
  }
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  for (size_t triangle = surface.triangles.size(); triangle-- > 0;) {
    for (const uint32_t corner : surface.triangles[triangle]) {
      lists.items[--lists.starts[corner]] = static_cast<uint32_t>(triangle);
    }
  }
  return lists;
}

PointLists neighbours_of(const Surface& surface) {
  const PointLists around = triangles_around(surface);
  PointLists lists{.starts = {0}};
  lists.items.reserve(around.items.size());
  std::vector<uint32_t> listed_for(surface.points.size(), kNoIndex);
  for (uint32_t point = 0; point < surface.points.size(); ++point) {
    listed_for[point] = point;
    for (const uint32_t triangle : around[point]) {
      for (const uint32_t corner : surface.triangles[triangle]) {
        if (std::exchange(listed_for[corner], point) != point) lists.items.push_back(corner);
      }
    }
    lists.starts.push_back(static_cast<uint32_t>(lists.items.size()));
  }
  return lists;
}

std::vector<uint32_t> pieces_of(const PointLists& neighbours) {
  std::vector<uint32_t> pieces(neighbours.starts.size() - 1, kNoIndex);
  std::vector<uint32_t> open;
  uint32_t count = 0;
  for (uint32_t start = 0; start < pieces.size(); ++start) {
    if (pieces[start] != kNoIndex) continue;
    pieces[start] = count;
    for (open = {start}; !open.empty();) {
      const uint32_t point = open.back();
      open.pop_back();
      for (const uint32_t next : neighbours[point]) {
        if (std::exchange(pieces[next], count) == kNoIndex) open.push_back(next);
      }
    }
    ++count;
  }
  return pieces;
}

void orient(Surface& surface, std::span<const Vec3> outwards) {
  const std::vector<Across> across = triangles_across(surface);
  std::vector<int> signs(surface.triangles.size());
  std::vector<uint32_t> sheet;
  for (uint32_t start = 0; start < signs.size(); ++start) {
    if (signs[start] != 0) continue;
    signs[start] = 1;
    sheet = {start};
    double vote = 0;
    for (size_t i = 0; i < sheet.size(); ++i) {
      const uint32_t triangle = sheet[i];
      const Triangle& corners = surface.triangles[triangle];
      const Vec3 out = outwards[corners[0]] + outwards[corners[1]] + outwards[corners[2]];
      vote += signs[triangle] * static_cast<double>(dot(surface.area_of(corners), out));
      for (const Across& next : std::span(across).subspan(size_t{triangle} * 3, 3)) {
        if (next.triangle == kNoIndex || signs[next.triangle] != 0) continue;
        signs[next.triangle] = next.agrees ? signs[triangle] : -signs[triangle];
        sheet.push_back(next.triangle);
      }
    }
    for (const uint32_t triangle : sheet) {
      if (signs[triangle] * vote < 0) std::swap(surface.triangles[triangle][1], surface.triangles[triangle][2]);
    }
  }
}

std::vector<Vec3> point_normals(const Surface& surface) {
  std::vector<Vec3> normals(surface.points.size());
  for (const Triangle& corners : surface.triangles) {
    for (const uint32_t corner : corners) normals[corner] += surface.area_of(corners);
  }
  for (Vec3& normal : normals) normal = normalize(normal);
  return normals;
}

Vec3 nearest_in_triangle(const Surface& surface, const Triangle& corners, Vec3 point) {
  const std::array at{surface.points[corners[0]], surface.points[corners[1]], surface.points[corners[2]]};
  const Vec3 normal = normalize(cross(at[1] - at[0], at[2] - at[0]));
  Vec3 shares;
  for (int k = 0; k < 3; ++k)
    shares[k] = dot(cross(at[(k + 2) % 3] - at[(k + 1) % 3], point - at[(k + 1) % 3]), normal);
  const float total = shares.x + shares.y + shares.z;
  if (total > 0 && std::min({shares.x, shares.y, shares.z}) >= 0) return shares / total;

  float least = INFINITY;
  for (int k = 0; k < 3; ++k) {
    const Segment side{at[k], at[(k + 1) % 3]};
    const float along = std::clamp(side.share_at(point), 0.0f, 1.0f);
    const Vec3 gap = lerp(side.from, side.to, along) - point;
    if (k > 0 && dot(gap, gap) >= least) continue;
    least = dot(gap, gap);
    shares = {};
    shares[k] = 1 - along;
    shares[(k + 1) % 3] = along;
  }
  return shares;
}

}  // namespace sinew::rigging
