#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/asset.h"

// No edit here moves a vertex of the model at rest. Each keeps the clips, the inverse binds and the
// humanoid map right, and after an error the asset is as it was. A bone is given by its node.
namespace sinew {

/// The skins' joints, the humanoid's bones, and the nodes between and below them that hold no mesh.
std::vector<int> bones_of(const Asset& asset);

/// The bone with this name, or the humanoid bone such as "leftHand", or "#12" for node 12.
Result<int> find_bone(const Asset& asset, std::string_view name);

Status rename_bone(Asset& asset, int bone, const std::string& name);

/// Moves the joint that the bone turns about. Its children stay where they are.
Status move_bone(Asset& asset, int bone, Vec3 position_model_m);

/// Gives the new bone, which has its parent's axes and no weights.
Result<int> add_bone(Asset& asset, int parent, const std::string& name, Vec3 position_model_m);

/// Its children move up to its parent and go on moving as they did, and its weights go to that
/// parent. The nodes after it move down by one. The warnings say what the humanoid has lost.
Result<Warnings> delete_bone(Asset& asset, int bone);

struct MirroredBones {
  std::vector<int> moved;
  std::vector<int> added;
};

/// Puts the twin of each bone on side `from` at its mirror image, and adds twins that are missing.
/// Twins differ in name by Left and Right, or by L and R as words of their own.
Result<MirroredBones> mirror_bones(Asset& asset, Side from);

}  // namespace sinew
