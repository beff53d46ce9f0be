#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"
#include "sinew/asset/storage.h"
#include "sinew/pipeline/report.h"
#include "sinew/runtime/pose.h"
#include "sinew/solvers/face.h"

// Commands, inputs and the document are JSON text. docs/scenes.md describes them.
namespace sinew {
namespace scenes {
struct Session;
}

/// How an object looks now. It is valid until the next call on its scene.
struct ObjectView {
  Affine world_from_model;
  /// With a joint for every node of the model. Null for an object with no model, or while that is on its way.
  const LocalPose* pose = nullptr;
  std::span<const MaterialValue> materials;
};

/// A document with its undo history, playing; alone, or as a peer of a `Hub`. It is for one thread.
class Scene {
 public:
  /// An empty scene. `identity` is up to 64 characters of random text, fresh for each `Scene`: new
  /// ids are derived from it, and a hub knows the peer by it.
  Scene(Host host, std::string identity);
  /// From the bytes of a `.tpscene`. `path` is for messages.
  static Result<Scene> from_bytes(Host host, std::string identity, const SharedBytes& bytes, const std::string& path);
  /// Opens and locks a `.tpscene`, or makes one, with the edits that its journal has. From then on
  /// every edit is in the journal before `apply` returns.
  static Result<Scene> open(Host host, std::string identity, std::shared_ptr<Storage> storage, const std::string& path);
  /// A peer, which is empty until it has been connected to a hub.
  static Scene peer(Host host, std::string identity);

  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// Runs a command, or an array of them, as one undo step. After an error nothing has changed.
  Result<Report> apply(std::string_view command);
  std::string document() const;
  /// A file of the library.
  Result<SharedBytes> file(const std::string& hash) const;
  /// An object's model with its clips fitted and set, and its graph. `object` is an id or a name.
  Result<Asset> character(const std::string& object);

  /// A `.tpscene` with the files that the scene uses.
  Result<Bytes> to_bytes() const;
  /// Writes a scene that came from `open`.
  Status save();

  /// Lets time pass. The scene takes 60 steps in a second, however the time is divided.
  void advance(double seconds);
  /// Starts or stops the scene, or gives it a key, a movement, a parameter or a trigger.
  Status input(std::string_view input);
  /// Each object's place, state, phase and parameters, as JSON.
  std::string state();
  Result<ObjectView> view(const std::string& object);

  /// What has changed since the last call, as JSON: the ids under "objects", "nodes" and "files",
  /// or "all"; the "notices", such as an edit that the hub refused; and the counts "undo", "redo"
  /// and "unconfirmed", with "connected".
  std::string take_news();

  /// A peer's side of a connection that keeps messages in order. A message that starts with "{" is
  /// text, and any other is binary. Edits that are made between connections are kept for the next.
  void connected();
  void disconnected();
  /// After an error, close the connection and make a new one.
  Status receive(std::string_view message);
  /// What is to be sent now. It is paced by `advance`.
  std::vector<std::string> take_messages();

 private:
  std::unique_ptr<scenes::Session> session_;
};

}  // namespace sinew
