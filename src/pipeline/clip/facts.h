#pragma once

#include "sinew/motion/loop.h"
#include "sinew/motion/travel.h"
#include "sinew/pipeline/report.h"

namespace sinew::clip_tools {

/// What `clip info` tells of a clip, and every tool of the clip that it has made.
struct ClipFacts {
  std::string line;  ///< Such as "30 fps · 40 frames · 1.33 s · humanoid · seamless loop · in place at 1.30 m/s".
  Json json;
};

ClipFacts facts_of(const MotionRig& rig, const Clip& clip);

/// "seamless loop", or such as "loop seam 4.2°".
std::string seam_in_words(const LoopSeam& seam);

/// The mean speed over the ground, be it travelled or only shown by the feet.
float ground_speed_m_s(const MotionRig& rig, const Clip& clip);

}  // namespace sinew::clip_tools
