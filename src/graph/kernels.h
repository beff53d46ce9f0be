#pragma once

#include "sinew/runtime/blend.h"

namespace sinew::graphs {

/// The three operations that posing is made of. These are the runtime's, which are fast. Baking puts
/// others in their place, which give the same bits on every platform.
class Kernels {
 public:
  virtual ~Kernels() = default;

  /// Every layer's mode is `kBlend`.
  virtual void blend(std::span<const Layer> layers, LocalPose& out) const noexcept { blend_layers(layers, out); }

  virtual void towards(const LocalPose& target, float weight, const JointMask* mask, LocalPose& pose) const noexcept {
    blend_towards(target, weight, mask, pose);
  }

  virtual void add(const LocalPose& from, const LocalPose& to, float weight, const JointMask* mask,
                   LocalPose& pose) const noexcept {
    add_difference(from, to, weight, mask, pose);
  }
};

}  // namespace sinew::graphs
