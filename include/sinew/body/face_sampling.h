#pragma once

#include <span>

#include "sinew/body/face_keys.h"

namespace sinew {

/// Times outside the keys give the first or the last. With no keys there is no weight, and no turn.
float weight_at(const ExpressionTrack& track, float time_s) noexcept;
Quat gaze_at(std::span<const GazeKey> keys, float time_s) noexcept;

/// A direction as VRM counts it from +Z: a yaw to the left, then a pitch downwards.
struct Gaze {
  float yaw_rad = 0;
  float pitch_rad = 0;
};

Gaze gaze_along(Vec3 direction) noexcept;

/// Takes +Z to the direction, with no roll.
Quat turn_of(Gaze gaze) noexcept;

}  // namespace sinew
