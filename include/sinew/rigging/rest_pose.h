#pragma once

#include <optional>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// Makes a humanoid's T-pose its rest pose and its bind pose, and reshapes its meshes and morphs to
/// suit. Clips play as before. Gives how the arms were held.
Result<RestShape> bake_tpose(Asset& asset, const RigOptions& options = {});

/// Makes a humanoid what VRM 1.0 demands: in a T-pose, facing +Z on the floor, with a spine, and
/// with each bone below its humanoid parent. Written to a `.vrm` it is then a VRM 1.0, whose meta is
/// its `licence`; that of a VRM 0.x is converted along with its expressions, springs and materials.
/// With `height_m` it is scaled to stand that tall. After an error the asset is as it was.
Result<Warnings> make_vrm(Asset& asset, const RigOptions& options = {}, std::optional<float> height_m = {});

}  // namespace sinew
