#pragma once

#include "motion/packing/timeline.h"

namespace sinew::packing {

struct Compressed {
  packed::ClipData clip;  ///< With its frames and blocks; the caller adds what else the header says.
  float worst_error_m = INFINITY;
};

/// The smallest encoding found that stays within `tolerance_m` at the timeline's check times, or
/// else the most exact one. Nothing if a value is too large to store.
std::optional<Compressed> compress(const Source& source, const ErrorMeter& meter, const Timeline& timeline,
                                   float tolerance_m);

}  // namespace sinew::packing
