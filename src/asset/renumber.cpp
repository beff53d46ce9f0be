#include "asset/renumber.h"

#include "sinew/body/liveliness.h"

namespace sinew {

void renumber_nodes(Asset& asset, std::span<const int> new_indices, size_t count) {
  const auto renumber = [&](int& node) { node = node == kNone ? kNone : new_indices[node]; };
  std::vector<Node> nodes(count);
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    renumber(asset.nodes[node].parent);
    if (new_indices[node] != kNone) nodes[new_indices[node]] = std::move(asset.nodes[node]);
  }
  asset.nodes = std::move(nodes);
  for (Skin& skin : asset.skins) std::ranges::for_each(skin.joints, renumber);
  for (Clip& clip : asset.clips) {
    for (Track& track : clip.tracks) renumber(track.node);
    if (std::erase_if(clip.tracks, [](const Track& track) { return track.node == kNone; }) > 0)
      clip.source_index = kNone;
  }
  if (asset.declared_map) std::ranges::for_each(asset.declared_map->nodes.values, renumber);
  for (MapFix& fix : asset.map_fixes) renumber(fix.node);
  for (SourceNode& source : asset.source_nodes) renumber(source.node);
  if (!asset.liveliness) return;
  const auto liveliness = std::make_shared<Liveliness>(*asset.liveliness);
  for_each_node(*liveliness, renumber);
  asset.liveliness = liveliness;
}

}  // namespace sinew
