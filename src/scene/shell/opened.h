#pragma once

#include "scene/session.h"
#include "scene/shell/jobs.h"
#include "scene/workbench.h"

// What the shell's jobs and the agent's tools share.
namespace sinew::scenes {

struct OpenedScene {
  std::unique_ptr<Session> session;
  Warnings warnings;
};

/// With no lock, and nothing written.
Result<OpenedScene> open_for_reading(const ScenePlace& place);
/// Runs a command and saves. The scene is made if it is missing.
Result<Report> apply_and_save(const ScenePlace& place, const Value& command);
/// As `run_scene_show`, `run_scene_play` and `run_scene_export`. `path` is for messages.
Report show_opened(const OpenedScene& opened);
Result<Report> play_opened(OpenedScene opened, double seconds, const std::string& inputs);
Result<Report> export_opened(const OpenedScene& opened, const std::string& path, ExportJob job,
                             const Progress& progress = {});
/// Writes an object's model with its clips onto the bench, and gives its path there.
Result<std::string> put_character(Session& session, Workbench& bench, const std::string& object);

}  // namespace sinew::scenes
