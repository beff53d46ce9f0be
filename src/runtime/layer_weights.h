#pragma once

#include "runtime/kernels.h"
#include "sinew/runtime/blend.h"

// Weights of any size, NaN and infinity too, become shares of the heaviest layer's.
namespace sinew::packed {

inline constexpr float kLeastWeight = 1e-30f;
inline constexpr float kMostWeight = 1e30f;

inline float share_per_weight(std::span<const Layer> layers) noexcept {
  float heaviest = kLeastWeight;
  for (const Layer& layer : layers) {
    if (layer.mode == LayerMode::kBlend) heaviest = std::max(heaviest, clamp_from_zero(layer.weight, kMostWeight));
  }
  return 1 / heaviest;
}

inline float share_of_blend(const Layer& layer, float per_weight) noexcept {
  return usable_share(clamp_from_zero(layer.weight, kMostWeight) * per_weight);
}

}  // namespace sinew::packed
