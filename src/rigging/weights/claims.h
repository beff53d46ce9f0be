#pragma once

#include "rigging/weights/bone_shapes.h"

namespace sinew::rigging {

/// The bone that warms one point of the surface.
struct Claim {
  uint32_t shape = 0;
  float distance = 0;
  float strength = 0;  ///< 0 where no bone lies under the point, which then takes its neighbours' heat.
  bool through_volume = false;
};

/// The way from the nearest bone to each point, of unit length.
std::vector<Vec3> away_from_bones(std::span<const Vec3> points, std::span<const BoneShape> shapes);

/// Gives each point to the bone that lies nearest beneath it. The triangles face outwards. Every
/// piece has some claim of positive strength.
std::vector<Claim> claim_points(const Surface& surface, std::span<const uint32_t> pieces, const Solid& body,
                                std::span<const BoneShape> shapes);

}  // namespace sinew::rigging
