// From a clip of a model's own nodes to the humanoid form.
#include "asset/frame_player.h"
#include "humanoid/poser.h"
#include "sinew/humanoid/rig.h"

namespace sinew {
namespace {

constexpr std::array kLimbEnds{Bone::kLeftLowerLeg, Bone::kLeftFoot, Bone::kRightLowerLeg, Bone::kRightFoot,
                               Bone::kLeftLowerArm, Bone::kLeftHand, Bone::kRightLowerArm, Bone::kRightHand};

// VRM Animation moves the eyes by a gaze target, never as bones.
bool is_eye(Bone bone) { return bone == Bone::kLeftEye || bone == Bone::kRightEye; }

class PoseReader {
 public:
  PoseReader(const Asset& asset, const HumanoidRig& rig)
      : rig_(rig),
        hierarchy_(asset.nodes),
        nodes_(carrying_nodes(hierarchy_, rig.map)),
        body_from_model_(inverse(to_affine(rig.model_from_body))),
        rotations_(asset.nodes.size()) {
    const std::vector<Quat> tpose = model_rotations(hierarchy_, rig.tpose);
    for (const Bone bone : kAllBones) {
      const bool own = rig.map.has(bone) && !is_eye(bone);
      leader_[bone] = own ? bone : leader_[*parent_of(bone)];
      if (own) node_from_tpose_[bone] = inverse(tpose[rig.map[bone]]) * rig.model_from_body.rotation;
    }
    for (size_t i = 0; i < kLimbEnds.size(); ++i) limb_starts_[i] = *parent_of(kLimbEnds[i]);
  }

  std::span<const int> nodes() const { return nodes_; }

  void read(const NodePose& nodes, HumanoidPose& pose) {
    const Quat body_from_root = inverse(rig_.model_from_body.rotation);
    for (const int node : nodes_) {
      const int parent = hierarchy_.parent(node);
      rotations_[node] = (parent == kNone ? body_from_root : rotations_[parent]) * folded_rotation(nodes[node]);
    }
    for (const Bone bone : kAllBones) {
      pose.turns[bone] = leader_[bone] == bone ? normalize(rotations_[rig_.map[bone]] * node_from_tpose_[bone])
                                               : pose.turns[leader_[bone]];
    }
    pose.hips_m = position(nodes, Bone::kHips);
    for (size_t i = 0; i < kLimbEnds.size(); ++i) {
      if (!is_rigid(nodes, limb_starts_[i], kLimbEnds[i])) point_at_child(nodes, limb_starts_[i], kLimbEnds[i], pose);
    }
  }

 private:
  Vec3 position(const NodePose& nodes, Bone bone) const {
    Vec3 point = nodes[rig_.map[bone]].translation;
    for (int node = hierarchy_.parent(rig_.map[bone]); node != kNone; node = hierarchy_.parent(node)) {
      point = nodes[node].translation + normalize(nodes[node].rotation) * (nodes[node].scale * point);
    }
    return body_from_model_.point(point);
  }

  bool is_rigid(const NodePose& nodes, Bone start, Bone end) const {
    const int node = rig_.map[end];
    const Vec3 offset = rig_.tpose[node].translation;
    const Vec3 moved = nodes[node].translation - offset;
    return hierarchy_.parent(node) == rig_.map[start] && dot(moved, moved) < 1e-6f * dot(offset, offset);
  }

  // A keyed offset, or a joint in between, moves a limb's next joint off the line of its bone.
  void point_at_child(const NodePose& nodes, Bone start, Bone end, HumanoidPose& pose) const {
    const Vec3 expected = pose.turns[start] * (rig_.skeleton.joints_m[end] - rig_.skeleton.joints_m[start]);
    pose.turns[start] = shortest_arc(expected, position(nodes, end) - position(nodes, start)) * pose.turns[start];
  }

  const HumanoidRig& rig_;
  Hierarchy hierarchy_;
  std::vector<int> nodes_;
  Affine body_from_model_;
  std::vector<Quat> rotations_;
  PerBone<Quat> node_from_tpose_;
  PerBone<Bone> leader_;  // The bone itself, or the one whose turn it shares.
  std::array<Bone, kLimbEnds.size()> limb_starts_{};
};

// How high the soles are at their lowest while the body is over them. 0 if it never is.
float floor_in_clip_m(const HumanoidClip& clip) {
  constexpr size_t kMostSamples = 600;
  const HumanoidSkeleton& skeleton = clip.skeleton;
  std::vector<float> heights_m;
  for (size_t frame = 0; frame < clip.frames.size(); frame += 1 + clip.frames.size() / kMostSamples) {
    const PerBone<Vec3> joints_m = joint_positions(skeleton, clip.frames[frame]);
    for (const Bone foot : {Bone::kLeftFoot, Bone::kRightFoot}) {
      const bool under_body = normalize(joints_m[Bone::kHead] - joints_m[foot]).y > 0.6f;
      const Bone toes = on_side(side_of(foot), Bone::kLeftToes);
      if (under_body)
        heights_m.push_back(
            std::min(joints_m[foot].y - skeleton.joints_m[foot].y, joints_m[toes].y - skeleton.joints_m[toes].y));
    }
  }
  if (heights_m.empty()) return 0;
  std::ranges::sort(heights_m);
  return heights_m[heights_m.size() / 10];
}

std::string_view name_of(TrackPath path) {
  constexpr std::array<std::string_view, 4> kNames{"translation", "rotation", "scale", "morph weights"};
  return kNames[static_cast<size_t>(path)];
}

}  // namespace

HumanoidClip to_humanoid_clip(const Asset& asset, const HumanoidRig& rig, const Clip& clip) {
  const FrameGrid grid = baking_grid(clip);
  HumanoidClip result{clip.name, rig.skeleton, clip.duration_s, std::vector<HumanoidPose>(grid.count), clip.info};
  result.info.fps = frame_rate_of(clip);
  for (const Bone eye : {Bone::kLeftEye, Bone::kRightEye}) {
    result.skeleton.bones[eye] = false;
    result.skeleton.joints_m[eye] = rig.skeleton.joints_m[Bone::kHead];
  }
  PoseReader reader(asset, rig);
  FramePlayer player(clip, rest_pose(asset), reader.nodes());
  for (size_t frame = 0; frame < grid.count; ++frame)
    reader.read(player.advance_to(grid.time_s(frame)), result.frames[frame]);
  if (!rig.knows_floor) {
    const float floor_m = floor_in_clip_m(result);
    for (HumanoidPose& pose : result.frames) pose.hips_m.y -= floor_m;
  }
  return result;
}

std::vector<std::string> dropped_tracks(const Asset& asset, const HumanoidMap& map, const Clip& clip) {
  const Hierarchy hierarchy(asset.nodes);
  HumanoidMap kept = map;
  kept[Bone::kLeftEye] = kept[Bone::kRightEye] = kNone;
  const std::vector<int> carrying = carrying_nodes(hierarchy, kept);
  std::vector<std::string> dropped;
  for (const Track& track : clip.tracks) {
    const bool moves_hips = track.node == map[Bone::kHips] || hierarchy.is_below(map[Bone::kHips], track.node);
    const bool held = track.path == TrackPath::kRotation ? std::ranges::find(carrying, track.node) != carrying.end()
                                                         : track.path == TrackPath::kTranslation && moves_hips;
    if (!held && is_moving(track))
      dropped.push_back(node_label(asset, track.node) + " " + std::string(name_of(track.path)));
  }
  return dropped;
}

}  // namespace sinew
