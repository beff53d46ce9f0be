#include "humanoid/mapping/evidence.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "sinew/asset/sampling.h"

namespace sinew::mapping {
namespace {

struct SkinShare {
  Vec3 weighted_sum;
  float weight = 0;
};

size_t skinned_vertex_count(const Asset& asset) {
  size_t count = 0;
  for (const Mesh& mesh : asset.meshes) {
    for (const Primitive& primitive : mesh.primitives)
      count += primitive.influences > 0 ? primitive.positions.size() : 0;
  }
  return count;
}

void add_shares(const Primitive& primitive, size_t stride, std::vector<SkinShare>& shares) {
  constexpr float kStrayWeight = 0.02f;
  for (size_t vertex = 0; vertex < primitive.positions.size(); vertex += stride) {
    for (size_t i = vertex * primitive.influences; i < (vertex + 1) * primitive.influences; ++i) {
      if (!(primitive.weights[i] > kStrayWeight) || primitive.joints[i] >= shares.size()) continue;
      SkinShare& share = shares[primitive.joints[i]];
      share.weighted_sum += primitive.positions[vertex] * primitive.weights[i];
      share.weight += primitive.weights[i];
    }
  }
}

// Says whether any joint moves a vertex.
bool weigh_skin(const Asset& asset, std::vector<Joint>& joints) {
  constexpr size_t kMostSamples = 100'000;
  const size_t stride = (skinned_vertex_count(asset) / kMostSamples) | 1U;
  std::set<std::pair<int, int>> weighed;
  bool any = false;
  for (const Node& node : asset.nodes) {
    if (node.mesh == kNone || node.skin == kNone || !weighed.emplace(node.mesh, node.skin).second) continue;
    const Skin& skin = asset.skins[node.skin];
    std::vector<SkinShare> shares(skin.joints.size());
    for (const Primitive& primitive : asset.meshes[node.mesh].primitives) add_shares(primitive, stride, shares);
    for (size_t i = 0; i < shares.size(); ++i) {
      if (shares[i].weight == 0) continue;
      Joint& joint = joints[skin.joints[i]];
      const Vec3 centre = skin.inverse_binds[i].point(shares[i].weighted_sum / shares[i].weight);
      joint.vertices += shares[i].weight;
      joint.skin_centre_local =
          lerp(joint.skin_centre_local.value_or(centre), centre, shares[i].weight / joint.vertices);
      any = true;
    }
  }
  return any;
}

void mark_active(const Asset& asset, Evidence& evidence) {
  std::vector<bool> turned(asset.nodes.size());
  for (const Clip& clip : asset.clips) {
    for (const Track& track : clip.tracks) {
      if (track.path == TrackPath::kRotation) turned[track.node] = true;
    }
  }
  // A clip that turns a few joints says nothing about the others.
  const bool clips_tell = static_cast<size_t>(std::ranges::count(turned, true)) * 2 > turned.size();
  for (const int node : evidence.hierarchy.order()) {
    Joint& joint = evidence.joints[node];
    joint.active = evidence.skinned ? joint.vertices > 0
                                    : !clips_tell || turned[node] || !evidence.hierarchy.children(node).empty();
  }
}

// Whether a joint that is named as a control or a tip is a bone of the body all the same.
bool serves_as_bone(const Evidence& evidence, const Joint& joint, const std::set<Part>& plainly_named) {
  const BoneName& name = joint.name;
  if (name.duty == Duty::kEnd)
    return name.tip && joint.vertices > 0 && (name.part == Part::kFinger || name.part == Part::kFoot);
  if (name.duty != Duty::kControl) return false;
  // With no skin to tell, a limb's control stands in where there is no such bone.
  return evidence.skinned ? joint.vertices > 0 : name.part >= Part::kClavicle && !plainly_named.contains(name.part);
}

void mark_eligible(const Asset& asset, Evidence& evidence) {
  std::set<Part> plainly_named;
  for (const Joint& joint : evidence.joints) {
    if (joint.name.duty == Duty::kBone) plainly_named.insert(joint.name.part);
  }
  std::vector<bool> carries_bone(asset.nodes.size());
  for (const int node : evidence.hierarchy.order() | std::views::reverse) {
    Joint& joint = evidence.joints[node];
    const Duty duty = joint.name.duty;
    const bool attached_mesh =
        evidence.skinned && asset.nodes[node].mesh != kNone && !joint.active && !carries_bone[node];
    joint.eligible = !attached_mesh && (duty == Duty::kBone || (duty == Duty::kEnd && carries_bone[node]) ||
                                        serves_as_bone(evidence, joint, plainly_named));
    const int parent = evidence.hierarchy.parent(node);
    if (parent == kNone) continue;
    if (joint.eligible || carries_bone[node]) carries_bone[parent] = true;
    // A limb may leave all of its skin to its twist bones.
    if (duty == Duty::kTwist && joint.vertices > 0) evidence.joints[parent].active = true;
  }
}

Placement bind_placement(const Asset& asset, const Hierarchy& hierarchy) {
  const std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  Placement placed(binds.size());
  for (const int node : hierarchy.order()) {
    const int parent = hierarchy.parent(node);
    const Affine carried = (parent == kNone ? Affine{} : placed[parent]) * to_affine(asset.nodes[node].rest);
    placed[node] = binds[node].value_or(carried);
  }
  return placed;
}

void add_frames(const Asset& asset, Evidence& evidence) {
  constexpr size_t kFrames = 6;
  for (size_t frame = 0; frame < kFrames && !asset.clips.empty(); ++frame) {
    const Clip& clip = asset.clips[frame * asset.clips.size() / kFrames];
    NodePose pose = rest_pose(asset);
    sample_clip(clip, clip.duration_s * static_cast<float>(frame) / kFrames, pose);
    evidence.poses.push_back(evidence.hierarchy.to_model(pose));
  }
}

Part part_for(Bone bone) {
  if (is_finger(bone)) return Part::kFinger;
  Part best = Part::kHips;
  for (auto i = static_cast<int>(Part::kHips); i <= static_cast<int>(Part::kToes); ++i) {
    if (name_fit({.part = static_cast<Part>(i)}, bone) > name_fit({.part = best}, bone)) best = static_cast<Part>(i);
  }
  return best;
}

}  // namespace

Evidence gather_evidence(const Asset& asset) {
  Evidence evidence{.hierarchy = Hierarchy(asset.nodes)};
  for (const BoneName& name : read_names(asset.nodes)) evidence.joints.push_back({.name = name});
  evidence.skinned = weigh_skin(asset, evidence.joints);
  mark_active(asset, evidence);
  mark_eligible(asset, evidence);
  if (evidence.skinned) evidence.poses.push_back(bind_placement(asset, evidence.hierarchy));
  evidence.poses.push_back(evidence.hierarchy.to_model(rest_pose(asset)));
  if (!evidence.skinned) add_frames(asset, evidence);
  // Positions get sorted, and a NaN has no place in an order.
  constexpr float kFarthest = 1e12f;
  for (Placement& pose : evidence.poses) {
    for (Affine& placed : pose) {
      if (!(length(placed.translation) + length(placed.x) + length(placed.y) + length(placed.z) < kFarthest))
        placed = {};
    }
  }
  return evidence;
}

void pin_joints(std::span<const MapFix> fixes, Evidence& evidence) {
  for (const MapFix& fix : fixes) {
    if (fix.node == kNone) continue;
    Joint& joint = evidence.joints[fix.node];
    joint.name = {.part = part_for(fix.bone), .side = side_of(fix.bone)};
    joint.eligible = true;
    joint.active = true;
    joint.pinned = true;
  }
}

}  // namespace sinew::mapping
