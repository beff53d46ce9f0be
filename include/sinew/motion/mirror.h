#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

/// Swaps left and right: bones, travel, turns, contacts, and morphs and events that name a side.
/// Bones are paired by the humanoid map, by name and by place. One that moves but has no
/// counterpart keeps its keys, with a warning.
Clip mirror_clip(const MotionRig& rig, const Clip& clip, Warnings& warnings);

}  // namespace sinew
