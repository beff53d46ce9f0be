#pragma once

#include <array>
#include <string_view>

#include "sinew/graph/clip_facts.h"

// The members of a definition, under their names in a graph file. The file's reader and writer and
// the packed form all walk these lists, so a change to one needs a new version of both formats.
namespace sinew::graphs {

inline constexpr uint32_t kGraphVersion = 1;

template <typename... Names>
constexpr auto names(Names... each) {
  return std::array<std::string_view, sizeof...(Names)>{each...};
}

constexpr auto names_of(ParameterType /*any*/) { return names("number", "whole", "yesNo", "trigger"); }
constexpr auto names_of(BlendType /*any*/) {
  return names("1d", "simpleDirectional", "freeformDirectional", "freeformCartesian", "direct", "speed");
}
constexpr auto names_of(Spacing /*any*/) { return names("given", "even", "speed", "turning", "velocity"); }
constexpr auto names_of(Comparison /*any*/) { return names("!=", "==", ">", "<", ">=", "<="); }
constexpr auto names_of(Interruption /*any*/) {
  return names("none", "source", "destination", "sourceFirst", "destinationFirst");
}
constexpr auto names_of(BodyPart /*any*/) {
  return names("root", "body", "head", "leftLeg", "rightLeg", "leftArm", "rightArm", "leftFingers", "rightFingers",
               "morphs");
}
constexpr auto names_of(LayerBlend /*any*/) { return names("override", "additive", "additiveFromRest"); }

template <typename Enum>
constexpr std::string_view word_for(Enum value) {
  return names_of(value)[static_cast<size_t>(value)];
}

/// `T`, whether const or not.
template <typename Given, typename T>
concept Is = std::is_same_v<std::remove_const_t<Given>, T>;

void fields(auto& each, Is<GraphParameter> auto& parameter) {
  each("name", parameter.name);
  each("type", parameter.type);
  each("default", parameter.initial);
  each("halfLife", parameter.half_life_s);
}

void fields(auto& each, Is<GraphMotion> auto& motion) {
  each("clip", motion.clip);
  each("tree", motion.tree);
  each("loop", motion.loop);
  each("speed", motion.speed);
  each("cycleOffset", motion.cycle_offset);
  each("mirror", motion.mirror);
  each("shortSteps", motion.short_steps);
}

void fields(auto& each, Is<TreeChild> auto& child) {
  fields(each, child.motion);
  each("threshold", child.threshold);
  each("position", child.position);
  each("parameter", child.parameter);
}

void fields(auto& each, Is<BlendTree> auto& tree) {
  each("name", tree.name);
  each("type", tree.type);
  each("parameter", tree.parameter);
  each("parameterY", tree.parameter_y);
  each("spacing", tree.spacing);
  each("range", tree.range);
  each("normalise", tree.normalise);
  each("keepStep", tree.keep_step);
  each("matchSpeed", tree.match_speed);
  each("children", tree.children);
}

void fields(auto& each, Is<GraphCondition> auto& condition) {
  each("parameter", condition.parameter);
  each("comparison", condition.comparison);
  each("value", condition.value);
}

void fields(auto& each, Is<GraphRoute> auto& route) {
  each("to", route.to);
  each("when", route.conditions);
}

void fields(auto& each, Is<GraphTransition> auto& transition) {
  fields(each, transition.route);
  each("fade", transition.fade);
  each("relativeFade", transition.relative_fade);
  each("inertial", transition.inertial);
  each("exitTime", transition.exit_time);
  each("offset", transition.offset);
  each("keepStep", transition.keep_step);
  each("interruption", transition.interruption);
  each("ordered", transition.ordered);
  each("toSelf", transition.to_self);
}

void fields(auto& each, Is<MachineState> auto& state) {
  each("name", state.name);
  fields(each, state.motion);
  each("speedParameter", state.speed_parameter);
  each("offsetParameter", state.offset_parameter);
  each("mirrorParameter", state.mirror_parameter);
  each("timeParameter", state.time_parameter);
  each("playedByName", state.played_by_name);
  each("transitions", state.transitions);
}

void fields(auto& each, Is<StateMachine> auto& machine) {
  each("name", machine.name);
  each("start", machine.start);
  each("entry", machine.entry);
  each("exits", machine.exits);
  each("states", machine.states);
  each("machines", machine.machines);
}

void fields(auto& each, Is<LayerMask> auto& mask) {
  each("parts", mask.parts);
  each("joints", mask.joints);
  each("branches", mask.branches);
}

void fields(auto& each, Is<GraphLayer> auto& layer) {
  fields(each, layer.machine);
  each("anyState", layer.any_state);
  each("blend", layer.blend);
  each("weight", layer.weight);
  each("weightParameter", layer.weight_parameter);
  each("mask", layer.mask);
}

void fields(auto& each, Is<ClipCue> auto& cue) {
  each("clip", cue.clip);
  each("time", cue.time_s);
  each("name", cue.name);
}

void fields(auto& each, Is<GraphDefinition> auto& definition) {
  each("fromMotion", definition.from_motion);
  each("parameters", definition.parameters);
  each("trees", definition.trees);
  each("layers", definition.layers);
  each("events", definition.events);
  each("keepTravel", definition.keep_travel);
}

}  // namespace sinew::graphs
