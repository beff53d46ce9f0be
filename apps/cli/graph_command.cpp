#include "command.h"
#include "sinew/pipeline/graph.h"

namespace sinew::cli {
namespace {

void add_graph_input(Command& command, GraphInput& input) {
  command.option("FILE", input.file, "A graph's .json, a Unity .controller, or a character that has a graph")
      .required();
  command.option("--character", input.character, "The model whose clips the graph plays").value_name("MODEL");
  command.option("--project", input.project, "For a .controller: the folder whose .meta files name its clips")
      .value_name("DIR");
  command.option("--map", input.map, "For a .controller: a JSON file that names its clips by GUID").value_name("FILE");
}

void add_graph_settings(Command& command, std::vector<std::string>& settings) {
  command.option("--set", settings, "Set a parameter; may be repeated").value_name("NAME=VALUE");
}

void define_graph_locomotion(Command graph) {
  const auto job = std::make_shared<LocomotionJob>();
  Command command = graph.add("locomotion", "Make a character walk, run, jump and land, with no wiring",
                              "sinew graph locomotion hero.vrm -o hero-moving.vrm");
  command.option("CHARACTER", job->character, "A rigged model; a humanoid needs no clips of its own").required();
  command.option("-o,--output", job->output, "The character with its graph, or a .json for the graph alone")
      .value_name("OUT")
      .required();
  command.flag("--manual", job->manual, "Leave speed, vy and grounded to the game, not to how the object moves");
  command.flag("--no-strafe", job->no_strafe, "Blend by speed alone, even if there are strafing clips");
  command.runs([job](const Context& context) { return run_graph_locomotion(context.host, *job); });
}

void define_graph_check(Command graph) {
  const auto input = std::make_shared<GraphInput>();
  Command command =
      graph.add("check", "List what is wrong with a graph", "sinew graph check hero.json --character hero.glb");
  add_graph_input(command, *input);
  command.runs([input](const Context& context) { return run_graph_check(context.host, *input); });
}

void define_graph_run(Command graph) {
  const auto job = std::make_shared<GraphRunJob>();
  Command command = graph.add("run", "Run a graph on a timeline of inputs, and trace or bake it",
                              "sinew graph run hero.glb --set speed=2 --duration 4 -o running.glb");
  add_graph_input(command, job->input);
  command.option("--timeline", job->timeline, "A JSON file of inputs over time").value_name("FILE");
  add_graph_settings(command, job->settings);
  command.option("--duration", job->duration_s, "By default the timeline's, or 2 s past its last input")
      .value_name("SECONDS");
  command.option("--fps", job->fps, "Steps a second; the default is 30").value_name("RATE").between(1, 1000);
  command.option("-o,--output", job->output, "Write the character with the run as a clip").value_name("OUT");
  command.option("--name", job->name, "Of that clip; the default is Graph").value_name("NAME");
  command.flag("--in-place", job->in_place, "Leave the object's travel out of that clip");
  command.runs([job](const Context& context) { return run_graph(context.host, *job); });
}

void define_graph_weights(Command graph) {
  const auto job = std::make_shared<GraphTreeJob>();
  Command command = graph.add("weights", "Print the weights of a tree's children",
                              "sinew graph weights hero.json --tree Move --set speed=1.5");
  add_graph_input(command, job->input);
  command.option("--tree", job->tree, "A tree, or a state that plays one").value_name("NAME");
  add_graph_settings(command, job->settings);
  command.runs([job](const Context& context) { return run_graph_weights(context.host, *job); });
}

void define_graph_draw(Command graph) {
  const auto job = std::make_shared<GraphTreeJob>();
  Command command =
      graph.add("draw", "Draw the states, or a tree's weights", "sinew graph draw hero.glb -o states.svg");
  add_graph_input(command, job->input);
  command.option("-o,--output", job->output, "The SVG to write").value_name("OUT").required();
  command.option("--tree", job->tree, "Draw this tree in place of the states").value_name("NAME");
  add_graph_settings(command, job->settings);
  command.runs([job](const Context& context) { return run_graph_draw(context.host, *job); });
}

void define_graph_import(Command graph) {
  const auto input = std::make_shared<GraphInput>();
  const auto output = std::make_shared<std::string>();
  Command command = graph.add("import", "Read a Unity controller or a graph, into a graph file or a character",
                              "sinew graph import Assets/Hero.controller -o hero.json");
  add_graph_input(command, *input);
  command.option("-o,--output", *output, "A .json, or the character with the graph").value_name("OUT").required();
  command.runs([input, output](const Context& context) { return run_graph_import(context.host, *input, *output); });
}

void define_graph(Command sinew) {
  for (const auto define : {define_graph_locomotion, define_graph_check, define_graph_run, define_graph_weights,
                            define_graph_draw, define_graph_import}) {
    define(sinew.group("graph"));
  }
}

const Registration kGraph("graph", define_graph);

}  // namespace
}  // namespace sinew::cli
