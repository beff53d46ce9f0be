#pragma once

#include <optional>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// What the clip tools know about a model, be it a humanoid, a creature or a machine. They work on
/// its own nodes, so tails, props and morphs come along.
struct MotionRig {
  const Asset* asset = nullptr;
  Hierarchy tree;
  std::optional<HumanoidRig> humanoid;
  int body = kNone;               ///< The hips, or the node that most of a creature hangs from.
  std::vector<Affine> reference;  ///< `model_from_node` in the T-pose, or else in the bind or rest pose.
  Transform model_from_body;      ///< The facing, and the floor under the body.
  float size_m = 1;               ///< A humanoid's leg, or half of anything else's length.
  bool roams = true;              ///< False for a machine that no clip moves off its spot.
};

/// `asset` must outlive the result, and nothing of it but its clips may change meanwhile.
/// `body` replaces the node that would be found.
Result<MotionRig> make_motion_rig(const Asset& asset, int body = kNone);

/// The same, for an asset whose humanoid rig is known already, or that is known to have none.
Result<MotionRig> make_motion_rig(const Asset& asset, const std::optional<HumanoidRig>& humanoid, int body = kNone);

}  // namespace sinew
