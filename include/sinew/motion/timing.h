#pragma once

#include <span>
#include <vector>

#include "sinew/asset/clip.h"

namespace sinew {

/// The part between two times, moved to start at 0, with the same curves. Contacts and events are
/// cut with it. The times must lie in the clip, in order.
Clip trim_clip(const Clip& clip, float from_s, float to_s);

/// The parts between cuts, which must lie in the clip, in order. Both neighbours hold the pose at a
/// cut, and an event on it goes to the later one.
std::vector<Clip> split_clip(const Clip& clip, std::span<const float> cuts_s);

/// The same keys, played `factor` times as fast. `factor` must be positive.
Clip change_speed(const Clip& clip, double factor);

/// A key on every frame of `fps`. The first and the last pose are kept, so the clip is stretched by
/// up to half a frame.
Clip resample_clip(const Clip& clip, double fps);

}  // namespace sinew
