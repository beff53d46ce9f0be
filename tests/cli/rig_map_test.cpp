#include <gmock/gmock.h>

#include <filesystem>

#include "sinew/humanoid/mapping.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

// The built-in mannequin with no map of its own, and with joints named "j_" and their bone.
class MappedHero : public ::testing::Test {
 protected:
  MappedHero() {
    Asset hero = must(load_asset(host, "builtin:mannequin"));
    for (const Bone bone : kAllBones) {
      if (hero.declared_map->has(bone)) hero.nodes[(*hero.declared_map)[bone]].name = "j_" + std::string(name_of(bone));
    }
    hero.declared_map.reset();
    must(save_asset(host, hero, folder / "hero.glb"));
    must(save_asset(host, {.nodes = {{"frame"}, {"door", 0}}}, folder / "door.glb"));
  }

  Outcome run(const std::vector<std::string>& words) const { return run_sinew(folder.path(), words); }
  bool has_bonemap() const { return std::filesystem::exists(folder / "hero.bonemap"); }

  TemporaryFolder folder;
  Host host = native_host();
};

using RigMap = MappedHero;
using Inspect = MappedHero;

TEST_F(RigMap, AFixIsShownButKeptOnlyWhenSaved) {
  EXPECT_THAT(run({"rig", "map", "hero.glb"}).out, ContainsRegex("leftToes +j_leftToes +detected"));
  const Outcome tried = run({"rig", "map", "hero.glb", "--set", "LeftToes="});
  EXPECT_THAT(tried.out, ContainsRegex("leftToes +-\n"));
  EXPECT_THAT(tried.out, HasSubstr("Not saved"));
  EXPECT_FALSE(has_bonemap());

  run({"rig", "map", "hero.glb", "--set", "LeftToes=", "--save"});
  run({"rig", "map", "hero.glb", "--set", "Jaw=j_neck", "--save"});
  EXPECT_EQ(read_file(folder / "hero.bonemap"), "LeftToes =\nJaw = j_neck\n");
  const Mapping mapping = must(require_humanoid(must(load_asset(host, folder / "hero.glb"))));
  EXPECT_EQ(mapping.origins[Bone::kJaw], MapOrigin::kFixed);
  EXPECT_FALSE(mapping.map.has(Bone::kNeck));
}

TEST_F(RigMap, SavingKeepsWhatWasTyped) {
  write_file(folder / "hero.bonemap", "# From the old rig\r\nleft toes = ; they curl\r\n\r\nJaw = j_neck\r\n");
  run({"rig", "map", "hero.glb", "--set", "Jaw=", "--save"});
  EXPECT_EQ(read_file(folder / "hero.bonemap"), "# From the old rig\nleft toes = ; they curl\n\nJaw =\n");
}

TEST_F(RigMap, ABrokenBonemapStopsOtherCommandsAndCanBeReset) {
  write_file(folder / "hero.bonemap", "Head = nothing\n");
  const Outcome refused = run({"retarget", "hero.glb", "builtin:walk", "-o", "out.glb"});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.err, HasSubstr("hero.bonemap: line 1"));
  EXPECT_THAT(refused.err, HasSubstr("`sinew rig map FILE --joints`"));
  const Outcome listed = run({"rig", "map", "hero.glb", "--joints"});
  EXPECT_EQ(listed.exit_code, 1);
  EXPECT_THAT(listed.out, HasSubstr("j_head #"));
  EXPECT_TRUE(has_bonemap());
  EXPECT_EQ(run({"rig", "map", "hero.glb", "--reset"}).exit_code, 0);
  EXPECT_FALSE(has_bonemap());
}

TEST_F(RigMap, FilesBesideAModelMayHaveTheirExtensionsInCapitals) {
  write_file(folder / "hero.BONEMAP", "Head = nothing\n");
  write_file(folder / "hero.FIT.JSON", "{\"floor\": 0,5}");
  const std::vector<std::string> job{"retarget", "hero.glb", "builtin:walk", "-o", "out.glb"};
  EXPECT_THAT(run(job).err, HasSubstr("hero.BONEMAP: line 1"));
  EXPECT_EQ(run({"rig", "map", "hero.glb", "--reset"}).exit_code, 0);
  EXPECT_THAT(run(job).err, HasSubstr("hero.FIT.JSON: JSON line 1"));
}

TEST_F(RigMap, AMistypedJointSavesNothing) {
  const Outcome refused = run({"rig", "map", "hero.glb", "--set", "Head=j_haed", "--save"});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.err, HasSubstr("Try \"j_head\""));
  EXPECT_FALSE(has_bonemap());
}

TEST_F(RigMap, AFixOfTheCharacterOrOfTheSourceDecidesWhatMoves) {
  const auto toes_turn = [&](const std::string& character, const std::string& source, const std::string& output) {
    EXPECT_EQ(run({"retarget", character, source, "-o", output, "--fit", "plain"}).exit_code, 0);
    const Asset result = must(load_asset(host, folder / output));
    const int node = must(require_humanoid(result, {.detect_only = true})).map[Bone::kLeftToes];
    return std::ranges::any_of(result.clips.at(0).tracks, [&](const Track& track) {
      const auto first = track.values.begin();
      const auto is_apart = [](float a, float b) { return std::abs(a - b) > 0.01f; };
      for (auto key = first; track.node == node && track.path == TrackPath::kRotation && key != track.values.end();
           key += 4) {
        if (!std::equal(first, first + 4, key, std::not_fn(is_apart))) return true;
      }
      return false;
    });
  };
  EXPECT_TRUE(toes_turn("hero.glb", "builtin:walk", "walk.glb"));
  EXPECT_TRUE(toes_turn("builtin:brute", "walk.glb", "a.glb"));
  write_file(folder / "hero.bonemap", "LeftToes =\n");
  write_file(folder / "walk.bonemap", "LeftToes =\n");
  EXPECT_FALSE(toes_turn("hero.glb", "builtin:walk", "b.glb"));
  EXPECT_FALSE(toes_turn("builtin:brute", "walk.glb", "c.glb"));
}

TEST_F(RigMap, WhatIsNoHumanoidGetsItsJointsListed) {
  EXPECT_THAT(run({"rig", "map", "door.glb"}).out, ContainsRegex("no humanoid.*\n  frame #0\n    door #1\n"));
}

TEST_F(Inspect, DescribesACharacterForPeople) {
  const std::string text = run({"inspect", "hero.glb"}).out;
  for (const char* row : {"Format +GLB", "Rig +VRM · [0-9]+ of 55 humanoid bones \\(detected\\)", "Rest pose +T-pose",
                          "Size +1\\.[0-9]+ m tall", "Licence ", "Clips +none"})
    EXPECT_THAT(text, ContainsRegex(row));
}

TEST_F(Inspect, GivesNodesAndClipsAsJson) {
  run({"retarget", "hero.glb", "builtin:walk", "-o", "walk.glb"});
  const Asset walk = must(load_asset(host, folder / "walk.glb"));
  std::string json = run({"inspect", "walk.glb", "--json"}).out;
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(json,
              HasSubstr(R"("head":{"node":)" + std::to_string(find_node(walk, "j_head")) + R"(,"name":"j_head")"));
  EXPECT_THAT(json, HasSubstr(R"("clips":[{"name":")" + walk.clips.at(0).name + R"(","duration":)"));
}

TEST_F(Inspect, IgnoresFixesWhenAskedToDetect) {
  write_file(folder / "hero.bonemap", "LeftToes =\n");
  EXPECT_THAT(run({"inspect", "hero.glb"}).out, ContainsRegex("Unmapped .*left toes"));
  EXPECT_THAT(run({"inspect", "hero.glb", "--detect"}).out, ::testing::Not(HasSubstr("left toes")));
}

TEST_F(Inspect, TakesWhatIsNoHumanoidButNotWhatIsNoModel) {
  const Outcome door = run({"inspect", "door.glb", "--json"});
  EXPECT_EQ(door.exit_code, 0);
  EXPECT_THAT(door.out, HasSubstr(R"("humanoid": null)"));
  write_file(folder / "note.glb", "hello");
  const Outcome note = run({"inspect", "note.glb"});
  EXPECT_EQ(note.exit_code, 1);
  EXPECT_THAT(note.err, HasSubstr("note.glb"));
}

}  // namespace
}  // namespace sinew::test
