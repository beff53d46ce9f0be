#pragma once

#include "motion/packing/source.h"

namespace sinew::packing {

/// Error is measured where skin would be: this far from each joint, both ways along each of its axes.
inline constexpr float kShellM = 0.03f;
/// A morph at full weight is taken to move its vertices this far.
inline constexpr float kMorphReachM = 0.1f;

/// A pose in the form that is compared.
struct PlacedPose {
  std::vector<Affine> model_from_joint;
  std::vector<float> morph_weights;
};

class ErrorMeter {
 public:
  explicit ErrorMeter(const Source& source);

  PlacedPose place(const FlatPose& pose) const;

  /// Raises each joint's entry of `worst_m` to its error. The entry after those is for the morphs.
  void compare(const PlacedPose& exact, const PlacedPose& played, std::span<float> worst_m) const;

  /// The largest error of any joint or morph.
  float distance_m(const FlatPose& exact, const FlatPose& played) const;

  /// `kShellM` in a joint's own units, which are not metres below a scaled armature.
  float shell_of(size_t joint) const { return shells_[joint]; }

 private:
  std::span<const packed::JointData> joints_;
  std::vector<float> shells_;
};

/// The length of a matrix's longest axis.
float largest_scale(const Affine& matrix);

}  // namespace sinew::packing
