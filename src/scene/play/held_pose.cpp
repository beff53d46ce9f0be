#include "scene/play/held_pose.h"

#include "scene/clip_posing.h"
#include "scene/play/stage.h"
#include "sinew/motion/parts.h"

namespace sinew::scenes {
namespace {

Result<int> turned_node(const Model& model, const Value& turn) {
  if (member(turn, "node").is_string()) {
    const std::optional<HumanoidRig>& rig = model.performer->rig();
    return find_part(model.asset, text_at(turn, "node"), rig ? rig->map : HumanoidMap());
  }
  const double index = number_at(turn, "node", -1);
  if (index >= 0 && index < static_cast<double>(model.asset.nodes.size())) return static_cast<int>(index);
  return refuse(fmt::format("the model has no node {}", dump(member(turn, "node"))),
                fmt::format("Give a name, or an index below {}", model.asset.nodes.size()), ErrorCode::kNotFound);
}

Result<JointTurn> read_joint_turn(const Model& model, const Value& given) {
  SINEW_TRY(const int node, turned_node(model, given));
  JointTurn turn{.joint = model.posable()->joint_of(node), .replaces = flag_at(given, "replace")};
  if (given.contains("rotation")) turn.rotation = to_rotation(member(given, "rotation"));
  if (given.contains("translation")) turn.translation = to_vec3(member(given, "translation"));
  return turn;
}

}  // namespace

Status update_held_pose(Cast& cast, const Value& object, const std::shared_ptr<const Part>& part, const Value& request,
                        HeldPose& held) {
  if (!part->rig) return fail(part->fault.value_or(refuse("this object has no model", "Choose one that has").value()));
  const Model& model = *part->rig->model;
  if (!model.posable()) return fail(model.posable().error());
  const std::string name = text_at(request, "clip");
  if (held.part != part || name != (held.clip ? held.clip->name : "")) {
    held.clip.reset();
    held.part = part;
    if (!name.empty()) {
      SINEW_TRY(Clip clip, cast.played(object, name));
      held.clip = std::make_shared<const Clip>(std::move(clip));
    }
    plan_if_possible(model, posing_of(object, name), held.clip.get(), held.plan);
  }
  held.time_s = std::max(float_at(request, "time"), 0.0f);
  held.is_posed = flag_at(request, "posing", held.clip != nullptr);
  held.turns.clear();
  for (const Value& turn : member(request, "turns")) {
    SINEW_TRY(held.turns.emplace_back(), read_joint_turn(model, turn));
  }
  return {};
}

LocalPose pose_of(const HeldPose& held) {
  const Posable& posable = *held.part->rig->model->posable();
  LocalPose pose = held.clip ? posable.pose_at(*held.clip, held.time_s) : LocalPose(posable.character());
  for (const JointTurn& turn : held.turns) {
    Transform local = pose.transform(turn.joint);
    if (turn.rotation) local.rotation = normalize(turn.replaces ? *turn.rotation : local.rotation * *turn.rotation);
    if (turn.translation) local.translation = *turn.translation + (turn.replaces ? Vec3{} : local.translation);
    pose.set_transform(turn.joint, local);
  }
  return pose;
}

}  // namespace sinew::scenes
