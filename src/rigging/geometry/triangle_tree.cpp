#include "rigging/geometry/triangle_tree.h"

#include <numeric>

namespace sinew::rigging {
namespace {

float distance_to_box(const Bounds& box, Vec3 point) {
  return distance(point, min_each(max_each(point, box.low), box.high));
}

}  // namespace

TriangleTree::TriangleTree(const Surface& surface) : order_(surface.triangles.size()) {
  if (order_.empty()) return;
  std::iota(order_.begin(), order_.end(), 0U);
  std::vector<Vec3> centres;
  centres.reserve(order_.size());
  for (const Triangle& corners : surface.triangles) centres.push_back(point_at(surface, corners, Vec3{1, 1, 1} / 3));
  boxes_.push_back({.count = static_cast<uint32_t>(order_.size())});
  split(0, surface, centres);
}

void TriangleTree::split(size_t box, const Surface& surface, std::span<const Vec3> centres) {
  constexpr uint32_t kLeafTriangles = 6;
  const uint32_t first = boxes_[box].first;
  const uint32_t count = boxes_[box].count;
  const std::span<uint32_t> own = std::span(order_).subspan(first, count);
  Bounds bounds{centres[own.front()], centres[own.front()]};
  const auto include = [&](Vec3 point) { bounds = {min_each(bounds.low, point), max_each(bounds.high, point)}; };
  if (count <= kLeafTriangles) {
    for (const uint32_t triangle : own) {
      for (const uint32_t corner : surface.triangles[triangle]) include(surface.points[corner]);
    }
    boxes_[box].bounds = bounds;
    return;
  }
  for (const uint32_t triangle : own) include(centres[triangle]);
  const Vec3 size = bounds.high - bounds.low;
  const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
  std::ranges::nth_element(own, own.begin() + count / 2, {},
                           [&](uint32_t triangle) { return std::pair(centres[triangle][axis], triangle); });
  const auto inner = static_cast<uint32_t>(boxes_.size());
  boxes_.push_back({.first = first, .count = count / 2});
  boxes_.push_back({.first = first + count / 2, .count = count - count / 2});
  for (const uint32_t half : {inner, inner + 1}) {
    split(half, surface, centres);
    include(boxes_[half].bounds.low);
    include(boxes_[half].bounds.high);
  }
  boxes_[box] = {bounds, inner, 0};
}

std::optional<SurfacePoint> TriangleTree::nearest(const Surface& surface, Vec3 point, float within,
                                                  const std::function<bool(const Triangle&)>& accepts) const {
  std::optional<SurfacePoint> best;
  std::array<uint32_t, 64> open{};  // Halving leaves at most 32 levels.
  for (size_t waiting = boxes_.empty() ? 0 : 1; waiting > 0;) {
    const Box& box = boxes_[open[--waiting]];
    if (distance_to_box(box.bounds, point) > within) continue;
    if (box.count == 0) {
      const bool first_is_nearer =
          distance_to_box(boxes_[box.first].bounds, point) < distance_to_box(boxes_[box.first + 1].bounds, point);
      open[waiting++] = box.first + (first_is_nearer ? 1 : 0);
      open[waiting++] = box.first + (first_is_nearer ? 0 : 1);
    }
    for (uint32_t i = 0; i < box.count; ++i) {
      const Triangle& corners = surface.triangles[order_[box.first + i]];
      if (accepts && !accepts(corners)) continue;
      const Vec3 shares = nearest_in_triangle(surface, corners, point);
      const Vec3 position = point_at(surface, corners, shares);
      const float gap = distance(position, point);
      // Ties go by corners, as the order within a box differs between standard libraries.
      if (!(gap <= within) || (best && gap == within && corners > best->corners)) continue;
      within = gap;
      best = {corners, shares, position, gap};
    }
  }
  return best;
}

}  // namespace sinew::rigging
