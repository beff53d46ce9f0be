#pragma once

#include <cstdint>

#include "sinew/core/quaternion.h"

namespace sinew {

/// The order in which three rotations about fixed axes act, as FBX names it: `kXyz` turns about
/// X first, so its matrix is Rz * Ry * Rx. BVH lists its channels the other way round.
enum class RotationOrder : uint8_t { kXyz, kXzy, kYzx, kYxz, kZxy, kZyx };

/// `angles_rad.x` is the angle about X, whatever the order.
Quatd from_euler(Vec3d angles_rad, RotationOrder order);

/// Of all the angles that give this rotation, those nearest to `previous_rad`. They may lie
/// outside -pi to pi, so that a curve through them has no jump.
Vec3d to_euler(Quatd rotation, RotationOrder order, Vec3d previous_rad = {});

}  // namespace sinew
