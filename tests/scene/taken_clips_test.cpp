#include "scene/desk/desk.h"
#include "sinew/asset/sampling.h"
#include "sinew/core/version.h"
#include "sinew/formats/formats.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/pipeline/files.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

// "tailed.glb" is the actor with a tail of half a metre, which "Wave" swings from behind to its side in a second.
std::shared_ptr<MemoryDisk> disk_with_tailed_actor() {
  auto disk = make_stocked_disk();
  const Host host = host_on(disk);
  Asset actor = must(load_asset(host, "actor.glb"));
  const int tail = static_cast<int>(actor.nodes.size());
  actor.nodes.push_back({.name = "tail", .parent = must(require_humanoid(actor)).map[Bone::kHips]});
  actor.nodes.push_back({.name = "tuft", .parent = tail, .rest = {{0, 0, -0.5f}}});
  const std::array turns{Quat{}, axis_angle(kUp, radians(90.0f))};
  actor.clips = {*must(find_clip(actor, "Wave"))};
  actor.clips[0].tracks.push_back(make_track(tail, std::array{0.0f, 1.0f}, std::span<const Quat>(turns)));
  actor.clips[0].source_index = kNone;
  must(save_asset(host, actor, "tailed.glb"));
  actor.meshes.clear();
  for (Node& node : actor.nodes) node.mesh = node.skin = kNone;
  actor.source = nullptr;
  must(save_asset(host, actor, "swing.glb"));
  return disk;
}

class TakenClips : public testing::Test {
 protected:
  TakenClips() {
    run(scene,
        "[{'command': 'add_object', 'id': 'a', 'model': 'tailed.glb'}, {'command': 'add_object', 'id': 'b', 'model': "
        "'tailed.glb'}, {'command': 'remove_clip', 'object': 'b', 'clip': 'Wave'}, {'command': 'add_object', 'id': "
        "'c', 'model': 'builtin:brute'}]");
  }

  Scene scene{host_on(disk_with_tailed_actor()), "alone"};
};

TEST_F(TakenClips, TheSameSkeletonKeepsATailByEveryWayIn) {
  for (const std::string command : {"'apply_clip', 'from': 'a', 'clip': 'Wave'", "'apply_clip', 'file': 'tailed.glb'",
                                    "'apply_clip', 'file': 'swing.glb'", "'add_files', 'files': ['swing.glb']"}) {
    SCOPED_TRACE(command);
    run(scene, "{'objects': ['b', 'c'], 'command': " + command + "}");
    const auto tail_m = [&] { return place_of_node(scene, "b", "tuft") - place_of_node(scene, "b", "tail"); };
    const Vec3 start_m = tail_m();
    scene.advance(1);
    // The chord of a quarter turn. The hips sway by a few degrees meanwhile.
    EXPECT_NEAR(distance(tail_m(), start_m), 0.5f * std::sqrt(2.0f), 0.06f);
    EXPECT_GT(place_of_node(scene, "c", "rightHand").y, place_of_node(scene, "c", "rightUpperArm").y);
    run(scene, "{'command': 'undo'}");
  }
}

TEST_F(TakenClips, FollowTheMapOfTheirSource) {
  run(scene, "{'command': 'apply_clip', 'objects': ['c'], 'from': 'a', 'clip': 'Wave', 'fit': 'plain'}");
  const std::string before = scene.document();
  const auto curl_m = [&] {
    return distance(place_of_node(scene, "c", "leftIndexDistal"), place_of_node(scene, "c", "leftIndexProximal"));
  };
  const float curled_m = curl_m();
  run(scene, "{'command': 'play_clip', 'object': 'c'}");
  const float straight_m = curl_m();
  run(scene, "{'command': 'undo'}");
  ASSERT_LT(curled_m, straight_m - 2e-4f);

  // A finger that the source no longer has is left at rest.
  run(scene,
      "{'command': 'set_map', 'object': 'a', 'bones': {'leftIndexProximal': '', 'leftIndexIntermediate': '', "
      "'leftIndexDistal': ''}}");
  EXPECT_NEAR(curl_m(), straight_m, 1e-4f);
  EXPECT_EQ(document_of(scene)["files"].size(), JsonValue::parse(before)["files"].size());
  run(scene, "{'command': 'reset_map', 'object': 'a'}");
  EXPECT_EQ(scene.document(), before);

  run(scene, "{'command': 'auto_rig', 'object': 'a', 'replace': true}");  // The model loses its clips.
  const JsonValue told = run(scene, "{'command': 'reset_map', 'object': 'a'}");
  EXPECT_THAT(told["warnings"].dump(), testing::HasSubstr("it stays as it was"));
  EXPECT_NEAR(curl_m(), curled_m, 1e-5f);
}

TEST_F(TakenClips, AStepSaysWhatMadeIt) {
  const JsonValue step = document_of(scene)["objects"]["a"]["provenance"].back();
  EXPECT_EQ(step["model"], "sinew");
  EXPECT_EQ(step["version"], std::string(kVersion));
}

// Counts the extractions of a file, each of which tells its progress by that file's name.
int extractions_in(scenes::Desk& desk, const std::string& command, const std::string& file) {
  int count = 0;
  must(desk.apply(JsonValue::parse(test::quoted(command)), [&](size_t, size_t, std::string_view name) {
    if (name.ends_with(file)) ++count;
    return true;
  }));
  return count;
}

TEST(TakenClipFiles, AreMadeOnceInEachFormThatIsNeeded) {
  const auto disk = disk_with_tailed_actor();
  scenes::Desk desk(host_on(disk), "desk");
  for (const auto& [id, model] : {std::pair("a", "tailed.glb"), std::pair("b", "tailed.glb"),
                                  std::pair("c", "builtin:brute"), std::pair("d", "builtin:brute")}) {
    must(desk.apply({{"command", "add_object"}, {"id", id}, {"model", model}}));
  }
  // One with the tail, and one in the humanoid form.
  EXPECT_EQ(extractions_in(desk, "{'command': 'apply_clip', 'objects': ['b', 'c', 'd'], 'from': 'a', 'clip': 'Wave'}",
                           "tailed.glb"),
            2);
  EXPECT_EQ(extractions_in(desk, "{'command': 'set_map', 'object': 'a', 'bones': {'leftToes': ''}}", "tailed.glb"), 2);

  EXPECT_EQ(extractions_in(desk, "{'command': 'add_files', 'files': ['swing.glb'], 'objects': ['b']}", "swing.glb"), 1);
  EXPECT_LE(disk->reads["swing.glb"], 2);  // To learn what it holds, and to extract that.
}

}  // namespace
}  // namespace sinew::test
