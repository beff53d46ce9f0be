#pragma once

#include "retarget/body_shape.h"
#include "retarget/floor_plan.h"

namespace sinew {

/// Moves the hips and bends the legs of a plainly fitted clip, so that its soles rest on the floor
/// and hold still where `plan` has them planted. Sets the ground velocity that the clip then has.
/// Returns the frames in which a planted foot is out of reach.
std::vector<bool> plant_feet(HumanoidClip& clip, const FloorPlan& plan, const BodyShape& shape);

}  // namespace sinew
