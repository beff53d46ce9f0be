#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sinew/scene/scene.h"
#include "support/results.h"

// A disk in memory, made-up models, and short ways to drive a scene.
namespace sinew::test {

using JsonValue = nlohmann::json;

/// Can be made to fail from some write on, as a full disk does or as if the power had gone.
class MemoryDisk final : public FileSystem, public Storage {
 public:
  FileKind kind(const std::string& path) const override;
  Result<SharedBytes> read(const std::string& path, const Limits& limits) const override;
  Result<std::vector<std::string>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override { return path; }
  Status write(const std::string& path, ByteView bytes) override { return replace(path, bytes); }
  Status rename(const std::string& from, const std::string& to) override;
  Status remove(const std::string& path) override;
  Status replace(const std::string& path, ByteView bytes) override;
  Status append(const std::string& path, ByteView bytes) override;
  Result<std::shared_ptr<void>> lock(const std::string& path) override;

  std::map<std::string, Bytes> files;
  mutable std::map<std::string, int> reads;  ///< How often each file has been read.
  int writes_left = -1;                      ///< Below 0 for no limit.
  bool tears = false;                        ///< An append that fails leaves half of its bytes.

 private:
  Status count_write(const std::string& path);

  std::map<std::string, std::weak_ptr<void>> locks_;
};

/// With "mill.glb": a "tower", and a "rotor" 2 m up with a "tip" 1 m along its x. "actor.glb" is the
/// mannequin with the clips "Walk" and "Wave", and "smiling.vrm" has the expression "happy".
std::shared_ptr<MemoryDisk> make_stocked_disk();
Host host_on(const std::shared_ptr<MemoryDisk>& disk);
Scene make_scene(const std::string& identity = "alone");

/// Each takes JSON with ' in place of ".
std::string quoted(std::string text);
JsonValue run(Scene& scene, const std::string& command);
std::string refusal(Scene& scene, const std::string& command);
void give(Scene& scene, const std::string& input);

JsonValue document_of(const Scene& scene);
JsonValue state_of(Scene& scene, const std::string& id);
Vec3 position_of(Scene& scene, const std::string& id);
/// Where a node or a humanoid bone of an object is in the world.
Vec3 place_of_node(Scene& scene, const std::string& id, const std::string& node);

/// One of many commands, which may or may not suit the scene. The objects are "a", "b", "c" and "mill".
std::string some_command(uint32_t choice);

}  // namespace sinew::test
