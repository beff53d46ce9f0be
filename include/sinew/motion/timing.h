#pragma once

#include <utility>

#include "sinew/asset/clip.h"

namespace sinew {

/// The part between two times, moved to start at 0, with the same curves. Contacts and events are
/// cut with it. The times must lie in the clip, in order.
Clip trim_clip(const Clip& clip, float from_s, float to_s);

/// Both parts hold the pose at the cut. An event on the cut goes to the second.
std::pair<Clip, Clip> split_clip(const Clip& clip, float at_s);

/// The same keys, played `factor` times as fast. `factor` must be positive.
Clip change_speed(const Clip& clip, double factor);

/// A key on every frame of `fps`. The first and the last pose are kept, so the clip is stretched by
/// up to half a frame.
Clip resample_clip(const Clip& clip, double fps);

}  // namespace sinew
