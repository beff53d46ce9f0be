#pragma once

#include <span>
#include <vector>

#include "formats/fbx/takes.h"

namespace sinew::fbx {

/// How long a stepped curve takes to jump once it has become linear keys.
inline constexpr double kStepRiseS = 1e-3;

struct SampleTime {
  double file_s = 0;  ///< Where the curves are evaluated.
  float clip_s = 0;   ///< From the start of the take.
  bool is_key = false;
};

/// Where to bake these curves: at both ends of the take, at every frame in which they can change,
/// at their keys, and beside their steps. `clip_s` rises strictly.
std::vector<SampleTime> sample_times(const Take& take, std::span<const Curve* const> curves);

/// The rate of a curve that has a key on every frame of a faster clock than the file's; or else 0.
double faster_key_rate(const Take& take, const Curve& curve);

}  // namespace sinew::fbx
