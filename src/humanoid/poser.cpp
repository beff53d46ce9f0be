#include "humanoid/poser.h"

namespace sinew {

std::vector<Quat> model_rotations(const Hierarchy& hierarchy, std::span<const Transform> pose) {
  std::vector<Quat> rotations(hierarchy.size());
  for (const int node : hierarchy.order()) {
    const int parent = hierarchy.parent(node);
    rotations[node] = normalize((parent == kNone ? Quat{} : rotations[parent]) * folded_rotation(pose[node]));
  }
  return rotations;
}

PerBone<Vec3> mapped_joints(const HumanoidMap& map, std::span<const Affine> model_from_node) {
  PerBone<Vec3> joints;
  for (const Bone bone : kAllBones) {
    joints[bone] = map.has(bone) ? model_from_node[map[bone]].translation : joints[parent_of(bone).value_or(bone)];
  }
  return joints;
}

std::vector<int> carrying_nodes(const Hierarchy& hierarchy, const HumanoidMap& map) {
  std::vector<bool> carries(hierarchy.size());
  for (const Bone bone : kAllBones) {
    for (int node = map[bone]; node != kNone && !carries[node]; node = hierarchy.parent(node)) carries[node] = true;
  }
  std::vector<int> nodes;
  for (const int node : hierarchy.order()) {
    if (carries[node]) nodes.push_back(node);
  }
  return nodes;
}

std::vector<std::optional<Bone>> carrying_bones(const Hierarchy& hierarchy, const HumanoidMap& map) {
  std::vector<std::optional<Bone>> bones(hierarchy.size());
  for (const Bone bone : kAllBones) {
    if (map.has(bone)) bones[map[bone]] = bone;
  }
  for (const int node : hierarchy.order()) {
    if (!bones[node] && hierarchy.parent(node) != kNone) bones[node] = bones[hierarchy.parent(node)];
  }
  return bones;
}

Poser::Poser(const Hierarchy& hierarchy, const HumanoidMap& map, std::span<const Transform> reference,
             const Transform& model_from_space)
    : map_(map) {
  const std::vector<Affine> matrices = hierarchy.to_model(reference);
  const std::vector<Quat> rotations = model_rotations(hierarchy, reference);
  const std::vector<std::optional<Bone>> carriers = carrying_bones(hierarchy, map);
  const Affine placing = to_affine(model_from_space);
  const Affine space_from_model = inverse(placing);
  const BoneSet present = map.bones();
  for (const Bone bone : kAllBones) {
    if (!map.has(bone)) continue;
    const int above = hierarchy.parent(map[bone]);
    Joint& joint = joints_[bone];
    joint.anchor = above == kNone ? std::nullopt : carriers[above];
    joint.parent = parent_among(bone, present);
    joint.travels = !joint.parent || joint.anchor != joint.parent;
    joint.parent_from_space = inverse(above == kNone ? Quat{} : rotations[above]) * model_from_space.rotation;
    joint.space_from_node = inverse(joint.parent_from_space) * normalize(reference[map[bone]].rotation);
    joint.position_m = space_from_model.point(matrices[map[bone]].translation);
    if (joint.travels) joint.parent_point_from_space = above == kNone ? placing : inverse(matrices[above]) * placing;
  }
}

Vec3 Poser::position(Bone bone, const HumanoidPose& pose) const {
  const Joint& joint = joints_[bone];
  if (!joint.parent) return pose.hips_m;
  return position(*joint.parent, pose) +
         pose.turns[*joint.parent] * (joint.position_m - joints_[*joint.parent].position_m);
}

Vec3 Poser::translation(Bone bone, const HumanoidPose& pose) const {
  const Joint& joint = joints_[bone];
  Vec3 place_m = position(bone, pose);
  if (const std::optional<Bone> anchor = joint.anchor) {
    place_m = joints_[*anchor].position_m + inverse(pose.turns[*anchor]) * (place_m - position(*anchor, pose));
  }
  return joint.parent_point_from_space.point(place_m);
}

void Poser::apply(const HumanoidPose& pose, std::span<Transform> nodes) const {
  for (const Bone bone : kAllBones) {
    if (!map_.has(bone)) continue;
    nodes[map_[bone]].rotation = normalize(rotation(bone, pose));
    if (travels(bone)) nodes[map_[bone]].translation = translation(bone, pose);
  }
}

}  // namespace sinew
