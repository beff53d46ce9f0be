#pragma once

#include "retarget/body_shape.h"
#include "retarget/floor_plan.h"

namespace sinew {

/// Turns the shoulders and elbows of a fitted clip as little as it takes to keep the arms out of the
/// body and the floor, and on what they touch in `source`. Returns the frames in which a touch is
/// out of reach.
std::vector<bool> clear_arms(HumanoidClip& clip, const HumanoidClip& source, const FloorPlan& plan,
                             const BodyShape& shape);

/// Turns hanging arms away from the sides by an angle. Raised arms stay as they are.
void space_arms(HumanoidClip& clip, float angle_deg);

}  // namespace sinew
