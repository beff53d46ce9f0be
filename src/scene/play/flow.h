#pragma once

#include "scene/value.h"

// The document's flow nodes, made ready to run.
namespace sinew::scenes {

enum class NodeKind : uint8_t {
  kStart,
  kTimer,
  kKey,
  kNumber,
  kPlayAnimation,
  kBlendBySpeed,
  kSetParameter,
  kOnState,
  kSetExpression,
  kAttachToSocket,
  kPossess,
  kWander,
};

struct NodeType {
  std::string_view name;
  NodeKind kind;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> needs;    ///< Fields that it must have.
  std::vector<std::string> options;  ///< Fields that it may have.
};

/// Null for a type that a later version may have added. Such a node is kept, and does nothing.
const NodeType* node_type_named(std::string_view name);

/// Where a pulse goes.
struct Wire {
  std::string node;
  bool releases = false;  ///< To the input "release", and not to "pulse".
};

struct FlowNode {
  NodeKind kind = NodeKind::kStart;
  Value fields;
  std::string object;
  bool has_pulse = false;    ///< Something is wired to its input "pulse".
  std::string value_source;  ///< The node that is wired to its input "value", if any.
  std::vector<Wire> on_pulse;
  std::vector<Wire> on_released;
};

struct Flow {
  std::map<std::string, FlowNode> nodes;
  /// By object: what the nodes play on it, which its graph must have a state for.
  Value wishes;
};

Flow compile_flow(const Value& nodes);

}  // namespace sinew::scenes
