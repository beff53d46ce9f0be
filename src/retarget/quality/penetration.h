#pragma once

#include "retarget/quality/readings.h"
#include "retarget/quality/vertex_set.h"
#include "retarget/quality/winding.h"

namespace sinew::quality {

/// Tests an even sample of forearm and hand vertices against the skin of trunk, head and thighs.
/// Vertices that are inside when the character stands are left out, and so are props.
class PenetrationProbe {
 public:
  PenetrationProbe(const StandingMesh& mesh, const HumanoidMap& map, Scrutiny scrutiny);

  /// Adds no reading if the character lacks those meshes.
  void read(size_t frame, std::span<const Affine> body_from_node, Readings& readings) const;

 private:
  std::vector<bool> buried(const VertexSet& points, std::span<const Affine> body_from_node) const;

  VertexSet body_points_;
  OpenSurface body_;
  VertexSet arm_points_;
  std::vector<Side> sides_;  // Of each arm point.
  std::array<int, 2> hand_nodes_;
};

}  // namespace sinew::quality
