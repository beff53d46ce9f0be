#pragma once

#include "sinew/asset/pose.h"

namespace sinew::rigging {

/// How a skeleton's two sides correspond.
struct MirrorPlane {
  Vec3 to_left;  ///< The plane's normal.
  float offset = 0;
  std::vector<Side> sides;  ///< By node.
  std::vector<int> twins;   ///< By node. `kNone` for one in the middle, or with no twin.

  /// Positive on the left.
  float height_of(Vec3 point) const { return dot(point, to_left) - offset; }
  Vec3 reflect_vector(Vec3 vector) const { return vector - to_left * (2 * dot(vector, to_left)); }
  Vec3 reflect(Vec3 point) const { return point - to_left * (2 * height_of(point)); }
};

/// Bones have a side by their name, or else by the humanoid map. Fails if none is on side `from`.
Result<MirrorPlane> find_mirror_plane(const Asset& asset, std::span<const Affine> model_from_node, Side from);

}  // namespace sinew::rigging
