#include "graph/masks.h"

#include <algorithm>

namespace sinew::graphs {
namespace {

BodyPart part_of(Bone bone) {
  const bool is_left = side_of(bone) == Side::kLeft;
  if (bone == Bone::kHips) return BodyPart::kRoot;
  if (bone < Bone::kNeck) return BodyPart::kBody;
  if (bone < Bone::kLeftUpperLeg) return BodyPart::kHead;
  if (bone < Bone::kLeftShoulder) return is_left ? BodyPart::kLeftLeg : BodyPart::kRightLeg;
  if (is_finger(bone)) return is_left ? BodyPart::kLeftFingers : BodyPart::kRightFingers;
  return is_left ? BodyPart::kLeftArm : BodyPart::kRightArm;
}

bool has_part(const LayerMask& mask, BodyPart part) { return std::ranges::count(mask.parts, part) > 0; }

JointMask allowed_by(const LayerMask& mask, PackedCharacter character) {
  std::vector<std::optional<BodyPart>> parts(character.joint_count());
  for (const Bone bone : kAllBones) {
    if (const int joint = character.joint_of(bone); joint != kNone) parts[joint] = part_of(bone);
  }
  JointMask allowed(character, 0);
  for (size_t joint = 0; joint < parts.size(); ++joint) {
    const int parent = character.parent(joint);
    if (!parts[joint]) parts[joint] = parent == kNone ? BodyPart::kRoot : parts[parent];
    const std::string_view name = character.joint_name(joint);
    if (has_part(mask, *parts[joint]) || std::ranges::count(mask.joints, name) > 0) allowed.set(joint, 1);
    if (std::ranges::count(mask.branches, name) > 0) allowed.set_branch(joint, 1);
  }
  return allowed;
}

void mark(const std::vector<uint32_t>* indices, std::vector<bool>& marks) {
  if (indices == nullptr) return marks.assign(marks.size(), true);
  for (const uint32_t index : *indices) {
    if (index < marks.size()) marks[index] = true;
  }
}

}  // namespace

JointMask mask_of_clip(const ClipFacts& clip, PackedCharacter character) {
  std::vector<bool> animated(character.joint_count());
  mark(clip.reach ? &clip.reach->joints : nullptr, animated);
  JointMask mask(character, 1);
  for (size_t joint = 0; joint < animated.size(); ++joint) mask.set(joint, animated[joint] ? 1 : 0);
  return mask;
}

LayerReach::LayerReach(const Program& program, size_t layer, PackedCharacter character) : joints(character, 0) {
  std::vector<bool> animated_joints(character.joint_count());
  std::vector<bool> animated_morphs(character.morph_count());
  for (const MotionNode& node : program.layers[layer].nodes.in(program.nodes)) {
    if (node.clip == kNone) continue;
    const std::optional<ClipReach>& reach = program.facts[node.clip].reach;
    mark(reach ? &reach->joints : nullptr, animated_joints);
    mark(reach ? &reach->morphs : nullptr, animated_morphs);
  }
  const std::optional<LayerMask>& mask = program.definition.layers[layer].mask;
  const JointMask allowed = mask ? allowed_by(*mask, character) : JointMask(character, 1);
  for (size_t joint = 0; joint < animated_joints.size(); ++joint) {
    if (animated_joints[joint]) joints.set(joint, allowed.weights()[joint]);
  }
  if (mask && !has_part(*mask, BodyPart::kMorphs)) return;
  for (uint32_t morph = 0; morph < animated_morphs.size(); ++morph) {
    if (animated_morphs[morph]) morphs.push_back(morph);
  }
}

}  // namespace sinew::graphs
