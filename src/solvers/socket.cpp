#include "sinew/solvers/socket.h"

#include "core/text.h"
#include "solvers/tpose_axes.h"

namespace sinew {

Result<int> find_socket(PackedCharacter character, std::string_view name) {
  if (const int joint = character.find_joint(name); joint != kNone) return joint;
  if (const std::optional<Bone> bone = bone_named(name); bone && character.joint_of(*bone) != kNone) {
    return character.joint_of(*bone);
  }
  std::vector<std::string> names;
  for (size_t joint = 0; joint < character.joint_count(); ++joint) {
    if (!character.joint_name(joint).empty()) names.emplace_back(character.joint_name(joint));
  }
  return fail({.code = ErrorCode::kNotFound,
               .cause = "there is no node \"" + std::string(name) + "\"",
               .remedy = names.empty() ? "Give the model's nodes names" : "Choose from " + list_in_words(names, 100)});
}

Attachment attach(const LocalPose& pose, const Affine& world_from_model, int joint) noexcept {
  if (!solvers::is_joint(pose.character(), joint)) return {kNone, world_from_model};
  const Affine socket = world_from_model * model_from_joint(pose, joint);
  return attach(pose, world_from_model, joint, to_affine(Transform{socket.translation, rotation_of(socket)}));
}

Attachment attach(const LocalPose& pose, const Affine& world_from_model, int joint,
                  const Affine& world_from_object) noexcept {
  if (!solvers::is_joint(pose.character(), joint)) return {kNone, world_from_object};
  return {joint, inverse(world_from_model * model_from_joint(pose, joint)) * world_from_object};
}

Attachment detach(const Attachment& attachment, const LocalPose& pose, const Affine& world_from_model) noexcept {
  return {kNone, place_of(attachment, pose, world_from_model)};
}

Affine place_of(const Attachment& attachment, const LocalPose& pose, const Affine& world_from_model) noexcept {
  if (!solvers::is_joint(pose.character(), attachment.joint)) return attachment.place;
  return world_from_model * model_from_joint(pose, attachment.joint) * attachment.place;
}

}  // namespace sinew
