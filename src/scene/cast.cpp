#include "scene/cast.h"

#include "core/text.h"
#include "scene/corrections.h"
#include "sinew/formats/formats.h"
#include "sinew/formats/graph_file.h"
#include "sinew/humanoid/bonemap.h"
#include "sinew/library/provenance.h"
#include "sinew/motion/timing.h"
#include "sinew/motion/travel.h"

namespace sinew::scenes {
namespace {

// Keeps what is in use, and a few spares: every brush stroke leaves a model behind.
template <typename T>
std::shared_ptr<const T> remember(std::map<std::string, std::shared_ptr<const T>>& cache, const std::string& key,
                                  std::shared_ptr<const T> made, std::ptrdiff_t most_spares) {
  const auto is_spare = [](const auto& entry) { return entry.second.use_count() == 1; };
  if (std::ranges::count_if(cache, is_spare) > most_spares) std::erase_if(cache, is_spare);
  return cache[key] = std::move(made);
}

std::string model_key(const Value& object) { return dump(pick(object, {"model", "map", "corrections"})); }

// A posing is laid over what a rig plays, and is no part of that.
Value without_posings(Value clips) {
  for (Value& entry : clips) entry.erase("posing");
  return clips;
}

// The source as one character's settings for one of its clips have it.
Result<Performer> corrected_source(const Model& source, const Clip& clip, const Value& entry) {
  if (!is_corrected(entry)) return *source.performer;
  FitOverrides overrides = source.performer->overrides();
  if (entry.contains("floor")) overrides.floor_m = float_at(entry, "floor");
  if (entry.contains("contacts")) {
    SINEW_TRY(overrides.contacts[clip.name], contacts_in(entry));
  }
  for (const Contact& contact : entry.contains("contacts") ? overrides.contacts[clip.name] : std::vector<Contact>()) {
    if (contact.start_s <= clip.duration_s) continue;
    return refuse(
        fmt::format("a contact starts at {} s, but the clip ends at {:.2f} s", contact.start_s, clip.duration_s),
        "Give the times in seconds of the clip at its own speed, not in frames");
  }
  return Performer::make(source.asset, overrides);
}

Result<const Clip*> clip_in(const Asset& asset, const Value& entry) {
  if (entry.contains("own") || asset.clips.size() != 1) return find_clip(asset, text_at(entry, "own"));
  return &asset.clips.front();
}

std::string clip_for_gait(const Value& object, const Value& node, const std::string& gait) {
  std::string best = text_at(node, gait);
  if (!best.empty()) return best;
  for (const auto& [name, entry] : members(member(object, "clips"))) {
    const bool is_plainer = best.empty() || name.size() < best.size();
    if (is_plainer && to_lower(name).find(gait) != std::string::npos) best = name;
  }
  return best;
}

// Binding lets a clip that walks on the spot carry the object at the speed of its feet. In a scene,
// such a clip leaves that to whatever drives the object.
Status hold_in_place_clips(const Asset& character, const Performer& performer, BoundGraph& bound) {
  constexpr float kSlightTurnRad = 0.1f;
  SINEW_TRY(const MotionRig rig, make_motion_rig(character, performer.rig()));
  std::set<std::string> in_place;
  for (const ClipUse& use : clips_used(bound.graph.definition())) {
    SINEW_TRY(const Clip* clip, find_clip(character, use.clip));
    const Travel travel = travel_of(rig, *clip);
    if (!travel.leaves && std::abs(travel.turn_rad) < kSlightTurnRad) in_place.insert(use.name());
  }
  std::vector<ClipFacts> clips(bound.graph.clips().begin(), bound.graph.clips().end());
  for (ClipFacts& clip : clips) {
    if (in_place.contains(clip.name)) clip.path.clear();
  }
  SINEW_TRY(bound.graph, Graph::compile(bound.graph.definition(), std::move(clips)));
  return {};
}

/// Adds to an object's graph the states that its playing clip and its flow nodes need.
class GraphComposer {
 public:
  GraphComposer(const Value& object, GraphDefinition own) : object_(object), graph_(std::move(own)) {
    if (graph_.layers.empty()) graph_.layers.emplace_back();
    home_ = start_of(graph_.layers.front().machine);
  }

  void add_clip(const std::string& name) {
    const Value& entry = member(member(object_, "clips"), name);
    if (entry.is_null()) return;
    MachineState state{name, {.clip = name, .loop = flag_at(entry, "loop")}};
    // A clip that plays once over a graph hands back to it.
    if (!state.motion.loop && !home_.empty()) state.transitions.push_back({.route = {home_}, .exit_time = 1});
    add_state(std::move(state));
  }

  void add_blend(const Value& node) {
    BlendTree tree{blend_state_name(node), BlendType::kSpeed, std::string(kBlendParameter)};
    // With no child, binding picks the gaits by their names and by how they move.
    if (!pick(node, {"idle", "walk", "run"}).empty()) {
      tree.spacing = Spacing::kSpeed;
      for (const char* gait : {"idle", "walk", "run"}) {
        if (const std::string clip = clip_for_gait(object_, node, gait); !clip.empty())
          tree.children.push_back({{clip}});
      }
    }
    if (!add_state({tree.name, {.tree = tree.name}})) return;
    if (std::ranges::count(graph_.parameters, tree.parameter, &GraphParameter::name) == 0) {
      graph_.parameters.push_back({.name = tree.parameter, .half_life_s = 0.08f});
    }
    graph_.trees.push_back(std::move(tree));
  }

  GraphDefinition compose(const Value& wishes) && {
    add_clip(text_at(object_, "playing"));
    if (start_of(graph_.layers.front().machine).empty()) add_state({"(rest)"});
    for (const Value& node : wishes) {
      if (text_at(node, "type") == "play_animation") add_clip(text_at(node, "clip"));
      if (text_at(node, "type") == "blend_by_speed") add_blend(node);
    }
    return std::move(graph_);
  }

 private:
  bool add_state(MachineState state) {
    StateMachine& top = graph_.layers.front().machine;
    bool is_new = true;
    for_each_machine(top, [&](const StateMachine& machine) {
      is_new = is_new && std::ranges::count(machine.states, state.name, &MachineState::name) == 0;
    });
    if (!home_.empty()) top.start = home_;
    state.played_by_name = true;
    if (is_new) top.states.push_back(std::move(state));
    return is_new;
  }

  const Value& object_;
  GraphDefinition graph_;
  std::string home_;
};

}  // namespace

const Result<Posable>& Model::posable() const {
  if (!posable_) posable_.emplace(Posable::make(*performer));
  return *posable_;
}

const Result<std::vector<PackedClip>>& Rig::packed_clips() const {
  if (clips_) return *clips_;
  if (bound->clips.empty()) return clips_.emplace();
  return clips_.emplace(
      pack_clips(model->asset, bound->clips, {.joints = JointChoice::kAllNodes}).and_then([&](PackedClipFile file) {
        packed_ = std::move(file.bytes);
        return PackedClip::load_all(packed_, model->asset.path);
      }));
}

std::string blend_state_name(const Value& node) {
  std::string name = "Blend by Speed";
  for (const Value& clip : pick(node, {"idle", "walk", "run"})) name += " " + dump(clip);
  return name;
}

Result<std::shared_ptr<const Model>> Cast::file(const std::string& hash) {
  Value bare;
  bare["model"] = hash;
  return model_of(bare);
}

Result<std::shared_ptr<const Model>> Cast::model_of(const Value& object) {
  const std::string hash = text_at(object, "model");
  if (hash.empty())
    return refuse(fmt::format("\"{}\" has no model", text_at(object, "name")), "Choose an object that has one");
  const std::string key = model_key(object);
  if (const auto known = models_.find(key); known != models_.end()) return known->second;

  SINEW_TRY(const SharedBytes bytes, document_.bytes_of(hash));
  const auto model = std::make_shared<Model>();
  const std::string name = text_at(document_.at({"files", hash}), "name");
  SINEW_TRY(model->asset, read_asset(bytes, {name, host_.limits, host_.codecs}));
  for (const auto& [bone, node] : members(member(object, "map"))) {
    SINEW_TRY(const MapFix fix, read_map_fix(model->asset, bone + " = " + node.get<std::string>()));
    set_map_fix(model->asset, fix);
  }
  const Value& corrections = member(object, "corrections");
  SINEW_TRY(FitOverrides overrides, to_overrides(host_, corrections_in(corrections)));
  if (corrections.contains("reference_model")) {
    SINEW_TRY(const auto reference, file(text_at(corrections, "reference_model")));
    overrides.reference_model = {reference, &reference->asset};
  }
  SINEW_TRY(model->performer, Performer::make(model->asset, overrides));
  return remember<Model>(models_, key, model, 8);
}

Result<std::shared_ptr<const FittedClip>> Cast::fitted(const Value& object, const std::string& name) {
  const Value& entry = member(member(object, "clips"), name);
  if (entry.is_null()) return not_among("clip", name, keys_of(member(object, "clips")));
  const std::string key = model_key(object) + dump(pick(entry, {"file", "own", "fit", "floor", "contacts"}));
  if (const auto known = clips_.find(key); known != clips_.end()) return known->second;

  SINEW_TRY(const auto model, model_of(object));
  SINEW_TRY(const auto source, entry.contains("file") ? file(text_at(entry, "file")) : model_of(object));
  SINEW_TRY(const Clip* clip, clip_in(source->asset, entry));
  if (!entry.contains("file") && !is_corrected(entry)) {
    return remember(clips_, key, std::make_shared<const FittedClip>(FittedClip{*clip}), 256);
  }
  const Fit fit = fit_named(text_at(entry, "fit")).value_or(Fit::kFull);
  SINEW_TRY(const Performer giver, corrected_source(*source, *clip, entry));
  SINEW_TRY(FittedClip made, fit_clip(giver, *clip, *model->performer, fit));
  made.clip.source_index = kNone;
  record_step(made.clip.info, source->asset, host_, "retarget");
  return remember(clips_, key, std::make_shared<const FittedClip>(std::move(made)), 256);
}

Result<Clip> Cast::played(const Value& object, const std::string& name) {
  SINEW_TRY(const auto raw, fitted(object, name));
  const Value& entry = member(member(object, "clips"), name);
  Clip clip = raw->clip;
  if (entry.contains("motion")) {
    SINEW_TRY(const auto model, model_of(object));
    SINEW_TRY(const MotionRig rig, make_motion_rig(model->asset, model->performer->rig()));
    const bool moves = text_at(entry, "motion") == "moving";
    if (moves != travel_of(rig, clip).leaves) clip = moves ? make_moving(rig, clip) : make_in_place(rig, clip);
  }
  if (const double speed = number_at(entry, "speed", 1); speed != 1) clip = change_speed(clip, speed);
  if (clip.name != name || clip.tracks != raw->clip.tracks) clip.source_index = kNone;
  clip.name = name;
  clip.info.loop = flag_at(entry, "loop");
  return clip;
}

Result<Asset> Cast::character(const Value& object, const std::optional<std::set<std::string>>& clips) {
  SINEW_TRY(const auto model, model_of(object));
  Asset asset = model->asset;
  asset.clips.clear();
  for (const auto& [name, entry] : members(member(object, "clips"))) {
    if (clips && !clips->contains(name)) continue;
    SINEW_TRY(asset.clips.emplace_back(), played(object, name));
  }
  // The model's own clips keep their order, ahead of the others.
  std::ranges::stable_sort(asset.clips, {}, [](const Clip& clip) { return static_cast<unsigned>(clip.source_index); });
  asset.graph = object.contains("graph") ? dump(member(object, "graph")) : "";
  return asset;
}

Status Cast::bind(const Value& object, const Value& wishes, Rig& rig) {
  const std::string name = "graph";  // Not the object's, since others share the rig.
  GraphDefinition own;
  if (object.contains("playing")) {
    SINEW_TRY(Clip clip, played(object, text_at(object, "playing")));
    rig.playing = std::make_shared<const Clip>(std::move(clip));
  } else if (object.contains("graph")) {
    SINEW_TRY(own, read_graph(as_bytes(dump(member(object, "graph"))), name));
  } else if (wishes.empty()) {
    return {};
  }
  GraphDefinition graph = GraphComposer(object, std::move(own)).compose(wishes);
  std::optional<std::set<std::string>> needed = std::set<std::string>();
  for (const ClipUse& use : clips_used(graph)) needed->insert(use.clip);
  const auto is_unlisted = [&](const std::string& clip) { return member(member(object, "clips"), clip).is_null(); };
  const auto is_open = [](const BlendTree& tree) { return tree.children.empty(); };
  // The keys of a machine's parts say where the parts go, and never where the machine does.
  if (!rig.model->performer->rig() && rig.model->asset.skins.empty())
    graph.keep_travel.assign(needed->begin(), needed->end());
  if (std::ranges::any_of(graph.trees, is_open) || std::ranges::any_of(*needed, is_unlisted)) needed.reset();

  SINEW_TRY(const Asset dressed, character(object, needed));
  SINEW_TRY(rig.bound, bind_graph(dressed, std::move(graph), name, JointChoice::kAllNodes));
  SINEW_CHECK(hold_in_place_clips(dressed, *rig.model->performer, *rig.bound));
  rig.frame.emplace(rig.bound->graph);
  return {};
}

Result<std::shared_ptr<const Rig>> Cast::rig_of(const Value& object, const Value& wishes) {
  // One clip that plays alone goes on whatever is done to the others.
  const bool plays_alone = wishes.empty() && (object.contains("playing") || !object.contains("graph"));
  const std::string playing = text_at(object, "playing");
  const Value& clips = member(object, "clips");
  const std::string key = model_key(object) + (plays_alone ? dump(without_posings(pick(clips, {playing})))
                                                           : dump(pick(object, {"playing", "graph"})) +
                                                                 dump(without_posings(clips)) + dump(wishes));
  if (const auto known = rigs_.find(key); known != rigs_.end()) return known->second;

  auto rig = std::make_shared<Rig>();
  rig->key = key;
  SINEW_TRY(rig->model, model_of(object));
  if (const Status bound = bind(object, wishes, *rig); !bound) {
    rig->fault = bound.error();
    const auto is_late = [&](const auto& clip) {
      return clip.second.contains("file") && !document_.bytes_of(text_at(clip.second, "file"));
    };
    if (std::ranges::any_of(members(clips), is_late)) return rig;
  }
  return remember<Rig>(rigs_, key, rig, 8);
}

}  // namespace sinew::scenes
