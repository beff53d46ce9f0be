#pragma once

#include "retarget/body_shape.h"

namespace sinew {

/// Adds keys to `clip`, the node form of `motion`, that spread each limb's roll over its twist
/// joints. No humanoid joint moves.
void share_twist(const Asset& asset, const HumanoidRig& rig, std::span<const TwistJoint> joints,
                 const HumanoidClip& motion, Clip& clip);

}  // namespace sinew
