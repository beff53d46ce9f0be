#pragma once

#include <span>
#include <vector>

#include "preview/surface.h"
#include "sinew/asset/pose.h"

namespace sinew::preview {

/// A rod with round ends, each of which is fixed to a node.
struct Stick {
  int from_node = kNone;
  int to_node = kNone;
  Vec3 from_offset;  ///< In that node's own space.
  Vec3 to_offset;
  float radius_m = 0;
  Side side = Side::kMiddle;
};

enum class StickStyle : uint8_t {
  kSolid,    ///< Stands in for a body, and has a head.
  kOverlay,  ///< Thin, over a mesh.
};

/// A skeleton as rods: blue on the left, orange on the right.
class StickFigure {
 public:
  /// `standing` is `body_from_node` in a standing pose, in which the model is `size_m` tall.
  StickFigure(const Asset& asset, const HumanoidMap& map, std::span<const Affine> standing, float size_m,
              StickStyle style);

  std::span<const Stick> sticks() const { return sticks_; }

  /// `thickness` scales every radius. The result points into this object.
  Surface pose(std::span<const Affine> body_from_node, float thickness) const;

 private:
  std::vector<Stick> sticks_;
  Primitive primitive_;
  Look look_;
  bool is_overlay_;
};

}  // namespace sinew::preview
