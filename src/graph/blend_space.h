#pragma once

#include <span>

#include "sinew/graph/definition.h"

namespace sinew::graphs {

/// A child's place, in both kinds of coordinates.
struct BlendPoint {
  double x = 0;
  double y = 0;
  double radius = 0;
  double angle_rad = 0;

  static BlendPoint at(Vec2 position) noexcept;
};

/// Sets a weight for each point of a 1D or 2D tree. They sum to 1.
void weigh(BlendType type, std::span<const BlendPoint> points, Vec2 input, std::span<float> weights) noexcept;

/// Turns the values of a Direct tree's parameters into its weights.
void weigh_directly(bool normalise, std::span<float> weights) noexcept;

/// Drops weights under 1% from some that sum to 1, and scales the rest to sum to 1 again.
void cut_small_weights(std::span<float> weights) noexcept;

}  // namespace sinew::graphs
