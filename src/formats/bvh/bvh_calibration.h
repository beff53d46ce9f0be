#pragma once

#include "sinew/asset/asset.h"

namespace sinew {

/// If the clip opens with a T-pose or a pose of zeros and then jumps to the take, overwrites that
/// row with the next and warns. A T-pose becomes the nodes' rest, unless their offsets are one already.
/// The asset is +Y up. `map` is null for a skeleton that is no humanoid.
void replace_calibration_row(Asset& asset, const HumanoidMap* map);

}  // namespace sinew
