#pragma once

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

/// The clip on another skeleton: each bone turns as its counterpart does, a spine of another length
/// shares out the bend, and all lengths are scaled by the legs'.
HumanoidClip fit_plainly(HumanoidClip clip, const HumanoidSkeleton& skeleton, const BoneSet& movable);

/// The bones of a character for which `source` has no motion.
BoneSet undriven_bones(const HumanoidSkeleton& source);

}  // namespace sinew
