// Flow nodes and their wires.
#include "core/text.h"
#include "pipeline/posing/pose_plan.h"
#include "scene/commands/edit.h"
#include "scene/play/flow.h"
#include "sinew/motion/parts.h"

namespace sinew::scenes {
namespace {

Result<const NodeType*> type_of_node(const Edit& edit, const std::string& id) {
  const NodeType* type = node_type_named(text_at(edit.document.at({"nodes", id}), "type"));
  if (type == nullptr) return not_among("flow node", id, keys_of(edit.document.at({"nodes"})));
  return type;
}

// The fields that a command gives, with objects by their ids.
Result<Value> node_fields_in(const Edit& edit, const NodeType& type, Value fields) {
  for (const char* key : {"type", "id", "node"}) fields.erase(key);
  std::vector<std::string> known = type.needs;
  known.insert(known.end(), type.options.begin(), type.options.end());
  known.emplace_back("at");
  for (const std::string& key : keys_of(fields)) {
    if (std::ranges::count(known, key) == 0) return not_among(fmt::format("field of {} named", type.name), key, known);
    if (key != "object" && key != "to") continue;
    SINEW_TRY(fields[key], edit.document.find_object(text_at(fields, key)));
  }
  return fields;
}

Status check_node_names(Edit& edit, const Value& node) {
  const Value& clips = edit.document.at({"objects", text_at(node, "object"), "clips"});
  for (const char* field : {"clip", "idle", "walk", "run"}) {
    const std::string name = text_at(node, field);
    if (!name.empty() && member(clips, name).is_null()) return not_among("clip", name, keys_of(clips));
  }
  if (!node.contains("socket")) return {};
  SINEW_TRY(const auto model, edit.cast.model_of(edit.document.at({"objects", text_at(node, "to")})));
  const std::optional<HumanoidRig>& rig = model->performer->rig();
  SINEW_CHECK(find_part(model->asset, text_at(node, "socket"), rig ? rig->map : HumanoidMap()));
  return {};
}

// Playing compares names exactly, so the node takes the model's own spelling.
Status settle_node_expression(Edit& edit, const std::string& id) {
  const Value& node = edit.document.at({"nodes", id});
  if (!node.contains("expression")) return {};
  SINEW_TRY(const auto model, edit.cast.model_of(edit.document.at({"objects", text_at(node, "object")})));
  SINEW_TRY(const Posable posable, Result<Posable>(model->posable()));
  SINEW_TRY(const std::string name, posing::expression_named(posable, text_at(node, "expression")));
  return name == text_at(node, "expression") ? Status() : edit.set({"nodes", id, "expression"}, name);
}

Status run_add_node(Edit& edit, const Value& arguments) {
  const NodeType& type = *node_type_named(text_at(arguments, "type"));
  SINEW_TRY(Value node, node_fields_in(edit, type, arguments));
  for (const std::string& key : type.needs) {
    if (!node.contains(key))
      return refuse(fmt::format("{} needs \"{}\"", type.name, key), "Give it " + list_in_words(type.needs));
  }
  SINEW_CHECK(check_node_names(edit, node));
  const std::string id = arguments.contains("id") ? text_at(arguments, "id") : edit.new_id();
  if (!edit.document.at({"nodes", id}).is_null())
    return refuse(fmt::format("a node has the id \"{}\"", id), "Give another, or none");
  node["type"] = type.name;
  node["wires"] = Value::object();
  edit.result["node"] = id;
  edit.say(fmt::format("Added the {} node \"{}\".", type.name, id));
  SINEW_CHECK(edit.replace({"nodes", id}, node));
  return settle_node_expression(edit, id);
}

Status run_set_node(Edit& edit, const Value& arguments) {
  const std::string id = text_at(arguments, "node");
  SINEW_TRY(const NodeType* type, type_of_node(edit, id));
  SINEW_TRY(const Value fields, node_fields_in(edit, *type, arguments));
  for (const auto& [key, value] : members(fields)) SINEW_CHECK(edit.set({"nodes", id, key}, value));
  edit.say(fmt::format("Changed the node \"{}\".", id));
  SINEW_CHECK(check_node_names(edit, edit.document.at({"nodes", id})));
  return settle_node_expression(edit, id);
}

Status run_remove_node(Edit& edit, const Value& arguments) {
  const std::string id = text_at(arguments, "node");
  if (edit.document.at({"nodes", id}).is_null())
    return not_among("flow node", id, keys_of(edit.document.at({"nodes"})));
  edit.say(fmt::format("Removed the node \"{}\".", id));
  return remove_flow_node(edit, id);
}

Status change_wire(Edit& edit, const Value& arguments, bool connects) {
  const std::string from = text_at(arguments, "from");
  const std::string to = text_at(arguments, "to");
  SINEW_TRY(const NodeType* source, type_of_node(edit, from));
  SINEW_TRY(const NodeType* target, type_of_node(edit, to));
  const bool wants_value = text_at(arguments, "input") == "value";
  const std::string output = text_at(arguments, "output", wants_value ? "value" : source->outputs.front());
  const std::string input = text_at(arguments, "input", output == "value" ? "value" : "pulse");
  const auto check_port = [](const NodeType& type, std::string_view side, const std::vector<std::string>& ports,
                             const std::string& port) -> Status {
    if (std::ranges::count(ports, port) > 0) return {};
    return refuse(fmt::format("{} has no {} \"{}\"", type.name, side, port),
                  ports.empty() ? "Wire it the other way" : "Choose from " + list_in_words(ports));
  };
  SINEW_CHECK(check_port(*source, "output", source->outputs, output));
  SINEW_CHECK(check_port(*target, "input", target->inputs, input));
  if ((output == "value") != (input == "value"))
    return refuse("a pulse and a value do not connect", "Wire like to like");

  const Path path{"nodes", to, "wires", input};
  const Value wire = Value::array({from, output});
  Value wires = Value::array();
  for (const Value& old : edit.document.at(path)) {
    // A value comes from one place, and pulses from any number.
    if (old != wire && !(connects && input == "value")) wires.push_back(old);
  }
  if (!connects && wires.size() == edit.document.at(path).size())
    return refuse("there is no such wire", "See them with `sinew scene show`");
  if (connects) wires.push_back(wire);
  edit.say(fmt::format("{} {}.{} and {}.{}.", connects ? "Connected" : "Disconnected", from, output, to, input));
  return edit.replace(path, wires.empty() ? Value() : wires);
}

}  // namespace

Status remove_flow_node(Edit& edit, const std::string& id) {
  SINEW_CHECK(edit.set({"nodes", id}, nullptr));
  for (const std::string& other : keys_of(edit.document.at({"nodes"}))) {
    for (const std::string& input : keys_of(edit.document.at({"nodes", other, "wires"}))) {
      const Path path{"nodes", other, "wires", input};
      Value wires = Value::array();
      for (const Value& wire : edit.document.at(path)) {
        if (wire[0] != id) wires.push_back(wire);
      }
      if (wires != edit.document.at(path)) SINEW_CHECK(edit.replace(path, wires.empty() ? Value() : wires));
    }
  }
  return {};
}

void add_flow_commands(Handlers& handlers) {
  handlers["add_node"] = run_add_node;
  handlers["set_node"] = run_set_node;
  handlers["remove_node"] = run_remove_node;
  handlers["connect"] = [](Edit& edit, const Value& arguments) { return change_wire(edit, arguments, true); };
  handlers["disconnect"] = [](Edit& edit, const Value& arguments) { return change_wire(edit, arguments, false); };
}

}  // namespace sinew::scenes
