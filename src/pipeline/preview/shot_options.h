#pragma once

#include "sinew/pipeline/preview.h"
#include "sinew/preview/film.h"

namespace sinew {

/// The job's view, size and switches. The times are left to `plan_timing`.
Result<Shot> parse_shot(const PreviewJob& job);

struct Timing {
  std::vector<float> times_s;
  double playing_s = 0;  ///< How long the frames last as an animation.
};

/// `clip` is the longest that is shown, or null.
Result<Timing> plan_timing(const PreviewJob& job, const Clip* clip, bool is_animation, Warnings& warnings);

}  // namespace sinew
