#pragma once

#include "runtime/layers.h"

// Poses characters that play the same clips, with one character in each lane.
namespace sinew::packed {

/// Where one kind of result goes, for each character. All are null if it is not wanted.
using LaneOutputs = std::array<float*, kGroupSize>;

/// Each list has an entry for every one of `crowd_lanes()`, and may repeat a character.
struct CrowdBatch {
  PackedCharacter character;
  /// Each character's layers. They have the same clips, masks and modes, and all suit the skeleton.
  std::array<const Layer*, kGroupSize> layers{};
  size_t layer_count = 0;  ///< At most `kMostLayersAtOnce`.
  size_t joint_limit = 0;
  std::span<const SkinJoint> skin;
  LaneOutputs model_from_joint{};
  LaneOutputs skinning{};
  float* key_space = nullptr;    ///< `key_planes_for` each layer's clip.
  float* model_space = nullptr;  ///< `kPlanesPerMatrix` for each joint, and for one more.
};

inline constexpr size_t kPlanesPerMatrix = 12;

/// Two rows, each read four words at a time. Constant channels read a word even of an empty row.
constexpr size_t key_planes_for(const ClipHeader& clip) { return size_t{2} * (clip.row_words / 4 * 4 + 4); }

size_t crowd_lanes() noexcept;
void pose_batch(const CrowdBatch& batch) noexcept;

}  // namespace sinew::packed
