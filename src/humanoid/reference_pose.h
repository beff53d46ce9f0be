#pragma once

#include "sinew/humanoid/rig.h"

namespace sinew {

struct ReferencePose {
  NodePose pose;  ///< Standing along `up`.
  ReferenceSource source = ReferenceSource::kNodePose;
  RestShape shape = RestShape::kOther;
  Vec3 up = kUp;         ///< Another axis only where both the rest and the clips stand along it.
  bool in_place = true;  ///< False where the pose was turned or rebuilt, so that it shows no floor.
};

/// Weighs the node pose, the bind pose and the clips.
ReferencePose find_reference_pose(const Asset& asset, const Hierarchy& hierarchy, const HumanoidMap& map,
                                  const RigOptions& options);

}  // namespace sinew
