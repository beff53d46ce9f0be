#pragma once

#include <vector>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// Where a model's nodes are, in the pose and the space in which it is compared with another.
struct RestFrames {
  /// At rest, in the model.
  explicit RestFrames(const Asset& model) : RestFrames(model, rest_pose(model), {}) {}
  /// In the T-pose, in body space.
  RestFrames(const Asset& model, const HumanoidRig& rig) : RestFrames(model, rig.tpose, rig.model_from_body) {}
  RestFrames(const Asset& model, const NodePose& pose, const Transform& model_from_space);

  int parent(int node) const { return hierarchy.parent(node); }
  Affine parent_matrix(int node) const { return parent(node) == kNone ? top : matrices[parent(node)]; }
  Quat parent_rotation(int node) const { return parent(node) == kNone ? top_rotation : rotations[parent(node)]; }
  Vec3 bone_m(int node) const { return matrices[node].translation - parent_matrix(node).translation; }

  /// Whether the track visibly takes its node away from its rest, if only by holding it elsewhere.
  bool is_left_by(const Track& track) const;
  /// Whether the track visibly takes its node away from its first key.
  bool is_moved_by(const Track& track) const;

  const Asset& asset;
  Hierarchy hierarchy;
  Affine top;
  Quat top_rotation;
  std::vector<Affine> matrices;
  std::vector<Quat> rotations;
};

/// In which axes a turn means the same for a node and for its twin.
enum class SharedAxes : uint8_t {
  kOwn,      ///< Each one's own, at its rest.
  kSpace,    ///< Those of the frames' space, since both are posed alike.
  kParents,  ///< Their parents'. Keys are copied with no regard to the rest.
};

/// Makes a track of one model into one for a node of another.
struct TrackMover {
  Track move(Track track, int twin) const;

  const RestFrames& from;
  const RestFrames& to;
  SharedAxes axes = SharedAxes::kOwn;
  float size_ratio = 1;
};

bool has_same_morphs(const Asset& from, int node, const Asset& to, int twin);

}  // namespace sinew
