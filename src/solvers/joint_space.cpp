#include "runtime/fit.h"
#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

const packed::FitTable& fit_table_of(PackedCharacter character) {
  return character.header().fit.in(&character.header()).front();
}

Transform tpose_transform(PackedCharacter character, int joint) {
  Transform local = packed::read_transform(character.header().fit_rest.in(&character.header()).data(), joint);
  for (const Bone bone : kAllBones) {
    if (fit_table_of(character).bones[bone].joint == joint) local.rotation = solvers::tpose_rotation(character, bone);
  }
  return local;
}

}  // namespace

Vec3 solvers::tpose_position_m(PackedCharacter character, Bone bone) noexcept {
  return fit_table_of(character).bones[bone].position_m;
}

Quat solvers::tpose_rotation(PackedCharacter character, Bone bone) noexcept {
  const packed::FitTable& table = fit_table_of(character);
  const size_t place = packed::rotation_place_of(static_cast<size_t>(bone));
  return normalize(packed::read_quat(&table.before[place]) * packed::read_quat(&table.after[place]));
}

Affine solvers::joint_from_body(PackedCharacter character, Bone bone) noexcept {
  const packed::FitBone& fit = fit_table_of(character).bones[bone];
  const Transform local{.rotation = tpose_rotation(character, bone), .scale = character.rest(fit.joint).scale};
  Affine axes = inverse(to_affine(local)) * fit.parent_from_body;
  axes.translation = {};
  return axes;
}

Quat solvers::turn_on_tpose(PackedCharacter character, Bone bone, Quat turn_body) noexcept {
  const Affine body_from_parent = inverse(fit_table_of(character).bones[bone].parent_from_body);
  return normalize(turn_inside(body_from_parent, turn_body) * tpose_rotation(character, bone));
}

Affine solvers::carried_axes(const LocalPose& pose, Bone bone) noexcept {
  return model_from_joint(pose, pose.character().joint_of(bone)) * joint_from_body(pose.character(), bone);
}

Affine model_from_joint(const LocalPose& pose, int joint) noexcept {
  Affine matrix;
  for (; joint != kNone; joint = pose.character().parent(joint)) matrix = to_affine(pose.transform(joint)) * matrix;
  return matrix;
}

void turn_joint(LocalPose& pose, int joint, Quat turn_model) noexcept {
  const Quat turn = turn_inside(model_from_joint(pose, pose.character().parent(joint)), turn_model);
  if (is_finite(turn) && turn != Quat{}) pose.set_rotation(joint, normalize(turn * pose.rotation(joint)));
}

void move_joint(LocalPose& pose, int joint, Vec3 to_model_m) noexcept {
  Transform local = pose.transform(joint);
  local.translation = inverse(model_from_joint(pose, pose.character().parent(joint))).point(to_model_m);
  if (is_finite(local.translation)) pose.set_transform(joint, local);
}

bool is_below(PackedCharacter character, int joint, int ancestor) noexcept {
  if (joint <= ancestor) return false;
  while (joint > ancestor) joint = character.parent(joint);
  return joint == ancestor;
}

Affine model_from_body(PackedCharacter character) noexcept {
  const int hips = character.joint_of(Bone::kHips);
  if (hips == kNone) return {};
  Affine matrix = fit_table_of(character).bones[Bone::kHips].parent_from_body;
  for (int joint = character.parent(hips); joint != kNone; joint = character.parent(joint)) {
    matrix = to_affine(tpose_transform(character, joint)) * matrix;
  }
  return matrix;
}

Quat turn_of(const LocalPose& pose, Bone bone) noexcept {
  return rotation_of(solvers::carried_axes(pose, bone)) * inverse(rotation_of(model_from_body(pose.character())));
}

}  // namespace sinew
