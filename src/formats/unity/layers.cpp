#include <fmt/format.h>

#include <algorithm>

#include "formats/unity/importer.h"
#include "sinew/graph/check.h"

namespace sinew::unity {
namespace {

constexpr int kMaskClass = 319;
constexpr int kTimedTransitionClass = 1101;
constexpr int kStateClass = 1102;
constexpr int kMachineClass = 1107;
constexpr int kRouteClass = 1109;

constexpr Loss kScripts{"these have scripts, which are left out",
                        "Do their work in the game, on the events for entering and leaving a state"};
constexpr Loss kWriteDefaults{"these have Write Defaults off, and now play as if it were on",
                              "Key in their clips whatever must keep its value"};
constexpr Loss kInverseKinematics{"these have Foot IK or an IK Pass, which is left out",
                                  "Run the solvers on the graph's pose"};
constexpr Loss kTags{"these have tags, which are left out", "Tell the states apart by name"};
constexpr Loss kSilenced{"these have transitions that are muted or passed over for a solo, which are left out",
                         "Switch them on in Unity if they are wanted"};
constexpr Loss kNeverTaken{"these have a transition with neither a condition nor an exit time, which Unity never takes",
                           "Give it one in Unity if it is wanted"};
constexpr Loss kUnknownCondition{"these have a transition with an unknown kind of condition, which is left out",
                                 "Save the controller again in a newer Unity"};
constexpr Loss kSynced{"these are synced layers, which become copies that keep their own time",
                       "Give their clips the lengths of the source layer's"};
constexpr Loss kMissingMask{"the Avatar Mask of these was not found, so they change the whole body",
                            "Give the Unity project's folder with --project, or add a \"mask\" to the graph"};
constexpr Loss kMixedMask{"the Avatar Mask of these lists both body parts and transforms; only the parts are kept",
                          "Add any other joints to the mask's \"joints\""};
constexpr Loss kUnreachable{"these states are unreachable by transitions, and are marked \"playedByName\"",
                            "Play them from the game, as a script did in Unity"};

std::optional<Comparison> comparison_of(int64_t mode) {
  switch (mode) {
    case 1:
    case 7:
      return Comparison::kNotEqual;
    case 2:
    case 6:
      return Comparison::kEqual;
    case 3:
      return Comparison::kGreater;
    case 4:
      return Comparison::kLess;
    default:
      return std::nullopt;
  }
}

// `m_Mask` has eight hex digits for each part, in the order of `BodyPart`. No mask holds morphs back.
std::optional<LayerMask> import_mask(Importer& importer, Entry reference, const std::string& place) {
  constexpr size_t kPartCount = 9;
  constexpr size_t kDigits = 8;
  if (Reference::read(reference).is_null()) return std::nullopt;
  const Entry given = importer.project().find(Reference::read(reference), kMaskClass);
  if (!given) {
    importer.note(kMissingMask, place);
    return std::nullopt;
  }
  LayerMask by_parts;
  const std::string digits = given["m_Mask"].text();
  for (size_t part = 0; part < kPartCount; ++part) {
    const bool is_off = part * kDigits < digits.size() && digits.compare(part * kDigits, kDigits, "00000000") == 0;
    if (!is_off) by_parts.parts.push_back(static_cast<BodyPart>(part));
  }
  LayerMask by_joints{.parts = {BodyPart::kMorphs}};
  bool leaves_joints_out = false;
  for (const Entry element : given["m_Elements"].items()) {
    const std::string path = element["m_Path"].text();
    const bool is_on = element["m_Weight"].number() > 0.5f;
    leaves_joints_out = leaves_joints_out || !is_on;
    if (is_on && !path.empty()) by_joints.joints.push_back(path.substr(path.rfind('/') + 1));
  }
  if (leaves_joints_out && (by_parts.parts.empty() || by_parts.parts.size() == kPartCount)) return by_joints;
  if (leaves_joints_out) importer.note(kMixedMask, place);
  by_parts.parts.push_back(BodyPart::kMorphs);
  return by_parts;
}

class LayerImporter {
 public:
  LayerImporter(Importer& importer, Entry layer, bool is_synced)
      : importer_(importer), layer_(layer), place_(fmt::format("layer \"{}\"", layer["m_Name"].text())) {
    taken_.claim(std::string(kExitState));
    if (is_synced) overrides_.emplace();
    for (const Entry row : is_synced ? layer["m_Motions"].items() : std::vector<Entry>()) {
      (*overrides_)[row["m_State"]["fileID"].whole()] = Reference::read(row["m_Motion"]);
    }
  }

  GraphLayer run(Entry top) {
    const int64_t id = top["fileID"].whole();
    name_machine(id, "", 0);
    result_.machine = import_machine(id);
    result_.machine.name = layer_["m_Name"].text();
    result_.blend = layer_["m_BlendingMode"].flag() ? LayerBlend::kAdditive : LayerBlend::kOverride;
    result_.weight = importer_.number(layer_, "m_DefaultWeight", place_);
    result_.mask = import_mask(importer_, layer_["m_Mask"], place_);
    if (layer_["m_IKPass"].flag()) importer_.note(kInverseKinematics, place_);
    if (!layer_["m_Behaviours"].items().empty()) importer_.note(kScripts, place_);
    if (overrides_) importer_.note(kSynced, place_);
    mark_unreachable();
    return std::move(result_);
  }

 private:
  struct Members {
    std::vector<int64_t> states;
    std::vector<int64_t> machines;
  };

  Entry document(int64_t id, int class_id) { return importer_.project().find({"", id}, class_id); }

  // A name that is taken gets its machine's before it. Gives false for what is missing or seen before.
  bool give_name(int64_t id, int class_id, const std::string& prefix) {
    if (!document(id, class_id)) importer_.note(kBrokenReference, place_);
    if (!document(id, class_id) || names_.contains(id) || members_.contains(id)) return false;
    std::string name = document(id, class_id)["m_Name"].text();
    if (name.empty()) name = "Unnamed";
    names_[id] = taken_.claim(plain_names_.insert(name).second ? name : prefix + name, " #");
    return true;
  }

  void name_machine(int64_t id, const std::string& prefix, size_t depth) {
    const Entry machine = document(id, kMachineClass);
    if (!machine) importer_.note(kBrokenReference, place_);
    Members& members = members_[id];
    if (depth >= kDeepestGraph) return importer_.refuse(place_, "its machines nest too deep");
    for (const Entry row : machine["m_ChildStates"].items()) {
      const int64_t state = row["m_State"]["fileID"].whole();
      if (give_name(state, kStateClass, prefix)) members.states.push_back(state);
    }
    for (const Entry row : machine["m_ChildStateMachines"].items()) {
      const int64_t inner = row["m_StateMachine"]["fileID"].whole();
      if (!give_name(inner, kMachineClass, prefix)) continue;
      members.machines.push_back(inner);
      name_machine(inner, names_[inner] + "/", depth + 1);
    }
  }

  std::string name_of(Entry reference) const {
    const auto found = names_.find(reference["fileID"].whole());
    return found == names_.end() ? "" : found->second;
  }

  std::optional<GraphRoute> import_route(Entry given, const std::string& place) {
    GraphRoute route{given["m_IsExit"].flag() ? std::string(kExitState) : name_of(given["m_DstState"])};
    if (route.to.empty()) route.to = name_of(given["m_DstStateMachine"]);
    // Leading to the layer's own machine goes through its entry, as leaving it does.
    if (route.to.empty() && members_.contains(given["m_DstStateMachine"]["fileID"].whole())) route.to = kExitState;
    if (route.to.empty()) {
      importer_.note(kBrokenReference, place);
      return std::nullopt;
    }
    for (const Entry row : given["m_Conditions"].items()) {
      const int64_t mode = row["m_ConditionMode"].whole();
      if (!comparison_of(mode)) {
        importer_.note(kUnknownCondition, place);
        return std::nullopt;
      }
      route.conditions.push_back({importer_.parameter(row["m_ConditionEvent"], place), *comparison_of(mode),
                                  mode <= 2 ? 0 : importer_.number(row, "m_EventTreshold", place)});
    }
    return route;
  }

  // The transitions of a list that Unity would try.
  std::vector<std::pair<Entry, GraphRoute>> live_routes(Entry list, int class_id, const std::string& place) {
    std::vector<Entry> all;
    for (const Entry reference : list.items()) all.push_back(document(reference["fileID"].whole(), class_id));
    const bool has_solo = std::ranges::any_of(all, [](Entry given) { return given["m_Solo"].flag(); });
    std::vector<std::pair<Entry, GraphRoute>> live;
    for (const Entry given : all) {
      if (given && (given["m_Mute"].flag() || (has_solo && !given["m_Solo"].flag()))) {
        importer_.note(kSilenced, place);
      } else if (std::optional<GraphRoute> route = import_route(given, place)) {
        live.emplace_back(given, std::move(*route));
      }
    }
    return live;
  }

  std::vector<GraphRoute> import_routes(Entry list, const std::string& place) {
    std::vector<GraphRoute> routes;
    for (auto& [given, route] : live_routes(list, kRouteClass, place)) routes.push_back(std::move(route));
    return routes;
  }

  void import_transitions(Entry list, const std::string& place, bool from_any, std::vector<GraphTransition>& out) {
    for (auto& [given, route] : live_routes(list, kTimedTransitionClass, place)) {
      GraphTransition transition{
          .route = std::move(route),
          .fade = std::max(0.0f, importer_.number(given, "m_TransitionDuration", place)),
          .relative_fade = !given["m_HasFixedDuration"].flag(),
          .offset = importer_.number(given, "m_TransitionOffset", place),
          .interruption = static_cast<Interruption>(std::clamp<int64_t>(given["m_InterruptionSource"].whole(), 0, 4)),
          .ordered = given["m_OrderedInterruption"].flag(true),
          .to_self = from_any && given["m_CanTransitionToSelf"].flag(true)};
      if (given["m_HasExitTime"].flag())
        transition.exit_time = std::max(0.0f, importer_.number(given, "m_ExitTime", place));
      if (transition.exit_time || !transition.route.conditions.empty()) {
        out.push_back(std::move(transition));
      } else {
        importer_.note(kNeverTaken, place);
      }
    }
  }

  MachineState import_state(int64_t id) {
    const Entry given = document(id, kStateClass);
    const std::string place = fmt::format("state \"{}\"", names_[id]);
    const auto active_parameter = [&](const std::string& key) {
      return given[key + "Active"].flag() ? importer_.parameter(given[key], place) : "";
    };
    MachineState state{
        .name = names_[id],
        .motion = importer_.motion(overrides_ ? (*overrides_)[id] : Reference::read(given["m_Motion"]), place),
        .speed_parameter = active_parameter("m_SpeedParameter"),
        .offset_parameter = active_parameter("m_CycleOffsetParameter"),
        .mirror_parameter = active_parameter("m_MirrorParameter"),
        .time_parameter = active_parameter("m_TimeParameter")};
    state.motion.speed = importer_.number(given, "m_Speed", place, 1);
    if (state.offset_parameter.empty()) state.motion.cycle_offset = importer_.number(given, "m_CycleOffset", place);
    state.motion.mirror = state.mirror_parameter.empty() && given["m_Mirror"].flag();
    import_transitions(given["m_Transitions"], place, false, state.transitions);
    if (!given["m_StateMachineBehaviours"].items().empty()) importer_.note(kScripts, place);
    if (!given["m_WriteDefaultValues"].flag(true)) importer_.note(kWriteDefaults, place);
    if (given["m_IKOnFeet"].flag()) importer_.note(kInverseKinematics, place);
    if (!given["m_Tag"].text().empty()) importer_.note(kTags, place);
    return state;
  }

  StateMachine import_machine(int64_t id) {
    const Entry given = document(id, kMachineClass);
    const std::string place = names_.contains(id) ? fmt::format("machine \"{}\"", names_[id]) : place_;
    StateMachine machine{.name = names_.contains(id) ? names_[id] : "",
                         .start = name_of(given["m_DefaultState"]),
                         .entry = import_routes(given["m_EntryTransitions"], place)};
    import_transitions(given["m_AnyStateTransitions"], place, true, result_.any_state);
    if (!given["m_StateMachineBehaviours"].items().empty()) importer_.note(kScripts, place);
    for (const int64_t state : members_[id].states) machine.states.push_back(import_state(state));
    for (const int64_t inner : members_[id].machines) {
      machine.machines.push_back(import_machine(inner));
      for (const Entry row : given["m_StateMachineTransitions"].items()) {
        if (row["first"]["fileID"].whole() == inner)
          machine.machines.back().exits = import_routes(row["second"], place);
      }
    }
    return machine;
  }

  void mark_unreachable() {
    const std::vector<std::string> names = unreachable_states(result_);
    const std::set<std::string> unreachable(names.begin(), names.end());
    for_each_machine(result_.machine, [&](StateMachine& machine) {
      for (MachineState& state : machine.states) {
        state.played_by_name = unreachable.contains(state.name);
        if (state.played_by_name) importer_.note(kUnreachable, fmt::format("state \"{}\"", state.name));
      }
    });
  }

  Importer& importer_;
  Entry layer_;
  std::string place_;
  std::optional<std::map<int64_t, Reference>> overrides_;  ///< The motions of a synced layer.
  GraphLayer result_;
  std::map<int64_t, std::string> names_;
  std::map<int64_t, Members> members_;
  std::set<std::string> plain_names_;
  UniqueNames taken_;
};

}  // namespace

GraphLayer import_layer(Importer& importer, std::span<const Entry> layers, size_t index) {
  const int64_t source = layers[index]["m_SyncedLayerIndex"].whole(-1);
  const bool is_synced = source >= 0 && source < std::ssize(layers);
  GraphLayer layer = LayerImporter(importer, layers[index], is_synced)
                         .run(layers[is_synced ? static_cast<size_t>(source) : index]["m_StateMachine"]);
  // The first layer plays in full, whatever its file says.
  if (index == 0) layer.weight = 1;
  return layer;
}

}  // namespace sinew::unity
