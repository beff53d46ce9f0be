#pragma once

#include <string>
#include <vector>

#include "formats/bvh/bvh.h"
#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"
#include "support/results.h"

namespace sinew::test {

inline Result<Asset> read_bvh_text(const std::string& text, const Limits& limits = {}) {
  return read_asset(SharedBytes(to_bytes(text)), {.path = "takes/walk.bvh", .limits = limits});
}

/// Where a node is at a time of the first clip.
inline Vec3 place_at(const Asset& asset, const std::string& name, float time_s) {
  NodePose pose = rest_pose(asset);
  sample_clip(asset.clips.at(0), time_s, pose);
  return Hierarchy(asset.nodes).to_model(pose).at(find_node(asset, name)).translation;
}

inline Vec3 rest_place(const Asset& asset, const std::string& name) {
  return rest_matrices(asset).at(find_node(asset, name)).translation;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace sinew::test
