#include <map>
#include <set>

#include "sinew/graph/check.h"

namespace sinew {
namespace {

// Follows every route of a layer, whatever its conditions.
class RouteWalker {
 public:
  explicit RouteWalker(const GraphLayer& layer) {
    for_each_machine(layer.machine, [&](const StateMachine& machine) {
      for (const MachineState& state : machine.states) {
        places_.try_emplace(state.name, &machine, &state, Way::kState);
        if (state.played_by_name) waiting_.emplace_back(&machine, &state, Way::kState);
      }
      for (const StateMachine& inner : machine.machines) {
        places_.try_emplace(inner.name, &inner, nullptr, Way::kEntry);
        parents_[&inner] = &machine;
      }
    });
    waiting_.emplace_back(&layer.machine, nullptr, Way::kEntry);
    for (const GraphTransition& transition : layer.any_state) follow(transition.route.to, layer.machine);
    while (!waiting_.empty()) {
      const Place place = waiting_.back();
      waiting_.pop_back();
      if (seen_.insert(place).second) visit(place);
    }
  }

  bool reaches(const StateMachine& machine, const MachineState& state) const {
    return seen_.contains(places_.at(state.name)) || seen_.contains({&machine, &state, Way::kState});
  }

 private:
  enum class Way : uint8_t { kState, kEntry, kExit };
  using Place = std::tuple<const StateMachine*, const MachineState*, Way>;

  void follow(const std::string& name, const StateMachine& within) {
    if (name == kExitState) waiting_.emplace_back(&within, nullptr, Way::kExit);
    if (const auto found = places_.find(name); found != places_.end()) waiting_.push_back(found->second);
  }

  void visit(const Place& place) {
    const auto [machine, state, way] = place;
    if (way == Way::kState) {
      for (const GraphTransition& transition : state->transitions) follow(transition.route.to, *machine);
    } else if (way == Way::kEntry) {
      for (const GraphRoute& route : machine->entry) follow(route.to, *machine);
      follow(start_of(*machine), *machine);
    } else if (const auto parent = parents_.find(machine); parent != parents_.end()) {
      for (const GraphRoute& route : machine->exits) follow(route.to, *parent->second);
      waiting_.emplace_back(parent->second, nullptr, Way::kEntry);
    }
  }

  std::map<std::string_view, Place> places_;
  std::map<const StateMachine*, const StateMachine*> parents_;
  std::vector<Place> waiting_;
  std::set<Place> seen_;
};

}  // namespace

const std::string& start_of(const StateMachine& machine) {
  if (!machine.start.empty()) return machine.start;
  if (!machine.states.empty()) return machine.states.front().name;
  return machine.machines.empty() ? machine.start : machine.machines.front().name;
}

std::vector<std::string> unreachable_states(const GraphLayer& layer) {
  const RouteWalker walker(layer);
  std::vector<std::string> names;
  for_each_machine(layer.machine, [&](const StateMachine& machine) {
    for (const MachineState& state : machine.states) {
      if (!walker.reaches(machine, state)) names.push_back(state.name);
    }
  });
  return names;
}

}  // namespace sinew
