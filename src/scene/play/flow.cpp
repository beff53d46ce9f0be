#include "scene/play/flow.h"

namespace sinew::scenes {

const NodeType* node_type_named(std::string_view name) {
  using enum NodeKind;
  static const std::vector<NodeType> types{
      {"start", kStart, {}, {"pulse"}},
      {"timer", kTimer, {"pulse", "release"}, {"pulse", "value"}, {"seconds"}, {"repeat"}},
      {"key", kKey, {}, {"pulse", "released", "value"}, {"key"}},
      {"number", kNumber, {}, {"value"}, {"value"}},
      {"play_animation", kPlayAnimation, {"pulse"}, {"pulse"}, {"object", "clip"}, {"crossfade"}},
      {"blend_by_speed",
       kBlendBySpeed,
       {"pulse", "value"},
       {"pulse"},
       {"object"},
       {"idle", "walk", "run", "crossfade"}},
      {"set_parameter", kSetParameter, {"pulse", "value"}, {"pulse"}, {"object", "parameter"}, {"value"}},
      {"on_state", kOnState, {}, {"pulse", "value"}, {"object", "state"}},
      {"set_expression", kSetExpression, {"pulse", "value"}, {"pulse"}, {"object", "expression"}, {"weight"}},
      {"attach_to_socket", kAttachToSocket, {"pulse", "release"}, {"pulse"}, {"object", "to", "socket"}},
      {"possess", kPossess, {"pulse", "release"}, {"pulse"}, {"object"}, {"walk_speed", "run_speed", "jump_height"}},
      {"wander", kWander, {"pulse", "release"}, {"pulse"}, {"object"}, {"walk_speed", "radius", "seconds"}},
  };
  const auto found = std::ranges::find(types, name, &NodeType::name);
  return found == types.end() ? nullptr : &*found;
}

Flow compile_flow(const Value& nodes) {
  Flow flow;
  for (const auto& [id, fields] : members(nodes)) {
    const NodeType* type = node_type_named(text_at(fields, "type"));
    if (type == nullptr) continue;
    const FlowNode& node = flow.nodes[id] = {type->kind, fields, text_at(fields, "object")};
    if (node.kind != NodeKind::kPlayAnimation && node.kind != NodeKind::kBlendBySpeed) continue;
    // In order and each once, so that objects with like nodes share a graph.
    Value& wishes = flow.wishes[node.object];
    const Value wish = pick(fields, {"type", "clip", "idle", "walk", "run"});
    if (std::count(wishes.begin(), wishes.end(), wish) == 0) wishes.push_back(wish);
    std::sort(wishes.begin(), wishes.end());
  }
  for (auto& [id, node] : flow.nodes) {
    for (const auto& [input, sources] : members(member(node.fields, "wires"))) {
      for (const Value& source : sources) {
        const auto from = flow.nodes.find(source[0].get<std::string>());
        if (from == flow.nodes.end()) continue;
        if (input == "value") {
          node.value_source = from->first;
        } else if (input == "pulse" || input == "release") {
          node.has_pulse = node.has_pulse || input == "pulse";
          (source[1] == "released" ? from->second.on_released : from->second.on_pulse)
              .push_back({id, input == "release"});
        }
      }
    }
  }
  return flow;
}

}  // namespace sinew::scenes
