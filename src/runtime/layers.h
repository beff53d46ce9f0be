#pragma once

#include <optional>

#include "runtime/kernels.h"
#include "sinew/runtime/blend.h"

// What single characters and crowds agree on about layers.
namespace sinew::packed {

inline bool same_skeleton(PackedCharacter a, PackedCharacter b) noexcept {
  return a.header().signature == b.header().signature && a.header().parents.count == b.header().parents.count &&
         a.header().rest_morphs.count == b.header().rest_morphs.count;
}

inline bool mask_suits(const JointMask* mask, PackedCharacter character) noexcept {
  return mask == nullptr || same_skeleton(mask->character(), character);
}

inline const float* joint_weights_of(const JointMask* mask) noexcept {
  return mask != nullptr ? mask->weights().data() : nullptr;
}

inline bool layer_suits(const Layer& layer, PackedCharacter character) noexcept {
  return (is_made_for(layer.clip.header(), character.header()) || layer.clip.suits(character)) &&
         mask_suits(layer.mask, character);
}

/// The weight that each layer counts with, from 0 to 1. Blended layers' weights of any size, NaN and
/// infinity too, become shares of the heaviest.
class LayerShares {
 public:
  /// With no character, every layer is known to suit.
  explicit LayerShares(std::span<const Layer> layers, std::optional<PackedCharacter> character = {}) noexcept
      : character_(character) {
    constexpr float kMostWeight = 1e30f;
    float heaviest = 1 / kMostWeight;
    for (const Layer& layer : layers) {
      if (layer.mode == LayerMode::kBlend && suits(layer)) heaviest = layer.weight > heaviest ? layer.weight : heaviest;
    }
    per_weight_ = 1 / std::min(heaviest, kMostWeight);
  }

  float of(const Layer& layer) const noexcept {
    if (!suits(layer)) return 0;
    return usable_share(layer.mode == LayerMode::kBlend ? layer.weight * per_weight_ : layer.weight);
  }

 private:
  bool suits(const Layer& layer) const noexcept { return !character_ || layer_suits(layer, *character_); }

  std::optional<PackedCharacter> character_;
  float per_weight_;
};

/// Sets the pose's morph weights, and leaves its joints alone.
void blend_morphs(std::span<const Layer> layers, LocalPose& pose) noexcept;

}  // namespace sinew::packed
