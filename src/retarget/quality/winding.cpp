// The winding number is a sum of solid angles over all triangles, but the rim alone fixes its
// fraction. Sweeping the rim to infinity along -Z closes the surface, so that a ray along +Z counts a
// whole number, and only the solid angle of the swept rim has to be taken off again.
#include "retarget/quality/winding.h"

#include <algorithm>

#include "sinew/core/transform.h"

namespace sinew::quality {
namespace {

// Modellers line vertices up with the axes. Seen from an odd angle, a ray all but never meets an edge.
std::vector<Vec3> askew(std::span<const Vec3> points) {
  std::vector<Vec3> turned(points.size());
  const Affine turn = to_affine(Transform{.rotation = normalize(Quat{0.0459f, 0.0687f, 0.0366f, 1})});
  std::ranges::transform(points, turned.begin(), [&](Vec3 point) { return turn.vector(point); });
  return turned;
}

double turn_seen_from(Vec3 point, Vec3 a, Vec3 b) {
  return (double{a.x} - point.x) * (double{b.y} - point.y) - (double{a.y} - point.y) * (double{b.x} - point.x);
}

// 1 where a ray from the point along +Z leaves through the triangle, and -1 where it enters.
int crossing(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3d shares{turn_seen_from(point, b, c), turn_seen_from(point, c, a), turn_seen_from(point, a, b)};
  const bool leaves = shares.x > 0;
  if (leaves != (shares.y > 0) || leaves != (shares.z > 0)) return 0;
  const double ahead = dot(shares, Vec3{a.z - point.z, b.z - point.z, c.z - point.z}.as<double>());
  return leaves == (ahead > 0) ? (leaves ? 1 : -1) : 0;
}

/// Adds up angles as a product of complex numbers, which needs one arc tangent for them all.
class AngleSum {
 public:
  void add(double y, double x) {
    const double real = x_ * x - y_ * y;
    const double imaginary = x_ * y + y_ * x;
    const double size = std::abs(real) + std::abs(imaginary);
    if (!(size > 0)) return;
    if (y_ >= 0 && y >= 0 && imaginary < 0) ++turns_;
    if (y_ < 0 && y < 0 && imaginary >= 0) --turns_;
    x_ = real / size;
    y_ = imaginary / size;
  }

  double turns() const { return turns_ + strict::atan2(y_, x_) / (2 * kPi); }

 private:
  double x_ = 1, y_ = 0;
  int turns_ = 0;
};

}  // namespace

OpenSurface::OpenSurface(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  std::vector<std::pair<uint64_t, int>> edges;  // The two ends, lower first, and which way it runs.
  edges.reserve(triangles_.size() * 3);
  for (const Triangle& triangle : triangles_) {
    for (size_t corner = 0; corner < 3; ++corner) {
      const uint32_t from = triangle[corner], to = triangle[(corner + 1) % 3];
      if (from != to) edges.emplace_back(uint64_t{std::min(from, to)} << 32U | std::max(from, to), from < to ? 1 : -1);
    }
  }
  std::ranges::sort(edges);
  int surplus = 0;
  for (size_t i = 0; i < edges.size(); ++i) {
    surplus += edges[i].second;
    if (i + 1 < edges.size() && edges[i + 1].first == edges[i].first) continue;
    const auto low = static_cast<uint32_t>(edges[i].first >> 32U), high = static_cast<uint32_t>(edges[i].first);
    rim_.insert(rim_.end(), std::abs(surplus), surplus > 0 ? std::array{low, high} : std::array{high, low});
    surplus = 0;
  }
}

std::vector<float> OpenSurface::winding_numbers(std::span<const Vec3> vertices, std::span<const Vec3> points) const {
  const std::vector<Vec3> corners = askew(vertices);
  const std::vector<Vec3> places = askew(points);
  Vec3 low{INFINITY, INFINITY, INFINITY}, high = -low;
  for (const Vec3 corner : corners) {
    low = min_each(low, corner);
    high = max_each(high, corner);
  }
  std::vector<std::pair<float, size_t>> by_height;
  for (size_t i = 0; i < places.size(); ++i) {
    if (min_each(max_each(places[i], low), high) == places[i]) by_height.emplace_back(places[i].y, i);
  }
  std::vector<float> numbers(points.size());
  if (by_height.empty()) return numbers;
  std::ranges::sort(by_height);

  for (const Triangle& triangle : triangles_) {
    const Vec3 a = corners[triangle[0]], b = corners[triangle[1]], c = corners[triangle[2]];
    const Vec3 least = min_each(a, min_each(b, c)), most = max_each(a, max_each(b, c));
    if (most.y < by_height.front().first || least.y > by_height.back().first) continue;
    for (auto at = std::ranges::lower_bound(by_height, std::pair{least.y, size_t{0}});
         at != by_height.end() && at->first <= most.y; ++at) {
      const Vec3 place = places[at->second];
      if (place.x >= least.x && place.x <= most.x) numbers[at->second] += static_cast<float>(crossing(place, a, b, c));
    }
  }
  for (const auto& [height, i] : by_height) {
    AngleSum half_angles;  // Van Oosterom and Strackee's formula, with -Z as the third corner.
    for (const auto& [from, to] : rim_) {
      const Vec3d a = corners[from].as<double>() - places[i].as<double>();
      const Vec3d b = corners[to].as<double>() - places[i].as<double>();
      half_angles.add(a.y * b.x - a.x * b.y, (length(a) - a.z) * (length(b) - b.z) + a.x * b.x + a.y * b.y);
    }
    numbers[i] += static_cast<float>(half_angles.turns());
  }
  return numbers;
}

}  // namespace sinew::quality
