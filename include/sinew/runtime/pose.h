#pragma once

#include <array>
#include <span>
#include <vector>

#include "sinew/runtime/character.h"

namespace sinew {

/// One number for each of 16 joints: what the kernels work on.
struct alignas(64) Plane {
  static constexpr size_t kLanes = 16;
  std::array<float, kLanes> lanes{};
};

/// Each joint's transform relative to its parent, and the morph weights. Only making or copying
/// one allocates. A thread needs one or two of these, not one for each character.
class LocalPose {
 public:
  /// The rest pose.
  explicit LocalPose(PackedCharacter character);

  PackedCharacter character() const noexcept { return character_; }
  void reset_to_rest() noexcept;

  /// `joint` must be below the character's joint count. Rotations have unit length.
  Transform transform(size_t joint) const noexcept;
  Quat rotation(size_t joint) const noexcept;
  void set_transform(size_t joint, const Transform& local) noexcept;
  void set_rotation(size_t joint, Quat local) noexcept;

  std::span<float> morph_weights() noexcept { return {morph_weights_.data(), character_.morph_count()}; }
  std::span<const float> morph_weights() const noexcept { return {morph_weights_.data(), character_.morph_count()}; }

  /// Ten planes for each 16 joints: rotation xyzw, translation xyz, scale xyz. Working space follows.
  float* planes() noexcept { return planes_.front().lanes.data(); }
  const float* planes() const noexcept { return planes_.front().lanes.data(); }

 private:
  PackedCharacter character_;
  std::vector<Plane> planes_;
  std::vector<float> morph_weights_;
};

/// How much of a layer each joint takes, from 0 to 1.
class JointMask {
 public:
  /// Gives every joint, and the morphs, this weight.
  JointMask(PackedCharacter character, float weight);

  PackedCharacter character() const noexcept { return character_; }

  /// `joint` must be below the character's joint count. Weights are clamped, and NaN counts as 0.
  void set(size_t joint, float weight) noexcept;
  /// Sets the joint and all below it.
  void set_branch(size_t joint, float weight) noexcept;
  void set_morph_weight(float weight) noexcept;

  /// One for each joint, then zeros up to a multiple of 16.
  std::span<const float> weights() const noexcept { return weights_; }
  float morph_weight() const noexcept { return morph_weight_; }

 private:
  PackedCharacter character_;
  std::vector<float> weights_;
  float morph_weight_ = 0;
};

/// `model_from_joint` for as many joints as `out` has room for.
void to_model(const LocalPose& pose, std::span<Matrix3x4> out) noexcept;

/// A skinning matrix for each entry of `skin`, as far as `out` has room. An entry whose joint lies
/// beyond `model_from_joint` gets its inverse bind alone.
void to_skinning(std::span<const Matrix3x4> model_from_joint, std::span<const SkinJoint> skin,
                 std::span<Matrix3x4> out) noexcept;

}  // namespace sinew
