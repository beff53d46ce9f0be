#pragma once

#include "sinew/motion/loop.h"

namespace sinew {

/// How far the start of `next`, as it stands, is from the end of `last`.
LoopSeam seam_between(const MotionRig& rig, const Clip& last, const Clip& next);

}  // namespace sinew
