#pragma once

#include <string>

#include "sinew/asset/pose.h"

// What every edit needs to know of a model's bones.
namespace sinew::rigging {

/// For each node, whether `bones_of` lists it.
std::vector<bool> bone_flags(const Asset& asset);

/// The nearest node above that `flags` marks, or `kNone`.
int marked_ancestor(const Asset& asset, int node, const std::vector<bool>& flags);

/// Fails unless the node is a bone.
Status check_bone(const Asset& asset, int node);

/// The model's humanoid map, or an empty one.
HumanoidMap map_of(const Asset& asset);

/// `model_from_node` as the meshes were bound. A node of no skin rests on its parent.
std::vector<Affine> bound_matrices(const Asset& asset);

/// The rest pose with every bone turned, each about an axis of its own. Weights show in it.
NodePose bent_pose(const Asset& asset, float angle_deg);

/// An edit that cannot be made on this model.
tl::unexpected<Error> refuse(const Asset& asset, std::string cause, std::string remedy,
                             ErrorCode code = ErrorCode::kMismatch);

/// Fails unless there is a triangle of some size, and every coordinate is of a size to compute with.
Status check_meshes(const Asset& asset, std::span<const PosedPrimitive> posed);

}  // namespace sinew::rigging
