#pragma once

#include "sinew/asset/sampling.h"
#include "sinew/motion/packing.h"
#include "sinew/runtime/blend.h"
#include "support/results.h"

namespace sinew::test {

/// A model packed and loaded again.
class Played {
 public:
  explicit Played(const Asset& asset, const CharacterPackOptions& options = {})
      : asset_(asset),
        hierarchy_(asset.nodes),
        rest_(rest_matrices(asset)),
        file_(must(pack_character(asset, options))),
        pose_(must(PackedCharacter::load(file_))),
        model_(character().joint_count()) {}

  PackedCharacter character() const { return pose_.character(); }
  const LocalPose& pose() const { return pose_; }

  std::span<const Matrix3x4> play(PackedClip clip, float time_s) {
    sample_pose(clip, time_s, pose_);
    to_model(pose_, model_);
    return model_;
  }

  /// `model_from_node` as glTF defines it.
  std::vector<Affine> exactly(const Clip& clip, float time_s) const {
    NodePose pose = rest_pose(asset_);
    sample_clip(clip, time_s, pose);
    return hierarchy_.to_model(pose);
  }

  /// The farthest that a point 3 cm from a joint lies from where `source` has it.
  float error_mm(PackedClip clip, const Clip& source, float time_s) {
    const std::vector<Affine> exact = exactly(source, time_s);
    play(clip, time_s);
    float worst_m = 0;
    for (size_t joint = 0; joint < model_.size(); ++joint) {
      const int node = character().source_node(joint);
      for (const Vec3 axis : {kLeft, kUp, kForward, -kLeft, -kUp, -kForward}) {
        const Vec3 point = axis * (0.03f / length(rest_[node].vector(axis)));
        const float gap_m = distance(to_affine(model_[joint]).point(point), exact[node].point(point));
        worst_m = std::isfinite(gap_m) ? std::max(worst_m, gap_m) : INFINITY;
      }
    }
    return worst_m * 1000;
  }

  /// The same over times that the packer has not looked at, and at both ends.
  float worst_error_mm(PackedClip clip, const Clip& source, int looks = 61) {
    float worst_mm = 0;
    for (int look = 0; look <= looks; ++look) {
      const float time_s = source.duration_s * static_cast<float>(look) / static_cast<float>(looks);
      worst_mm = std::max(worst_mm, error_mm(clip, source, time_s));
    }
    return worst_mm;
  }

 private:
  const Asset& asset_;
  Hierarchy hierarchy_;
  std::vector<Affine> rest_;
  Bytes file_;
  LocalPose pose_;
  std::vector<Matrix3x4> model_;
};

}  // namespace sinew::test
