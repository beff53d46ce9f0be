#include "formats/fbx/triangulate.h"

#include <algorithm>

namespace sinew::fbx {
namespace {

// Clips ears off a ring of corners, seen along the polygon's normal.
class EarClipper {
 public:
  explicit EarClipper(std::span<const Vec3> corners)
      : corners_(corners), next_(corners.size()), previous_(corners.size()) {
    const auto count = static_cast<uint32_t>(corners.size());
    for (uint32_t i = 0; i < count; ++i) {
      next_[i] = (i + 1) % count;
      previous_[i] = (i + count - 1) % count;
      normal_ += cross(edge(0, i), edge(0, next_[i]));
    }
    for (uint32_t i = 0; i < count; ++i) {
      if (turn(previous_[i], i, next_[i]) <= 0) hollow_.push_back(i);
    }
  }

  void clip_all(std::vector<uint32_t>& triangles) {
    uint32_t tip = 1;
    size_t refused = 0;
    for (size_t left = corners_.size(); left >= 3;) {
      // After a whole round with no ear the outline crosses itself, and any corner has to do.
      if (left > 3 && refused < left && work_left_ > 0 && !is_ear(tip)) {
        ++refused;
        tip = next_[tip];
        continue;
      }
      triangles.insert(triangles.end(), {previous_[tip], tip, next_[tip]});
      next_[previous_[tip]] = next_[tip];
      previous_[next_[tip]] = previous_[tip];
      tip = next_[tip];
      refused = 0;
      --left;
    }
  }

 private:
  Vec3d edge(uint32_t from, uint32_t to) const { return corners_[to].as<double>() - corners_[from].as<double>(); }

  // Positive for a left turn.
  double turn(uint32_t a, uint32_t b, uint32_t c) const { return dot(cross(edge(a, b), edge(a, c)), normal_); }

  // Only a corner that is not convex can lie inside an ear.
  bool is_ear(uint32_t tip) {
    const uint32_t a = previous_[tip];
    const uint32_t c = next_[tip];
    --work_left_;
    if (turn(a, tip, c) <= 0) return false;
    return std::ranges::none_of(hollow_, [&](uint32_t other) {
      --work_left_;
      const Vec3 point = corners_[other];
      const bool is_clipped = next_[previous_[other]] != other;
      // A hole is joined to the outline by an edge that is walked twice, so corners can coincide.
      if (is_clipped || point == corners_[a] || point == corners_[tip] || point == corners_[c]) return false;
      return turn(a, tip, other) >= 0 && turn(tip, c, other) >= 0 && turn(c, a, other) >= 0;
    });
  }

  std::span<const Vec3> corners_;
  std::vector<uint32_t> next_;
  std::vector<uint32_t> previous_;
  std::vector<uint32_t> hollow_;
  Vec3d normal_;
  // Keeps the time linear in the size of the file, whatever the polygon.
  int64_t work_left_ = 20'000 * static_cast<int64_t>(corners_.size());
};

}  // namespace

void triangulate(std::span<const Vec3> corners, std::vector<uint32_t>& triangles) {
  if (corners.size() == 3) {
    triangles.insert(triangles.end(), {0, 1, 2});
  } else if (corners.size() == 4) {
    // The diagonal from the first corner is the custom, unless it would fold the quad over.
    const Vec3 diagonal = corners[2] - corners[0];
    const bool folds = dot(cross(corners[1] - corners[0], diagonal), cross(diagonal, corners[3] - corners[0])) < 0;
    const uint32_t first = folds ? 1 : 0;
    triangles.insert(triangles.end(), {first, first + 1, first + 2, first, first + 2, (first + 3) % 4});
  } else if (corners.size() > 4) {
    EarClipper(corners).clip_all(triangles);
  }
}

}  // namespace sinew::fbx
