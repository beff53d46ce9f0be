#include "motion/packing/bit_plan.h"

#include <algorithm>

namespace sinew::packing {
namespace {

using RotationPlan = std::array<ChannelPlan, 4>;

ChannelPlan plan_channel(Interval range, float step) {
  if (range.width() <= step) return {range};
  int bits = 2;
  while (bits < kMostKeyBits && static_cast<float>((1 << bits) - 1) * step < range.width()) ++bits;
  return {range, bits};
}

int bits_of(const RotationPlan& plan) { return plan[0].bits + plan[1].bits + plan[2].bits + plan[3].bits; }

// The largest component is stored in steps of `coarse_step`, so the others need a little more room.
RotationPlan plan_with_coarse_lead(const RotationPlan& plain, const Turning& turning, float step, float coarse_step) {
  constexpr float kScaleCodeSpacing = 1.25f;
  RotationPlan plan;
  const ChannelPlan lead = plan_channel(plain[turning.largest].range, coarse_step);
  const float stretch =
      lead.range.width() * kScaleCodeSpacing / static_cast<float>((1 << lead.bits) - 1) / 2 / turning.least_of_largest;
  for (size_t part = 0; part < 4; ++part) {
    const Interval range = plain[part].range;
    plan[part] =
        plan_channel({range.low - std::abs(range.low) * stretch, range.high + std::abs(range.high) * stretch}, step);
  }
  plan[turning.largest] = lead;
  return plan;
}

// Keys of unequal length still lie on the same arc, but are passed at an uneven speed. That errs by
// a quarter of the chord times their relative difference, which sets how coarse the lead may be.
RotationPlan plan_rotation(const Keys& keys, size_t joint, float step) {
  constexpr float kLeastLead = 0.4f;
  constexpr float kMostStretch = 0.15f;
  const Turning& turning = keys.turning(joint);
  RotationPlan plain;
  for (size_t part = 0; part < 4; ++part) plain[part] = plan_channel(keys.range(joint * kJointChannels + part), step);
  if (turning.least_of_largest < kLeastLead || bits_of(plain) == 0) return plain;

  RotationPlan best = plain;
  const auto consider = [&](RotationPlan plan) {
    plan[turning.largest].leads = true;
    if (bits_of(plan) <= bits_of(best)) best = plan;
  };
  const float coarsest = std::min(2 * step / turning.longest_chord, kMostStretch) * turning.least_of_largest;
  const float lead_width = plain[turning.largest].range.width();
  for (float coarse_step = coarsest; coarse_step > step; coarse_step /= 2) {
    if (lead_width > coarse_step) consider(plan_with_coarse_lead(plain, turning, step, coarse_step));
  }
  if (lead_width <= coarsest) {
    RotationPlan fixed;
    for (size_t part = 0; part < 4; ++part) fixed[part] = plan_channel(turning.with_largest_fixed[part], step);
    consider(fixed);
  }
  return best;
}

}  // namespace

std::vector<ChannelPlan> plan_bits(const Source& source, const Keys& keys, std::span<const float> steps_m) {
  constexpr float kRestShareOfStep = 0.125f;
  const size_t joints = source.joints().size();
  std::vector<ChannelPlan> plans(source.rest().size());
  for (size_t channel = 0; channel < plans.size(); ++channel) {
    const size_t joint = std::min(channel / kJointChannels, joints);
    const float step = steps_m[joint] / keys.lever_m(channel);
    const bool is_rotation = joint < joints && channel % kJointChannels < 4;
    if (!is_rotation) {
      plans[channel] = plan_channel(keys.range(channel), step);
    } else if (channel % kJointChannels == 0) {
      std::ranges::copy(plan_rotation(keys, joint, step), &plans[channel]);
    }
    const float rest = is_rotation ? source.rest()[channel] : 0;
    const Interval range = keys.range(channel);
    plans[channel].is_at_rest = std::max(range.high - rest, rest - range.low) <= step * kRestShareOfStep;
  }
  return plans;
}

}  // namespace sinew::packing
