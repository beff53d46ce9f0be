#include "scene/commands/edit.h"

#include <span>

#include "core/text.h"
#include "pipeline/posing/spec_file.h"
#include "scene/advice.h"

namespace sinew::scenes {
namespace {

// The value goes through text, so that it is here what a peer will read.
Step step_for(const Document& document, Path path, const Value& value, bool blind) {
  Value to = parse(dump(value), {}, kDeepestStored).value_or(Value());
  while (path.size() > 3 && document.at(Path(path.begin(), path.end() - 1)).is_null()) {
    Value parent = Value::object();
    if (!to.is_null()) parent[path.back()] = std::move(to);
    to = std::move(parent);
    path.pop_back();
    blind = false;
  }
  return {path, document.at(path), std::move(to), blind};
}

bool is_nought(const Value& number) { return number.is_number() && std::abs(number.get<double>()) < 1e-6; }

bool is_four_numbers(const Value& list) {
  const auto is_number = [](const Value& item) { return item.is_number(); };
  return list.is_array() && list.size() == 4 && std::all_of(list.begin(), list.end(), is_number);
}

Status check_scale_not_zero(const Value& given) {
  const Value& scale = member(given, "scale");
  if (std::none_of(scale.begin(), scale.end(), is_nought)) return {};
  return fail({ErrorCode::kInvalidArgument, "", "scale", "a scale of zero flattens the object to nothing",
               "Give 1 for its own size, and at least 0.000001 along each axis"});
}

Status run_batch(Edit& edit, const Value& arguments) {
  Value results = Value::array();
  for (const Value& command : member(arguments, "commands")) {
    if (edit.progress) edit.progress(results.size(), member(arguments, "commands").size(), "");
    edit.result = Value::object();
    Status status = run_command(edit, command);
    if (!status) {
      std::string& place = status.error().place;
      place = fmt::format("command {}{}{}", results.size() + 1, place.empty() ? "" : ", ", place);
      return status;
    }
    results.push_back(std::move(edit.result));
  }
  edit.result = Value::object();
  edit.result["results"] = std::move(results);
  return {};
}

Status run_patch(Edit& edit, const Value& arguments) {
  for (const Step& step : to_change(member(arguments, "steps"))) {
    SINEW_CHECK(edit.make(step));
    if (step.path[0] != "objects" || step.path.size() > 3) continue;
    SINEW_CHECK(check_placement(step.path.size() == 2 ? step.to : Value{{step.path[2], step.to}}));
  }
  edit.say("Patched the document.");
  return {};
}

Handlers all_handlers() {
  Handlers handlers{{"batch", run_batch}, {"patch", run_patch}};
  for (const auto add : {add_drop_commands, add_object_commands, add_library_commands, add_clip_commands,
                         add_graph_commands, add_clip_making_commands, add_key_commands, add_posing_commands,
                         add_model_commands, add_flow_commands, add_graph_edit_commands}) {
    add(handlers);
  }
  return handlers;
}

}  // namespace

Status Edit::make(Step step) {
  Change one{std::move(step)};
  SINEW_CHECK(document.apply(one));
  change.push_back(std::move(one.front()));
  return {};
}

Status Edit::set(Path path, const Value& value) { return make(step_for(document, std::move(path), value, true)); }

Status Edit::replace(Path path, const Value& value) { return make(step_for(document, std::move(path), value, false)); }

Result<Subject> Edit::subject(const std::string& name) const {
  SINEW_TRY(const std::string id, document.find_object(name));
  return Subject{id, document.at({"objects", id})};
}

void Edit::say(const std::string& sentence) { text += printable(sentence) + "\n"; }

Result<Quat> rotation_at(const Value& given, const std::string& key) {
  const Value& numbers = member(given, key);
  if (!is_four_numbers(numbers)) return to_rotation(numbers);
  const auto part = [&](size_t index) { return numbers[index].get<float>(); };
  Status status = spec::check_typed_quaternion({part(0), part(1), part(2), part(3)});
  if (status) return to_rotation(numbers);
  status.error().place = key;
  return fail(std::move(status.error()));
}

Status check_placement(const Value& given) {
  SINEW_CHECK(rotation_at(given, "rotation"));
  return check_scale_not_zero(given);
}

Handler on_object(std::function<Status(Edit&, const Subject&, const Value&)> handler) {
  return [handler = std::move(handler)](Edit& edit, const Value& arguments) -> Status {
    SINEW_TRY(const Subject subject, edit.subject(text_at(arguments, "object")));
    edit.result["object"] = subject.id;
    return handler(edit, subject, arguments);
  };
}

Status run_command(Edit& edit, const Value& command) {
  static const Handlers handlers = all_handlers();
  SINEW_TRY(const Request request, read_request(command, "commands", "command"));
  const auto found = handlers.find(request.name);
  if (found == handlers.end()) return refuse(request.name + " cannot be part of a batch", "Give it alone");
  const size_t earlier_warnings = edit.warnings.size();
  const size_t earlier_text = edit.text.size();
  Status status = found->second(edit, request.arguments);
  if (request.name == "batch") return status;

  const Value& rules = member(member(schema(), "commands"), request.name);
  for (Warning& warning : std::span(edit.warnings).subspan(earlier_warnings)) reword(warning, rules);
  edit.text.replace(earlier_text, std::string::npos, reworded(edit.text.substr(earlier_text), rules));
  if (status) return {};
  Error& error = status.error();
  reword(error, rules);
  if (error.file.empty() && error.place.empty()) error.place = request.name;
  return status;
}

}  // namespace sinew::scenes
