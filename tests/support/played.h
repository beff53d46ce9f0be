#pragma once

#include <string>
#include <vector>

#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"

namespace sinew::test {

/// `model_from_node` at a time of a clip, or at rest if there is none.
inline std::vector<Affine> played_matrices(const Asset& asset, float time_s, size_t clip = 0) {
  NodePose pose = rest_pose(asset);
  if (!asset.clips.empty()) sample_clip(asset.clips.at(clip), time_s, pose);
  return Hierarchy(asset.nodes).to_model(pose);
}

inline Vec3 played_place(const Asset& asset, const std::string& node, float time_s = 0, size_t clip = 0) {
  return played_matrices(asset, time_s, clip).at(find_node(asset, node)).translation;
}

/// The corners of every triangle, with the default morph weights.
inline std::vector<Vec3> played_corners(const Asset& asset, float time_s = 0, size_t clip = 0) {
  std::vector<Vec3> corners;
  for (const PosedPrimitive& posed : pose_meshes(asset, played_matrices(asset, time_s, clip))) {
    for (const uint32_t vertex : posed.primitive->triangles) corners.push_back(posed.positions_model_m[vertex]);
  }
  return corners;
}

}  // namespace sinew::test
