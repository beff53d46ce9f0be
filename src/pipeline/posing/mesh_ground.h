#pragma once

#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/solvers/foot_placement.h"

namespace sinew::posing {

/// The triangles of a model at rest, as ground. It is for one thread.
class MeshGround : public Ground {
 public:
  static Result<MeshGround> make(const Asset& asset);

  std::optional<GroundHit> below(Vec3 point_m, float depth_m) const noexcept override;

  bool was_hit() const { return was_hit_; }

 private:
  std::vector<std::array<Vec3, 3>> triangles_;
  mutable bool was_hit_ = false;
};

}  // namespace sinew::posing
