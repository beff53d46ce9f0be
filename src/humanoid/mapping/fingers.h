#pragma once

#include "humanoid/mapping/skeleton.h"

namespace sinew::mapping {

/// Maps the digits below the hand that `map` has on this side. `forward` is the way the figure faces.
void map_fingers(const Skeleton& skeleton, Side side, Vec3 forward, HumanoidMap& map);

}  // namespace sinew::mapping
