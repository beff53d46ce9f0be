#include <fmt/format.h>

#include "humanoid/poser.h"
#include "retarget/body_shape.h"
#include "retarget/by_name.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/retarget/retarget.h"

namespace sinew {
namespace {

// The rest pose of `reference`, on the nodes of `asset`, which keep their own sizes.
Result<NodePose> borrow_pose(const Asset& asset, const HumanoidMap& map, const Asset& reference) {
  const std::vector<int> namesakes = find_namesakes(asset, reference);
  for (const Bone bone : kAllBones) {
    if (!is_required(bone) || !map.has(bone) || namesakes[map[bone]] != kNone) continue;
    return fail({.code = ErrorCode::kMismatch,
                 .file = reference.path,
                 .cause = fmt::format("it has no bone \"{}\", so it cannot be the reference pose of {}",
                                      node_label(asset, map[bone]), asset.path),
                 .remedy = "Give a file with the same skeleton, standing in a T- or A-pose"});
  }
  const Hierarchy hierarchy(asset.nodes);
  const std::vector<Quat> wanted = model_rotations(Hierarchy(reference.nodes), rest_pose(reference));
  NodePose pose = rest_pose(asset);
  std::vector<Quat> placed(pose.size());
  for (const int node : hierarchy.order()) {
    const Quat above = hierarchy.parent(node) == kNone ? Quat{} : placed[hierarchy.parent(node)];
    const Quat mirror = folded_rotation({.scale = pose[node].scale});
    if (namesakes[node] != kNone)
      pose[node].rotation = normalize(inverse(above) * wanted[namesakes[node]] * inverse(mirror));
    placed[node] = above * folded_rotation(pose[node]);
  }
  const int hips = map[Bone::kHips];
  const Affine above = hierarchy.parent(hips) == kNone ? Affine{} : hierarchy.to_model(pose)[hierarchy.parent(hips)];
  pose[hips].translation = inverse(above).point(rest_matrices(reference)[namesakes[hips]].translation);
  return pose;
}

}  // namespace

Result<Performer> Performer::make(const Asset& asset, const FitOverrides& overrides) {
  Performer performer;
  performer.asset_ = &asset;
  performer.overrides_ = overrides;
  performer.shape_ = std::make_shared<BodyShape>();
  const Result<Mapping> mapping = require_humanoid(asset);
  // Whoever has fixed a map means the model to be a humanoid, and wants to know why it is not.
  if (!mapping && !asset.map_fixes.empty()) return fail(mapping.error());
  if (!mapping) return performer;
  performer.warnings_ = mapping->warnings;

  RigOptions options{.source = overrides.reference, .floor_m = overrides.floor_m};
  NodePose borrowed;
  if (overrides.reference_model) {
    SINEW_TRY(borrowed, borrow_pose(asset, mapping->map, *overrides.reference_model));
    options.reference = &borrowed;
  }
  SINEW_TRY(performer.rig_, make_rig(asset, mapping->map, options));
  if (overrides.reference && performer.rig_->source != *overrides.reference) {
    performer.warnings_.push_back({asset.path, "",
                                   fmt::format("it has no {}, so the reference is its {}",
                                               name_of(*overrides.reference), name_of(performer.rig_->source)),
                                   "Ask for another reference pose, or for none"});
  }
  performer.shape_ = std::make_shared<BodyShape>(measure_body(asset, *performer.rig_));
  return performer;
}

const std::vector<BodyVolume>& Performer::volumes() const { return shape_->volumes; }

}  // namespace sinew
