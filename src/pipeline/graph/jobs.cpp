#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/graph/binding.h"
#include "pipeline/graph/drawing.h"
#include "pipeline/graph/opened_graph.h"
#include "pipeline/graph/references.h"
#include "pipeline/overwrite.h"
#include "sinew/formats/graph_file.h"
#include "sinew/graph/check.h"
#include "sinew/graph/weights.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

void append(Warnings& all, const Warnings& more) { all.insert(all.end(), more.begin(), more.end()); }

bool is_graph_file(const std::string& path) { return extension_of(path) == ".json"; }

Status check_holds_graph(const std::string& output) {
  const std::string extension = extension_of(output);
  if (is_graph_file(output) || extension == ".glb" || extension == ".gltf" || extension == ".vrm") return {};
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = output,
               .cause = "this kind of file cannot hold a graph",
               .remedy = "End the name in .json for the graph alone, or in .glb, .gltf or .vrm for the character"});
}

Status save_with_graph(const Host& host, Asset& character, const GraphDefinition& definition, const std::string& output,
                       Warnings& warnings) {
  if (is_graph_file(output)) return host.files->write(output, as_bytes(write_graph(definition)));
  character.graph = write_graph(definition);
  record_step(character, host, "graph");
  SINEW_TRY(const Warnings lost, save_asset(host, character, output));
  const Warnings terms = licence_warnings(character);
  warnings.insert(warnings.begin(), terms.begin(), terms.end());
  append(warnings, lost);
  return {};
}

std::vector<std::string> state_names(const GraphDefinition& definition) {
  std::vector<std::string> names;
  for (const GraphLayer& layer : definition.layers) {
    for_each_machine(layer.machine, [&](const StateMachine& machine) {
      for (const MachineState& state : machine.states) names.push_back(state.name);
    });
  }
  return names;
}

// Adds the counts to the report's JSON, and gives them in words.
std::string summarise(const GraphDefinition& definition, Report& report) {
  const std::vector<std::string> states = state_names(definition);
  std::vector<std::string> trees;
  trees.reserve(definition.trees.size());
  for (const BlendTree& tree : definition.trees) trees.push_back(tree.name);
  report.json.add("layers", definition.layers.size()).add("parameters", definition.parameters.size());
  report.json.add("states", states).add("trees", trees);
  return fmt::format("{}, {}, {} and {}", count_of(definition.layers.size(), "layer"), count_of(states.size(), "state"),
                     count_of(trees.size(), "tree"), count_of(definition.parameters.size(), "parameter"));
}

Result<const BlendTree*> require_tree(const GraphDefinition& definition, std::string name, const std::string& file) {
  std::vector<std::string> names;
  for (const BlendTree& tree : definition.trees) {
    if (tree.name == name) return &tree;
    names.push_back(tree.name);
  }
  for (const GraphLayer& layer : definition.layers) {
    for_each_machine(layer.machine, [&](const StateMachine& machine) {
      const auto state = std::ranges::find(machine.states, name, &MachineState::name);
      if (state != machine.states.end() && !state->motion.tree.empty()) name = state->motion.tree;
    });
  }
  for (const BlendTree& tree : definition.trees) {
    if (trim(tree.name) == trim(name) || (name.empty() && names.size() == 1)) return &tree;
  }
  return fail(
      {.code = ErrorCode::kNotFound,
       .file = file,
       .cause = name.empty() ? "no tree was named" : fmt::format("there is no tree \"{}\"", name),
       .remedy = names.empty() ? "No state of this graph plays a tree" : "Choose from " + list_in_words(names, 40)});
}

Result<WeighedTree> weigh_tree(const OpenedGraph& opened, const Graph& graph, const GraphTreeJob& job) {
  const GraphDefinition& definition = graph.definition();
  SINEW_TRY(const BlendTree* tree, require_tree(definition, job.tree, opened.file));
  if (!opened.character && is_spaced_by_clips(*tree)) {
    return fail({.code = ErrorCode::kNotFound,
                 .file = opened.file,
                 .place = fmt::format("tree \"{}\"", tree->name),
                 .cause = "its children are placed by how their clips move, and there are no clips to measure",
                 .remedy = "Name the model that has them with --character"});
  }
  SINEW_TRY(const auto settings, parse_settings(graph, job.settings, opened.file, tree));
  GraphState state = graph.start();
  for (const auto& [parameter, value] : settings) graph.set(state, parameter, value);
  const auto value_of = [&](const std::string& name) {
    return graph.find_parameter(name) == kNone ? 0 : state.values[graph.find_parameter(name)];
  };
  return WeighedTree{tree,
                     child_positions(definition, *tree, graph.clips()),
                     {value_of(tree->parameter), value_of(tree->parameter_y)},
                     tree_weights(definition, *tree, state.values, graph.clips())};
}

}  // namespace

Result<Report> run_graph_locomotion(const Host& host, const LocomotionJob& job) {
  SINEW_CHECK(check_holds_graph(job.output));
  SINEW_TRY(Asset character, load_asset(host, job.character));
  SINEW_TRY(Locomotion made, add_locomotion(host, character, {!job.manual, !job.no_strafe}));
  Report report{.warnings = character.warnings};
  append(report.warnings, made.warnings);
  report.text = printable(fmt::format("Wrote {}: {}", job.output, list_in_words(state_names(made.definition)))) + "\n";
  Json::Array clips;
  for (const LocomotionClip& clip : made.clips) {
    const std::string speed = clip.speed_m_s > 0 ? fmt::format(", {:.2f} m/s", clip.speed_m_s) : "";
    const std::string origin = clip.origin.empty() ? "" : ", from " + clip.origin;
    report.text += printable(fmt::format("  {:<7}{}{}{}", clip.role, clip.clip, speed, origin)) + "\n";
    clips.emplace_back(
        Json::Object{{"role", clip.role}, {"clip", clip.clip}, {"origin", clip.origin}, {"speed", clip.speed_m_s}});
    // A graph file alone names where its borrowed clips come from, since the character is not saved.
    for_each_motion(made.definition, [&](GraphMotion& motion) {
      if (is_graph_file(job.output) && !clip.origin.empty() && motion.clip == clip.clip) motion.clip = clip.origin;
    });
  }
  SINEW_CHECK(save_with_graph(host, character, made.definition, job.output, report.warnings));
  report.json.add("output", job.output).add("clips", std::move(clips));
  summarise(made.definition, report);
  return report;
}

Result<Report> run_graph_check(const Host& host, const GraphInput& input) {
  SINEW_TRY(OpenedGraph opened, open_graph(host, input));
  Report report{.warnings = opened.warnings};
  std::vector<ClipFacts> clips;
  Warnings doubts;
  if (opened.character) {
    SINEW_TRY(const MotionRig rig, make_motion_rig(*opened.character));
    for (MeasuredClip& each : measure_graph_clips(rig, opened.definition, report.warnings))
      clips.push_back(std::move(each.facts));
    for (const Clip& clip : opened.character->clips) {
      if (std::ranges::count(clips, clip.name, &ClipFacts::name) == 0) clips.push_back({.name = clip.name});
    }
    doubts = check_masks(rig, opened.definition, opened.file);
  }
  GraphFindings findings = check_graph(opened.definition, opened.character ? &clips : nullptr, opened.file);
  append(findings.warnings, doubts);
  append(report.warnings, findings.warnings);
  report.errors = std::move(findings.errors);
  if (report.errors.empty()) {
    if (const Result<BoundGraph> bound = bind_opened(opened); !bound) report.errors.push_back(bound.error());
  }
  const size_t faults = report.errors.size() + findings.warnings.size();
  report.failed = faults > 0;
  report.json.add("faults", faults);
  report.text = fmt::format("{}: {}; {}.{}\n", printable(input.file), summarise(opened.definition, report),
                            faults == 0 ? "no faults" : count_of(faults, "fault"),
                            opened.character ? "" : " Clip names are checked only with --character.");
  return report;
}

Result<Report> run_graph_import(const Host& host, const GraphInput& input, const std::string& output) {
  SINEW_CHECK(check_holds_graph(output));
  const std::string& edited = is_graph_file(output) || input.character.empty() ? input.file : input.character;
  SINEW_CHECK(check_spares_others(host, output, edited, std::array{input.file, input.map}));
  SINEW_TRY(OpenedGraph opened, open_graph(host, input));
  if (!opened.character && !is_graph_file(output)) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = output,
                 .cause = "there is no character to write",
                 .remedy = "Name one with --character, or end the output in .json"});
  }
  SINEW_TRY(const BoundGraph bound, bind_opened(opened));
  Report report{.warnings = opened.warnings};
  append(report.warnings, bound.warnings);
  Asset character = std::move(opened.character).value_or(Asset{});
  GraphDefinition definition = bound.graph.definition();
  // The character is not saved with a graph file, and so neither are the clips that it has just borrowed.
  if (is_graph_file(output)) replace_clip_names(definition, opened.origins);
  SINEW_CHECK(save_with_graph(host, character, definition, output, report.warnings));
  Json::Array clips;
  for (const UnityClip& clip : opened.unity_clips) {
    clips.emplace_back(Json::Object{{"key", clip.key}, {"name", clip.name.empty() ? Json() : Json(clip.name)}});
  }
  report.json.add("output", output).add("unity_clips", std::move(clips));
  report.text = fmt::format("Wrote {}: {}.\n", printable(output), summarise(opened.definition, report));
  return report;
}

Result<Report> run_graph_weights(const Host& host, const GraphTreeJob& job) {
  SINEW_TRY(const OpenedGraph opened, open_graph(host, job.input));
  SINEW_TRY(const BoundGraph bound, bind_opened(opened));
  SINEW_TRY(const WeighedTree weighed, weigh_tree(opened, bound.graph, job));
  Report report{.warnings = bound.warnings};
  std::vector<std::string> labels;
  for (size_t i = 0; i < weighed.weights.size(); ++i) {
    labels.push_back(label_of(weighed.tree->children[i].motion));
    report.text += fmt::format("{:.4f}  {}\n", weighed.weights[i], printable(labels.back()));
  }
  report.json =
      Json::Object{{"weights", Json::Array(weighed.weights.begin(), weighed.weights.end())}, {"children", labels}};
  return report;
}

Result<Report> run_graph_draw(const Host& host, const GraphTreeJob& job) {
  if (extension_of(job.output) != ".svg") {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = job.output,
                 .cause = "a drawing is an SVG",
                 .remedy = "End the name in .svg"});
  }
  SINEW_TRY(const OpenedGraph opened, open_graph(host, job.input));
  SINEW_TRY(const BoundGraph bound, bind_opened(opened));
  std::string svg;
  if (job.tree.empty()) {
    svg = draw_states(bound.graph.definition());
  } else {
    SINEW_TRY(const WeighedTree weighed, weigh_tree(opened, bound.graph, job));
    svg = draw_tree(weighed);
  }
  SINEW_CHECK(host.files->write(job.output, as_bytes(svg)));
  return Report{.text = fmt::format("Wrote {}\n", printable(job.output)),
                .json = Json::Object{{"output", job.output}},
                .warnings = bound.warnings};
}

}  // namespace sinew
