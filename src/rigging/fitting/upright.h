#pragma once

#include "rigging/geometry/solid.h"

namespace sinew::rigging {

/// A mesh stood up in the space of `figure.h`.
struct Upright {
  Affine model_from_body;
  Surface surface;
  Solid solid;
  float symmetry = 0;  ///< The share of the solid that both sides have.
};

/// The ways to turn a mesh about `up` that are worth trying, the most symmetric first. Unless it is
/// given, whether each faces +Z or -Z is still open.
std::vector<Upright> stand_up(const Surface& surface, Vec3 up, std::optional<Vec3> facing_model);

/// Makes it face the other way.
void turn_round(Upright& upright);

/// The cells that both sides have: the body without what it holds in one hand.
Solid symmetric_part(const Solid& solid);

}  // namespace sinew::rigging
