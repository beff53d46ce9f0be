#pragma once

#include "sinew/asset/asset.h"

// BVH states no unit and no up axis. These find them from the body, in an asset with at most one clip.
namespace sinew {

/// `map` is null for a skeleton that is no humanoid.
void convert_to_metres_y_up(Asset& asset, const HumanoidMap* map, bool in_centimetres);

/// Where the offsets give a body that is sunk to its hips, or lies along another axis than the one
/// it stands on in the clip, puts that rest pose upright on the floor. The clip does not change.
void stand_rest_pose(Asset& asset, const HumanoidMap& map);

}  // namespace sinew
