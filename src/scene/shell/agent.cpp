// The Model Context Protocol's tools, over JSON-RPC 2.0. Each call opens the scene, or visits its hub.
#include "core/text.h"
#include "scene/advice.h"
#include "scene/shell/confinement.h"
#include "scene/shell/joined_scene.h"
#include "sinew/core/version.h"
#include "sinew/pipeline/check.h"
#include "sinew/pipeline/inspect.h"
#include "sinew/pipeline/preview.h"
#include "sinew/pipeline/retarget.h"

namespace sinew {
namespace scenes {
namespace {

constexpr std::array<std::string_view, 4> kAgentProtocols{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr std::string_view kInstructions =
    "Sinew animates rigged models. Paths are relative to one folder; builtin:mannequin, builtin:brute and the motions "
    "builtin:idle, walk, run, jump, fall and wave need no files. Units are metres, seconds and degrees; +Y is up and a "
    "character faces +Z. Each edit of the scene is saved at once, and is one undo step. Use inspect to learn the names "
    "of nodes and clips, and preview to see a result.";

std::string to_base64(ByteView bytes) {
  constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - at);
    uint32_t group = 0;
    for (size_t i = 0; i < 3; ++i) group = group << 8U | (i < count ? bytes[at + i] : 0U);
    for (size_t i = 0; i < 4; ++i) text += i <= count ? kLetters[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

/// The scene that the tools work on.
struct AgentScene {
  ScenePlace& place;
  JoinedScene* joined;  ///< Null for a scene on disk.

  Result<OpenedScene> read() const { return joined != nullptr ? joined->read() : open_for_reading(place); }

  Result<Report> apply(const Value& command) const {
    return joined != nullptr ? joined->apply(command) : apply_and_save(place, command);
  }
};

/// One call of a tool.
class ToolCall {
 public:
  ToolCall(const AgentScene& scene, const Value& arguments)
      : scene_(scene), place_(scene.place), arguments_(arguments), bench_(place_.host) {}

  Result<Report> run(const std::string& tool) {
    if (member(schema(), "commands").contains(tool)) {
      Value command = arguments_;
      command["command"] = tool;
      return scene_.apply(command);
    }
    SINEW_CHECK(check_against(member(member(schema(), "tools"), tool), arguments_, tool));
    if (tool == "open_scene") return open_scene();
    if (tool == "show_scene") return show_scene();
    if (tool == "play_scene") {
      SINEW_TRY(OpenedScene opened, scene_.read());
      return play_opened(std::move(opened), number_at(arguments_, "seconds", 5),
                         arguments_.contains("inputs") ? dump(arguments_["inputs"]) : "");
    }
    if (tool == "export_scene") return export_scene();
    if (tool == "retarget") return retarget();
    SINEW_TRY(const std::string model, find_model());
    if (tool == "inspect") return run_inspect(bench_.host(), {model});
    if (tool == "check") return run_check(bench_.host(), {model, texts("sources"), texts("clips"), text("fit")});
    return preview(model);
  }

  std::vector<ZipEntry> pictures() const { return bench_.outputs(); }

 private:
  std::string text(std::string_view key) const { return text_at(arguments_, key); }
  std::vector<std::string> texts(std::string_view key) const { return texts_at(arguments_, key); }

  Result<std::string> find_model() {
    if (arguments_.contains("file") == arguments_.contains("object")) {
      return refuse("the tool needs one thing to look at", "Give either \"file\" or \"object\"");
    }
    if (arguments_.contains("file")) return text("file");
    SINEW_TRY(const OpenedScene opened, scene_.read());
    SINEW_TRY(const std::string id, opened.session->document.find_object(text("object")));
    playing_ = text_at(opened.session->document.at({"objects", id}), "playing");
    return put_character(*opened.session, bench_, id);
  }

  Result<Report> show_scene() const {
    if (scene_.joined != nullptr) return scene_.read().map(show_opened);
    SINEW_CHECK(check_confined(place_));
    const bool is_new = place_.host.files->kind(place_.path) == FileKind::kMissing;
    if (!is_new || !to_lower(place_.path).ends_with(".tpscene")) return run_scene_show(place_);
    return Report{printable(place_.path) + " is new, and empty.\n", to_report_json(Document().root())};
  }

  Result<Report> open_scene() {
    if (scene_.joined != nullptr) return refuse("the agent has joined a shared scene", "Work on that one");
    const std::string before = std::exchange(place_.path, text("file"));
    Result<Report> report = show_scene();
    if (!report) place_.path = before;
    return report;
  }

  Result<Report> export_scene() const {
    ExportJob job{.models = texts("objects"),
                  .clips = texts("clips"),
                  .output = text("output"),
                  .engine = text("engine"),
                  .format = text("format")};
    job.layout = layout_named(text("layout"));
    job.licence = text("licence");
    SINEW_TRY(const OpenedScene opened, scene_.read());
    return export_opened(opened, scene_.joined != nullptr ? "the scene" : place_.path, std::move(job));
  }

  Result<Report> retarget() const {
    return run_retarget(place_.host, {.characters = {text("character")},
                                      .sources = texts("sources"),
                                      .output = text("output"),
                                      .clips = texts("clips"),
                                      .fit = fit_named(text("fit")).value_or(Fit::kFull)});
  }

  Result<Report> preview(const std::string& model) const {
    PreviewJob job{.output = Workbench::output_path("preview.png"), .view = text("view")};
    job.cast.model = model;
    job.cast.clip_file = text("source");
    job.cast.rest = flag_at(arguments_, "rest");
    job.cast.clip = text_at(arguments_, "clip", job.cast.rest || !job.cast.clip_file.empty() ? "" : playing_);
    job.cast.focus = text("focus");
    job.size = fmt::format("{:.0f}", number_at(arguments_, "size", 320));
    job.skeleton = flag_at(arguments_, "skeleton");
    if (arguments_.contains("frames")) job.frames = static_cast<int>(count_at(arguments_, "frames"));
    for (const Value& time_s : member(arguments_, "times"))
      job.times += fmt::format("{}{:f}", job.times.empty() ? "" : ",", time_s.get<double>());
    SINEW_TRY(Report report, run_preview(bench_.host(), job));
    report.text.clear();  // It speaks of a file that only the bench has.
    return report;
  }

  const AgentScene& scene_;
  ScenePlace& place_;
  const Value& arguments_;
  Workbench bench_;
  std::string playing_;
};

Value call_tool(const AgentScene& scene, const std::string& tool, const Value& arguments) {
  ToolCall call(scene, arguments);
  const Result<Report> outcome = call.run(tool);
  Report report = outcome ? *outcome : Report{.errors = {outcome.error()}};
  if (const Value& rules = member(member(schema(), "tools"), tool); !rules.is_null()) reword(report, rules);
  std::string text;
  for (const Error& error : report.errors) text += "error: " + to_string(error) + "\n";
  for (const Warning& warning : report.warnings) text += "warning: " + to_string(warning) + "\n";

  Value result;
  result["isError"] = !report.errors.empty();
  result["structuredContent"] = from_report_json(to_json(report));
  for (const ZipEntry& picture : call.pictures()) {
    Value& part = result["content"].emplace_back();
    part["type"] = "image";
    part["mimeType"] = "image/png";
    part["data"] = to_base64(picture.bytes.view());
  }
  // Some clients show a model the text alone, and it needs the ids and names as well.
  for (const std::string& words : {text + report.text, outcome ? dump(from_report_json(report.json)) : ""}) {
    if (words.empty()) continue;
    Value& part = result["content"].emplace_back();
    part["type"] = "text";
    part["text"] = words;
  }
  return result;
}

Value list_tools(const AgentScene& scene) {
  constexpr std::array<std::string_view, 5> kReadOnly{"inspect", "check", "preview", "show_scene", "play_scene"};
  Value result;
  for (const char* group : {"tools", "commands"}) {
    for (const auto& [name, rules] : members(member(schema(), group))) {
      if (name == "open_scene" && scene.joined != nullptr) continue;
      Value& tool = result["tools"].emplace_back();
      tool["name"] = name;
      tool["description"] = text_at(rules, "description");
      tool["inputSchema"] = rules;
      tool["inputSchema"].erase("description");
      tool["annotations"]["readOnlyHint"] = std::ranges::count(kReadOnly, name) > 0;
      tool["annotations"]["openWorldHint"] = false;
    }
  }
  return result;
}

Value greet(const Value& parameters) {
  const std::string asked = text_at(parameters, "protocolVersion");
  Value result;
  result["protocolVersion"] =
      std::ranges::count(kAgentProtocols, asked) > 0 ? std::string_view(asked) : kAgentProtocols.front();
  result["capabilities"]["tools"] = Value::object();
  result["serverInfo"]["name"] = "sinew";
  result["serverInfo"]["version"] = kVersion;
  result["instructions"] = kInstructions;
  return result;
}

enum class RpcFault : int { kNotJson = -32700, kNoRequest = -32600, kNoMethod = -32601, kWrongParameters = -32602 };

Value rpc_reply(const Value& id, const char* key, Value content) {
  Value reply;
  reply["jsonrpc"] = "2.0";
  reply["id"] = id;
  reply[key] = std::move(content);
  return reply;
}

Value rpc_error(const Value& id, RpcFault fault, const std::string& message) {
  Value error;
  error["code"] = static_cast<int>(fault);
  error["message"] = message;
  return rpc_reply(id, "error", std::move(error));
}

// Null for a notification, and for an answer.
Value answer_request(const AgentScene& scene, const Value& request) {
  const Value& id = member(request, "id");
  const std::string method = text_at(request, "method");
  const Value& parameters = member(request, "params");
  if (request.contains("result") || request.contains("error") || (!method.empty() && id.is_null())) return {};
  if (method.empty()) return rpc_error(id, RpcFault::kNoRequest, "This is no JSON-RPC request");
  if (method == "initialize") return rpc_reply(id, "result", greet(parameters));
  if (method == "ping") return rpc_reply(id, "result", Value::object());
  if (method == "tools/list") return rpc_reply(id, "result", list_tools(scene));
  if (method != "tools/call") return rpc_error(id, RpcFault::kNoMethod, "There is no method " + method);

  const std::string tool = text_at(parameters, "name");
  if (!member(schema(), "tools").contains(tool) && !member(schema(), "commands").contains(tool)) {
    return rpc_error(id, RpcFault::kWrongParameters, "There is no tool " + tool);
  }
  return rpc_reply(id, "result", call_tool(scene, tool, members(member(parameters, "arguments"))));
}

}  // namespace
}  // namespace scenes

AgentServer::AgentServer(ScenePlace place, const std::string& folder)
    : place_(scenes::confine(std::move(place), folder)) {}

AgentServer::AgentServer(ScenePlace place, const std::optional<std::string>& folder, DialHub dial)
    : place_(scenes::confine(std::move(place), folder)),
      joined_(std::make_shared<scenes::JoinedScene>(place_, std::move(dial))) {}

std::string AgentServer::answer(std::string_view message) {
  using scenes::Value;
  if (trim(message).empty()) return {};
  const Result<Value> request = scenes::parse(message);
  if (!request) return scenes::dump(scenes::rpc_error({}, scenes::RpcFault::kNotJson, request.error().cause));
  Value replies = Value::array();
  for (const Value& one : request->is_array() ? *request : Value::array({*request})) {
    if (Value reply = scenes::answer_request({place_, joined_.get()}, one); !reply.is_null())
      replies.push_back(std::move(reply));
  }
  return replies.empty() ? "" : scenes::dump(request->is_array() ? replies : replies.front());
}

}  // namespace sinew
