// Faults that sources often have, and that a fit which keeps contact would make worse.
#pragma once

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

/// Overwrites the calibration poses that open a take, and single frames that a capture lost.
/// Gives the number of frames.
size_t overwrite_stray_frames(HumanoidClip& clip);

/// A clip of rotations alone leaves its hips at standing height, so it sits and lies in the air.
/// This lowers such a clip until it touches the floor, and says whether it did.
bool lower_to_floor(HumanoidClip& clip);

}  // namespace sinew
