#pragma once

#include "sinew/motion/motion_rig.h"

namespace sinew {

/// Measures, in model space, how far changes to a clip move joints and the skin that they carry.
class PoseError {
 public:
  PoseError(const MotionRig& rig, const Clip& clip, std::span<const float> times_s);

  /// The error of the track's node and all below it, if the track had `value` at this frame.
  /// Stops measuring once it is over `limit_m`.
  float error_with_m(const Track& track, size_t frame, std::span<const float> value, float limit_m) const;
  void change(const Track& track, size_t frame, std::span<const float> value);
  float worst_error_m() const;

 private:
  float error_below_m(int node, size_t frame, const Affine& model_from_node, float limit_m) const;

  const Hierarchy& tree_;
  std::vector<Bounds> shells_;  ///< In each node's own space.
  std::vector<NodePose> poses_;
  std::vector<std::vector<Affine>> originals_;
};

/// For each morph of a node's mesh, the furthest that it moves a vertex at full weight.
std::vector<float> morph_reaches_m(const MotionRig& rig, int node, size_t count);

}  // namespace sinew
