#pragma once

#include <span>

#include "sinew/motion/motion_rig.h"

namespace sinew {

struct JoinOptions {
  /// How long neighbours overlap: whole frames, and at most half of either clip. Clips that already
  /// meet, as the parts of a split do, do not overlap.
  float crossfade_s = 0.2f;
  bool turn = true;  ///< Off, each clip keeps its own heading.
};

/// Plays one or more clips of the rig's model in order, each from where the one before ended and in
/// the heading that it reached. If any of them travels, those that run in place are made to travel
/// too. The name is the first clip's; the licence has the terms of all, and the history their steps.
Clip join_clips(const MotionRig& rig, std::span<const Clip> clips, const JoinOptions& options = {});

}  // namespace sinew
