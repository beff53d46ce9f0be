#pragma once

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

struct StandingBody {
  HumanoidSkeleton skeleton;  ///< Upright and facing +Z, with its limbs held in any way.
  PerBone<Vec3> tips_m;       ///< From the last joint of each finger to its end, or zero if unknown.
  bool has_mesh = false;
};

/// The turns that bring a standing body into the T-pose of VRM: arms and fingers along X, palms
/// down, thumbs half forward, legs straight down. Trunk, head and feet keep their authored pose.
PerBone<Quat> turns_to_tpose(const StandingBody& body);

}  // namespace sinew
