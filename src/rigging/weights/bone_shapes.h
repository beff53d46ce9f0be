#pragma once

#include "rigging/geometry/solid.h"

namespace sinew::rigging {

/// A bone that may take weight, as the lines that it runs along.
struct BoneShape {
  int node = kNone;
  int parent = kNone;             ///< Among the shapes.
  std::vector<Segment> segments;  ///< At least one, and the main one first.
  std::optional<Bone> part;       ///< The humanoid bone that it is, or else that it hangs from.
  bool is_mapped = false;

  bool is(Bone left_bone) const { return is_mapped && on_side(Side::kLeft, *part) == left_bone; }
  bool is_eye() const { return is(Bone::kLeftEye); }
};

/// Leaves out controls, sockets, end points and a root on the ground. A bone with no child reaches
/// as far as the body does. Parents come first.
std::vector<BoneShape> bone_shapes(const Asset& asset, std::span<const Affine> model_from_node, const Solid& body);

}  // namespace sinew::rigging
