#include "stagehand.h"

namespace sinew::test {
namespace {

// The object "a" is the mannequin with the Locomotion preset, or else with the clips "Walk" and "Wave".
Scene started_scene(const std::string& commands, bool locomotion = false) {
  Scene scene = make_scene();
  run(scene, "{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}");
  if (locomotion) run(scene, "{'command': 'locomotion', 'object': 'a'}");
  run(scene, "[" + commands + "]");
  give(scene, "{'input': 'start'}");
  return scene;
}

TEST(Flow, APossessedCharacterWalksRunsAndFacesItsWay) {
  Scene scene = started_scene(
      "{'command': 'add_node', 'type': 'possess', 'object': 'a', 'walk_speed': 1.5, 'run_speed': 4}", true);
  for (const auto& [input, speed_m_s] :
       {std::pair("{'input': 'move', 'x': 1}", 1.5f), std::pair("{'input': 'move', 'x': 1, 'run': true}", 4.0f)}) {
    give(scene, input);
    scene.advance(1);
    const Vec3 from = position_of(scene, "a");
    scene.advance(1);
    EXPECT_LT(distance(position_of(scene, "a"), from + Vec3{speed_m_s, 0, 0}), 1e-3f);
    EXPECT_NEAR(state_of(scene, "a")["parameters"]["speed"], speed_m_s, 1e-3);
  }
  EXPECT_NEAR(must(scene.view("a")).world_from_model.z.x, 1, 1e-3);
  give(scene, "{'input': 'stop'}");
  EXPECT_EQ(position_of(scene, "a"), Vec3{});
}

TEST(Flow, AJumpPeaksAtItsSetHeightAndLands) {
  Scene scene = started_scene("{'command': 'add_node', 'type': 'possess', 'object': 'a', 'jump_height': 1.25}", true);
  scene.advance(0.5);
  give(scene, "{'input': 'jump'}");
  float peak_m = 0;
  std::vector<std::string> states;
  for (int tick = 0; tick < 180; ++tick) {
    scene.advance(1.0 / 60);
    if (tick == 20) give(scene, "{'input': 'jump'}");  // In the air it does nothing.
    peak_m = std::max(peak_m, position_of(scene, "a").y);
    if (const std::string state = state_of(scene, "a")["state"]; states.empty() || states.back() != state)
      states.push_back(state);
  }
  EXPECT_NEAR(peak_m, 1.25f, 0.001f);  // Half a step from the top, it has fallen 0.3 mm.
  EXPECT_EQ(position_of(scene, "a").y, 0);
  EXPECT_THAT(states, testing::IsSupersetOf({"Jump", "Fall"}));
  EXPECT_EQ(states.back(), "Move");
}

TEST(Flow, AnObjectFallsAsGalileoSays) {
  Scene scene = started_scene(
      "{'command': 'add_object', 'id': 'stone', 'falls': true, 'position': [0, 10, 0]}, {'command': 'set_scene', "
      "'gravity': 8, 'ground': 1}");
  for (const double seconds : {0.013, 0.487, 0.5}) scene.advance(seconds);
  EXPECT_NEAR(position_of(scene, "stone").y, 10 - 8.0f / 2, 1e-3f);
  scene.advance(1);
  EXPECT_EQ(position_of(scene, "stone").y, 1);
}

TEST(Flow, AWandererRoamsWithinItsRadiusAndBlendsByItsSpeed) {
  Scene scene = started_scene(
      "{'command': 'add_node', 'type': 'wander', 'object': 'a', 'radius': 3, 'walk_speed': 1.2},"
      "{'command': 'apply_clip', 'objects': ['a'], 'file': 'builtin:idle', 'play': false},"
      "{'command': 'add_node', 'type': 'blend_by_speed', 'object': 'a'}");
  float path_m = 0;
  std::set<int> tenths;
  for (int step = 0; step < 300; ++step) {
    const Vec3 from = position_of(scene, "a");
    scene.advance(0.1);
    path_m += distance(from, position_of(scene, "a"));
    EXPECT_LT(length(position_of(scene, "a")), 3.1f);
    tenths.insert(
        static_cast<int>(std::lround(10 * state_of(scene, "a")["parameters"]["(blend speed)"].get<double>())));
  }
  EXPECT_GT(path_m, 15);
  EXPECT_EQ(state_of(scene, "a")["state"], "Blend by Speed");
  EXPECT_THAT(tenths, testing::IsSupersetOf({0, 12}));
}

TEST(Flow, ATimerCrossfadesToAClipWhoseStateSetsOffANode) {
  Scene scene = started_scene(
      "{'command': 'play_clip', 'object': 'a', 'clip': 'Walk'}, {'command': 'add_object', 'id': 'hat'},"
      "{'command': 'add_node', 'id': 't', 'type': 'timer', 'seconds': 1},"
      "{'command': 'add_node', 'id': 'p', 'type': 'play_animation', 'object': 'a', 'clip': 'Wave', 'crossfade': 0.5},"
      "{'command': 'add_node', 'id': 's', 'type': 'on_state', 'object': 'a', 'state': 'Wave'},"
      "{'command': 'add_node', 'id': 'h', 'type': 'attach_to_socket', 'object': 'hat', 'to': 'a', 'socket': 'head'},"
      "{'command': 'add_node', 'id': 'k', 'type': 'key', 'key': 'KeyE'},"
      "{'command': 'connect', 'from': 't', 'to': 'p'}, {'command': 'connect', 'from': 's', 'to': 'h'},"
      "{'command': 'connect', 'from': 'p', 'to': 'p'}, {'command': 'connect', 'from': 'k', 'to': 'h', 'input': "
      "'release'}");
  scene.advance(59.0 / 60);
  EXPECT_EQ(state_of(scene, "a")["state"], "Walk");
  EXPECT_EQ(position_of(scene, "hat"), Vec3{});
  for (int tick = 0; tick < 40; ++tick) {
    const Vec3 hand = place_of_node(scene, "a", "rightHand");
    scene.advance(1.0 / 60);
    EXPECT_LT(distance(place_of_node(scene, "a", "rightHand"), hand), 0.12f);
  }
  EXPECT_EQ(state_of(scene, "a")["state"], "Wave");
  const Vec3 head = place_of_node(scene, "a", "head");
  EXPECT_LT(distance(position_of(scene, "hat"), head), 1e-4f);
  give(scene, "{'input': 'key', 'key': 'KeyE'}");
  run(scene, "{'command': 'set_object', 'object': 'a', 'position': [9, 0, 0]}");
  scene.advance(1);
  EXPECT_LT(distance(position_of(scene, "hat"), head), 1e-4f);
}

TEST(Flow, AParameterHoldsAWiredValueAndAPulseFiresATrigger) {
  Scene scene = started_scene(
      "{'command': 'locomotion', 'object': 'a', 'from_motion': false},"
      "{'command': 'add_node', 'id': 'n', 'type': 'number', 'value': 2.5},"
      "{'command': 'add_node', 'id': 'hold', 'type': 'set_parameter', 'object': 'a', 'parameter': 'speed'},"
      "{'command': 'add_node', 'id': 'k', 'type': 'key', 'key': 'Space'},"
      "{'command': 'add_node', 'id': 'fire', 'type': 'set_parameter', 'object': 'a', 'parameter': 'jump'},"
      "{'command': 'connect', 'from': 'n', 'to': 'hold'}, {'command': 'connect', 'from': 'k', 'to': 'fire'}");
  scene.advance(0.2);
  EXPECT_EQ(state_of(scene, "a")["parameters"]["speed"], 2.5);
  EXPECT_EQ(state_of(scene, "a")["state"], "Move");
  run(scene, "{'command': 'set_node', 'node': 'n', 'value': 1}");
  give(scene, "{'input': 'key', 'key': 'Space'}");
  scene.advance(0.05);
  EXPECT_EQ(state_of(scene, "a")["parameters"]["speed"], 1);
  EXPECT_EQ(state_of(scene, "a")["state"], "Jump");
  EXPECT_THAT(refusal(scene, "{'command': 'connect', 'from': 'n', 'to': 'fire', 'input': 'pulse'}"),
              testing::HasSubstr("do not connect"));
}

TEST(Flow, AnExpressionShowsFromTheDocumentAndFromANode) {
  Scene scene = make_scene();
  run(scene,
      "[{'command': 'add_object', 'id': 'v', 'model': 'smiling.vrm'},"
      "{'command': 'add_node', 'type': 'set_expression', 'object': 'v', 'expression': 'happy'}]");
  const auto green = [&] { return must(scene.view("v")).materials.front().value.y; };
  const float plain = green();
  ASSERT_GT(plain, 0.1f);
  run(scene, "{'command': 'set_expression', 'object': 'v', 'expression': 'happy', 'weight': 0.5}");
  EXPECT_NEAR(green(), plain / 2, 1e-5f);
  give(scene, "{'input': 'start'}");
  EXPECT_NEAR(green(), 0, 1e-5f);
}

TEST(Flow, AMovingClipCarriesTheObjectAndOneInPlaceDoesNot) {
  Scene scene = started_scene(
      "{'command': 'play_clip', 'object': 'a', 'clip': 'Walk'}, {'command': 'set_clip', 'object': 'a', 'clip': 'Walk', "
      "'motion': 'inplace'}");
  scene.advance(2);
  EXPECT_LT(length(position_of(scene, "a")), 0.01f);
  run(scene,
      "[{'command': 'set_clip', 'object': 'a', 'clip': 'Walk', 'motion': 'moving'}, {'command': 'set_object', "
      "'object': 'a', 'rotation': [0, 90, 0]}]");
  scene.advance(5);
  EXPECT_LT(distance(position_of(scene, "a"), {5 * 1.2f, 0, 0}), 0.3f);  // The built-in walks at 1.2 m/s.
}

}  // namespace
}  // namespace sinew::test
