#include "scene/play/stage.h"

#include "scene/advice.h"
#include "sinew/body/face_sampling.h"
#include "sinew/runtime/blend.h"
#include "sinew/solvers/joint_space.h"
#include "sinew/solvers/socket.h"

namespace sinew::scenes {
namespace {

constexpr int kLongestHolderChain = 16;  // It also ends a ring of objects that hold each other.

// `unkeyed` is for a posing that has no keys for the expression.
float weight_in(const Overlay& overlay, const std::string& expression, float unkeyed) {
  if (overlay.plan == nullptr) return unkeyed;
  for (const ExpressionTrack& track : overlay.plan->clip.info.face.expressions) {
    if (track.name == expression) return weight_at(track, overlay.time_s);
  }
  return unkeyed;
}

// Expressions are blended as their clips are. A gaze replaces the clips' own, so the heaviest posing has it.
void set_face(const Actor& actor, std::span<const Overlay> overlays, Face& face) {
  for (size_t i = 0; i < face.expressions().size(); ++i) {
    const std::string& name = face.expressions()[i].name;
    const auto set = actor.expressions.find(name);
    const float unkeyed = set != actor.expressions.end() ? set->second : float_at(actor.part->expressions, name);
    float sum = 0;
    float total = 0;
    for (const Overlay& overlay : overlays) {
      sum += overlay.weight * weight_in(overlay, name, unkeyed);
      total += overlay.weight;
    }
    face.set_weight(static_cast<int>(i), sum / total);
  }
  const Overlay heaviest = std::ranges::max(overlays, {}, &Overlay::weight);
  face.set_gaze(std::nullopt);
  if (heaviest.plan == nullptr) return;
  const FaceKeys& keys = heaviest.plan->clip.info.face;
  if (!keys.gaze.empty()) face.set_gaze(gaze_along(gaze_at(keys.gaze, heaviest.time_s) * kForward));
}

void pose_as_played(const Actor& actor, std::optional<GraphPoser>& poser, LocalPose& pose) {
  if (!poser) return pose.reset_to_rest();
  // The world keeps no frames. A step of no length gives the work for a state again.
  const Rig& rig = *actor.part->rig;
  GraphState state = actor.graph;
  rig.bound->graph.step(state, 0, *rig.frame);
  poser->pose(state, *rig.frame, pose);
}

// Keys of the posing go by the time in the clip that plays alone, and else by the graph's.
float posing_time_s(const Actor& actor) {
  const Rig& rig = *actor.part->rig;
  if (!rig.bound) return 0;
  if (!rig.playing || rig.frame->clips().empty()) return static_cast<float>(actor.graph.time_s);
  return rig.frame->clips().front().time_s;
}

const posing::Plan* plan_in(const std::optional<posing::Plan>& plan) { return plan ? &*plan : nullptr; }

// Each acts on the pose as it was played, and the outcomes are blended as their clips are.
void apply_overlays(std::span<const Overlay> overlays, LocalPose& pose) {
  const auto lay = [](const Overlay& overlay, LocalPose& onto) {
    if (overlay.plan != nullptr) apply_posing(overlay.plan->posing, overlay.time_s, onto);
  };
  if (overlays.size() == 1) return lay(overlays.front(), pose);
  const LocalPose played = pose;
  float total = 0;
  for (const Overlay& overlay : overlays) {
    LocalPose posed = played;
    lay(overlay, posed);
    total += overlay.weight;
    blend_towards(posed, overlay.weight / total, nullptr, pose);
  }
}

}  // namespace

Result<posing::Plan> plan_posing(const Model& model, const Value& posing, const Clip* clip) {
  if (!model.posable()) return fail(model.posable().error());
  posing::Plan plan{*model.posable(), clip != nullptr ? *clip : Clip{.name = "Pose"}};
  plan.clip.info.face = {};
  SINEW_CHECK(posing::read_pose_file(posing.is_null() ? "{}" : dump(posing), "posing", plan));
  return plan;
}

void plan_if_possible(const Model& model, const Value& keys, const Clip* clip, std::optional<posing::Plan>& plan) {
  plan.reset();
  if (keys.empty()) return;
  if (Result<posing::Plan> made = plan_posing(model, keys, clip)) plan.emplace(std::move(*made));
}

Result<Stage::Puppet*> Stage::puppet_for(const World& world, const std::string& id) {
  if (puppets_.size() > world.actors().size()) {
    std::erase_if(puppets_, [&](const auto& entry) { return !world.actors().contains(entry.first); });
  }
  const std::shared_ptr<const Part>& part = world.actors().at(id).part;
  const Rig& rig = *part->rig;
  const auto known = puppets_.find(id);
  const bool has_rig = known != puppets_.end() && known->second.part->rig == part->rig;
  const auto is_posed_alike = [&](const Part& old) {
    return old.posing == part->posing && old.clip_posings == part->clip_posings;
  };
  if (has_rig && (known->second.part == part || is_posed_alike(*known->second.part))) {
    known->second.part = part;
    return &known->second;
  }
  if (!has_rig) {
    if (!rig.model->posable()) return fail(rig.model->posable().error());
    const PackedCharacter character = rig.model->posable()->character();
    Puppet made{.part = part, .pose = LocalPose(character), .tick = world.tick()};
    if (rig.bound) {
      if (!rig.packed_clips()) return fail(rig.packed_clips().error());
      SINEW_TRY(made.poser, GraphPoser::make(rig.bound->graph, character, *rig.packed_clips()));
    }
    SINEW_TRY(made.life, Life::load(character));
    puppets_.erase(id);
    puppets_.emplace(id, std::move(made));
  }
  Puppet& puppet = puppets_.at(id);
  puppet.part = part;
  make_plans(puppet);
  return &puppet;
}

void Stage::make_plans(Puppet& puppet) {
  const Part& part = *puppet.part;
  const Rig& rig = *part.rig;
  plan_if_possible(*rig.model, part.posing, rig.playing.get(), puppet.plan);
  puppet.clip_plans.clear();
  for (int i = 0; rig.bound && i < std::ssize(rig.bound->clips); ++i) {
    const Value& keys = member(part.clip_posings, rig.bound->graph.clips()[i].name);
    if (!keys.is_null()) plan_if_possible(*rig.model, keys, &rig.bound->clips[i], puppet.clip_plans[i]);
  }
}

// For the clips of the first layer, as the rig's frame has them. `time_s` is for the object's own posing.
std::vector<Overlay> Stage::overlays_of(const Puppet& puppet, float time_s) {
  std::vector<Overlay> overlays;
  const Overlay shared{plan_in(puppet.plan), time_s};
  if (puppet.clip_plans.empty()) return {shared};
  const GraphFrame& frame = *puppet.part->rig->frame;
  const LayerWork layer = frame.layers().empty() ? LayerWork() : frame.layers().front();
  for (const ClipWork& work : frame.clips().subspan(layer.first_clip, layer.clip_count)) {
    if (work.weight <= 0) continue;
    const auto own = puppet.clip_plans.find(work.clip);
    overlays.push_back(own == puppet.clip_plans.end() ? shared : Overlay{plan_in(own->second), work.time_s});
    overlays.back().weight = work.weight;
  }
  if (overlays.empty()) overlays.push_back(shared);
  return overlays;
}

Result<Shown> Stage::view(const World& world, const std::string& id) {
  const Actor& actor = world.actors().at(id);
  Shown shown{{world_from_object(world, id)}};
  if (!actor.part->rig) return shown;
  const Rig& rig = *actor.part->rig;
  SINEW_TRY(Puppet* const puppet, puppet_for(world, id));
  LocalPose& pose = *puppet->pose;
  shown.world_from_model = shown.world_from_model * inverse(model_from_body(pose.character()));
  shown.pose = &pose;
  shown.model = rig.model;

  const auto found = held.find(id);
  const HeldPose* hold = found != held.end() && found->second.part->rig->model == rig.model ? &found->second : nullptr;
  if (hold != nullptr) {
    pose = pose_of(*hold);
  } else {
    pose_as_played(actor, puppet->poser, pose);
  }
  shown.clip = hold != nullptr ? hold->clip : rig.playing;
  shown.time_s = hold != nullptr ? hold->time_s : posing_time_s(actor);
  const uint64_t ticks = world.tick() - std::min(world.tick(), std::exchange(puppet->tick, world.tick()));
  if (hold != nullptr && !hold->is_posed) return shown;

  const std::vector<Overlay> overlays =
      hold != nullptr ? std::vector{Overlay{plan_in(hold->plan), shown.time_s}} : overlays_of(*puppet, shown.time_s);
  apply_overlays(overlays, pose);
  set_face(actor, overlays, puppet->life->face);
  puppet->life->update(static_cast<float>(ticks) * kTickS, to_transform(shown.world_from_model), pose);
  shown.materials = puppet->life->face.materials();
  return shown;
}

Affine Stage::world_from_object(const World& world, const std::string& id) {
  const Placing& placing = world.actors().at(id).placing;
  const Affine own = to_affine(placing.transform);
  if (placing.holder.empty() || !world.actors().contains(placing.holder) || depth_ >= kLongestHolderChain) return own;
  ++depth_;
  const Result<Shown> holder = view(world, placing.holder);
  --depth_;
  if (!holder) return own;
  const int joint =
      holder->pose == nullptr ? kNone : find_socket(holder->pose->character(), placing.socket).value_or(kNone);
  if (joint == kNone) return holder->world_from_model * own;
  return place_of(attach(*holder->pose, holder->world_from_model, joint), *holder->pose, holder->world_from_model) *
         own;
}

Value Stage::describe(const World& world) {
  Value all;
  all["tick"] = world.tick();
  all["running"] = world.is_running();
  all["objects"] = Value::object();
  for (const auto& [id, actor] : world.actors()) {
    const bool is_held = !actor.placing.holder.empty();
    const Transform place = is_held ? to_transform(world_from_object(world, id)) : actor.placing.transform;
    Value& told = all["objects"][id];
    told["name"] = actor.part->name;
    told["position"] = to_value(place.translation);
    told["rotation"] = to_value(place.rotation);
    told["grounded"] = actor.grounded;
    if (is_held) told["holder"] = actor.placing.holder;
    if (actor.part->fault) told["fault"] = reworded(to_string(*actor.part->fault), Value::object());
    for (const auto& [name, weight] : actor.expressions) told["expressions"][name] = to_value(weight);
    const Graph* graph = actor.part->graph();
    if (graph == nullptr) continue;
    told["state"] = graph->state_name(actor.graph);
    told["phase"] = graph->phase(actor.graph);
    for (const GraphParameter& parameter : graph->definition().parameters) {
      told["parameters"][parameter.name] = to_value(actor.graph.values[graph->find_parameter(parameter.name)]);
    }
  }
  return all;
}

}  // namespace sinew::scenes
