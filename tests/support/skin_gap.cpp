#include "support/skin_gap.h"

namespace sinew::test {
namespace {

Vec3 nearest_on(const Triangle& triangle, Vec3 point) {
  const Vec3 normal = normalize(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
  Vec3 nearest = point - normal * dot(point - triangle[0], normal);
  float least = INFINITY;
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 from = triangle[i];
    const Vec3 edge = triangle[(i + 1) % 3] - from;
    if (dot(cross(edge, point - from), normal) > 0) continue;
    const Vec3 on_edge = from + edge * std::clamp(dot(point - from, edge) / (dot(edge, edge) + 1e-20f), 0.0f, 1.0f);
    if (distance(point, on_edge) >= least) continue;
    least = distance(point, on_edge);
    nearest = on_edge;
  }
  return nearest;
}

// Van Oosterom and Strackee, 1983.
float solid_angle(const Triangle& triangle, Vec3 point) {
  const Vec3 a = normalize(triangle[0] - point);
  const Vec3 b = normalize(triangle[1] - point);
  const Vec3 c = normalize(triangle[2] - point);
  return 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
}

}  // namespace

float gap_between(std::span<const Triangle> part, std::span<const Triangle> surface) {
  constexpr size_t kMostPoints = 150;
  float gap = INFINITY;
  for (size_t i = 0; i < part.size(); i += part.size() / kMostPoints + 1) {
    const Vec3 point = part[i][0];
    float least = INFINITY;
    float seen = 0;
    for (const Triangle& triangle : surface) {
      least = std::min(least, distance(point, nearest_on(triangle, point)));
      seen += solid_angle(triangle, point);
    }
    const bool inside = seen > 2 * kPi;  // The surface fills over half of the point's sky.
    gap = std::min(gap, inside ? -least : least);
  }
  return gap;
}

}  // namespace sinew::test
