#include <fmt/format.h>

#include <algorithm>

#include "../server/server.h"
#include "command.h"
#include "core/text.h"
#include "editor_folder.h"
#include "scene/shell/jobs.h"
#include "sinew/native/storage.h"

namespace sinew::cli {
namespace {

void add_address_options(Command& command, server::Options& options) {
  command.option("--listen", options.address, "The IP address to listen on; the default is 127.0.0.1")
      .value_name("ADDRESS");
  command.option("--port", options.port, "The default is any that is free").value_name("PORT").between(0, 65535);
  command.option("--public-url", options.public_url, "Where peers reach the server through a proxy").value_name("URL");
}

void define_serve(Command sinew) {
  const auto options = std::make_shared<server::Options>();
  Command command =
      sinew.add("serve", "Share a scene with peers, until interrupted", "sinew serve stage.tpscene --port 8080");
  command.option("SCENE", options->scene, "A .tpscene, which is made if it is missing").required();
  command.option("--files", options->folder, "Also serve the static files of this folder").value_name("DIR");
  add_address_options(command, *options);
  command.option("--save-every", options->save_every_s, "Between saves of an edited scene; the default is 10")
      .value_name("SECONDS")
      .between(0.001, 86400);
  command.option("--most-peers", options->most_peers, "The default is 64").value_name("COUNT").between(1, 10000);
  command.option("--most-stored", options->most_stored_mb, "Of files; the default is 2000")
      .value_name("MB")
      .between(0, 4000);
  command.runs([options](const Context& context) {
    options->json = context.json;
    return server::serve(context.host, *options);
  });
}

// Takes the scene out of `files`.
Result<std::string> take_scene_path(std::vector<std::string>& files) {
  const auto scenes = std::ranges::stable_partition(
      files, [](const std::string& file) { return !to_lower(file).ends_with(".tpscene"); });
  if (scenes.size() > 1) {
    return fail({ErrorCode::kInvalidArgument, scenes.back(), "", "this is a second scene", "Give one at a time"});
  }
  std::string path = scenes.empty() ? "scene.tpscene" : scenes.front();
  files.erase(scenes.begin(), scenes.end());
  return path;
}

Result<Report> serve_editor(const Context& context, server::Options options, std::vector<std::string> files) {
  SINEW_TRY(options.scene, take_scene_path(files));
  SINEW_TRY(options.folder, find_editor_folder(context.host));
  SINEW_TRY(const Report prepared,
            run_scene_prepare({context.host, native_storage(), random_token(), options.scene}, files));
  for (const Warning& warning : prepared.warnings) fmt::print(stderr, "warning: {}\n", to_string(warning));
  if (!context.json) fmt::print("{}", prepared.text);
  options.offers_packs = true;
  options.json = context.json;
  return server::serve(context.host, options);
}

void define_edit(Command sinew) {
  const auto options = std::make_shared<server::Options>();
  const auto files = std::make_shared<std::vector<std::string>>();
  Command command =
      sinew.add("edit", "Serve the editor and print its link, until interrupted", "sinew edit hero.vrm dance.fbx");
  command.option("FILES", *files, "Models and clips to bring in, and the scene; the default is scene.tpscene");
  add_address_options(command, *options);
  command.runs([=](const Context& context) { return serve_editor(context, *options, *files); });
}

const Registration kEdit("edit", define_edit);
const Registration kServe("serve", define_serve);

}  // namespace
}  // namespace sinew::cli
