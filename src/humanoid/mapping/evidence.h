#pragma once

#include <optional>
#include <vector>

#include "humanoid/mapping/names.h"
#include "sinew/asset/pose.h"

namespace sinew::mapping {

/// What is known of a node in any pose.
struct Joint {
  BoneName name;
  bool eligible = true;  ///< False for twist bones, controls, end points, sockets and attached meshes.
  /// It moves skin. In a file with no skin, this is false only for a leaf that no clip turns.
  bool active = true;
  bool pinned = false;                    ///< The user has said what it is.
  float vertices = 0;                     ///< How many it moves, by weight.
  std::optional<Vec3> skin_centre_local;  ///< Of those vertices.
};

/// `model_from_node` for every node.
using Placement = std::vector<Affine>;

/// All that a file offers for finding its humanoid.
struct Evidence {
  Hierarchy hierarchy;
  std::vector<Joint> joints;
  bool skinned = false;
  /// With a skin, the bind pose and then the rest pose. Without, the rest pose and then a few frames.
  std::vector<Placement> poses;
};

Evidence gather_evidence(const Asset& asset);

/// Takes the user's word for what these nodes are, whatever their names say.
void pin_joints(std::span<const MapFix> fixes, Evidence& evidence);

}  // namespace sinew::mapping
