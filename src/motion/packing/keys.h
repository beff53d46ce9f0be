#pragma once

#include "motion/packing/timeline.h"

namespace sinew::packing {

struct Interval {
  float low = INFINITY;
  float high = -INFINITY;

  void include(float value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  float width() const { return high - low; }
  float middle() const { return low + width() / 2; }
  float farthest() const { return std::max(-low, high); }
};

/// How a joint's rotation moves. Only a quaternion's direction counts, so its largest component
/// may be stored coarsely, or not at all, if the others are scaled to match.
struct Turning {
  size_t largest = 0;
  float least_of_largest = 0;                  ///< Its smallest magnitude over the clip.
  float longest_chord = 0;                     ///< Between neighbouring frames.
  std::array<Interval, 4> with_largest_fixed;  ///< The components' ranges if it is held at its middle.
};

/// The exact values to be stored: rotations whole, and the others as their distance from rest.
class Keys {
 public:
  Keys(const Source& source, const ErrorMeter& meter, std::span<const Moment> frames);

  size_t frame_count() const { return frame_count_; }
  float at(size_t channel, size_t frame) const {
    const std::vector<float>& column = columns_[channel];
    return column[column.size() == 1 ? 0 : frame];
  }
  Interval range(size_t channel) const { return ranges_[channel]; }
  const Turning& turning(size_t joint) const { return turnings_[joint]; }
  /// About how far the skin moves, in metres, if the channel changes by 1.
  float lever_m(size_t channel) const { return levers_m_[channel]; }

 private:
  Turning find_turning(size_t joint) const;

  size_t frame_count_;
  std::vector<std::vector<float>> columns_;  // One value for a channel with no moving track.
  std::vector<Interval> ranges_;
  std::vector<Turning> turnings_;
  std::vector<float> levers_m_;
};

}  // namespace sinew::packing
