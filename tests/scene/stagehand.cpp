#include "stagehand.h"

#include <fmt/format.h>

#include "sinew/body/liveliness.h"
#include "sinew/library/builtins.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/retarget.h"
#include "sinew/rigging/rest_pose.h"
#include "sinew/solvers/joint_space.h"
#include "sinew/solvers/socket.h"

namespace sinew::test {
namespace {

Asset make_mill() {
  Asset mill;
  Primitive blade;
  blade.positions = {{0, 0, 0}, {1, 0, 0}, {1, 0.2f, 0}};
  blade.triangles = {0, 1, 2};
  mill.meshes.emplace_back().primitives.push_back(blade);
  mill.nodes = {{.name = "tower", .mesh = 0},
                {.name = "rotor", .parent = 0, .rest = {{0, 2, 0}}, .mesh = 0},
                {.name = "tip", .parent = 1, .rest = {{1, 0, 0}}}};
  return mill;
}

std::map<std::string, Bytes> make_stock() {
  const auto disk = std::make_shared<MemoryDisk>();
  Host host = host_on(disk);
  host.parallel_for = serial_for;
  must(save_asset(host, make_mill(), "mill.glb"));
  Asset actor = must(make_builtin("mannequin"));
  Asset smiling = actor;
  const Performer performer = must(Performer::make(actor));
  for (const auto& [motion, name] : {std::pair("walk", "Walk"), std::pair("wave", "Wave")}) {
    const Asset source = must(make_builtin(motion));
    actor.clips.push_back(must(fit_clip(must(Performer::make(source)), source.clips.front(), performer)).clip);
    actor.clips.back().name = name;
  }
  must(save_asset(host, actor, "actor.glb"));
  actor.meshes.clear();
  for (Node& node : actor.nodes) node.mesh = node.skin = kNone;
  must(save_asset(host, actor, "moves.glb"));

  smiling.licence.title = "Smiling";
  smiling.licence.authors = {"Sinew"};
  must(make_vrm(smiling));
  Liveliness face;
  face.expressions.push_back(
      {.name = "happy", .materials = {{.material = 0, .base = {1, 1, 1, 1}, .target = {1, 0, 0, 1}}}});
  smiling.liveliness = std::make_shared<const Liveliness>(face);
  must(save_asset(host, smiling, "smiling.vrm"));
  return disk->files;
}

}  // namespace

FileKind MemoryDisk::kind(const std::string& path) const {
  return files.contains(path) ? FileKind::kFile : FileKind::kMissing;
}

Result<SharedBytes> MemoryDisk::read(const std::string& path, const Limits& /*limits*/) const {
  if (!files.contains(path)) return fail({ErrorCode::kNotFound, path, "", "there is no such file"});
  ++reads[path];
  return SharedBytes(files.at(path));
}

Result<std::vector<std::string>> MemoryDisk::list(const std::string& folder) const {
  std::vector<std::string> names;
  for (const auto& [path, bytes] : files) {
    if (path.starts_with(folder + "/")) names.push_back(path.substr(folder.size() + 1));
  }
  return names;
}

Status MemoryDisk::count_write(const std::string& path) {
  if (writes_left == 0) return fail({ErrorCode::kInputOutput, path, "", "no space left on device"});
  --writes_left;
  return {};
}

Status MemoryDisk::rename(const std::string& from, const std::string& to) {
  return replace(to, files.at(from)).and_then([&] { return remove(from); });
}

Status MemoryDisk::remove(const std::string& path) {
  return count_write(path).map([&] { files.erase(path); });
}

Status MemoryDisk::replace(const std::string& path, ByteView bytes) {
  return count_write(path).map([&] { files[path].assign(bytes.begin(), bytes.end()); });
}

Status MemoryDisk::append(const std::string& path, ByteView bytes) {
  const Status status = count_write(path);
  if (!status) bytes = bytes.first(tears ? bytes.size() / 2 : 0);
  files.at(path).insert(files.at(path).end(), bytes.begin(), bytes.end());
  return status;
}

Result<std::shared_ptr<void>> MemoryDisk::lock(const std::string& path) {
  std::shared_ptr<void> held = locks_[path].expired() ? std::make_shared<int>() : nullptr;
  if (held) locks_[path] = held;
  return held;
}

std::shared_ptr<MemoryDisk> make_stocked_disk() {
  static const std::map<std::string, Bytes> stock = make_stock();
  auto disk = std::make_shared<MemoryDisk>();
  disk->files = stock;
  return disk;
}

Host host_on(const std::shared_ptr<MemoryDisk>& disk) {
  return {.files = disk, .today = "2026-01-01", .data_folder = "packs", .simplify = native_host().simplify};
}

Scene make_scene(const std::string& identity) { return {host_on(make_stocked_disk()), identity}; }

std::string quoted(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

JsonValue run(Scene& scene, const std::string& command) {
  return JsonValue::parse(to_string(to_json(must(scene.apply(test::quoted(command))))));
}

std::string refusal(Scene& scene, const std::string& command) {
  return to_string(error_of(scene.apply(test::quoted(command))));
}

void give(Scene& scene, const std::string& input) { must(scene.input(test::quoted(input))); }

JsonValue document_of(const Scene& scene) { return JsonValue::parse(scene.document()); }

JsonValue state_of(Scene& scene, const std::string& id) { return JsonValue::parse(scene.state()).at("objects").at(id); }

Vec3 position_of(Scene& scene, const std::string& id) {
  const JsonValue position = state_of(scene, id).at("position");
  return {position[0], position[1], position[2]};
}

Vec3 place_of_node(Scene& scene, const std::string& id, const std::string& node) {
  const ObjectView view = must(scene.view(id));
  return (view.world_from_model * model_from_joint(*view.pose, must(find_socket(view.pose->character(), node))))
      .translation;
}

std::string some_command(uint32_t choice) {
  static const std::vector<std::string> patterns{
      "'add_object', 'id': '@', 'model': 'builtin:mannequin', 'position': [#, 0, 0]",
      "'add_object', 'id': '@', 'model': 'actor.glb'",
      "'add_object', 'id': 'mill', 'model': 'mill.glb'",
      "'add_object', 'name': 'lamp', 'falls': true, 'position': [0, #, 0]",
      "'add_files', 'files': ['builtin:wave'], 'objects': ['@']",
      "'duplicate_object', 'object': '@'",
      "'set_object', 'object': '@', 'position': [#, 0, 1], 'rotation': [0, #0, 0]",
      "'set_object', 'object': '@', 'name': 'n#', 'scale': #",
      "'remove_object', 'object': '@'",
      "'import', 'file': 'builtin:run'",
      "'remove_file', 'file': 'run.tpanim'",
      "'apply_clip', 'objects': ['@'], 'file': 'builtin:walk', 'fit': 'plain'",
      "'apply_clip', 'objects': ['a', '@'], 'file': 'builtin:run', 'fit': 'feet'",
      "'set_clip', 'object': '@', 'clip': 'walk', 'speed': #, 'motion': 'moving'",
      "'set_clip', 'object': '@', 'clip': 'walk', 'name': 'run'",
      "'remove_clip', 'object': '@', 'clip': 'run'",
      "'play_clip', 'object': '@', 'clip': 'Wave'",
      "'clip_tool', 'object': '@', 'tool': 'trim', 'clips': ['walk'], 'end': 0.#",
      "'set_map', 'object': '@', 'bones': {'leftToes': ''}",
      ("'animate_parts', 'object': 'mill', 'tracks': [{'part': 'rotor', 'keys': [{'t': 0, 'rot': [0, 0, 0]}, {'t': #, "
       "'rot': [0, 360, 0]}]}]"),
      "'attach', 'object': 'mill', 'to': '@', 'socket': 'leftHand'",
      "'detach', 'object': 'mill'",
      "'set_ik', 'object': '@', 'target': 'leftHand', 'pos': [0.#, 1, 0.3]",
      "'set_hand', 'object': '@', 'side': 'left', 'shape': 'fist'",
      "'set_keys', 'object': '@', 'clip': 'nod', 'keys': [{'node': 'head', 't': #, 'rot': [#0, 0, 0]}]",
      "'move_bone', 'object': '@', 'bone': 'head', 'by': [0, 0.0#, 0]",
      "'set_scene', 'gravity': #",
      "'add_node', 'id': 'go-@', 'type': 'wander', 'object': '@'",
      "'add_node', 'id': 'tick', 'type': 'timer', 'seconds': 0.#, 'repeat': true",
      "'connect', 'from': 'tick', 'to': 'go-@'",
      "'remove_node', 'node': 'tick'",
      "'undo'",
      "'undo'",
      "'redo'",
  };
  std::string command = patterns[choice % patterns.size()];
  std::ranges::replace(command, '@', static_cast<char>('a' + choice / 64 % 3));
  std::ranges::replace(command, '#', static_cast<char>('1' + choice / 256 % 9));
  return test::quoted("{'command': " + command + "}");
}

}  // namespace sinew::test
