#pragma once

#include "motion/packing/keys.h"

namespace sinew::packing {

inline constexpr int kMostKeyBits = 24;  ///< As many as a float has.

struct ChannelPlan {
  Interval range;  ///< Of what is stored.
  int bits = 0;    ///< None for a constant.
  bool is_at_rest = false;
  /// The component of a rotation that is stored first, and to which the other three are scaled.
  bool leads = false;
};

/// The fewest bits that let each channel move the skin in steps of at most `steps_m`, which has an
/// entry for each joint and then one for the morphs.
std::vector<ChannelPlan> plan_bits(const Source& source, const Keys& keys, std::span<const float> steps_m);

}  // namespace sinew::packing
