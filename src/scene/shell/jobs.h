#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/storage.h"
#include "sinew/pipeline/export.h"

// `sinew scene …`, `sinew edit` and `sinew mcp` as whole jobs. They serve apps/, which has only the public headers
// on its path, so this one includes no other. A user of the library has `Scene` and `Hub`.
namespace sinew {
namespace scenes {
class JoinedScene;
}

/// Where a job finds its scene.
struct ScenePlace {
  Host host;
  std::shared_ptr<Storage> storage;
  std::string identity;  ///< As `Scene` takes it.
  std::string path;
};

/// Makes a scene in which the models among `files` stand in a row, with the clips among them.
Result<Report> run_scene_new(const ScenePlace& place, const std::vector<std::string>& files);

/// Makes a scene ready to be edited. One that is missing is made as above, with a mannequin if there is no model.
/// One that is there gains the files, and an object for each model that none has come from yet.
Result<Report> run_scene_prepare(const ScenePlace& place, const std::vector<std::string>& files);

/// Runs commands as one undo step, and saves. Each is JSON, or the path of a file of it, or the
/// name of a command that needs nothing else, such as "undo".
Result<Report> run_scene_apply(const ScenePlace& place, const std::vector<std::string>& commands);

Result<Report> run_scene_show(const ScenePlace& place);

/// Runs the scene and reports the states entered and where everything ends. `inputs` is empty, or
/// JSON or the path of a file of it: an array of inputs, each with a time "t".
Result<Report> run_scene_play(const ScenePlace& place, double seconds, const std::string& inputs);

/// `job.models` names objects of the scene, or with none, all. An output that holds one clip gets that alone.
Result<Report> run_scene_export(const ScenePlace& place, ExportJob job, const Progress& progress = {});

/// Writes the scene, its `CREDITS.txt` and the built page in `player_folder` as a folder, or as a `.zip`.
Result<Report> run_scene_publish(const ScenePlace& place, const std::string& player_folder, const std::string& output);

/// A peer's connection to a `Hub`, which keeps messages in order. Its calls block, and its destructor closes it.
class HubConnection {
 public:
  virtual ~HubConnection() = default;

  /// A message that starts with "{" is text, and any other is binary.
  virtual Status send(std::string_view message) = 0;
  virtual Result<std::string> receive() = 0;
};

/// Makes a new connection each time.
using DialHub = std::function<Result<std::unique_ptr<HubConnection>>()>;

/// A Model Context Protocol server, with no transport in it.
class AgentServer {
 public:
  /// Nothing outside `folder` is read or written, but for reading the installed packs.
  /// `place.path` is the first scene, from that folder.
  AgentServer(ScenePlace place, const std::string& folder);
  /// An agent that is a peer of a hub, whose scene stands in for `place.path`. With no `folder` it can write no file.
  AgentServer(ScenePlace place, const std::optional<std::string>& folder, DialHub dial);

  /// The answer to a JSON-RPC message, as one line. Empty where none is due.
  std::string answer(std::string_view message);

 private:
  ScenePlace place_;
  std::shared_ptr<scenes::JoinedScene> joined_;  // Null for scenes on disk.
};

}  // namespace sinew
