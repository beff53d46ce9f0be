#include "motion/packing/keys.h"

#include <algorithm>

namespace sinew::packing {
namespace {

using packed::Property;

// Raises each channel's lever to what it is in one pose.
void raise_levers(const Source& source, const ErrorMeter& meter, const FlatPose& pose, std::span<float> levers_m) {
  const std::vector<Affine> placed = meter.place(pose).model_from_joint;
  std::vector<float> reaches_m(placed.size());
  for (size_t joint = placed.size(); joint-- > 0;) {
    const float reach_m = std::max(reaches_m[joint], meter.shell_of(joint) * largest_scale(placed[joint]));
    const int parent = source.joints()[joint].parent;
    if (parent != kNone) {
      reaches_m[parent] =
          std::max(reaches_m[parent], reach_m + distance(placed[joint].translation, placed[parent].translation));
    }
    const auto raise = [&](Property property, float lever_m) {
      for (float& lever : levers_m.subspan(channel_of(joint, property), packed::plane_count(property))) {
        lever = std::max(lever, lever_m);
      }
    };
    const Vec3 scale = transform_at(pose, joint).scale;
    raise(Property::kRotation, 2 * reach_m);  // A quaternion changes by half the angle.
    raise(Property::kTranslation, parent == kNone ? 1 : largest_scale(placed[parent]));
    raise(Property::kScale, reach_m / std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z), 1e-6f}));
  }
}

}  // namespace

Keys::Keys(const Source& source, const ErrorMeter& meter, std::span<const Moment> frames)
    : frame_count_(frames.size()), columns_(source.rest().size()), ranges_(columns_.size()) {
  constexpr float kLeastLeverM = 1e-9f;
  const size_t joint_channels = source.joints().size() * kJointChannels;
  levers_m_.assign(joint_channels, kLeastLeverM);
  levers_m_.resize(columns_.size(), kMorphReachM);
  std::vector<bool> moves(columns_.size());
  for (const Source::Moving& moving : source.moving()) {
    std::fill_n(moves.begin() + static_cast<ptrdiff_t>(moving.first_channel), moving.width, true);
  }

  FlatPose last = source.rest();
  for (const Moment moment : frames) {
    FlatPose pose = source.sample(moment.sample_time_s());
    raise_levers(source, meter, pose, levers_m_);
    for (size_t joint = 0; joint < source.joints().size(); ++joint) {
      set_quat(same_hemisphere(quat_at(pose, joint), quat_at(last, joint)), joint, pose);
    }
    for (size_t channel = 0; channel < pose.size(); ++channel) {
      if (!moves[channel] && !columns_[channel].empty()) continue;
      const bool is_rotation = channel < joint_channels && channel % kJointChannels < 4;
      columns_[channel].push_back(is_rotation ? pose[channel] : pose[channel] - source.rest()[channel]);
      ranges_[channel].include(columns_[channel].back());
    }
    last = std::move(pose);
  }
  for (size_t joint = 0; joint < source.joints().size(); ++joint) turnings_.push_back(find_turning(joint));
}

Turning Keys::find_turning(size_t joint) const {
  const size_t first = channel_of(joint, Property::kRotation);
  Turning turning;
  for (size_t part = 0; part < 4; ++part) {
    const Interval values = range(first + part);
    const float least = std::max(values.low, -values.high);
    if (least > turning.least_of_largest) turning = {part, least};
  }
  if (turning.least_of_largest == 0) return turning;
  const size_t largest = first + turning.largest;
  for (size_t frame = 0; frame < columns_[first].size(); ++frame) {
    float squared_chord = 0;
    for (size_t part = 0; part < 4; ++part) {
      const float value = at(first + part, frame);
      const float change = frame > 0 ? value - at(first + part, frame - 1) : 0;
      squared_chord += change * change;
      turning.with_largest_fixed[part].include(value * range(largest).middle() / at(largest, frame));
    }
    turning.longest_chord = std::max(turning.longest_chord, std::sqrt(squared_chord));
  }
  return turning;
}

}  // namespace sinew::packing
