#include "scene/desk/desk.h"
#include "scene/shell/jobs.h"
#include "sinew/asset/pose.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/pipeline/files.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class ClipPosing : public testing::Test {
 protected:
  static constexpr Vec3 kGoalM{0.3f, 1.2f, 0.3f};
  static constexpr float kReachedM = 0.002f;  // What packing a clip may cost.
  static constexpr float kMissedM = 0.1f;

  ClipPosing() { run(scene, "{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}"); }

  JsonValue order(const std::string& command) { return run(scene, "{'object': 'a', 'command': " + command + "}"); }
  void play(const std::string& clip) { order("'play_clip', 'clip': '" + clip + "'"); }
  void reach() { order("'set_ik', 'target': 'leftHand', 'pos': [0.3, 1.2, 0.3]"); }
  Vec3 place(const std::string& bone) { return place_of_node(scene, "a", bone); }
  float gap_m() { return distance(place("leftHand"), kGoalM); }

  Scene scene = make_scene();
};

TEST_F(ClipPosing, KeysPullOnTheirOwnClipAloneAndFollowItsName) {
  play("Walk");
  const Vec3 walking_m = place("leftHand");
  play("Wave");
  reach();
  EXPECT_LT(gap_m(), kReachedM);
  play("Walk");
  EXPECT_LT(distance(place("leftHand"), walking_m), 1e-5f);
  order("'set_clip', 'clip': 'Wave', 'name': 'Hello'");
  play("Hello");
  EXPECT_LT(gap_m(), kReachedM);
  order("'set_keys', 'clip': 'Copy', 'from': 'Hello', 'keys': []");
  play("Copy");
  EXPECT_LT(gap_m(), kReachedM);
  EXPECT_THAT(refusal(scene, "{'command': 'set_ik', 'object': 'a', 'clip': 'Run', 'target': 'look'}"),
              HasSubstr("no clip \"Run\""));
}

TEST_F(ClipPosing, KeyingLeavesTheClipPlaying) {
  play("Wave");
  scene.advance(0.5);
  const JsonValue phase = state_of(scene, "a")["phase"];
  reach();
  EXPECT_EQ(state_of(scene, "a")["phase"], phase);
}

TEST_F(ClipPosing, KeysFadeInAndOutWithTheirClipInAGraph) {
  play("Wave");
  reach();
  play("Walk");
  order("'add_node', 'id': 'wave', 'type': 'play_animation', 'clip': 'Wave', 'crossfade': 0.5");
  run(scene, "{'command': 'add_node', 'id': 'e', 'type': 'key', 'key': 'KeyE'}");
  run(scene, "{'command': 'connect', 'from': 'e', 'to': 'wave'}");
  give(scene, "{'input': 'start'}");
  scene.advance(0.2);
  give(scene, "{'input': 'key', 'key': 'KeyE'}");
  EXPECT_GT(gap_m(), kMissedM);
  for (int tick = 0; tick < 40; ++tick) {
    const Vec3 before_m = place("leftHand");
    scene.advance(1.0 / 60);
    EXPECT_LT(distance(place("leftHand"), before_m), 0.05f);  // 3 m/s: no hand jumps.
  }
  EXPECT_LT(gap_m(), kReachedM);
}

TEST_F(ClipPosing, ACharactersOwnKeysHoldUntilAClipHasOthers) {
  reach();
  play("Wave");
  EXPECT_LT(gap_m(), kReachedM);
  order("'set_posing'");
  EXPECT_GT(gap_m(), kMissedM);
  play("Walk");
  EXPECT_LT(gap_m(), kReachedM);
}

TEST_F(ClipPosing, BakingKeepsTheTargetsAndActsOnlyOnce) {
  reach();
  order("'set_ik_weight', 'weight': 0.5");
  play("Wave");
  const Vec3 halfway_m = place("leftHand");
  EXPECT_GT(gap_m(), kMissedM / 2);
  order("'bake'");
  EXPECT_LT(distance(place("leftHand"), halfway_m), kReachedM);
  play("Wave");
  order("'set_ik_weight', 'target': 'leftHand', 'weight': 1");
  EXPECT_LT(gap_m(), kReachedM);
}

TEST_F(ClipPosing, KeysStayOnTheirFramesAtAnotherSpeed) {
  play("Wave");
  order("'set_ik', 'target': 'leftHand', 'pos': [0.3, 1.2, 0.1]");
  order("'set_ik', 'target': 'leftHand', 'pos': [0.3, 1.2, 0.3], 't': 1");
  order("'set_clip', 'clip': 'Wave', 'speed': 2");
  scene.advance(0.5);
  EXPECT_LT(gap_m(), kReachedM);
}

TEST_F(ClipPosing, SnappingGivesBackTheClipsTurnAndKeepsTheWeight) {
  play("Wave");
  const Vec3 finger_m = place("leftMiddleDistal");
  order("'set_ik', 'target': 'leftHand', 'pos': [0.3, 1.2, 0.3], 'rot': [0, 0, 90]");
  order("'set_up_ik'");
  EXPECT_LT(distance(place("leftMiddleDistal"), finger_m), 2 * kReachedM);
  order("'set_ik_weight', 'weight': 0.25");
  order("'set_up_ik', 't': 1");
  EXPECT_EQ(document_of(scene)["objects"]["a"]["clips"]["Wave"]["posing"]["limbs"]["leftFoot"][1]["weight"], 0.25);
}

// Object "a" goes from its clip "one" to its clip "two" in the second that follows.
void start_crossfade(Scene& scene) {
  run(scene,
      "[{'command': 'play_clip', 'object': 'a', 'clip': 'one'}, {'command': 'add_node', 'id': 'e', 'type': 'key', "
      "'key': 'KeyE'}, {'command': 'add_node', 'id': 'two', 'type': 'play_animation', 'object': 'a', 'clip': 'two', "
      "'crossfade': 1}, {'command': 'connect', 'from': 'e', 'to': 'two'}]");
  give(scene, "{'input': 'start'}");
  scene.advance(0.2);
  give(scene, "{'input': 'key', 'key': 'KeyE'}");
}

void add_with_clips(Scene& scene, const std::string& model, const std::vector<std::string>& names) {
  run(scene, "{'command': 'add_object', 'id': 'a', 'model': '" + model + "'}");
  for (const std::string& name : names)
    run(scene, "{'command': 'apply_clip', 'objects': ['a'], 'file': 'builtin:idle', 'name': '" + name + "'}");
}

TEST(BlendedPosing, CarriesAFootThatHangsFromTheRoot) {
  const Host host = host_on(make_stocked_disk());
  Asset puppet = must(load_asset(host, "builtin:mannequin"));
  const HumanoidMap map = must(require_humanoid(puppet)).map;
  const std::vector<Affine> rest = rest_matrices(puppet);
  for (const Bone bone : kAllBones) {
    if (map.has(bone)) puppet.map_fixes.push_back({bone, map[bone]});
  }
  puppet.nodes[map[Bone::kLeftFoot]].rest = to_transform(rest[map[Bone::kLeftFoot]]);
  puppet.nodes[map[Bone::kLeftFoot]].parent = kNone;
  must(save_asset(host, puppet, "puppet.glb"));

  Scene scene(host, "alone");
  add_with_clips(scene, "puppet.glb", {"one", "two"});
  run(scene, "{'command': 'set_ik', 'object': 'a', 'clip': 'one', 'target': 'leftFoot', 'pos': [0.1, 0.4, 0]}");
  run(scene, "{'command': 'set_ik', 'object': 'a', 'clip': 'two', 'target': 'leftFoot', 'pos': [0.1, 0.4, 0.3]}");
  start_crossfade(scene);
  scene.advance(0.5);
  // Halfway, give or take the step at which the fade began.
  EXPECT_LT(distance(place_of_node(scene, "a", "leftFoot"), Vec3{0.1f, 0.4f, 0.15f}), 0.01f);
}

TEST(BlendedPosing, AnExpressionHoldsWhileAClipFadesToItsBakedCopy) {
  Scene scene = make_scene();
  add_with_clips(scene, "smiling.vrm", {"one"});
  const auto green = [&] { return must(scene.view("a")).materials.front().value.y; };
  const float plain = green();
  run(scene,
      "{'command': 'set_posing', 'object': 'a', 'posing': {'expressions': {'happy': [{'t': 0, 'weight': 0.5}]}}}");
  run(scene, "{'command': 'bake', 'object': 'a', 'name': 'two'}");
  start_crossfade(scene);
  for (int quarter = 0; quarter < 5; ++quarter) {
    EXPECT_NEAR(green(), plain / 2, 0.005f) << quarter;  // Halfway to red.
    scene.advance(0.25);
  }
}

TEST(UnbakedPosing, IsWarnedOfWhereItsClipLeavesTheScene) {
  const std::string commands = test::quoted(
      "[{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}, {'command': 'set_up_ik', 'object': 'a', 'clip': "
      "'Wave'}]");
  const auto disk = make_stocked_disk();
  scenes::Desk desk(host_on(disk), "desk");
  must(desk.apply(JsonValue::parse(commands)));
  const auto unbaked = [&](const char* clip) {
    return must(desk.ask({{"question", "credits"}, {"clips", JsonValue::array({clip})}}))["unbaked"];
  };
  EXPECT_THAT(unbaked("Wave").dump(), HasSubstr("not baked"));
  EXPECT_EQ(unbaked("Walk"), JsonValue::array());

  const ScenePlace place{host_on(disk), disk, "shell", "s.tpscene"};
  Scene scene(host_on(disk), "alone");
  must(scene.apply(commands));
  disk->files["s.tpscene"] = must(scene.to_bytes());
  EXPECT_THAT(must(run_scene_export(place, {.output = "all.glb"})).warnings, Not(IsEmpty()));
  EXPECT_THAT(must(run_scene_export(place, {.clips = {"Walk"}, .output = "walk.glb"})).warnings, IsEmpty());
}

}  // namespace
}  // namespace sinew::test
