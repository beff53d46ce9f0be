#pragma once

#include "sinew/core/limits.h"
#include "sinew/motion/motion_rig.h"

namespace sinew {

struct ReducedClip {
  Clip clip;
  float error_m = 0;  ///< The furthest that anything has moved.
};

/// Removes keys until no single one can go without moving a joint, or skin that it carries, further
/// than `tolerance_m` in model space at some frame or key. Each morph track has that bound to itself.
/// The keys that stay keep their values, and sparse cubic tracks are left alone.
Result<ReducedClip> reduce_keys(const MotionRig& rig, const Clip& clip, float tolerance_m, const Limits& limits = {});

size_t count_keys(const Clip& clip);

}  // namespace sinew
