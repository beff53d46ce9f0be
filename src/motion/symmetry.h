#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

struct Symmetry {
  Vec3 normal;             ///< Of the plane between the sides, in model space.
  std::vector<int> twins;  ///< A node in the middle is its own. `kNone` for one that only one side has.

  Vec3 reflect(Vec3 vector) const { return vector - normal * (2 * dot(vector, normal)); }
};

Symmetry find_symmetry(const MotionRig& rig);

}  // namespace sinew
