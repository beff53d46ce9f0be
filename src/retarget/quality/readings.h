#pragma once

#include <algorithm>
#include <cmath>

#include "sinew/retarget/quality.h"

namespace sinew::quality {

/// Gathers one flaw's readings, of which a frame may have several or none.
class Readings {
 public:
  explicit Readings(size_t frame_count) : measure_{.by_frame = std::vector<float>(frame_count, NAN)} {}

  /// A frame keeps its worst reading.
  void add(size_t frame, float value, int node) {
    if (!std::isfinite(value)) return;
    if (!(measure_.by_frame[frame] >= value)) measure_.by_frame[frame] = value;
    if (count_ == 0 || value > worst_) {
      worst_ = value;
      measure_.worst_frame = frame;
      measure_.worst_node = node;
    }
    sum_ += value;
    ++count_;
  }

  // Each gives nothing if there was no reading.
  std::optional<FlawMeasure> mean() const {
    return with_value(sum_ / static_cast<double>(std::max<size_t>(count_, 1)));
  }
  std::optional<FlawMeasure> worst() const { return with_value(worst_); }
  std::optional<FlawMeasure> frames_above_zero() const {
    return with_value(
        static_cast<double>(std::ranges::count_if(measure_.by_frame, [](float value) { return value > 0; })));
  }

 private:
  std::optional<FlawMeasure> with_value(double value) const {
    if (count_ == 0) return std::nullopt;
    FlawMeasure measure = measure_;
    measure.value = static_cast<float>(value);
    return measure;
  }

  FlawMeasure measure_;
  float worst_ = 0;
  double sum_ = 0;
  size_t count_ = 0;
};

}  // namespace sinew::quality
