#pragma once

#include "runtime/frames.h"

// The blending kernels. They take checked, flat data, and choose their instruction set at run time.
namespace sinew::packed {

/// A share from 0 to 1. NaN and shares too small to show give 0, which keeps all sums normal floats.
inline float usable_share(float share) noexcept { return share >= 1e-6f ? std::min(share, 1.0f) : 0; }

/// What is done with each joint of a source.
enum class Merge : uint8_t {
  kReplace,
  kAddToSum,  ///< The target holds weighted sums: of rotations, and of the others' distances from `reference`.
  kOverride,
  kAddDifference,  ///< From `reference` to the source.
};

/// Where a source goes. Poses are planes, and all reach to the end of the last group.
struct MergeTarget {
  Merge merge = Merge::kReplace;
  float weight = 1;
  const float* mask = nullptr;  ///< One for each joint, or null.
  const float* reference = nullptr;
  float* pose = nullptr;
  float* totals = nullptr;  ///< One for each joint.
  size_t joint_count = 0;   ///< Later joints of the last group may be merged too.
};

/// A layer of one character, whose clip is made for it.
struct Playing {
  const ClipHeader* clip;
  FramePair frames;
  ArcCorrection arc;
  float weight;
  const float* mask;
};

/// As many layers as are blended in one pass. More take a pass each.
inline constexpr size_t kMostLayersAtOnce = 8;

/// Sets a pose to the weighted mean of one or more layers.
void blend_clips(std::span<const Playing> layers, const float* rest, size_t joint_count, float* pose) noexcept;

void merge_clip(const ClipHeader& clip, float time_s, const float* rest, const MergeTarget& target) noexcept;
void merge_pose(const float* source, const MergeTarget& target) noexcept;

/// Turns weighted sums into a pose. A joint that has no weight takes `reference`.
void finish_sum(const MergeTarget& target) noexcept;

/// Sets each rotation of a pose to `before * rotation * after`. Those two have four planes a group.
void sandwich_rotations(const float* before, const float* after, size_t joint_count, float* pose) noexcept;

/// Adds a share of how far each morph is from its default. `weights` reaches to the end of a group.
void add_morph_offsets(const ClipHeader& clip, float time_s, float share, float* weights) noexcept;

}  // namespace sinew::packed
