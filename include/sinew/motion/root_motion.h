#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

/// The bone on the floor above the body that engines read root motion from, or `kNone`.
int find_root_bone(const MotionRig& rig);

/// Gives `asset` a root bone if it has none, and returns it. A new one is the last node and joins
/// the skins; no clip plays differently. Rigs made before are then out of date.
Result<int> ensure_root_bone(Asset& asset, int body = kNone);

/// The same motion, with travel and heading on `root`, and height and sway on the body.
/// With `turn` off, the root never turns.
Clip move_travel_to_root(const MotionRig& rig, const Clip& clip, int root, bool turn = true);

}  // namespace sinew
