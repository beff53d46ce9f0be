#pragma once

#include "motion/packing/error_meter.h"

namespace sinew::packing {

/// A time at which a pose is stored. A step has two: the one before it, and the one after.
struct Moment {
  float time_s = 0;
  bool after_step = true;

  /// Where the source holds this pose.
  float sample_time_s() const { return after_step ? time_s : std::nextafter(time_s, 0.0f); }

  friend auto operator<=>(const Moment&, const Moment&) = default;
};

struct Timeline {
  std::vector<Moment> frames;
  bool is_even = true;
  std::vector<float> check_times_s;  ///< Every key of the source, and three times between each two.
};

/// Frames that follow the source within `tolerance_m`: its own keys, with more where it curves
/// between them, and with fewer where that saves much. Nothing if they would be more than `most`.
std::optional<Timeline> choose_frames(const Source& source, const ErrorMeter& meter, float tolerance_m, size_t most);

}  // namespace sinew::packing
