#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "sinew/graph/graph.h"
#include "support/results.h"

namespace sinew::test {

inline TreeChild at_threshold(std::string clip, float threshold) {
  return {.motion = {.clip = std::move(clip)}, .threshold = threshold};
}

inline MachineState clip_state(const std::string& name, std::vector<GraphTransition> transitions = {}) {
  return {.name = name, .motion = {.clip = name}, .played_by_name = true, .transitions = std::move(transitions)};
}

inline GraphTransition when(std::string parameter, std::string to, float fade_s = 0) {
  return {.route = {std::move(to), {GraphCondition{std::move(parameter)}}}, .fade = fade_s};
}

inline GraphLayer layer_of(std::vector<MachineState> states) { return {.machine = {.states = std::move(states)}}; }

/// One state that plays the first tree, with the numbers "x" and "y".
inline GraphDefinition playing_tree(std::vector<BlendTree> trees) {
  GraphLayer layer = layer_of({{.name = "Only", .motion = {.tree = trees.front().name}}});
  return {.parameters = {{"x"}, {"y"}}, .trees = std::move(trees), .layers = {std::move(layer)}};
}

/// A running graph. A clip that `facts` leaves out lasts a second.
class Running {
 public:
  explicit Running(const GraphDefinition& definition, std::vector<ClipFacts> facts = {})
      : graph(must(Graph::compile(definition, with_defaults(definition, std::move(facts))))),
        state(graph.start()),
        frame(graph) {}

  Running& set(std::string_view name, float value = 1) {
    graph.set(state, graph.find_parameter(name), value);
    return *this;
  }

  Running& step(float step_s) {
    graph.step(state, step_s, frame);
    travelled = followed_by(travelled, frame.root_motion());
    for (const GraphEvent& event : frame.events())
      log += "+-!"[static_cast<int>(event.kind)] + std::string(event.name) + " ";
    return *this;
  }

  /// A weight of 0 if the clip is not playing.
  ClipWork work(std::string_view clip) const {
    for (const ClipWork& each : frame.clips()) {
      if (each.clip != kNone && graph.clips()[each.clip].name == clip) return each;
    }
    return {};
  }

  std::string_view now(size_t layer = 0) const { return graph.state_name(state, layer); }

  Graph graph;
  GraphState state;
  GraphFrame frame;
  RootStep travelled;
  std::string log;  ///< "+A" for entering A, "-A" for leaving it, and "!a" for a clip's event.

 private:
  static std::vector<ClipFacts> with_defaults(const GraphDefinition& definition, std::vector<ClipFacts> facts) {
    for (const ClipUse& use : clips_used(definition)) {
      if (std::ranges::count(facts, use.name(), &ClipFacts::name) == 0) facts.push_back({.name = use.name()});
    }
    return facts;
  }
};

}  // namespace sinew::test
