#include <memory>
#include <string>
#include <vector>

#include "scene/shell/jobs.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using testing::HasSubstr;

ScenePlace place_after(const std::vector<std::string>& commands) {
  const auto disk = make_stocked_disk();
  ScenePlace place{host_on(disk), disk, "shell", "s.tpscene"};
  must(run_scene_new(place, {}));
  for (const std::string& command : commands) must(run_scene_apply(place, {test::quoted(command)}));
  return place;
}

JsonValue tool_result(AgentServer& agent, const std::string& tool, const std::string& arguments) {
  const std::string request = "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': '" + tool +
                              "', 'arguments': " + arguments + "}}";
  return JsonValue::parse(agent.answer(test::quoted(request))).at("result");
}

TEST(SceneShell, AnExportTakesALicenceForFilesThatStateNone) {
  const ScenePlace place =
      place_after({"{'command': 'add_object', 'id': 'm', 'model': 'mill.glb'}",
                   "{'command': 'animate_parts', 'object': 'm', 'clip': 'Spin', 'tracks': [{'part': 'rotor', 'keys': "
                   "[{'t': 0, 'rot': [0, 0, 0]}, {'t': 1, 'rot': [0, 90, 0]}]}]}"});
  for (const std::string output : {"out.glb", "out.tpanim"}) {
    must(run_scene_export(place, {.output = output, .licence = "CC-BY-4.0"}));
    EXPECT_THAT(must(run_scene_apply(place, {test::quoted("{'command': 'import', 'file': '" + output + "'}")})).text,
                HasSubstr(output));
    EXPECT_THAT(must(run_scene_show(place)).text, testing::ContainsRegex(output + ", [0-9]+ kB, CC-BY-4.0"));
  }
  EXPECT_THAT(error_of(run_scene_export(place, {.output = "out.tpanim", .engine = "unity"})).cause,
              HasSubstr("takes no engine"));
}

TEST(SceneShell, PlayingWarnsOfEachNodeThatNamesWhatIsNotThere) {
  const ScenePlace place =
      place_after({"{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}",
                   "[{'command': 'locomotion', 'object': 'a'},"
                   "{'command': 'add_node', 'type': 'play_animation', 'object': 'a', 'clip': 'Wave'},"
                   "{'command': 'add_node', 'id': 'p', 'type': 'set_parameter', 'object': 'a', 'parameter': 'speed'},"
                   "{'command': 'add_node', 'id': 's', 'type': 'on_state', 'object': 'a', 'state': 'Jump'}]"});
  EXPECT_THAT(must(run_scene_play(place, 0, "")).warnings, testing::IsEmpty());
  must(run_scene_apply(place, {test::quoted("[{'command': 'set_node', 'node': 'p', 'parameter': 'sped'},"
                                            "{'command': 'set_node', 'node': 's', 'state': 'Jmp'}]")}));
  const Warnings warnings = must(run_scene_play(place, 0, "")).warnings;
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(warnings[0].cause, HasSubstr("no parameter \"sped\""));
  EXPECT_THAT(warnings[1].cause, HasSubstr("no state \"Jmp\""));
}

TEST(SceneShell, ANodeNamesAnExpressionAsTheModelDoes) {
  Scene scene = make_scene();
  run(scene,
      "[{'command': 'add_object', 'id': 'v', 'model': 'smiling.vrm'},"
      "{'command': 'add_node', 'id': 'n', 'type': 'set_expression', 'object': 'v', 'expression': 'Happy'}]");
  EXPECT_EQ(document_of(scene)["nodes"]["n"]["expression"], "happy");
  EXPECT_THAT(refusal(scene, "{'command': 'set_node', 'node': 'n', 'expression': 'hapy'}"),
              HasSubstr("no expression \"hapy\""));
}

TEST(SceneShell, AdviceNamesMembersInPlaceOfOptions) {
  Scene scene = make_scene();
  run(scene, "{'command': 'add_object', 'id': 'a', 'model': 'actor.glb'}");
  EXPECT_THAT(refusal(scene, "{'command': 'auto_rig', 'object': 'a'}"), HasSubstr("Give \"replace\" to"));
}

TEST(SceneShell, UndoNamesTheCommandsOfABatch) {
  const ScenePlace place =
      place_after({"[{'command': 'add_object'}, {'command': 'add_object'}, {'command': 'set_scene', 'ground': 1}]"});
  EXPECT_EQ(must(run_scene_apply(place, {"undo"})).text, "Undid add_object and set_scene.\n");
}

TEST(SceneShell, AnAgentKeepsItsSceneWhenItAsksForOneThatCannotBe) {
  const auto disk = make_stocked_disk();
  AgentServer agent({host_on(disk), disk, "agent", "s.tpscene"}, "/box");
  EXPECT_EQ(tool_result(agent, "open_scene", "{'file': 'new.tpscene'}")["isError"], false);
  EXPECT_THAT(tool_result(agent, "open_scene", "{'file': '/other/s.tpscene'}").dump(), HasSubstr("outside the folder"));
  EXPECT_THAT(tool_result(agent, "open_scene", "{'file': 'notes.txt'}").dump(), HasSubstr("End it in .tpscene"));
  EXPECT_EQ(tool_result(agent, "add_object", "{}")["isError"], false);
  EXPECT_TRUE(disk->files.contains("/box/new.tpscene"));
}

TEST(SceneShell, WhoeverFindsASceneLockedIsToldHowToJoin) {
  const auto disk = make_stocked_disk();
  const ScenePlace place{host_on(disk), disk, "shell", "/box/s.tpscene"};
  const Scene holder = must(Scene::open(place.host, "holder", disk, place.path));
  EXPECT_THAT(error_of(run_scene_apply(place, {"add_object"})).remedy, HasSubstr("`sinew mcp --join LINK`"));
  AgentServer agent({place.host, disk, "agent", "s.tpscene"}, "/box");
  EXPECT_THAT(tool_result(agent, "add_object", "{}").dump(), HasSubstr("`sinew mcp --join LINK`"));
}

}  // namespace
}  // namespace sinew::test
