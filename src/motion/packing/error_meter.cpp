#include "motion/packing/error_meter.h"

#include <algorithm>

namespace sinew::packing {

float largest_scale(const Affine& matrix) { return std::max({length(matrix.x), length(matrix.y), length(matrix.z)}); }

ErrorMeter::ErrorMeter(const Source& source) : joints_(source.joints()) {
  for (const Affine& rest : place(source.rest()).model_from_joint) {
    const float scale = largest_scale(rest);
    shells_.push_back(scale > 1e-9f ? kShellM / scale : kShellM);
  }
}

PlacedPose ErrorMeter::place(const FlatPose& pose) const {
  const std::span<const float> morphs = std::span(pose).subspan(joints_.size() * kJointChannels);
  PlacedPose placed{std::vector<Affine>(joints_.size()), {morphs.begin(), morphs.end()}};
  for (size_t joint = 0; joint < joints_.size(); ++joint) {
    const Affine local = to_affine(transform_at(pose, joint));
    const int parent = joints_[joint].parent;
    placed.model_from_joint[joint] = parent == kNone ? local : placed.model_from_joint[parent] * local;
  }
  return placed;
}

void ErrorMeter::compare(const PlacedPose& exact, const PlacedPose& played, std::span<float> worst_m) const {
  for (size_t joint = 0; joint < joints_.size(); ++joint) {
    const Affine& a = exact.model_from_joint[joint];
    const Affine& b = played.model_from_joint[joint];
    const Vec3 shift_m = a.translation - b.translation;
    const auto added_by = [&](Vec3 axis_change) {
      const Vec3 swing_m = axis_change * shells_[joint];
      return dot(swing_m, swing_m) + 2 * std::abs(dot(swing_m, shift_m));
    };
    const float squared =
        dot(shift_m, shift_m) + std::max({added_by(a.x - b.x), added_by(a.y - b.y), added_by(a.z - b.z)});
    worst_m[joint] = std::isfinite(squared) ? std::max(worst_m[joint], std::sqrt(squared)) : INFINITY;
  }
  for (size_t morph = 0; morph < exact.morph_weights.size(); ++morph) {
    const float error_m = std::abs(exact.morph_weights[morph] - played.morph_weights[morph]) * kMorphReachM;
    worst_m.back() = std::max(worst_m.back(), error_m);
  }
}

float ErrorMeter::distance_m(const FlatPose& exact, const FlatPose& played) const {
  std::vector<float> worst_m(joints_.size() + 1);
  compare(place(exact), place(played), worst_m);
  return std::ranges::max(worst_m);
}

}  // namespace sinew::packing
