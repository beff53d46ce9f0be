#pragma once

#include <map>

#include "sinew/formats/graph_file.h"
#include "sinew/graph/graph.h"

namespace sinew {

/// Gives a timeline's inputs to a graph as time passes.
class TimelinePlayer {
 public:
  /// Refuses a timeline that names what the graph lacks. `file` is the timeline's.
  static Result<TimelinePlayer> make(const Graph& graph, Timeline timeline, const std::string& file);

  /// Applies all that is due by `time_s`, which must not go back.
  void apply(double time_s, float step_s, GraphState& state);
  /// To the character's right, up and forwards. Nothing until the timeline has given one.
  std::optional<Vec3> velocity_m_s() const { return velocity_m_s_; }

 private:
  struct Key {
    float time_s = 0;
    Vec3 value;
    bool ramp = false;
  };

  TimelinePlayer(Graph graph, Timeline timeline) : graph_(std::move(graph)), timeline_(std::move(timeline)) {}

  int state_named(const std::string& name) const;
  /// Nothing outside a ramp.
  static std::optional<Vec3> gliding(const std::vector<Key>& keys, double time_s);

  Graph graph_;
  Timeline timeline_;
  size_t next_ = 0;
  std::map<int, std::vector<Key>> parameter_keys_;
  std::vector<Key> velocity_keys_;
  std::optional<Vec3> velocity_m_s_;
  std::optional<bool> grounded_;
};

}  // namespace sinew
