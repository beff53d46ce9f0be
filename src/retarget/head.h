#pragma once

#include "retarget/body_shape.h"
#include "retarget/floor_plan.h"

namespace sinew {

/// Bends the neck of a body that lies down, as a pillow would, until its head clears the floor.
/// A hat too large for that stays partly under the floor: lifting the body by it looks far worse.
void lift_head(HumanoidClip& clip, const FloorPlan& plan, const BodyShape& shape);

}  // namespace sinew
