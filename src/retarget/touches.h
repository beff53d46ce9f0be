#pragma once

#include <array>
#include <span>
#include <vector>

#include "retarget/body_surface.h"

namespace sinew {

/// A hand on the body. Gaps are in sizes of a hand, and a strength runs from 0 to 1.
struct BodyTouch {
  float strength = 0;
  SurfacePlace place;
  float gap = 0;  ///< From the surface to the palm's skin; more than 0 where only fingers touch.
};

/// Two hands on each other, or on one thing.
struct HandsTouch {
  float strength = 0;
  Vec3 left_to_right;  ///< A direction in body space.
  float gap = 0;       ///< Between their skins.
};

struct FrameTouches {
  std::array<BodyTouch, 2> body;
  HandsTouch hands;
};

/// What the source's hands touch in each of `frames`, which are `step_s` apart. A source that
/// carries no volumes is given a usual body.
std::vector<FrameTouches> find_touches(const HumanoidClip& source, std::span<const size_t> frames, float step_s);

}  // namespace sinew
