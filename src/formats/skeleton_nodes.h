#pragma once

#include <vector>

#include "sinew/asset/pose.h"

namespace sinew {

/// Whether each node is a bone, for formats that keep a skeleton apart from the scene: a skin's
/// joints, what a clip moves, and all below those. With no skin, every node is one.
inline std::vector<bool> skeleton_nodes(const Asset& asset, const Hierarchy& hierarchy) {
  std::vector<bool> is_bone(asset.nodes.size(), asset.skins.empty());
  for (const Skin& skin : asset.skins) {
    for (const int joint : skin.joints) is_bone[joint] = true;
  }
  for (const Clip& clip : asset.clips) {
    for (const Track& track : clip.tracks) {
      if (track.path != TrackPath::kMorphWeights) is_bone[track.node] = true;
    }
  }
  for (const int node : hierarchy.order()) {
    const int parent = hierarchy.parent(node);
    if (parent != kNone && is_bone[parent] && asset.nodes[node].skin == kNone) is_bone[node] = true;
  }
  return is_bone;
}

}  // namespace sinew
