#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

/// How the body would have to travel, in model space, for whatever it stands on to hold still.
struct Footing {
  std::vector<Vec3> shifts_m;  ///< At each frame of the clip's baking grid, from zero.
  Vec3 typical_velocity_m_s;   ///< Zero if it never stands.
};

/// Needs no humanoid: a foot is any joint that comes down to the floor.
Footing find_footing(const MotionRig& rig, const Clip& clip);

}  // namespace sinew
