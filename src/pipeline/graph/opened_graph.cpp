#include "pipeline/graph/opened_graph.h"

#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/graph/binding.h"
#include "pipeline/graph/references.h"
#include "sinew/formats/graph_file.h"
#include "sinew/graph/check.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

bool is_library_name(const std::string& name) { return name.starts_with("builtin:") || name.starts_with("pack:"); }

Status read_definition(const Host& host, const GraphInput& input, OpenedGraph& opened) {
  const std::string extension = extension_of(input.file);
  if (extension == ".json") {
    SINEW_TRY(const SharedBytes bytes, host.files->read(input.file, host.limits));
    SINEW_TRY(opened.definition, read_graph(bytes.view(), input.file));
    return {};
  }
  if (extension.ends_with("controller")) {
    UnityOptions options{input.project, input.map};
    for (size_t i = 0; opened.character && i < opened.character->clips.size(); ++i) {
      options.known_names.push_back(opened.character->clips[i].name);
    }
    SINEW_TRY(UnityImport imported, import_controller(host, input.file, options));
    opened.definition = std::move(imported.definition);
    opened.unity_clips = std::move(imported.clips);
    opened.warnings = std::move(imported.notes);
    return {};
  }
  SINEW_TRY(Asset model, load_asset(host, input.file));
  if (model.graph.empty()) {
    return fail({.code = ErrorCode::kNotFound,
                 .file = input.file,
                 .cause = "this character has no graph",
                 .remedy = "Give it one with `sinew graph locomotion`, or name a .json or a .controller file"});
  }
  SINEW_TRY(opened.definition, read_graph(as_bytes(model.graph), input.file));
  if (!opened.character) opened.character = std::move(model);
  return {};
}

Status borrow_named_clips(const Host& host, OpenedGraph& opened) {
  std::map<std::string, std::string> names;
  for (const ClipUse& use : clips_used(opened.definition)) {
    if (!is_library_name(use.clip) || names.contains(use.clip)) continue;
    SINEW_TRY(names[use.clip], borrow_clip(host, use.clip, *opened.character));
    opened.origins[names[use.clip]] = use.clip;
  }
  replace_clip_names(opened.definition, names);
  return {};
}

std::optional<float> parse_value(const std::string& text) {
  if (to_lower(text) == "true" || to_lower(text) == "false") return to_lower(text) == "true" ? 1.0f : 0.0f;
  char* end = nullptr;
  const float value = std::strtof(text.c_str(), &end);
  return !text.empty() && *end == 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Result<OpenedGraph> open_graph(const Host& host, const GraphInput& input) {
  OpenedGraph opened{.file = input.file};
  if (!input.character.empty()) {
    SINEW_TRY(opened.character, load_asset(host, input.character));
  }
  SINEW_CHECK(read_definition(host, input, opened));
  if (opened.character) {
    SINEW_CHECK(borrow_named_clips(host, opened));
  }
  return opened;
}

Result<BoundGraph> bind_opened(const OpenedGraph& opened, JointChoice joints) {
  if (opened.character) return bind_graph(*opened.character, opened.definition, opened.file, joints);
  std::vector<ClipFacts> facts;
  for (const ClipUse& use : clips_used(opened.definition)) facts.push_back({.name = use.name()});
  SINEW_TRY(const Graph graph, Graph::compile(opened.definition, std::move(facts), opened.file));
  return BoundGraph{graph, {}, check_graph(opened.definition, nullptr, opened.file).warnings};
}

Result<int> require_parameter(const Graph& graph, const std::string& name, const std::string& file) {
  if (const int index = graph.find_parameter(name); index != kNone) return index;
  std::vector<std::string> names;
  for (const GraphParameter& parameter : graph.definition().parameters) names.push_back(parameter.name);
  return fail({.code = ErrorCode::kNotFound,
               .file = file,
               .cause = fmt::format("the graph has no parameter \"{}\"", name),
               .remedy = names.empty() ? "It has none; leave this out" : "Choose from " + list_in_words(names, 20)});
}

Result<std::vector<std::pair<int, float>>> parse_settings(const Graph& graph, const std::vector<std::string>& words,
                                                          const std::string& file, const BlendTree* tree) {
  std::vector<std::pair<int, float>> settings;
  for (const std::string& word : words) {
    const size_t equals = word.rfind('=');
    const std::optional<float> value =
        equals == std::string::npos ? std::nullopt : parse_value(word.substr(equals + 1));
    if (!value) {
      return fail({.code = ErrorCode::kInvalidArgument,
                   .cause = fmt::format("\"{}\" sets no parameter", word),
                   .remedy = "Write it as speed=1.5, or grounded=false"});
    }
    std::string name = word.substr(0, equals);
    if (tree != nullptr && tree->type != BlendType::kDirect && graph.find_parameter(name) == kNone) {
      if (name == "x") name = tree->parameter;
      if (name == "y" && is_2d(tree->type)) name = tree->parameter_y;
    }
    SINEW_TRY(const int index, require_parameter(graph, name, file));
    settings.emplace_back(index, *value);
  }
  return settings;
}

std::string label_of(const GraphMotion& motion) {
  if (motion.clip.empty() && motion.tree.empty()) return "(nothing)";
  return ClipUse{motion.clip + motion.tree, motion.mirror, motion.short_steps}.name() +
         (motion.speed < 0 ? " (reversed)" : "");
}

}  // namespace sinew
