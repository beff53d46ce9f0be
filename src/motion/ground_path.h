#pragma once

#include "motion/placement.h"

namespace sinew {

/// The way that a clip takes over the ground, with the body's sway taken out.
struct GroundPath {
  std::vector<float> times_s;
  std::vector<Placement> placements;  ///< From the reference pose, at each time.
  bool even = true;                   ///< It is a straight line, at one speed.
};

/// A root bone's own motion where that carries the body; otherwise a line or a smooth curve under
/// the body, which starts unturned. With `turn` off, it stays unturned.
GroundPath find_ground_path(const MotionRig& rig, const Clip& clip, bool turn);

/// Whether points at even times stay within `tolerance` of the line from the first to the last.
bool is_even(std::span<const Vec3> points, float tolerance);

}  // namespace sinew
