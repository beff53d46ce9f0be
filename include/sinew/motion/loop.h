#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

/// How far the last frame is from the first, travel aside.
struct LoopSeam {
  float angle_deg = 0;  ///< Of the joint that jumps most.
  int node = kNone;     ///< That joint.
  float gap_m = 0;      ///< The longest jump in a translation.
  float other_gap = 0;  ///< The largest jump in a scale or a morph weight.
  bool seamless = true;
  bool stops_short = false;  ///< The last frame comes just before the first, and does not repeat it.
  float lead_in_s = 0;       ///< How long the clip waits for its first key.
};

LoopSeam measure_seam(const MotionRig& rig, const Clip& clip);

/// A clip whose end meets its start in pose and velocity, one cycle's travel further on. The first
/// frame stays as it is, and the correction grows over the last `blend_s`. A lead-in is cut off, and
/// a clip that stops short gets its missing frame.
Clip close_loop(const MotionRig& rig, const Clip& clip, float blend_s = 1);

struct Cycle {
  float from_s = 0;
  float to_s = 0;
};

/// The stretch whose ends are most alike in pose and velocity, for how much moves between them.
/// Nothing if the clip has no stretch of such a length.
std::optional<Cycle> find_cycle(const MotionRig& rig, const Clip& clip, float shortest_s, float longest_s);

}  // namespace sinew
