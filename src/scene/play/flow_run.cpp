// What the flow nodes do.
#include "scene/play/stage.h"
#include "scene/play/world.h"

namespace sinew::scenes {
namespace {

bool holds_a_value(const FlowNode& node) {
  const bool sets = node.kind == NodeKind::kSetParameter || node.kind == NodeKind::kSetExpression;
  return node.kind == NodeKind::kBlendBySpeed || (sets && !node.has_pulse && !node.value_source.empty());
}

void play_state(Actor& actor, const std::string& state, const FlowNode& node) {
  const Graph* graph = actor.part->graph();
  if (graph != nullptr) graph->play(actor.graph, graph->find_state(state), float_at(node.fields, "crossfade", 0.2f));
}

}  // namespace

// Actions and timers with nothing wired to their pulse take the start for one.
void World::start_flow() {
  std::vector<Wire> wires;
  for (const auto& [id, node] : flow_->nodes) {
    const bool is_source =
        node.kind == NodeKind::kKey || node.kind == NodeKind::kNumber || node.kind == NodeKind::kOnState;
    if (!is_source && !node.has_pulse) wires.push_back({id});
  }
  send(wires);
}

void World::run_flow() {
  for (const auto& [id, node] : flow_->nodes) {
    if (node.kind == NodeKind::kOnState) {
      const auto matches = [&watcher = node](const StateEntry& entry) {
        return entry.object == watcher.object && entry.state == text_at(watcher.fields, "state");
      };
      if (std::ranges::any_of(entered_, matches)) send(node.on_pulse);
    } else if (const auto timer = node.kind == NodeKind::kTimer ? timers_.find(id) : timers_.end();
               timer != timers_.end()) {
      if (static_cast<double>(++timer->second) + 0.5 < number_at(node.fields, "seconds", 1) * kTicksPerS) continue;
      timer->second = 0;
      if (!flag_at(node.fields, "repeat")) timers_.erase(timer);
      send(node.on_pulse);
    } else if (const auto actor = holds_a_value(node) ? actors_.find(node.object) : actors_.end();
               actor != actors_.end()) {
      apply_value(node, actor->second);
    }
  }
}

// One pulse reaches each input once, so wires may form a ring.
void World::send(const std::vector<Wire>& wires) {
  std::vector<Wire> queue = wires;
  std::set<std::pair<std::string, bool>> reached;
  for (size_t next = 0; next < queue.size(); ++next) {
    const Wire wire = queue[next];
    if (!reached.emplace(wire.node, wire.releases).second) continue;
    const FlowNode& node = flow_->nodes.at(wire.node);
    act(wire.node, node, wire.releases);
    if (!wire.releases && node.kind != NodeKind::kTimer)
      queue.insert(queue.end(), node.on_pulse.begin(), node.on_pulse.end());
  }
}

void World::act(const std::string& id, const FlowNode& node, bool releases) {
  if (node.kind == NodeKind::kTimer) {
    timers_[id] = 0;
    if (releases) timers_.erase(id);
  }
  const auto found = actors_.find(node.object);
  if (found == actors_.end()) return;
  Actor& actor = found->second;
  switch (node.kind) {
    case NodeKind::kPlayAnimation:
      return play_state(actor, text_at(node.fields, "clip"), node);
    case NodeKind::kBlendBySpeed:
      return play_state(actor, blend_state_name(node.fields), node);
    case NodeKind::kSetParameter:
    case NodeKind::kSetExpression:
      return apply_value(node, actor);
    case NodeKind::kAttachToSocket:
      actor.velocity_m_s = {};
      actor.placing = releases ? Placing{to_transform(Stage().world_from_object(*this, node.object))}
                               : Placing{{.scale = actor.placing.transform.scale},
                                         text_at(node.fields, "to"),
                                         text_at(node.fields, "socket")};
      return;
    case NodeKind::kPossess:
    case NodeKind::kWander:
      if (releases ? actor.driver != id : actor.driver == id) return;
      actor.driver = releases ? "" : id;
      actor.steer = node.kind == NodeKind::kWander ? actor.placing.transform.translation : Vec3{};
      return;
    default:
      return;
  }
}

void World::apply_value(const FlowNode& node, Actor& actor) const {
  const auto value_or = [&](float own) { return node.value_source.empty() ? own : value_of(node.value_source); };
  if (node.kind == NodeKind::kSetExpression) {
    actor.expressions[text_at(node.fields, "expression")] =
        std::clamp(value_or(float_at(node.fields, "weight", 1)), 0.0f, 1.0f);
    return;
  }
  const Graph* graph = actor.part->graph();
  if (graph == nullptr) return;
  if (node.kind == NodeKind::kBlendBySpeed) {
    graph->set(actor.graph, graph->find_parameter(kBlendParameter), value_or(length(reject(actor.velocity_m_s, kUp))));
  } else {
    graph->set(actor.graph, graph->find_parameter(text_at(node.fields, "parameter")),
               value_or(float_at(node.fields, "value", 1)));
  }
}

float World::value_of(const std::string& id) const {
  const FlowNode& node = flow_->nodes.at(id);
  if (node.kind == NodeKind::kKey) return keys_.contains(text_at(node.fields, "key")) ? 1 : 0;
  if (node.kind == NodeKind::kTimer) return timers_.contains(id) ? static_cast<float>(timers_.at(id)) * kTickS : 0;
  if (node.kind != NodeKind::kOnState) return float_at(node.fields, "value");
  const auto actor = actors_.find(node.object);
  const Graph* graph = actor == actors_.end() ? nullptr : actor->second.part->graph();
  return graph != nullptr && graph->state_name(actor->second.graph) == text_at(node.fields, "state") ? 1 : 0;
}

}  // namespace sinew::scenes
