// What the shell's options give a job, a scene's commands give it too, and speak of in their own words.
#include "scene/shell/jobs.h"
#include "sinew/formats/formats.h"
#include "sinew/pipeline/files.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class SceneSettings : public testing::Test {
 protected:
  SceneSettings() { run(scene, "{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}"); }

  JsonValue object_a() const { return document_of(scene)["objects"]["a"]; }
  float height_of(const std::string& node) { return place_of_node(scene, "a", node).y; }
  void put(const std::string& path, const std::string& text) { disk->files[path] = to_bytes(test::quoted(text)); }

  Clip clip_named(const std::string& name) {
    const Asset character = must(scene.character("a"));
    return *must(find_clip(character, name));
  }

  std::shared_ptr<MemoryDisk> disk = make_stocked_disk();
  Scene scene{host_on(disk), "alone"};
};

TEST_F(SceneSettings, AClipHasItsOwnFloorOnOneCharacter) {
  run(scene, "{'command': 'apply_clip', 'objects': ['a'], 'file': 'builtin:idle'}");
  run(scene, "{'command': 'duplicate_object', 'object': 'a', 'id': 'b'}");
  const float standing_m = height_of("leftFoot");
  const JsonValue told = run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'idle', 'floor': -1}");
  EXPECT_NEAR(height_of("leftFoot"), standing_m + 1, 0.03f);
  EXPECT_NEAR(place_of_node(scene, "b", "leftFoot").y, standing_m, 1e-4f);
  EXPECT_THAT(told["warnings"].dump(), AllOf(HasSubstr(R"(give \"floor\" or \"contacts\")"), Not(HasSubstr("--"))));

  run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'idle', 'floor': null}");
  EXPECT_NEAR(height_of("leftFoot"), standing_m, 1e-4f);
}

TEST_F(SceneSettings, AClipKeepsItsContactsWhereverItGoes) {
  const std::string contacts = "'contacts': [{'part': 'leftFoot', 'start': 0.25, 'end': 0.5}]";
  const std::vector<Contact> expected{{ContactPart::kLeftHeel, 0.25f, 0.5f}, {ContactPart::kLeftToe, 0.25f, 0.5f}};
  run(scene, "{'command': 'apply_clip', 'objects': ['a'], 'file': 'builtin:idle', " + contacts + "}");
  EXPECT_EQ(clip_named("idle").info.contacts, expected);
  run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'Wave', " + contacts + "}");
  EXPECT_EQ(clip_named("Wave").info.contacts, expected);
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'trim', 'clips': ['Wave'], 'end': 1}");
  EXPECT_EQ(clip_named("Wave trim").info.contacts, expected);
  run(scene, "{'command': 'apply_clip', 'objects': ['a'], 'from': 'a', 'clip': 'Wave', 'name': 'Copy'}");
  EXPECT_EQ(clip_named("Copy").info.contacts, expected);
  run(scene, "{'command': 'extract_clips', 'object': 'a', 'clips': ['Wave'], 'use_files': true}");
  EXPECT_EQ(clip_named("Wave").info.contacts, expected);
  EXPECT_TRUE(object_a()["clips"]["Walk"].contains("own"));

  EXPECT_THAT(refusal(scene,
                      "{'command': 'set_clip', 'object': 'a', 'clip': 'Wave', 'contacts': [{'part': 'hips', 'start': "
                      "90, 'end': 99}]}"),
              HasSubstr("not in frames"));
}

TEST_F(SceneSettings, AnImportTakesCorrectionsAndReadsThoseBesideTheFile) {
  run(scene, "{'command': 'play_clip', 'object': 'a', 'clip': 'Wave'}");
  const float standing_m = height_of("hips");
  const JsonValue made = run(
      scene, "{'command': 'import', 'file': 'actor.glb', 'clips': ['Wave'], 'floor': -1, 'bones': {'leftToes': ''}}");
  const std::string hash = made["files"][0]["hash"];
  run(scene, "{'command': 'apply_clip', 'objects': ['a'], 'file': '" + hash + "', 'name': 'Wave', 'replace': true}");
  EXPECT_EQ(object_a()["clips"]["Wave"]["file"], hash);
  EXPECT_NEAR(height_of("hips"), standing_m + 1, 0.03f);

  put("actor.fit.json", "{'arm_spacing': 12, 'reference': 'moves.glb'}");
  run(scene, "{'command': 'add_object', 'id': 'b', 'model': 'actor.glb'}");
  const JsonValue corrections = document_of(scene)["objects"]["b"]["corrections"];
  EXPECT_EQ(corrections["arm_spacing"], 12);
  EXPECT_EQ(document_of(scene)["files"][corrections["reference_model"].get<std::string>()]["name"], "moves pose.glb");
  run(scene, "{'command': 'extract_clips', 'object': 'b'}");
  EXPECT_THAT(refusal(scene, "{'command': 'set_corrections', 'object': 'a', 'reference_model': 'mill.glb'}"),
              HasSubstr("cannot be the reference pose"));
}

TEST_F(SceneSettings, AGraphComesFromAFileAndIsBaked) {
  put("g.json", "{'version': 1, 'layers': [{'name': 'Base', 'states': [{'name': 'Go', 'clip': 'builtin:run'}]}]}");
  run(scene, "{'command': 'set_graph', 'object': 'a', 'file': 'g.json'}");
  scene.advance(0.2);
  EXPECT_EQ(state_of(scene, "a")["state"], "Go");
  const Vec3 foot = place_of_node(scene, "a", "leftFoot");
  run(scene,
      "{'command': 'bake_graph', 'object': 'a', 'timeline': {'duration': 1.5, 'inputs': []}, 'fps': 60, 'name': "
      "'Dash', 'in_place': true}");
  EXPECT_NEAR(clip_named("Dash").duration_s, 1.5f, 1e-4f);
  scene.advance(0.2);
  EXPECT_EQ(state_of(scene, "a")["state"], "Dash");
  EXPECT_LT(distance(place_of_node(scene, "a", "leftFoot"), foot), 0.01f);
}

TEST_F(SceneSettings, AToolRefusesTheMembersOfAnotherAndTheErrorNamesItsCommand) {
  const std::string start = "{'command': 'clip_tool', 'object': 'a', 'clips': ['Walk'], 'tool': ";
  EXPECT_THAT(refusal(scene, start + "'mirror', 'factor': 2}"), HasSubstr("mirror takes no \"factor\""));
  EXPECT_THAT(refusal(scene, start + "'resample'}"), HasSubstr("clip_tool: no rate was given"));
}

TEST_F(SceneSettings, ToolsTakeTheRestOfTheirOptions) {
  EXPECT_THAT(
      refusal(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'loop', 'clips': ['Walk'], 'shortest': 3}"),
      HasSubstr("Lower \"shortest\""));
  run(scene,
      "{'command': 'clip_tool', 'object': 'a', 'tool': 'additive', 'clips': ['Wave'], 'reference': 'Walk', 'names': "
      "['On walk']}");
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'additive', 'clips': ['Wave']}");
  EXPECT_NE(clip_named("On walk").tracks, clip_named("Wave additive").tracks);

  run(scene, "{'command': 'play_clip', 'object': 'a'}");
  const float head_m = height_of("head");
  run(scene, "{'command': 'make_vrm', 'object': 'a', 'height': 20}");
  EXPECT_GT(height_of("head"), 9 * head_m);
  EXPECT_LT(height_of("head"), 20);
  run(scene, "{'command': 'undo'}");
  EXPECT_THAT(refusal(scene, "{'command': 'bake', 'object': 'a', 'clip': 'Walk', 'ground': 'moves.glb'}"),
              HasSubstr("moves.glb"));
}

TEST_F(SceneSettings, ToolsKeepHowAClipPlays) {
  run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'Walk', 'speed': 2, 'motion': 'moving', 'loop': false}");
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'trim', 'clips': ['Walk'], 'end': 0.8}");
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'split', 'clips': ['Walk'], 'at': [0.6]}");
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'loop', 'clips': ['Walk']}");
  EXPECT_NEAR(clip_named("Walk trim").duration_s, 0.4f, 1e-4f);
  EXPECT_NEAR(clip_named("Walk 1").duration_s, 0.3f, 1e-4f);
  for (const std::string name : {"Walk trim", "Walk 1", "Walk 2", "Walk loop"}) {
    EXPECT_EQ(object_a()["clips"][name]["motion"], "moving") << name;
    EXPECT_EQ(clip_named(name).info.loop, name == "Walk loop") << name;
  }
}

TEST_F(SceneSettings, AJoinOfMovingClipsCoversTheGroundOfBoth) {
  const auto travel_m = [&](const std::string& clip) {
    run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': '" + clip + "', 'loop': false}");
    run(scene, "{'command': 'play_clip', 'object': 'a', 'clip': '" + clip + "'}");
    give(scene, "{'input': 'start'}");
    scene.advance(3);
    return position_of(scene, "a").z;
  };
  run(scene, "{'command': 'apply_clip', 'objects': ['a'], 'file': 'builtin:run'}");
  run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'Walk', 'motion': 'moving', 'speed': 2}");
  run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'run', 'motion': 'moving'}");
  const float both_m = travel_m("Walk") + travel_m("run");
  ASSERT_GT(both_m, 3);
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'join', 'clips': ['Walk', 'run'], 'crossfade': 0}");
  EXPECT_NEAR(travel_m("Walk join"), both_m, 0.1f);
  EXPECT_NEAR(clip_named("Walk join").duration_s, clip_named("Walk").duration_s + clip_named("run").duration_s, 0.04f);
}

TEST_F(SceneSettings, AnAngleWithADecimalCommaIsNoQuaternion) {
  const std::string before = scene.document();
  for (const std::string command :
       {"'set_object', 'object': 'a', 'rotation': [0,22,5,0]", "'add_object', 'rotation': [0,22,5,0]",
        "'set_keys', 'object': 'a', 'clip': 'K', 'keys': [{'node': 'head', 't': 0, 'rot': [0,22,5,0]}]",
        "'set_ik', 'object': 'a', 'target': 'leftHand', 'rot': [0,22,5,0]",
        "'animate_parts', 'object': 'a', 'tracks': [{'part': 'head', 'keys': [{'t': 0, 'rot': [0,22,5,0]}]}]"}) {
    EXPECT_THAT(refusal(scene, "{'command': " + command + "}"), HasSubstr("decimal comma"));
  }
  EXPECT_EQ(scene.document(), before);
  run(scene, "{'command': 'set_object', 'object': 'a', 'rotation': [0, 1, 0, 1]}");
  EXPECT_NEAR(document_of(scene)["objects"]["a"]["rotation"][1].get<double>(), std::sqrt(0.5), 1e-6);
}

TEST_F(SceneSettings, ZeroIsNoRotationAndNoScale) {
  const std::string before = scene.document();
  for (const std::string command :
       {"'set_object', 'object': 'a', 'rotation': [0, 0, 0, 0]", "'add_object', 'rotation': [0, 1e-30, 0, 0]",
        "'set_keys', 'object': 'a', 'clip': 'K', 'keys': [{'node': 'head', 't': 0, 'rot': [0, 0, 0, 0]}]",
        "'patch', 'steps': [{'path': ['objects', 'a', 'rotation'], 'to': [0, 0, 0, 0], 'blind': true}]"}) {
    EXPECT_THAT(refusal(scene, "{'command': " + command + "}"), HasSubstr("a quaternion of zero is no rotation"));
  }
  for (const std::string command :
       {"'set_object', 'object': 'a', 'scale': 0", "'duplicate_object', 'object': 'a', 'scale': [1, 0, 1]",
        "'patch', 'steps': [{'path': ['objects', 'z'], 'to': {'name': 'Z', 'scale': [0, 1, 1]}}]"}) {
    EXPECT_THAT(refusal(scene, "{'command': " + command + "}"), HasSubstr("a scale of zero"));
  }
  refusal(scene, "{'command': 'set_ik', 'object': 'a', 'target': 'leftHand', 'pos': [0, 1, 0], 'rot': [0, 0, 0, 0]}");
  refusal(scene,
          "{'command': 'animate_parts', 'object': 'a', 'tracks': [{'part': 'head', 'keys': [{'t': 0, 'rot': [0, 0, 0, "
          "0]}]}]}");
  EXPECT_EQ(scene.document(), before);
  run(scene, "{'command': 'set_object', 'object': 'a', 'rotation': [0, 0, 0], 'scale': [-1, 1, 0.001]}");
}

TEST_F(SceneSettings, MessagesSpeakOfTheSceneAlone) {
  const auto in_scene_words = AllOf(Not(HasSubstr("(scene)")), Not(HasSubstr("--")), Not(HasSubstr("`sinew")));
  run(scene, "{'command': 'add_object', 'id': 'mill', 'model': 'mill.glb'}");
  for (const std::string command :
       {"'animate_parts', 'object': 'mill', 'tracks': [{'part': 'sail', 'keys': [{'t': 0, 'scale': 2}]}]",
        "'clip_tool', 'object': 'a', 'tool': 'trim', 'clips': ['Wave']",
        "'clip_tool', 'object': 'a', 'tool': 'speed', 'clips': ['Wave']", "'extract_clips', 'object': 'mill'",
        "'auto_weights', 'object': 'mill'", "'copy_weights', 'object': 'a'",
        "'add_spring', 'object': 'a', 'roots': ['head'], 'colliders': ['neck']",
        "'apply_clip', 'objects': ['mill'], 'file': 'builtin:run'"}) {
    EXPECT_THAT(refusal(scene, "{'command': " + command + "}"), in_scene_words);
  }
  EXPECT_THAT(run(scene, "{'command': 'locomotion', 'object': 'a'}")["warnings"], IsEmpty());

  const ScenePlace place{host_on(disk), disk, "shell", "s.tpscene"};
  must(run_scene_new(place, {"mill.glb", "actor.glb"}));
  const Report exported = must(run_scene_export(place, {.output = "kit/"}));
  EXPECT_THAT(exported.text + to_string(to_json(exported)), Not(HasSubstr("(scene)")));
}

}  // namespace
}  // namespace sinew::test
