#pragma once

#include "scene/play/world.h"
#include "scene/workbench.h"

namespace sinew::scenes {

/// The object that a command acts on, as it was when the command began.
struct Subject {
  std::string id;
  Value object;

  std::string name() const { return text_at(object, "name"); }
  const Value& clip(const std::string& clip_name) const { return member(member(object, "clips"), clip_name); }
  template <typename... Keys>
  Path path(const Keys&... keys) const {
    return {"objects", id, std::string(keys)...};
  }
};

/// One user action in the making. Each step is made at once, so that the next sees it; whoever
/// began the edit reverts `change` if a command fails.
struct Edit {
  const Host& host;
  Document& document;
  Cast& cast;
  std::function<std::string()> new_id;
  std::function<World()> world;  ///< As it is shown now, with the steps so far.
  Progress progress;

  Change change;
  std::string text;
  Value result = Value::object();  ///< Of the command that is running.
  Warnings warnings;

  Status make(Step step);
  /// For a value that the user chose, which wins over what a peer has set meanwhile. Null removes.
  Status set(Path path, const Value& value);
  /// For a value that was derived from the old one, and so must not overwrite a peer's.
  Status replace(Path path, const Value& value);

  Result<Subject> subject(const std::string& name) const;
  void say(const std::string& sentence);
  void warn(const Warnings& more) { warnings.insert(warnings.end(), more.begin(), more.end()); }
};

using Handler = std::function<Status(Edit& edit, const Value& arguments)>;
using Handlers = std::map<std::string, Handler>;

/// A handler for a command whose "object" is looked up first.
Handler on_object(std::function<Status(Edit& edit, const Subject& subject, const Value& arguments)> handler);

void add_drop_commands(Handlers& handlers);
void add_object_commands(Handlers& handlers);
void add_library_commands(Handlers& handlers);
void add_clip_commands(Handlers& handlers);
void add_graph_commands(Handlers& handlers);
void add_clip_making_commands(Handlers& handlers);
void add_key_commands(Handlers& handlers);
void add_posing_commands(Handlers& handlers);
void add_model_commands(Handlers& handlers);
void add_flow_commands(Handlers& handlers);
void add_graph_edit_commands(Handlers& handlers);

/// A graph with faults is stored all the same, so that it can be mended step by step.
Status warn_of_graph(Edit& edit, const Subject& subject);

/// Refuses a quaternion that is far from unit length, as three angles with a decimal comma are.
Result<Quat> rotation_at(const Value& given, const std::string& key);
/// Refuses such a "rotation" of an object, and a "scale" of zero.
Status check_placement(const Value& given);

/// With the wires that lead from it.
Status remove_flow_node(Edit& edit, const std::string& id);

/// Checks a command against its schema, and runs it.
Status run_command(Edit& edit, const Value& command);

}  // namespace sinew::scenes
