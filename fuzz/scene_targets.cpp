// Zips, scenes and the messages of peers. What is read is played.
#include <ranges>

#include "formats/zip/zip.h"
#include "scene/stagehand.h"
#include "sinew/formats/formats.h"
#include "sinew/scene/hub.h"
#include "target.h"

namespace sinew::fuzz {
namespace {

using test::must;

constexpr std::array kCommands{
    "{'command': 'add_object', 'id': 'a', 'model': 'small.vrm'}",
    "{'command': 'add_object', 'id': 'b', 'position': [0, 1, 0], 'falls': true}",
    "{'command': 'attach', 'object': 'b', 'to': 'a', 'socket': 'leftHand'}",
    "{'command': 'set_clip', 'object': 'a', 'clip': 'Walk', 'speed': 2, 'motion': 'moving'}",
    "{'command': 'play_clip', 'object': 'a', 'clip': 'Walk'}",
    "{'command': 'set_map', 'object': 'a', 'bones': {'leftEye': ''}}",
    "{'command': 'set_ik', 'object': 'a', 'target': 'leftHand', 'pos': [0.3, 1, 0.3]}",
    "{'command': 'set_hand', 'object': 'a', 'side': 'left', 'shape': 'fist'}",
    "{'command': 'set_expression', 'object': 'a', 'expression': 'happy', 'weight': 0.5}",
    "{'command': 'add_node', 'id': 'tick', 'type': 'timer', 'seconds': 0.02, 'repeat': true}",
    "{'command': 'add_node', 'id': 'go', 'type': 'wander', 'object': 'a'}",
    "{'command': 'add_node', 'id': 'me', 'type': 'possess', 'object': 'a'}",
    "{'command': 'add_node', 'id': 'act', 'type': 'play_animation', 'object': 'a', 'clip': 'Walk'}",
    "{'command': 'connect', 'from': 'tick', 'to': 'go'}",
};

Host host_on_fresh_disk(std::shared_ptr<test::MemoryDisk>& disk) {
  static const Bytes model = must(write_asset(small_humanoid(), FileFormat::kVrm1)).bytes;
  disk = std::make_shared<test::MemoryDisk>();
  disk->files["small.vrm"] = model;
  return {.files = disk, .today = "2026-01-01", .limits = kLimits};
}

Host fresh_host() {
  std::shared_ptr<test::MemoryDisk> disk;
  return host_on_fresh_disk(disk);
}

const Bytes& sample_scene() {
  static const Bytes bytes = [] {
    Scene scene(fresh_host(), "maker");
    for (const char* command : kCommands) test::run(scene, command);
    return must(scene.to_bytes());
  }();
  return bytes;
}

void play_scene(Scene& scene) {
  for (const char* input : {R"({"input": "start"})", R"({"input": "move", "z": 1})", R"({"input": "jump"})"}) {
    (void)scene.input(input);
    scene.advance(0.04);
  }
  for (const char* id : {"a", "b"}) (void)scene.view(id);
  (void)scene.state();
  (void)scene.to_bytes();
}

// JSON stands for a scene's document, in an archive that is sound; anything else for the archive.
void open_scene(ByteView bytes) {
  SharedBytes file(Bytes(bytes.begin(), bytes.end()));
  if (as_text(bytes).starts_with('{')) {
    static const std::vector<ZipEntry> sound = must(read_zip(SharedBytes(sample_scene()), ""));
    std::vector<ZipEntry> entries = sound;
    std::ranges::find(entries, "scene.json", &ZipEntry::path)->bytes = file;
    file = SharedBytes(must(write_zip(entries, "", ZipLayout::kAligned)));
  }
  if (Result<Scene> scene = Scene::from_bytes(fresh_host(), "reader", file, "fuzz.tpscene")) play_scene(*scene);
}

std::vector<Bytes> scene_seeds() {
  const std::vector<ZipEntry> entries = must(read_zip(SharedBytes(sample_scene()), ""));
  const ByteView document = std::ranges::find(entries, "scene.json", &ZipEntry::path)->bytes.view();
  const std::vector<ZipEntry> loose{{"a/b.txt", SharedBytes(Bytes(300, 'a'))},
                                    {"scene.json", SharedBytes(to_bytes("{}"))}};
  return {Bytes(document.begin(), document.end()), must(Scene(fresh_host(), "empty").to_bytes()),
          must(write_zip(loose, "")), must(write_zip(loose, "", ZipLayout::kAligned))};
}

Hub open_sample_hub() {
  std::shared_ptr<test::MemoryDisk> disk;
  const Host host = host_on_fresh_disk(disk);
  disk->files["s.tpscene"] = sample_scene();
  Warnings warnings;
  return must(Hub::open(host, disk, "s.tpscene", warnings));
}

// Each line is a message. A hub and a peer both get all of them.
void receive_messages(ByteView bytes) {
  Hub hub = open_sample_hub();
  Scene peer = Scene::peer(fresh_host(), "peer");
  hub.connect(1);
  peer.connected();
  bool is_open = true;
  for (std::string_view rest = as_text(bytes); !rest.empty();) {
    const std::string_view message = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), message.size() + 1));
    hub.receive(1, message);
    hub.advance(0.02);
    is_open = is_open && peer.receive(message).has_value();
    peer.advance(0.02);
  }
  (void)hub.take_deliveries();
  (void)hub.save();
  play_scene(peer);
}

// Both sides of a real talk, without the pieces of the model.
std::vector<Bytes> peer_seeds() {
  Hub hub = open_sample_hub();
  Scene peer = Scene::peer(fresh_host(), "peer");
  std::string up;
  std::string down;
  const auto talk = [&] {
    for (int round = 0; round < 12; ++round) {
      peer.advance(0.02);
      hub.advance(0.02);
      for (const std::string& message : peer.take_messages()) {
        if (message.starts_with('{')) up += message + "\n";
        hub.receive(1, message);
      }
      for (const Delivery& delivery : hub.take_deliveries()) {
        if (delivery.message->starts_with('{')) down += *delivery.message + "\n";
        must(peer.receive(*delivery.message));
      }
    }
  };
  hub.connect(1);
  peer.connected();
  talk();
  test::run(peer, "{'command': 'set_object', 'object': 'a', 'position': [1, 0, 0]}");
  test::run(peer, "{'command': 'set_hand', 'object': 'a', 'side': 'right', 'shape': 'fist'}");
  for (const char* input :
       {"{'input': 'start'}", "{'input': 'move', 'x': 1}", "{'input': 'key', 'key': 'k', 'down': true}"}) {
    test::give(peer, input);
  }
  talk();
  const std::string piece = "F" + std::string(64, 'a') + "00000000000000040000000000000000data\n";
  const std::string offer = R"({"type": "offer", "file": ")" + std::string(64, 'a') + R"(", "size": 4})" + "\n";
  return {to_bytes(up), to_bytes(down), to_bytes(up + offer + piece), to_bytes(down + piece)};
}

}  // namespace

std::vector<Target> scene_targets() {
  return {{"scene", open_scene, scene_seeds}, {"peer", receive_messages, peer_seeds}};
}

}  // namespace sinew::fuzz
