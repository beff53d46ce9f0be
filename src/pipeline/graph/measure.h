#pragma once

#include "sinew/graph/clip_facts.h"
#include "sinew/motion/motion_rig.h"

namespace sinew {

struct MeasuredClip {
  Clip clip;
  ClipFacts facts;  ///< All but its reach.
};

/// Takes a clip's travel out of it, and finds its speed and footfalls. A gait that `loops` but waits
/// for its first key or stops a frame short is closed first, or it would stumble once in each cycle.
MeasuredClip measure_clip(const MotionRig& rig, const Clip& clip, bool loops, bool keep_travel = false);

/// As `ClipFacts::footfalls_s`, for a loop that runs in place at this velocity. Empty if it is no gait.
std::vector<float> find_footfalls(const MotionRig& rig, const Clip& clip, Vec3 velocity_body_m_s);

/// When a jump's feet leave the ground and when they come back, if they do.
struct Flight {
  float take_off_s = 0;
  std::optional<float> touch_down_s;
};

Flight find_flight(const MotionRig& rig, const Clip& clip);

}  // namespace sinew
