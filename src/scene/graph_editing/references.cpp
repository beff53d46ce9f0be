#include "scene/graph_editing/references.h"

#include <set>

#include "core/text.h"
#include "scene/graph_survey.h"

namespace sinew::scenes {
namespace {

// `keeps` may change a route. It is also told whether the route waits for an exit time.
template <typename Keeps>
void sift_routes(GraphLayer& layer, const Keeps& keeps) {
  const auto sift = [](auto& list, const auto& is_kept) {
    for (auto each = list.begin(); each != list.end();) each = is_kept(*each) ? each + 1 : list.erase(each);
  };
  const auto keeps_route = [&](GraphRoute& route) { return keeps(route, false); };
  const auto keeps_transition = [&](GraphTransition& each) { return keeps(each.route, each.exit_time.has_value()); };
  sift(layer.any_state, keeps_transition);
  for_each_machine(layer.machine, [&](StateMachine& machine) {
    sift(machine.entry, keeps_route);
    sift(machine.exits, keeps_route);
    for (MachineState& state : machine.states) sift(state.transitions, keeps_transition);
  });
}

template <typename Visit>
void for_each_condition(GraphDefinition& graph, const Visit& visit) {
  for (GraphLayer& layer : graph.layers) {
    sift_routes(layer, [&](GraphRoute& route, bool /*waits*/) {
      std::ranges::for_each(route.conditions, visit);
      return true;
    });
  }
}

bool blends_by(const BlendTree& tree, const std::string& name) {
  if (tree.type == BlendType::kDirect) return std::ranges::count(tree.children, name, &TreeChild::parameter) > 0;
  return tree.parameter == name || (is_2d(tree.type) && tree.parameter_y == name);
}

auto renaming(const std::string& old_name, const std::string& name) {
  return [&](std::string& each) {
    if (each == old_name && !each.empty()) each = name;
  };
}

std::set<std::string> trees_played(const GraphDefinition& graph) {
  std::set<std::string> names;
  for_each_motion(graph, [&](const GraphMotion& motion) { names.insert(motion.tree); });
  return names;
}

}  // namespace

std::vector<std::string> destinations_in(const GraphLayer& layer) {
  std::vector<std::string> names = state_names(layer);
  for_each_machine(layer.machine, [&](const StateMachine& machine) {
    if (&machine != &layer.machine) names.push_back(machine.name);
  });
  names.emplace_back(kExitState);
  return names;
}

void follow_parameter(GraphDefinition& graph, const std::string& old_name, const std::string& name) {
  const auto follow = renaming(old_name, name);
  for_each_condition(graph, [&](GraphCondition& condition) { follow(condition.parameter); });
  for (BlendTree& tree : graph.trees) {
    follow(tree.parameter);
    follow(tree.parameter_y);
    for (TreeChild& child : tree.children) follow(child.parameter);
  }
  for (GraphLayer& layer : graph.layers) {
    follow(layer.weight_parameter);
    for_each_machine(layer.machine, [&](StateMachine& machine) {
      for (MachineState& state : machine.states) {
        follow(state.speed_parameter);
        follow(state.offset_parameter);
        follow(state.mirror_parameter);
        follow(state.time_parameter);
      }
    });
  }
}

void follow_tree(GraphDefinition& graph, const std::string& old_name, const std::string& name) {
  for_each_motion(graph, [follow = renaming(old_name, name)](GraphMotion& motion) { follow(motion.tree); });
}

void follow_destination(GraphLayer& layer, const std::string& old_name, const std::string& name) {
  const auto follow = renaming(old_name, name);
  for_each_machine(layer.machine, [&](StateMachine& machine) { follow(machine.start); });
  sift_routes(layer, [&](GraphRoute& route, bool /*waits*/) {
    follow(route.to);
    return true;
  });
}

void suit_conditions(GraphDefinition& graph, const GraphParameter& parameter) {
  if (parameter.type != ParameterType::kYesNo && parameter.type != ParameterType::kTrigger) return;
  for_each_condition(graph, [&](GraphCondition& condition) {
    if (condition.parameter == parameter.name) condition = {parameter.name};
  });
}

Status forget_parameter(GraphDefinition& graph, const std::string& name, Warnings& warnings) {
  for (const BlendTree& tree : graph.trees) {
    if (name.empty() || !blends_by(tree, name)) continue;
    return refuse(fmt::format("the tree \"{}\" blends by \"{}\"", tree.name, name),
                  "Give that tree another parameter first");
  }
  size_t dropped = 0;
  for (GraphLayer& layer : graph.layers) {
    sift_routes(layer, [&](GraphRoute& route, bool waits) {
      const auto names_it = [&](const GraphCondition& condition) { return condition.parameter == name; };
      const bool stays = std::erase_if(route.conditions, names_it) == 0 || !route.conditions.empty() || waits;
      dropped += stays ? 0 : 1;
      return stays;
    });
  }
  follow_parameter(graph, name, "");
  if (dropped == 0) return {};
  warnings.push_back({"", fmt::format("parameter \"{}\"", name),
                      fmt::format("{} had no other condition, and went with it", count_of(dropped, "transition")),
                      "Undo this if that was not meant"});
  return {};
}

void forget_tree(GraphDefinition& graph, const std::string& name) { follow_tree(graph, name, ""); }

void forget_destinations(GraphLayer& layer, const GraphLayer& before) {
  const std::vector<std::string> left = destinations_in(layer);
  for (const std::string& name : destinations_in(before)) {
    if (std::ranges::count(left, name) > 0) continue;
    sift_routes(layer, [&](const GraphRoute& route, bool /*waits*/) { return route.to != name; });
    follow_destination(layer, name, "");
  }
}

void drop_orphaned_trees(GraphDefinition& graph, const GraphDefinition& before) {
  const std::set<std::string> played_before = trees_played(before);
  for (size_t dropped = 1; dropped > 0;) {
    const std::set<std::string> played = trees_played(graph);
    dropped = std::erase_if(graph.trees, [&](const BlendTree& tree) {
      return played_before.contains(tree.name) && !played.contains(tree.name);
    });
  }
}

}  // namespace sinew::scenes
