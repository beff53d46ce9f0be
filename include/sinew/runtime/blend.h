#pragma once

#include <span>

#include "sinew/runtime/clip.h"
#include "sinew/runtime/pose.h"

// Nothing here allocates, locks, throws or fails. A time is clamped to its clip. A NaN time counts
// as 0, and so does a NaN or negative weight. A clip or mask for another skeleton has no effect.
namespace sinew {

enum class LayerMode : uint8_t {
  kBlend,     ///< Averaged with the other such layers, by weight. A joint that none covers rests.
  kOverride,  ///< Moves the pose so far towards the clip, by a weight of up to 1.
  kAdd,       ///< Adds a share, of up to 1, of how the clip differs from the rest pose.
};

/// All the state that a playing clip has.
struct Layer {
  PackedClip clip;
  float time_s = 0;
  float weight = 1;
  const JointMask* mask = nullptr;  ///< Multiplies the weight, joint by joint.
  LayerMode mode = LayerMode::kBlend;
};

/// Sets the whole pose to the clip's at a time.
void sample_pose(PackedClip clip, float time_s, LocalPose& out) noexcept;

/// Sets the whole pose: first the `kBlend` layers together, then the others in their order.
/// Joints from `joint_limit` on are left at rest, and cost next to nothing.
void blend_layers(std::span<const Layer> layers, LocalPose& out, size_t joint_limit = kMostJoints) noexcept;

/// Moves `pose` towards `target`, by a weight of up to 1. `mask` may be null.
void blend_towards(const LocalPose& target, float weight, const JointMask* mask, LocalPose& pose) noexcept;

/// Adds to `pose` a share, of up to 1, of the change that leads from `from` to `to`.
void add_difference(const LocalPose& from, const LocalPose& to, float weight, const JointMask* mask,
                    LocalPose& pose) noexcept;

/// The instruction set that the kernels use on this machine, such as "AVX2".
std::string_view simd_target_name() noexcept;

}  // namespace sinew
