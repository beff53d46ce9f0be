#pragma once

#include <memory>
#include <span>
#include <vector>

#include "preview/figure.h"

namespace sinew::preview {

/// `body_from_node` for each node, sampled the plain way. A time past the clip's end gives its last pose.
std::vector<Affine> nodes_at(const Actor& actor, float time_s);

struct PosedActor {
  std::vector<Affine> body_from_node;
  std::vector<Surface> surfaces;             ///< The meshes, morphed and skinned, and then the props.
  std::unique_ptr<std::vector<Look>> looks;  ///< The figure's as they are in this frame, which its surfaces point to.
};

/// An actor packed and played as a game would play it. One that the runtime cannot hold, such as a
/// scene of many thousands of nodes, is posed the plain way.
class Playback {
 public:
  /// Only as much of the clip is packed as these times need.
  Playback(Actor actor, std::span<const float> times_s);

  /// For one of those times. May be called from several threads at once.
  PosedActor at(float time_s) const;

 private:
  struct Packed;

  Actor actor_;
  std::shared_ptr<const Packed> packed_;
};

}  // namespace sinew::preview
