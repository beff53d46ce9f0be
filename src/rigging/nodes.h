#pragma once

#include "sinew/asset/pose.h"

// Changes to the node tree that leave the model as it looks, at rest and in every clip.
namespace sinew::rigging {

/// Appends a node with its parent's axes.
int append_node(Asset& asset, int parent, std::string name, Vec3 position_model_m);

/// Lists `node` in every skin that has `beside`, bound as it now rests relative to that.
void join_skins(Asset& asset, int node, int beside);

/// Moves a node's origin and nothing that hangs from it.
void move_origin(Asset& asset, int node, Vec3 position_model_m);

/// `parent` may be `kNone`, and is not below the node.
void set_parent(Asset& asset, int node, int parent);

/// Moves the whole model, clips and all, by a transform whose scale is even.
void move_model(Asset& asset, const Transform& new_from_old);

/// Each node with a `heirs` entry other than `kNone` goes, and its heir takes what the file has fixed
/// to it. By now it is no skin's joint, and the parent of no node that stays.
void remove_nodes(Asset& asset, std::span<const int> heirs);

/// VRM lets a bone of the chest or of a finger be only where the one before it is, so later ones move up.
void close_gaps(HumanoidMap& map);

/// Declares `map` if the model would otherwise be taken for another humanoid, or for none.
void keep_map(Asset& asset, const HumanoidMap& map);

}  // namespace sinew::rigging
