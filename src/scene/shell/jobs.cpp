#include "scene/shell/jobs.h"

#include "core/text.h"
#include "scene/advice.h"
#include "scene/clip_posing.h"
#include "scene/shell/opened.h"
#include "sinew/formats/formats.h"
#include "sinew/pipeline/extract.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace scenes {
namespace {

Report with_warnings_first(Report report, const Warnings& warnings) {
  report.warnings.insert(report.warnings.begin(), warnings.begin(), warnings.end());
  return report;
}

Result<Value> json_or_file(const Host& host, const std::string& word) {
  if (trim(word).starts_with('{') || trim(word).starts_with('[')) return parse(word);
  SINEW_TRY(const SharedBytes bytes, host.files->read(word, host.limits));
  return parse(decode_text(bytes.view()), word);
}

std::string point_in_words(const Value& point) {
  const Vec3 v = to_vec3(point);
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", v.x, v.y, v.z);
}

std::string describe_object(const Document& document, const std::string& id, const Value& object) {
  const auto name_in = [&](const char* table, const std::string& key) {
    return text_at(document.at({table, key}), "name");
  };
  std::string line = fmt::format("  {} at {}", text_at(object, "name"), point_in_words(member(object, "position")));
  if (const Value& socket = member(object, "socket"); !socket.is_null()) {
    line += fmt::format(" from {} of {}", text_at(socket, "node"), name_in("objects", text_at(socket, "object")));
  }
  if (object.contains("model")) line += ", " + name_in("files", text_at(object, "model"));
  if (object.contains("playing")) {
    line += ", plays " + text_at(object, "playing");
  } else if (object.contains("graph")) {
    line += ", plays its graph";
  }
  std::string text = printable(line + "  [" + id + "]") + "\n";
  if (const std::vector<std::string> clips = keys_of(member(object, "clips")); !clips.empty()) {
    text += printable("    clips: " + list_in_words(clips, 12)) + "\n";
  }
  return text;
}

std::string describe_document(const Document& document) {
  const Value& objects = document.at({"objects"});
  std::string text = count_of(objects.size(), "object") + "\n";
  for (const auto& [id, object] : members(objects)) text += describe_object(document, id, object);

  const std::set<std::string> used = document.files_in_use();
  text += count_of(document.at({"files"}).size(), "file") + "\n";
  for (const auto& [hash, file] : members(document.at({"files"}))) {
    text += printable(fmt::format("  {}, {} kB, {}{}  [{:.12}]", text_at(file, "name"),
                                  (count_at(file, "size") + 999) / 1000, text_at(file, "licence", "no licence stated"),
                                  used.contains(hash) ? "" : ", not used", hash)) +
            "\n";
  }
  text += count_of(document.at({"nodes"}).size(), "flow node") + "\n";
  for (const auto& [id, node] : members(document.at({"nodes"}))) {
    std::string line = "  " + text_at(node, "type");
    if (node.contains("object")) line += " on " + text_at(document.at({"objects", text_at(node, "object")}), "name");
    for (const auto& [input, wires] : members(member(node, "wires"))) {
      for (const Value& wire : wires)
        line += fmt::format(", {} from {}.{}", input, wire[0].get<std::string>(), wire[1].get<std::string>());
    }
    text += printable(fmt::format("{}  [{}]", line, id)) + "\n";
  }
  return text;
}

// By tick. Those of one tick stay in their order.
Result<std::multimap<uint64_t, Value>> read_timed_inputs(Session& session, const std::string& inputs) {
  std::multimap<uint64_t, Value> timed;
  if (inputs.empty()) return timed;
  SINEW_TRY(const Value all, json_or_file(session.host, inputs));
  for (Value input : all.is_array() ? all : Value::array({all})) {
    if (input.contains("time")) return refuse("an input has no member \"time\"", "Give its seconds as \"t\"");
    const double time_s = std::clamp(number_at(input, "t"), 0.0, 1e9);
    if (member(input, "t").is_number()) input.erase("t");
    SINEW_TRY(Value resolved, session.world().resolve(session.document, input));
    timed.emplace(std::llround(time_s * kTicksPerS), std::move(resolved));
  }
  return timed;
}

bool has_state(const Graph* graph, const std::string& name) {
  for (size_t layer = 0; graph != nullptr && layer < graph->definition().layers.size(); ++layer) {
    if (graph->find_state(name, layer) != kNone) return true;
  }
  return false;
}

// Graphs and clips change after a node is made, so what it names is looked for when the scene plays.
void warn_of_idle_nodes(const Document& document, const World& world, Warnings& warnings) {
  for (const auto& [id, node] : members(document.at({"nodes"}))) {
    const auto actor = world.actors().find(text_at(node, "object"));
    if (actor == world.actors().end() || node_type_named(text_at(node, "type")) == nullptr) continue;
    const Graph* graph = actor->second.part->graph();
    for (const std::string_view field : {"clip", "state", "parameter"}) {
      const std::string name = text_at(node, field);
      const bool is_there =
          field == "parameter" ? graph != nullptr && graph->find_parameter(name) != kNone : has_state(graph, name);
      if (name.empty() || is_there) continue;
      warnings.push_back({actor->second.part->name, fmt::format("{} node \"{}\"", text_at(node, "type"), id),
                          fmt::format("what the object plays has no {} \"{}\", so the node has no effect", field, name),
                          "Mend the name with set_node, or give the object that clip or graph"});
    }
  }
}

Report describe_play(Value state, Value entered) {
  Report report;
  for (const Value& entry : entered) {
    report.text += printable(fmt::format("{:7.2f} s  {} enters {}", number_at(entry, "t"), text_at(entry, "name"),
                                         text_at(entry, "state"))) +
                   "\n";
  }
  report.text += fmt::format("After {:.2f} s:\n", number_at(state, "tick") / kTicksPerS);
  for (const Value& object : state["objects"]) {
    std::string line = fmt::format("  {} at {}", text_at(object, "name"), point_in_words(member(object, "position")));
    if (object.contains("state"))
      line += fmt::format(", in {} at phase {:.2f}", text_at(object, "state"), number_at(object, "phase"));
    report.text += printable(line) + "\n";
  }
  state["entered"] = std::move(entered);
  report.json = to_report_json(state);
  return report;
}

Warnings unbaked_in_export(const Value& object, const ExportJob& job) {
  if (job.layout == layout_named("model")) return {};
  return unbaked_warnings(object, job.clips.empty() ? keys_of(member(object, "clips")) : job.clips);
}

Result<Report> export_or_extract(const Host& host, const ExportJob& job, const Progress& progress) {
  const Result<FileFormat> format = format_for_path(job.output);
  if (!format || !holds_one_clip(*format)) return run_export(host, job, progress);
  if (!job.engine.empty() || !job.format.empty() || job.layout) {
    return fail({ErrorCode::kInvalidArgument, job.output, "", "a clip file takes no engine, format or layout",
                 "Leave them out, or write a model, a .zip or a folder"});
  }
  return run_extract(host, {.inputs = job.models, .output = job.output, .clips = job.clips, .licence = job.licence},
                     progress);
}

}  // namespace

Result<OpenedScene> open_for_reading(const ScenePlace& place) {
  OpenedScene opened{std::make_unique<Session>(place.host, place.identity)};
  SINEW_CHECK(opened.session->load(nullptr, place.path, opened.warnings));
  return opened;
}

Result<Report> apply_and_save(const ScenePlace& place, const Value& command) {
  Session session(place.host, place.identity);
  Warnings warnings;
  SINEW_CHECK(session.load(place.storage, place.path, warnings));
  const size_t steps = session.undo.size() + session.redo.size();
  Result<Report> report = session.apply(command);
  // A step that cannot be taken back has left the history.
  if (report || steps != session.undo.size() + session.redo.size()) SINEW_CHECK(session.save());
  return report.map([&](const Report& done) { return with_warnings_first(done, warnings); });
}

Result<std::string> put_character(Session& session, Workbench& bench, const std::string& object) {
  SINEW_TRY(const std::string id, session.document.find_object(object));
  const Value& found = session.document.at({"objects", id});
  SINEW_TRY(const Asset asset, session.cast.character(found));
  return bench.put_model(text_at(found, "name"), asset);
}

Report show_opened(const OpenedScene& opened) {
  const Document& document = opened.session->document;
  return Report{describe_document(document), to_report_json(document.root()), opened.warnings};
}

Result<Report> play_opened(OpenedScene opened, double seconds, const std::string& inputs) {
  SINEW_TRY(const auto timed, read_timed_inputs(*opened.session, inputs));
  World& world = opened.session->world();
  for (const auto& [id, actor] : world.actors()) {
    if (const std::optional<Error>& fault = actor.part->fault)
      opened.warnings.push_back(warning_of_fault(actor.part->name, *fault));
  }
  warn_of_idle_nodes(opened.session->document, world, opened.warnings);
  world.take(Value::parse(R"({"input": "start"})"));
  Value entered = Value::array();
  while (static_cast<double>(world.tick()) + 0.5 < seconds * kTicksPerS) {
    for (auto [input, end] = timed.equal_range(world.tick()); input != end; ++input) world.take(input->second);
    world.step();
    for (const StateEntry& entry : world.entered()) {
      Value& told = entered.emplace_back();
      told["t"] = static_cast<double>(world.tick() - 1) / kTicksPerS;
      told["object"] = entry.object;
      told["name"] = world.actors().at(entry.object).part->name;
      told["state"] = entry.state;
    }
  }
  return with_warnings_first(describe_play(opened.session->stage.describe(world), std::move(entered)), opened.warnings);
}

Result<Report> export_opened(const OpenedScene& opened, const std::string& path, ExportJob job,
                             const Progress& progress) {
  if (job.models.empty()) {
    for (const auto& [id, object] : members(opened.session->document.at({"objects"}))) {
      if (object.contains("model")) job.models.push_back(id);
    }
  }
  if (job.models.empty()) return fail({ErrorCode::kNotFound, path, "", "it has no model to export", "Add one first"});
  Workbench bench(opened.session->host);
  Warnings unbaked;
  for (std::string& model : job.models) {
    SINEW_TRY(const std::string id, opened.session->document.find_object(model));
    const Warnings more = unbaked_in_export(opened.session->document.at({"objects", id}), job);
    unbaked.insert(unbaked.end(), more.begin(), more.end());
    SINEW_TRY(model, put_character(*opened.session, bench, model));
  }
  Result<Report> report = export_or_extract(bench.host(), job, progress);
  report ? reword(*report, nullptr) : reword(report.error(), nullptr);
  return report.map([&](const Report& done) { return with_warnings_first(done, unbaked); });
}

}  // namespace scenes

using scenes::Value;

Result<Report> run_scene_new(const ScenePlace& place, const std::vector<std::string>& files) {
  if (place.host.files->kind(place.path) != FileKind::kMissing) {
    return fail(
        {ErrorCode::kMismatch, place.path, "", "this file is there already", "Choose another name, or delete it"});
  }
  SINEW_TRY(const std::vector<std::string> paths, expand_folders(place.host, files));
  // The commands run before anything is written, so that a failure leaves no scene behind.
  scenes::Session session(place.host, place.identity);
  SINEW_TRY(Report report,
            paths.empty() ? Result<Report>() : session.apply({{"command", "add_files"}, {"files", paths}}));
  SINEW_CHECK(session.load(place.storage, place.path, report.warnings));
  report.text += fmt::format("Wrote {}.\n", printable(place.path));
  report.json.add("output", place.path);
  return report;
}

Result<Report> run_scene_apply(const ScenePlace& place, const std::vector<std::string>& commands) {
  if (place.host.files->kind(place.path) == FileKind::kMissing) {
    return fail({ErrorCode::kNotFound, place.path, "", "there is no such scene", "Make it with `sinew scene new`"});
  }
  Value all = Value::array();
  for (const std::string& word : commands) {
    if (scenes::member(scenes::schema(), "commands").contains(word)) {
      all.emplace_back()["command"] = word;
      continue;
    }
    SINEW_TRY(const Value read, scenes::json_or_file(place.host, word));
    for (const Value& command : read.is_array() ? read : Value::array({read})) all.push_back(command);
  }
  return scenes::apply_and_save(place, all);
}

Result<Report> run_scene_show(const ScenePlace& place) {
  return scenes::open_for_reading(place).map(scenes::show_opened);
}

Result<Report> run_scene_play(const ScenePlace& place, double seconds, const std::string& inputs) {
  SINEW_TRY(scenes::OpenedScene opened, scenes::open_for_reading(place));
  return scenes::play_opened(std::move(opened), seconds, inputs);
}

Result<Report> run_scene_export(const ScenePlace& place, ExportJob job, const Progress& progress) {
  SINEW_TRY(const scenes::OpenedScene opened, scenes::open_for_reading(place));
  return scenes::export_opened(opened, place.path, std::move(job), progress);
}

}  // namespace sinew
