#include "scene/session.h"

#include <algorithm>

#include "core/text.h"
#include "library/packs/sha256.h"
#include "scene/commands/edit.h"
#include "scene/peers/link.h"

namespace sinew::scenes {
namespace {

constexpr size_t kMostUndoSteps = 1000;
constexpr size_t kMostSavedSteps = 32;

Value save_stack(const std::vector<Done>& stack) {
  Value saved = Value::array();
  for (const Done& done : std::span(stack).last(std::min(stack.size(), kMostSavedSteps))) {
    Value& edit = saved.emplace_back();
    edit["label"] = done.label;
    edit["steps"] = to_value(inverse_of(*done.change));  // Unlike a blind step, it says both values.
  }
  return saved;
}

std::vector<Done> load_stack(const Value& saved) {
  std::vector<Done> stack;
  for (const Value& edit : saved) {
    const Result<Change> inverse = read_steps(member(edit, "steps"));
    if (inverse) stack.push_back({text_at(edit, "label"), std::make_shared<Change>(inverse_of(*inverse))});
  }
  return stack;
}

Value as_one_command(const Value& command) {
  if (!command.is_array()) return command;
  if (command.size() == 1) return command.front();
  Value batch;
  batch["command"] = "batch";
  batch["commands"] = command;
  return batch;
}

// What undo calls a step: its command, or those of a batch.
std::string label_for(const Value& command) {
  std::vector<std::string> names;
  for (const Value& part : member(command, "commands")) {
    if (const std::string name = text_at(part, "command"); std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names.empty() ? text_at(command, "command") : list_in_words(names, 3);
}

}  // namespace

Session::Session(Host given_host, std::string given_identity)
    : host(std::move(given_host)), identity(std::move(given_identity)) {}

Session::~Session() = default;

Status Session::load(std::shared_ptr<Storage> storage, const std::string& path, Warnings& warnings) {
  SINEW_TRY(journal, Journal::open(host, std::move(storage), path, document, warnings));
  undo = load_stack(member(journal->history, "undo"));
  redo = load_stack(member(journal->history, "redo"));
  return {};
}

Status Session::save() {
  if (!journal)
    return refuse("this scene has no file", "Open one, or write its bytes yourself", ErrorCode::kInvalidArgument);
  journal->history = Value::object();
  journal->history["undo"] = save_stack(undo);
  journal->history["redo"] = save_stack(redo);
  return journal->save(document);
}

std::string Session::new_id() {
  const std::string hex = sha256_of(as_bytes(fmt::format("{} {}", identity, ids_made_++)));
  const std::string id = fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                                     hex.substr(15, 3), hex.substr(18, 12));
  return document.at({"objects", id}).is_null() && document.at({"nodes", id}).is_null() ? id : new_id();
}

Status Session::take_back(Edit& edit, bool is_undo) {
  std::vector<Done>& stack = is_undo ? undo : redo;
  const std::string_view verb = is_undo ? "undo" : "redo";
  if (stack.empty())
    return refuse(fmt::format("there is nothing to {}", verb), "Make an edit first", ErrorCode::kNotFound);
  for (Step& step : inverse_of(*stack.back().change)) {
    // The library is shared: a file that another has come to use stays, and hinders nothing.
    const bool is_file = step.path.size() == 2 && step.path[0] == "files";
    if (is_file && step.to.is_null() && document.files_in_use().contains(step.path[1])) continue;
    step.blind = is_file;
    Status status = edit.make(std::move(step));
    if (status) continue;
    status.error().place = fmt::format("{} of {}", verb, stack.back().label);
    status.error().remedy = fmt::format("That step is given up; the next {} takes the one before it", verb);
    stack.pop_back();
    return status;
  }
  edit.result[std::string(verb)] = stack.back().label;
  edit.say(fmt::format("{} {}.", is_undo ? "Undid" : "Redid", stack.back().label));
  return {};
}

void Session::connect_to_world(Edit& edit) {
  edit.new_id = [this] { return new_id(); };
  edit.world = [this, &edit] {
    World now = shown || link ? world() : World(document, cast);
    now.follow(document, cast, edit.change);
    return now;
  };
}

Result<Change> Session::rehearse(const Value& command) {
  world();  // Now, or it would be made from the edited document.
  Edit edit{host, document, cast};
  connect_to_world(edit);
  const Status status = run_command(edit, as_one_command(command));
  document.revert(edit.change);
  return status.map([&] { return std::move(edit.change); });
}

Result<Report> Session::apply(const Value& command, const Progress& progress) {
  const Value one = as_one_command(command);
  const std::string name = text_at(one, "command");
  const bool is_history = name == "undo" || name == "redo";
  if (is_history) SINEW_CHECK(read_request(one, "commands", "command"));

  Edit edit{.host = host, .document = document, .cast = cast, .progress = progress};
  connect_to_world(edit);
  Status status = is_history ? take_back(edit, name == "undo") : run_command(edit, one);
  if (status && progress && !progress(1, 1, "")) status = refuse("cancelled", "", ErrorCode::kCancelled);
  if (status && records_edits) status = journal->record(document, edit.change);
  if (!status) {
    document.revert(edit.change);
    if (link) shown.reset();  // It may have been made from the half-edited document.
    return fail(std::move(status.error()));
  }

  Done done{label_for(one), std::make_shared<Change>(std::move(edit.change))};
  if (is_history) {
    std::vector<Done>& from = name == "undo" ? undo : redo;
    done.label = from.back().label;
    from.pop_back();
  } else {
    redo.clear();
  }
  (name == "undo" ? redo : undo).push_back(done);
  if (undo.size() > kMostUndoSteps) undo.erase(undo.begin());
  if (shown) shown->follow(document, cast, *done.change);
  note_change(*done.change);
  if (link) link->submit({is_history ? name + " of " + done.label : name, done.change});
  return Report{
      .text = std::move(edit.text), .json = to_report_json(edit.result), .warnings = std::move(edit.warnings)};
}

Status Session::input(const Value& input) {
  SINEW_TRY(const Value resolved, world().resolve(document, input));
  if (link) return link->send_input(resolved);
  world().take(resolved);
  return {};
}

Value Session::take_news() {
  Value taken = std::exchange(news, Value::object());
  for (const char* table : {"objects", "nodes", "files", "settings"}) taken[table] = keys_of(taken[table]);
  taken.emplace("all", false);
  taken.emplace("notices", Value::array());
  taken["undo"] = undo.size();
  taken["redo"] = redo.size();
  taken["unconfirmed"] = link ? link->unconfirmed() : 0;
  taken["connected"] = link && link->is_welcome();
  return taken;
}

World& Session::world() {
  if (!shown) shown = link ? link->predicted_world() : World(document, cast);
  shown->advance_to(tick);
  return *shown;
}

void Session::note_change(const Change& change) {
  for (const Step& step : change) news[step.path[0]][step.path[1]] = true;
}

void Session::forget(const Done& done, const Error& why) {
  const auto is_it = [&](const Done& other) { return other.change == done.change; };
  std::erase_if(undo, is_it);
  std::erase_if(redo, is_it);
  news["notices"].push_back(from_report_json(to_json(Warning{"", done.label, why.cause, why.remedy})));
}

}  // namespace sinew::scenes
