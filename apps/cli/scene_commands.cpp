#include "command.h"
#include "editor_folder.h"
#include "scene/shell/jobs.h"
#include "sinew/native/storage.h"

namespace sinew::cli {
namespace {

struct SceneWords {
  std::string path;
  std::vector<std::string> rest;

  ScenePlace place(const Context& context) const { return {context.host, native_storage(), random_token(), path}; }
};

std::shared_ptr<SceneWords> add_scene_word(Command& command) {
  auto words = std::make_shared<SceneWords>();
  command.option("SCENE", words->path, "A .tpscene").required();
  return words;
}

void define_scene_new(Command scene) {
  Command command = scene.add("new", "Make a scene", "sinew scene new stage.tpscene builtin:mannequin builtin:wave");
  const auto words = add_scene_word(command);
  command.option("FILES", words->rest, "Models to stand in a row, and clips to give them");
  command.runs([words](const Context& context) { return run_scene_new(words->place(context), words->rest); });
}

void define_scene_apply(Command scene) {
  Command command = scene.add("apply", "Run commands on a scene, as one undo step",
                              R"(sinew scene apply stage.tpscene '{"command": "locomotion", "object": "mannequin"}')");
  const auto words = add_scene_word(command);
  command.option("COMMANDS", words->rest, "JSON, files of it, undo or redo; docs/scenes.md lists the commands")
      .required();
  command.runs([words](const Context& context) { return run_scene_apply(words->place(context), words->rest); });
}

void define_scene_show(Command scene) {
  Command command = scene.add("show", "List a scene's objects, files and flow nodes", "sinew scene show stage.tpscene");
  const auto words = add_scene_word(command);
  command.runs([words](const Context& context) { return run_scene_show(words->place(context)); });
}

void define_scene_play(Command scene) {
  Command command = scene.add("play", "Run a scene, and report states and places",
                              R"(sinew scene play stage.tpscene --duration 3 --inputs '{"t": 1, "input": "jump"}')");
  const auto words = add_scene_word(command);
  const auto seconds = std::make_shared<double>(5);
  const auto inputs = std::make_shared<std::string>();
  command.option("--duration", *seconds, "How long; the default is 5").value_name("SECONDS").between(0, 86400);
  command.option("--inputs", *inputs, "JSON, or a file of it: inputs, each with a time \"t\"").value_name("JSON");
  command.runs([=](const Context& context) { return run_scene_play(words->place(context), *seconds, *inputs); });
}

void define_scene_export(Command scene) {
  Command command = scene.add("export", "Write a scene's characters with their clips",
                              "sinew scene export stage.tpscene mannequin -o mannequin.glb");
  const auto words = add_scene_word(command);
  const auto job = std::make_shared<ExportJob>();
  const auto layout = std::make_shared<std::string>();
  command.option("OBJECTS", job->models, "Their names or ids; the default is all");
  command.option("-o,--output", job->output, "A model or clip file, a .zip, or a folder that ends in a slash")
      .value_name("OUT")
      .required();
  command.option("--clip", job->clips, "Keep only this clip; may be repeated").value_name("NAME");
  command.option("--layout", *layout, "Clips in the model, beside it, or left out").one_of({"baked", "clips", "model"});
  command.option("--format", job->format, "Of the models").one_of({"glb", "gltf", "vrm", "fbx", "usda", "usdz"});
  command.option("--for", job->engine, "The program that is to open them")
      .one_of({"blender", "unity", "unreal", "godot"});
  command.option("--licence,--license", job->licence, "The licence of files that state none, such as CC-BY-4.0")
      .value_name("NAME");
  command.runs([=](const Context& context) {
    job->layout = layout_named(*layout);
    return run_scene_export(words->place(context), *job, context.progress);
  });
}

void define_scene_publish(Command scene) {
  Command command = scene.add("publish", "Write a folder that plays a scene on any web server",
                              "sinew scene publish stage.tpscene -o site/");
  const auto words = add_scene_word(command);
  const auto output = std::make_shared<std::string>();
  command.option("-o,--output", *output, "A folder, or a .zip").value_name("OUT").required();
  command.runs([=](const Context& context) -> Result<Report> {
    SINEW_TRY(const std::string editor, find_editor_folder(context.host));
    return run_scene_publish(words->place(context), editor + "/player", *output);
  });
}

void define_scene(Command sinew) {
  for (const auto define : {define_scene_new, define_scene_apply, define_scene_show, define_scene_play,
                            define_scene_export, define_scene_publish}) {
    define(sinew.group("scene"));
  }
}

const Registration kScene("scene", define_scene);

}  // namespace
}  // namespace sinew::cli
