#pragma once

#include <array>

#include "sinew/core/vector.h"

namespace sinew::preview {

/// A triangle over a grid of samples, which lie at whole numbers plus a half. It is set up in
/// homogeneous coordinates, so one that reaches behind the camera needs no clipping (Olano and
/// Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997).
class ScreenTriangle {
 public:
  /// Each corner is (x * depth, y * depth, depth), with y downwards.
  ScreenTriangle(Vec3 a, Vec3 b, Vec3 c, int width, int height) : width_(width) {
    const Vec3d first = a.as<double>(), second = b.as<double>(), third = c.as<double>();
    edges_ = {cross(second, third), cross(third, first), cross(first, second)};
    const double volume = dot(first, edges_[0]);
    if (!std::isnormal(volume) || std::max({a.z, b.z, c.z}) <= 0) return;
    is_clockwise_ = volume > 0;
    // Only the sign changes, so that neighbours agree on their shared edge to the last bit.
    if (!is_clockwise_) edges_ = {-edges_[0], -edges_[1], -edges_[2]};
    nearness_ = (edges_[0] + edges_[1] + edges_[2]) / std::abs(volume);
    area_ = static_cast<float>(std::abs(volume / (first.z * second.z * third.z)) / 2);
    bottom_ = height;
    if (std::min({a.z, b.z, c.z}) <= 0) return;
    const Vec3d p = first / first.z, q = second / second.z, r = third / third.z;
    const Vec3d low = min_each(p, min_each(q, r)), high = max_each(p, max_each(q, r));
    top_ = first_sample_from(low.y, height);
    bottom_ = high.x < 0 || low.x > width ? top_ : first_sample_from(high.y, height);
  }

  /// The rows that it may cover, `bottom` excluded.
  int top() const { return top_; }
  int bottom() const { return bottom_; }
  bool is_clockwise() const { return is_clockwise_; }
  /// In samples.
  float area() const { return area_; }

  /// The columns that it covers in a row, the second excluded. A sample on an edge goes to one side.
  std::array<int, 2> columns(int row) const {
    double left = 0;
    double right = width_;
    for (const Vec3d edge : edges_) {
      const double at_zero = edge.y * (row + 0.5) + edge.z;
      if (edge.x > 0) left = std::max(left, -at_zero / edge.x);
      if (edge.x < 0) right = std::min(right, -at_zero / edge.x);
      if (edge.x == 0 && at_zero < 0) return {0, 0};
    }
    return {first_sample_from(left, width_), first_sample_from(right, width_)};
  }

  /// One over the depth.
  float nearness(double x, double y) const { return static_cast<float>(dot(nearness_, {x, y, 1})); }

  /// Barycentric, and right under perspective.
  Vec3 weights(double x, double y) const {
    const Vec3d point{x, y, 1};
    const Vec3d shares{dot(edges_[0], point), dot(edges_[1], point), dot(edges_[2], point)};
    return (shares * (1 / (shares.x + shares.y + shares.z))).as<float>();
  }

 private:
  static int first_sample_from(double place, int count) {
    return count - static_cast<int>(count + 0.5 - std::clamp(place, 0.0, static_cast<double>(count)));
  }

  std::array<Vec3d, 3> edges_;  // Positive inside. Each lies opposite its corner.
  Vec3d nearness_;
  float area_ = 0;
  int width_;
  int top_ = 0;
  int bottom_ = 0;
  bool is_clockwise_ = false;
};

}  // namespace sinew::preview
