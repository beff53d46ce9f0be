#include "sinew/motion/packing.h"
#include "sinew/pipeline/bake.h"
#include "sinew/runtime/liveliness.h"

namespace sinew {

Result<Posable> Posable::make(const Performer& performer) {
  const HumanoidRig* rig = performer.rig() ? &*performer.rig() : nullptr;
  SINEW_TRY(Bytes packed, pack_character(performer.asset(), {JointChoice::kAllNodes, rig}));
  auto bytes = std::make_shared<const Bytes>(std::move(packed));
  SINEW_TRY(const PackedCharacter character, PackedCharacter::load(*bytes, performer.asset().path));
  return Posable(performer.asset(), std::move(bytes), character);
}

Posable::Posable(const Asset& asset, std::shared_ptr<const Bytes> bytes, PackedCharacter character)
    : asset_(&asset), bytes_(std::move(bytes)), character_(character), joints_(asset.nodes.size()), first_morphs_{0} {
  for (size_t joint = 0; joint < character.joint_count(); ++joint) {
    joints_[character.source_node(joint)] = static_cast<int>(joint);
  }
  for (const Node& node : asset.nodes) {
    first_morphs_.push_back(first_morphs_.back() +
                            (node.mesh == kNone ? 0 : asset.meshes[node.mesh].morph_names.size()));
  }
}

LocalPose Posable::pose_at(const Clip& clip, float time_s) const {
  NodePose nodes = rest_pose(*asset_);
  sample_clip(clip, time_s, nodes);
  LocalPose pose(character_);
  for (size_t node = 0; node < nodes.size(); ++node) {
    nodes[node].rotation = normalize(nodes[node].rotation);
    pose.set_transform(joints_[node], nodes[node]);
  }
  const std::span<float> weights = pose.morph_weights();
  for (const Track& track : clip.tracks) {
    if (track.path != TrackPath::kMorphWeights || track.width() != morph_weights(pose, track.node).size()) continue;
    sample_track(track, time_s, weights.subspan(first_morphs_[track.node], track.width()));
  }
  const auto carry = [&](std::string_view carrier, float value) {
    if (const int morph = character_.find_morph(carrier); morph != kNone) weights[morph] = value;
  };
  for (const ExpressionTrack& track : clip.info.face.expressions) {
    carry(std::string(kExpressionMorphPrefix) + track.name, weight_at(track, time_s));
  }
  const Gaze gaze = gaze_along(gaze_at(clip.info.face.gaze, time_s) * kForward);
  carry(kGazeYawMorph, gaze.yaw_rad);
  carry(kGazePitchMorph, gaze.pitch_rad);
  return pose;
}

NodePose Posable::to_nodes(const LocalPose& pose) const {
  NodePose nodes(joints_.size());
  std::ranges::transform(joints_, nodes.begin(), [&](int joint) { return pose.transform(joint); });
  return nodes;
}

std::span<const float> Posable::morph_weights(const LocalPose& pose, int node) const {
  return pose.morph_weights().subspan(first_morphs_[node], first_morphs_[node + 1] - first_morphs_[node]);
}

}  // namespace sinew
