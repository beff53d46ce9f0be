#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

/// Where a clip takes the body, from its first frame to its last.
struct Travel {
  Vec3 shift_body_m;
  float path_m = 0;     ///< The length of its way, without the sway of steps.
  float turn_rad = 0;   ///< To the left, counting whole turns.
  bool leaves = false;  ///< Whether it gets further from its start than swaying would.
};

Travel travel_of(const MotionRig& rig, const Clip& clip);

/// The velocity that the clip records, or else the one at which its planted feet slide backwards.
Vec3 ground_velocity_of(const MotionRig& rig, const Clip& clip);

/// Removes travel over the ground and records it as ground velocity; height and sway stay. Where the
/// travel is uneven, the velocity is its mean and the contacts, which assume an even one, are dropped.
Clip make_in_place(const MotionRig& rig, const Clip& clip, bool remove_turn = false);

/// Puts travel back, at `velocity_body_m_s` or else so that planted feet stay where they are.
Clip make_moving(const MotionRig& rig, const Clip& clip, std::optional<Vec3> velocity_body_m_s = {});

/// Moves and turns the whole clip so that it starts where the model rests, facing its way.
Clip recentre_clip(const MotionRig& rig, const Clip& clip);

}  // namespace sinew
