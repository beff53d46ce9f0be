#include <rapidcheck.h>

#include "scene/schema_text.h"
#include "sinew/asset/sampling.h"
#include "sinew/formats/formats.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene scene_with_actor() {
  Scene scene = make_scene();
  run(scene, "{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}");
  return scene;
}

JsonValue object_a(const Scene& scene) { return document_of(scene)["objects"]["a"]; }

std::vector<std::string> library_of(const Scene& scene) {
  std::vector<std::string> names;
  const JsonValue files = document_of(scene)["files"];
  for (const JsonValue& file : files) names.push_back(file["name"]);
  std::ranges::sort(names);
  return names;
}

Clip clip_of_a(Scene& scene, const std::string& name) {
  const Asset character = must(scene.character("a"));
  return *must(find_clip(character, name));
}

TEST(SceneUndo, AnyCommandsAndAsManyUndosGiveTheSameBytes) {
  const rc::Gen<uint32_t> any_choice = rc::gen::resize(100, rc::gen::inRange(0U, 1U << 16U));
  size_t made = 0;
  EXPECT_TRUE(rc::check([&] {
    Scene scene = scene_with_actor();
    const Bytes before = must(scene.to_bytes());
    std::vector<std::string> documents{scene.document()};
    for (const uint32_t choice : *rc::gen::container<std::vector<uint32_t>>(16, any_choice)) {
      const std::string command = some_command(choice);
      if (command.ends_with("do\"}")) continue;
      if (scene.apply(command)) documents.push_back(scene.document());
      RC_ASSERT(scene.document() == documents.back());  // One that failed has changed nothing.
    }
    const Bytes after = must(scene.to_bytes());
    for (size_t i = documents.size() - 1; i > 0; --i, ++made) {
      run(scene, "{'command': 'undo'}");
      RC_ASSERT(scene.document() == documents[i - 1]);
    }
    RC_ASSERT((must(scene.to_bytes()) == before));
    for (size_t i = 1; i < documents.size(); ++i) run(scene, "{'command': 'redo'}");
    RC_ASSERT((must(scene.to_bytes()) == after));
  }));
  EXPECT_GT(made, 400U);
}

TEST(SceneCommands, EveryCommandOfTheSchemaHasAHandler) {
  Scene scene = make_scene();
  const JsonValue commands = JsonValue::parse(scenes::schema_text())["commands"];
  const JsonValue samples = JsonValue::parse(test::quoted(
      "{'files': ['x'], 'objects': ['x'], 'roots': ['x'], 'clips': ['x'], 'points': [[0, 0, 0]], 'keys': [], 'steps': "
      "[], 't': 0, 'weight': 1, "
      "'commands': [{'command': 'set_scene'}], 'tool': 'loop', 'target': 'look', 'side': 'left', 'type': 'start', "
      "'tracks': [{'part': 'x', 'keys': [{'t': 0}]}], 'move_key/to': 1, 'by': 1, 'action': 'set', "
      "'move_keys/keys': [{'node': 'x', 'times': [0]}], 'delete_keys/keys': [{'node': 'x', 'times': [0]}], "
      "'set_map/bones': {}, 'bones': ['x']}"));
  for (const auto& [name, rules] : commands.items()) {
    JsonValue command{{"command", name}};
    for (const std::string key : rules.value("required", JsonValue::array())) {
      command[key] = samples.value(std::string(name).append("/").append(key), samples.value(key, JsonValue("x")));
    }
    const Result<Report> result = scene.apply(command.dump());
    if (result) continue;
    EXPECT_NE(result.error().code, ErrorCode::kMalformedFile) << to_string(result.error());
    EXPECT_THAT(result.error().cause, testing::Not(HasSubstr("batch"))) << name;
  }
}

TEST(SceneCommands, AMistakeIsNamedWithItsPlaceAndRemedy) {
  Scene scene = scene_with_actor();
  EXPECT_THAT(refusal(scene, "{'command': 'set_object', 'object': 'a', 'position': [1, 2]}"),
              HasSubstr("set_object/position: its length is 2"));
  EXPECT_THAT(refusal(scene, "{'command': 'set_object', 'object': 'a', 'pos': 1}"), HasSubstr("position"));
  EXPECT_THAT(refusal(scene, "{'command': 'play_clip', 'object': 'a', 'clip': 'Run'}"),
              HasSubstr("Choose from Walk and Wave"));
  EXPECT_THAT(refusal(scene, "{'command': 'remove_file', 'file': 'actor.glb'}"), HasSubstr("\"actor\" is in the way"));
  EXPECT_THAT(refusal(scene, std::string(100'000, '[')), HasSubstr("nests"));
  EXPECT_THAT(
      refusal(scene, "{'command': 'patch', 'steps': [{'path': ['objects', 'a', 'clips'], 'to': 3, 'blind': true}]}"),
      HasSubstr("is no object"));
}

TEST(SceneCommands, AClipOnFiveCharactersIsOneStepAndChangesNoModel) {
  const auto disk = make_stocked_disk();
  Scene scene(host_on(disk), "alone");
  for (const char* id : {"a", "b", "c", "d", "e"})
    run(scene, std::string("{'command': 'add_object', 'model': 'actor.glb', 'id': '") + id + "'}");
  run(scene, "{'command': 'add_object', 'model': 'mill.glb', 'id': 'mill'}");
  const std::string before = scene.document();
  refusal(scene, "{'command': 'apply_clip', 'objects': ['a', 'b', 'mill'], 'file': 'builtin:run'}");
  EXPECT_EQ(scene.document(), before);

  run(scene, "{'command': 'apply_clip', 'objects': ['a', 'b', 'c', 'd', 'e'], 'file': 'builtin:run'}");
  scene.advance(0.1);
  EXPECT_EQ(state_of(scene, "e")["state"], "run");
  EXPECT_TRUE(std::ranges::equal(must(scene.file(object_a(scene)["model"])).view(), disk->files["actor.glb"]));
  run(scene, "{'command': 'undo'}");
  EXPECT_EQ(scene.document(), before);
}

TEST(SceneCommands, AnAnimationOnlyFileBecomesAClipFileForEachAnimation) {
  Scene scene = make_scene();
  run(scene, "{'command': 'import', 'file': 'moves.glb'}");
  EXPECT_THAT(library_of(scene), ElementsAre("moves - Walk.tpanim", "moves - Wave.tpanim"));
  run(scene,
      "[{'command': 'add_object', 'id': 'a', 'model': 'builtin:brute'}, {'command': 'apply_clip', 'objects': ['a'], "
      "'file': 'moves - Wave.tpanim'}]");
  EXPECT_EQ(object_a(scene)["playing"], "Wave");
}

TEST(SceneCommands, FilesPlayInPlaceOfAModelsOwnClips) {
  Scene scene = scene_with_actor();
  run(scene, "{'command': 'play_clip', 'object': 'a', 'clip': 'Wave'}");
  run(scene, "{'command': 'extract_clips', 'object': 'a', 'use_files': true}");
  EXPECT_THAT(library_of(scene), ElementsAre("actor - Walk.tpanim", "actor - Wave.tpanim", "actor.glb"));
  EXPECT_TRUE(object_a(scene)["clips"]["Wave"].contains("file"));
  scene.advance(0.7);
  const Vec3 from_file = place_of_node(scene, "a", "rightHand");
  run(scene, "{'command': 'undo'}");
  EXPECT_EQ(object_a(scene)["clips"]["Wave"]["own"], "Wave");
  scene.advance(0.7);
  EXPECT_LT(distance(place_of_node(scene, "a", "rightHand"), from_file), 0.003f);
}

TEST(SceneCommands, SettingsBelongToOneCharacter) {
  Scene scene = scene_with_actor();
  const float duration_s = clip_of_a(scene, "Walk").duration_s;
  run(scene, "{'command': 'duplicate_object', 'object': 'a', 'id': 'b'}");
  run(scene, "{'command': 'add_node', 'id': 'n', 'type': 'play_animation', 'object': 'a', 'clip': 'Walk'}");
  run(scene, "{'command': 'set_clip', 'object': 'a', 'clip': 'Walk', 'speed': 2, 'name': 'Hurry'}");
  EXPECT_FLOAT_EQ(clip_of_a(scene, "Hurry").duration_s, duration_s / 2);
  EXPECT_FLOAT_EQ(must(scene.character("b")).clips.front().duration_s, duration_s);
  EXPECT_EQ(document_of(scene)["nodes"]["n"]["clip"], "Hurry");
}

TEST(SceneCommands, ClipToolsMakeNewFiles) {
  Scene scene = scene_with_actor();
  const float wave_s = clip_of_a(scene, "Wave").duration_s;
  run(scene,
      "{'command': 'clip_tool', 'object': 'a', 'tool': 'split', 'clips': ['Wave'], 'at': [0.5], 'names': ['In', "
      "'Out']}");
  EXPECT_NEAR(clip_of_a(scene, "In").duration_s, 0.5f, 1e-4f);
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'join', 'clips': ['In', 'Out']}");
  run(scene, "{'command': 'clip_tool', 'object': 'a', 'tool': 'resample', 'clips': ['Walk'], 'fps': 24}");
  EXPECT_NEAR(clip_of_a(scene, "In join").duration_s, wave_s, 1e-3f);
  for (const std::string tool : {"loop", "inplace", "moving", "root", "mirror", "additive", "reduce"}) {
    run(scene, "{'command': 'clip_tool', 'object': 'a', 'clips': ['Walk'], 'tool': '" + tool + "'}");
    EXPECT_EQ(object_a(scene)["playing"], "Walk " + tool);
  }
}

TEST(SceneCommands, AnimatePartsSpinsARotor) {
  Scene scene = make_scene();
  run(scene, "{'command': 'add_object', 'id': 'mill', 'model': 'mill.glb'}");
  run(scene,
      "{'command': 'animate_parts', 'object': 'mill', 'clip': 'Spin', 'loop': true, 'mode': 'relative', 'tracks': "
      "[{'part': 'rotor', 'keys': [{'t': 0, 'rot': [0, 0, 0]}, {'t': 1, 'rot': [0, 360, 0]}]}]}");
  give(scene, "{'input': 'start'}");
  for (const Vec3 tip : {Vec3{0, 2, -1}, Vec3{-1, 2, 0}, Vec3{0, 2, 1}, Vec3{1, 2, 0}, Vec3{0, 2, -1}}) {
    scene.advance(0.25);
    EXPECT_LT(distance(place_of_node(scene, "mill", "tip"), tip), 0.002f);
  }
}

TEST(SceneCommands, KeysAreSetMovedAndDeletedAndLeaveNoDrafts) {
  Scene scene = scene_with_actor();
  run(scene,
      "{'command': 'set_keys', 'object': 'a', 'clip': 'Nod', 'keys': [{'node': 'head', 't': 0, 'rot': [0, 0, 0]}, "
      "{'node': 'head', 't': 0.4, 'rot': [30, 0, 0]}]}");
  run(scene,
      "{'command': 'set_keys', 'object': 'a', 'clip': 'Nod', 'keys': [{'node': 'head', 't': 1, 'rot': [5, 0, 0]}]}");
  run(scene, "{'command': 'move_key', 'object': 'a', 'clip': 'Nod', 'node': 'head', 't': 0.4, 'to': 0.75}");
  run(scene, "{'command': 'delete_key', 'object': 'a', 'clip': 'Nod', 'node': 'head', 't': 0}");
  const Clip nod = clip_of_a(scene, "Nod");
  ASSERT_EQ(nod.tracks.size(), 1U);
  EXPECT_THAT(nod.tracks[0].times_s, ElementsAre(0.75f, 1.0f));
  EXPECT_THAT(library_of(scene), ElementsAre("Nod.tpanim", "actor.glb"));
}

TEST(SceneCommands, IkReachesItsTargetAndBakesToTheSamePose) {
  Scene scene = scene_with_actor();
  run(scene, "{'command': 'play_clip', 'object': 'a', 'clip': 'Wave'}");
  const Vec3 foot = place_of_node(scene, "a", "leftFoot");
  run(scene, "{'command': 'set_up_ik', 'object': 'a'}");
  EXPECT_LT(distance(place_of_node(scene, "a", "leftFoot"), foot), 0.002f);
  run(scene, "{'command': 'set_ik', 'object': 'a', 'target': 'leftHand', 'pos': [0.3, 1.2, 0.3]}");
  EXPECT_LT(distance(place_of_node(scene, "a", "leftHand"), {0.3f, 1.2f, 0.3f}), 0.002f);
  run(scene, "{'command': 'bake', 'object': 'a'}");
  scene.advance(0.5);
  EXPECT_TRUE(object_a(scene)["clips"]["Wave baked"]["posing"].empty());
  EXPECT_LT(distance(place_of_node(scene, "a", "leftHand"), {0.3f, 1.2f, 0.3f}), 0.002f);
}

TEST(SceneCommands, AKeyedFistStaysClosed) {
  Scene scene = scene_with_actor();
  const auto reach = [&] {
    return distance(place_of_node(scene, "a", "leftIndexDistal"), place_of_node(scene, "a", "leftHand"));
  };
  const float open_m = reach();
  run(scene, "{'command': 'set_hand', 'object': 'a', 'side': 'left', 'shape': 'fist'}");
  const float fist_m = reach();
  EXPECT_LT(fist_m, 0.8f * open_m);
  run(scene,
      "[{'command': 'key_fingers', 'object': 'a', 'side': 'left', 'clip': 'Fist'}, {'command': 'play_clip', 'object': "
      "'a', 'clip': 'Fist'}]");
  EXPECT_EQ(object_a(scene)["posing"]["hands"]["left"][0]["weight"], 0);
  EXPECT_NEAR(reach(), fist_m, 0.001f);
}

TEST(SceneCommands, EachRigEditIsOneNewFileAndOneUndoPutsTheOldBack) {
  Scene scene = scene_with_actor();
  const Bytes before = must(scene.to_bytes());
  for (const std::string edit :
       {"'rename_bone', 'bone': 'head', 'name': 'Skull'", "'move_bone', 'bone': 'head', 'by': [0, 0.01, 0]",
        "'add_bone', 'parent': 'hips', 'name': 'Tail', 'by': [0, 0, -0.2]", "'delete_bones', 'bones': ['leftToes']",
        "'mirror_bones'", "'auto_weights'", "'smooth_weights'", "'normalise_weights'", "'mirror_weights'",
        "'copy_weights', 'donor': 'builtin:brute'",
        "'paint_weights', 'bone': 'head', 'points': [[0, 1.3, 0.1], [0, 1.2, 0.1]]", "'auto_rig', 'replace': true",
        "'make_tpose'", "'make_vrm', 'name': 'A', 'authors': ['Sinew']", "'simplify', 'triangles': 1500",
        "'add_spring', 'roots': ['leftLowerArm']", "'replace_model', 'model': 'builtin:brute'"}) {
    SCOPED_TRACE(edit);
    const std::string old_model = object_a(scene)["model"];
    run(scene, "{'object': 'a', 'command': " + edit + "}");
    EXPECT_NE(object_a(scene)["model"], old_model);
    EXPECT_THAT(library_of(scene), ElementsAre(testing::EndsWith(edit.starts_with("'make_vrm") ? ".vrm" : ".glb")));
    EXPECT_EQ(must(scene.character("a")).clips.size(), edit.starts_with("'auto_rig") ? 0U : 2U);
    run(scene, "{'command': 'undo'}");
    EXPECT_TRUE(must(scene.to_bytes()) == before);
  }
}

TEST(SceneCommands, AMapFixFollowsARenamedBone) {
  Scene scene = scene_with_actor();
  const int bones = run(scene, "{'command': 'reset_map', 'object': 'a'}")["bones"];
  const Asset model = must(scene.character("a"));
  const std::string toes =
      model
          .nodes[must(scene.view("a"))
                     .pose->character()
                     .source_node(must(scene.view("a")).pose->character().joint_of(Bone::kRightToes))]
          .name;
  EXPECT_EQ(run(scene, "{'command': 'set_map', 'object': 'a', 'bones': {'leftToes': '', 'rightToes': '" + toes +
                           "'}}")["bones"],
            bones - 1);
  run(scene, "{'command': 'rename_bone', 'object': 'a', 'bone': 'rightToes', 'name': 'Ball'}");
  EXPECT_EQ(object_a(scene)["map"].dump(), R"({"leftToes":"","rightToes":"Ball"})");
}

TEST(SceneCommands, ADetachedObjectStaysWhereItWas) {
  Scene scene = scene_with_actor();
  run(scene,
      "[{'command': 'add_object', 'id': 'sword'}, {'command': 'play_clip', 'object': 'a', 'clip': 'Wave'}, {'command': "
      "'attach', 'object': 'sword', 'to': 'a', 'socket': 'rightHand'}]");
  scene.advance(0.6);
  const Vec3 hand = place_of_node(scene, "a", "rightHand");
  EXPECT_LT(distance(position_of(scene, "sword"), hand), 1e-4f);
  run(scene, "{'command': 'remove_object', 'object': 'a'}");
  EXPECT_LT(distance(position_of(scene, "sword"), hand), 1e-4f);
}

}  // namespace
}  // namespace sinew::test
