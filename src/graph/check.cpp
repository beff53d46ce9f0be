#include "sinew/graph/check.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "graph/catalogue.h"
#include "graph/fields.h"
#include "graph/program.h"
#include "sinew/graph/weights.h"

namespace sinew {
namespace {

std::string in_quotes(std::string_view name) { return "\"" + std::string(name) + "\""; }

template <typename List>
std::string choose_from(const List& items, const std::string& otherwise) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names.empty() ? otherwise : otherwise + ", or choose from " + list_in_words(names, 12);
}

bool is_usual(float number) { return std::abs(number) <= graphs::kLargestValue; }

// The name of a member that is a number, but no usual one.
struct OddNumberFinder {
  void operator()(std::string_view name, float number) { found = is_usual(number) ? found : name; }
  void operator()(std::string_view name, Vec2 point) { found = is_usual(point.x) && is_usual(point.y) ? found : name; }
  void operator()(std::string_view name, std::optional<float> number) { (*this)(name, number.value_or(0)); }
  void operator()(std::string_view /*name*/, const auto& /*other*/) {}

  std::string_view found;
};

bool is_sound(const ClipFacts& clip) {
  const std::vector<float>& footfalls_s = clip.footfalls_s;
  const auto is_usual_step = [](RootStep step) {
    return is_usual(step.x_m) && is_usual(step.z_m) && is_usual(step.turn_rad);
  };
  const auto is_too_soon = [&](float first_s, float next_s) { return !(next_s - first_s > clip.duration_s * 1e-6f); };
  const bool has_sound_footfalls =
      footfalls_s.empty() ||
      (footfalls_s.size() % 2 == 0 && footfalls_s.front() >= 0 && footfalls_s.front() <= clip.duration_s &&
       std::ranges::adjacent_find(footfalls_s, is_too_soon) == footfalls_s.end() &&
       !is_too_soon(footfalls_s.back(), footfalls_s.front() + clip.duration_s));
  return has_sound_footfalls && clip.duration_s >= 0 && is_usual(clip.duration_s) && is_usual(clip.velocity_m_s.x) &&
         is_usual(clip.velocity_m_s.y) && std::ranges::all_of(clip.path, is_usual_step) &&
         std::ranges::all_of(clip.events, is_usual, &TimedEvent::time_s);
}

size_t depth_of(const StateMachine& machine) {
  size_t below = 0;
  for (const StateMachine& inner : machine.machines) below = std::max(below, depth_of(inner));
  return below + 1;
}

class GraphChecker {
 public:
  GraphChecker(const GraphDefinition& definition, const std::vector<ClipFacts>* clips, std::string_view file)
      : definition_(definition),
        clips_(clips),
        catalogue_(definition, clips != nullptr ? std::span(*clips) : std::span<const ClipFacts>()),
        file_(file) {}

  GraphFindings run() {
    std::set<std::string_view> parameters;
    for (const GraphParameter& parameter : definition_.parameters) {
      place_ = "parameter " + in_quotes(parameter.name);
      claim(parameter.name, parameters);
      check_numbers(parameter);
    }
    std::set<std::string_view> trees;
    for (const BlendTree& tree : definition_.trees) {
      place_ = "tree " + in_quotes(tree.name);
      claim(tree.name, trees);
      check_tree(tree);
    }
    for (const BlendTree& tree : definition_.trees) measure_nesting(tree);
    for (const GraphLayer& layer : definition_.layers) check_layer(layer);
    check_clips();
    return std::move(findings_);
  }

 private:
  void refuse(std::string cause, std::string remedy, ErrorCode code = ErrorCode::kMalformedFile) {
    findings_.errors.push_back({code, file_, place_, std::move(cause), std::move(remedy)});
  }

  void warn(std::string cause, std::string remedy) {
    findings_.warnings.push_back({file_, place_, std::move(cause), std::move(remedy)});
  }

  void claim(std::string_view name, std::set<std::string_view>& taken) {
    if (name.empty()) return refuse("it has no name", "Give it one");
    if (!taken.insert(name).second) refuse("its name is already taken", "Give it another");
  }

  void check_numbers(const auto& part) {
    OddNumberFinder finder;
    graphs::fields(finder, part);
    if (!finder.found.empty()) refuse(in_quotes(finder.found) + " is out of range", "Keep numbers within a billion");
  }

  void check_parameter(const std::string& name, bool required) {
    if (catalogue_.parameter(name) != kNone || (name.empty() && !required)) return;
    refuse(name.empty() ? "a parameter is missing" : "there is no parameter " + in_quotes(name),
           choose_from(definition_.parameters, "Add one to \"parameters\""), ErrorCode::kNotFound);
  }

  void check_motion(const GraphMotion& motion) {
    if (!motion.clip.empty() && !motion.tree.empty()) refuse("it names both a clip and a tree", "Keep one of them");
    if (!motion.tree.empty() && catalogue_.tree(motion.tree) == nullptr) {
      refuse("there is no tree " + in_quotes(motion.tree), choose_from(definition_.trees, "Add it to \"trees\""),
             ErrorCode::kNotFound);
    }
    const auto is_there = [&](const std::string& name) { return catalogue_.clip(name) != kNone; };
    if (clips_ == nullptr || motion.clip.empty() || std::ranges::any_of(graphs::forms_of(motion.clip), is_there))
      return;
    refuse("there is no clip " + in_quotes(motion.clip), choose_from(*clips_, "Put it on with `sinew retarget`"),
           ErrorCode::kNotFound);
  }

  void check_tree(const BlendTree& tree) {
    const bool is_direct = tree.type == BlendType::kDirect;
    const size_t errors_before = findings_.errors.size();
    check_numbers(tree);
    if (!is_direct) check_parameter(tree.parameter, true);
    if (is_2d(tree.type)) check_parameter(tree.parameter_y, true);
    if (tree.spacing != Spacing::kGiven && (is_direct || is_2d(tree.type) != (tree.spacing == Spacing::kVelocity))) {
      refuse("the spacing " + in_quotes(graphs::word_for(tree.spacing)) + " does not suit this type of tree",
             "Use \"even\", \"speed\" or \"turning\" in 1D, and \"velocity\" in 2D");
    }
    const std::string own_place = place_;
    for (size_t i = 0; i < tree.children.size(); ++i) {
      place_ = own_place + ", child " + std::to_string(i + 1);
      check_numbers(tree.children[i]);
      check_motion(tree.children[i].motion);
      if (is_direct) check_parameter(tree.children[i].parameter, true);
    }
    place_ = own_place;
    const bool knows_places = !is_direct && (clips_ != nullptr || !is_spaced_by_clips(tree));
    if (knows_places && findings_.errors.size() == errors_before) check_places(tree);
  }

  void check_places(const BlendTree& tree) {
    const std::vector<Vec2> positions = catalogue_.positions(tree);
    std::map<std::pair<float, float>, size_t> first_at;
    for (size_t i = 0; i < positions.size(); ++i) {
      const auto [first, is_new] = first_at.try_emplace({positions[i].x, positions[i].y}, i);
      if (is_new) continue;
      warn("children " + std::to_string(first->second + 1) + " and " + std::to_string(i + 1) + " have equal " +
               (is_2d(tree.type) ? "positions" : "thresholds"),
           is_2d(tree.type) ? "Move one of them" : "Move one of them, or set \"spacing\" to \"even\"");
      break;
    }
    if (tree.type == BlendType::kFreeformDirectional && !first_at.contains({0, 0})) {
      warn("this Freeform Directional tree has no centre", "Add a child at [0, 0], such as an idle");
    }
  }

  size_t measure_nesting(const BlendTree& tree) {
    if (const auto known = heights_.find(&tree); known != heights_.end()) return known->second;
    if (const auto again = std::ranges::find(above_, &tree); again != above_.end()) {
      std::string cycle;
      for (auto each = again; each != above_.end(); ++each) cycle += in_quotes((*each)->name) + " > ";
      place_ = "tree " + in_quotes(tree.name);
      refuse("it contains itself, by the cycle " + cycle + in_quotes(tree.name), "Remove one of these children");
      return 0;
    }
    size_t height = 1;
    above_.push_back(&tree);
    for (const TreeChild& child : tree.children) {
      const BlendTree* inner = catalogue_.tree(child.motion.tree);
      if (inner == nullptr) continue;
      height = std::max(height, 1 + (above_.size() > kDeepestGraph ? kDeepestGraph : measure_nesting(*inner)));
    }
    above_.pop_back();
    if (height <= kDeepestGraph) return heights_[&tree] = height;
    place_ = "tree " + in_quotes(tree.name);
    refuse_depth();
    return heights_[&tree] = 0;
  }

  void refuse_depth() {
    refuse("it nests more than " + std::to_string(kDeepestGraph) + " deep", "Flatten it", ErrorCode::kLimitExceeded);
  }

  void check_destination(const std::string& name) {
    if (destinations_.contains(name)) return;
    refuse("there is no state " + in_quotes(name) + " in this layer", "Add it, or lead to another state",
           ErrorCode::kNotFound);
  }

  void check_route(const GraphRoute& route) {
    check_destination(route.to);
    for (const GraphCondition& condition : route.conditions) {
      check_parameter(condition.parameter, true);
      check_numbers(condition);
    }
  }

  void check_transitions(const std::vector<GraphTransition>& transitions) {
    for (const GraphTransition& transition : transitions) {
      check_route(transition.route);
      check_numbers(transition);
      if (transition.fade < 0 || transition.exit_time.value_or(0) < 0) {
        refuse("the transition to " + in_quotes(transition.route.to) + " has a negative fade or exit time",
               "Make it 0 or more");
      }
    }
  }

  void check_machine(const StateMachine& machine, const std::string& layer_place, bool is_top) {
    place_ = is_top ? layer_place : layer_place + ", machine " + in_quotes(machine.name);
    if (!machine.start.empty()) check_destination(machine.start);
    for (const GraphRoute& route : machine.entry) check_route(route);
    for (const GraphRoute& route : machine.exits) check_route(route);
    for (const MachineState& state : machine.states) {
      place_ = layer_place + ", state " + in_quotes(state.name);
      check_numbers(state);
      check_motion(state.motion);
      for (const std::string* name :
           {&state.speed_parameter, &state.offset_parameter, &state.mirror_parameter, &state.time_parameter}) {
        check_parameter(*name, false);
      }
      check_transitions(state.transitions);
    }
  }

  void check_layer(const GraphLayer& layer) {
    const StateMachine& top = layer.machine;
    const std::string layer_place =
        "layer " + (top.name.empty() ? std::to_string(&layer - definition_.layers.data() + 1) : in_quotes(top.name));
    place_ = layer_place;
    if (depth_of(top) > kDeepestGraph) return refuse_depth();
    check_numbers(layer);
    check_parameter(layer.weight_parameter, false);
    destinations_ = {kExitState};
    for_each_machine(top, [&](const StateMachine& machine) {
      place_ = layer_place + ", machine " + in_quotes(machine.name);
      if (&machine != &top) claim(machine.name, destinations_);
      for (const MachineState& state : machine.states) {
        place_ = layer_place + ", state " + in_quotes(state.name);
        claim(state.name, destinations_);
      }
    });
    for_each_machine(top, [&](const StateMachine& machine) { check_machine(machine, layer_place, &machine == &top); });
    place_ = layer_place + ", Any State";
    check_transitions(layer.any_state);
    for (const std::string& name : unreachable_states(layer)) {
      place_ = layer_place + ", state " + in_quotes(name);
      warn("this state is unreachable", "Add a transition to it, or set \"playedByName\" if the game plays it");
    }
  }

  void check_clips() {
    std::set<std::string> played;
    for_each_motion(definition_, [&](const GraphMotion& motion) { played.insert(motion.clip); });
    for (const ClipCue& cue : definition_.events) {
      place_ = "event " + in_quotes(cue.name);
      check_numbers(cue);
      if (!played.contains(cue.clip)) warn("nothing plays its clip " + in_quotes(cue.clip), "Name one that is played");
    }
    for (size_t i = 0; clips_ != nullptr && i < clips_->size(); ++i) {
      place_ = "clip " + in_quotes((*clips_)[i].name);
      if (!is_sound((*clips_)[i])) refuse("its length, path or footfalls are out of range", "Measure the clip again");
    }
  }

  const GraphDefinition& definition_;
  const std::vector<ClipFacts>* clips_;
  graphs::Catalogue catalogue_;
  std::string file_;
  std::string place_;
  GraphFindings findings_;
  std::set<std::string_view> destinations_;
  std::vector<const BlendTree*> above_;
  std::map<const BlendTree*, size_t> heights_;
};

}  // namespace

GraphFindings check_graph(const GraphDefinition& definition, const std::vector<ClipFacts>* clips,
                          std::string_view file) {
  return GraphChecker(definition, clips, file).run();
}

}  // namespace sinew
