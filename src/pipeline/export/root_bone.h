#pragma once

#include "sinew/humanoid/rig.h"

// Changes at a skeleton's root. All but the first leave every other joint and every vertex where it was, in every clip.
namespace sinew {

/// Turns the whole scene and its clips about the origin, so that the body stands facing +Z. `rig` is then out of date.
void face_forward(Asset& model, const HumanoidRig& rig);

/// Finds or adds the root bone, and gives it the travel and heading of each clip that has any.
Result<int> put_travel_on_root(Asset& model);

/// Takes a node from its parent. Its rest and its tracks take over what the nodes above it did.
void raise_to_top(Asset& model, int node);

/// Turns a node's own axes, so that its rest rotation is `rotation`. One that holds a mesh is left alone.
void turn_axes(Asset& model, int node, Quat rotation);

}  // namespace sinew
