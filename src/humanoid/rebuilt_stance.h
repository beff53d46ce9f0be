#pragma once

#include <span>

#include "sinew/asset/pose.h"

namespace sinew {

/// A standing pose, facing +Z, for a rig that has none stored. It is read from the bones' own
/// directions and axes, and from how the joints are held in `samples` (at least one).
NodePose rebuild_stance(const Hierarchy& hierarchy, const HumanoidMap& map, std::span<const NodePose> samples);

}  // namespace sinew
