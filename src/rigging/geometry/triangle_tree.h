#pragma once

#include <functional>
#include <optional>

#include "rigging/geometry/surface.h"

namespace sinew::rigging {

struct SurfacePoint {
  Triangle corners{};
  Vec3 shares;  ///< Of the corners.
  Vec3 position;
  float distance = 0;
};

/// Boxes within boxes round a surface's triangles, for finding the nearest.
class TriangleTree {
 public:
  explicit TriangleTree(const Surface& surface);

  /// `surface` is the one that the tree was made from. `accepts` may be empty.
  std::optional<SurfacePoint> nearest(const Surface& surface, Vec3 point, float within = INFINITY,
                                      const std::function<bool(const Triangle&)>& accepts = {}) const;

 private:
  struct Box {
    Bounds bounds;
    uint32_t first = 0;  // Of its triangles in `order_`, or of its two boxes.
    uint32_t count = 0;  // 0 for a box of boxes.
  };

  void split(size_t box, const Surface& surface, std::span<const Vec3> centres);

  std::vector<Box> boxes_;
  std::vector<uint32_t> order_;
};

}  // namespace sinew::rigging
