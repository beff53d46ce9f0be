#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "support/figures.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class RetargetCommand : public ::testing::Test {
 protected:
  test::Outcome sinew(const std::vector<std::string>& words) const { return test::run_sinew(folder.path(), words); }
  void copy_builtin(const std::string& name, const std::string& file) const {
    ASSERT_EQ(sinew({"convert", "builtin:" + name, "-o", file}).exit_code, 0);
  }
  Asset load(const std::string& file) const { return test::must(load_asset(native_host(), folder / file)); }
  std::vector<std::string> clips_of(const std::string& file) const {
    std::vector<std::string> names;
    for (const Clip& clip : load(file).clips) names.push_back(clip.name);
    return names;
  }

  test::TemporaryFolder folder;
};

TEST_F(RetargetCommand, TellsOfAReferencePoseThatTheFileLacks) {
  copy_builtin("walk", "walk.bvh");
  EXPECT_THAT(sinew({"retarget", "builtin:brute", "walk.bvh", "--source-reference", "bind", "-o", "a.glb"}).err,
              HasSubstr("walk.bvh: it has no bind pose, so the reference is its node pose"));
  EXPECT_EQ(sinew({"retarget", "builtin:brute", "walk.bvh", "--reference", "bind", "-o", "a.glb"}).err, "");
}

TEST_F(RetargetCommand, KnowsAScenesAndAPackedFilesKindAndGivesTheErrorsCode) {
  sinew({"scene", "new", "scene.tpscene"});
  sinew({"rig", "pack", "builtin:brute", "-o", "brute.rig"});
  sinew({"clip", "pack", "builtin:walk", "-o", "walk.clips"});
  for (const auto& [file, words] : {std::pair("scene.tpscene", "this is a scene"),
                                    {"brute.rig", "a character packed"},
                                    {"walk.clips", "clips packed"}}) {
    const test::Outcome outcome = sinew({"retarget", "builtin:brute", file, "-o", "a.glb", "--json"});
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["errors"][0]["code"], "unsupported");
  }
}

TEST_F(RetargetCommand, AppendsTheClipsAndSaysHowItFittedThem) {
  const test::Outcome outcome = sinew({"retarget", "builtin:brute", "builtin:walk", "builtin:wave", "-o", "out.glb"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr("2 clips on builtin:brute, full fit"), HasSubstr("(humanoid"),
                                            HasSubstr("slide ")));
  EXPECT_THAT(clips_of("out.glb"), ElementsAre("Walk", "Wave"));
}

TEST_F(RetargetCommand, TakesFoldersAndDoesTheRestWhenOneFileIsBad) {
  copy_builtin("brute", "cast/brute.glb");
  copy_builtin("mannequin", "cast/extras/slim one.GLB");
  copy_builtin("run", "clips/run.bvh");
  test::write_file(folder / "clips/cut.bvh", "HIERARCHY\nROOT Hips\n{\n");
  test::write_file(folder / "cast/empty.glb", "");
  const test::Outcome outcome = sinew({"retarget", "cast", "clips", "-o", "out/", "--json"});
  EXPECT_EQ(outcome.exit_code, 1);
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(report["outputs"].size(), 2U);
  ASSERT_EQ(report["errors"].size(), 2U);
  EXPECT_EQ(report["errors"][0]["file"], "clips/cut.bvh");
  EXPECT_THAT(clips_of("out/brute.glb"), ElementsAre("run"));
  EXPECT_THAT(clips_of("out/slim one.glb"), ElementsAre("run"));
}

TEST_F(RetargetCommand, ShardsShareTheCharactersOut) {
  const test::Outcome outcome =
      sinew({"retarget", "builtin:brute", "builtin:run", "--also", "builtin:mannequin", "--shard", "2/2", "-o", "out"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_FALSE(std::filesystem::exists(folder / "out/brute.glb"));
  EXPECT_TRUE(std::filesystem::exists(folder / "out/mannequin.glb"));
}

TEST_F(RetargetCommand, NeverOverwritesAClipUnlessAsked) {
  copy_builtin("brute", "hero.glb");
  for (int i = 0; i < 2; ++i) sinew({"retarget", "hero.glb", "builtin:walk", "-o", "hero.glb"});
  EXPECT_EQ(clips_of("hero.glb").size(), 2U);
  sinew({"retarget", "hero.glb", "builtin:walk", "--replace", "-o", "hero.glb"});
  EXPECT_EQ(clips_of("hero.glb").size(), 2U);
}

TEST_F(RetargetCommand, AFailureLeavesTheOutputAsItWas) {
  test::write_file(folder / "out.glb", "precious");
  const test::Outcome outcome =
      sinew({"retarget", "builtin:brute", "builtin:walk", "--clip", "Sprint", "-o", "out.glb"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("builtin:walk"), HasSubstr("Sprint")));
  EXPECT_EQ(test::read_file(folder / "out.glb"), "precious");
}

TEST_F(RetargetCommand, NoCommandWritesOverAnInputThatWouldBeLost) {
  sinew({"retarget", "builtin:brute", "builtin:walk", "builtin:run", "-o", "library.glb"});
  std::filesystem::create_symlink("library.glb", folder / "link.glb");
  const std::string before = test::read_file(folder / "library.glb");
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"retarget", "builtin:mannequin", "link.glb", "-o", "library.glb"},
                                             {"clip", "extract", "library.glb", "--clip", "Run", "-o", "library.glb"},
                                             {"convert", "library.glb", "--clip", "Run", "-o", "./library.glb"}}) {
    EXPECT_THAT(sinew(words).err, HasSubstr("one of its inputs")) << words[0];
  }
  EXPECT_TRUE(test::read_file(folder / "library.glb") == before);
}

TEST_F(RetargetCommand, AMapFixThatBreaksTheHumanoidIsBlamedAndNotTheClip) {
  copy_builtin("brute", "hero.glb");
  test::write_file(folder / "hero.bonemap", "LeftUpperArm = upperarm_r\n");
  EXPECT_THAT(sinew({"retarget", "hero.glb", "builtin:walk", "-o", "out.glb"}).err,
              ::testing::AllOf(HasSubstr("hero.glb"), HasSubstr("rightUpperArm"),
                               ::testing::Not(HasSubstr("another skeleton"))));
}

TEST_F(RetargetCommand, FiguresAreMeasuredFromTheFloorThatWasGiven) {
  const auto report = nlohmann::json::parse(
      sinew({"retarget", "builtin:brute", "builtin:walk", "--floor", "0.2", "-o", "a.glb", "--json"}).out);
  EXPECT_LT(report["outputs"][0]["clips"][0]["figures"]["hover"].get<float>(), 0.5f);
}

TEST_F(RetargetCommand, WrongUsageExitsWithTwo) {
  EXPECT_EQ(sinew({"retarget", "builtin:brute", "builtin:walk", "--contact", "leftFoot=5-9", "-o", "a.glb"}).exit_code,
            2);
  EXPECT_EQ(sinew({"retarget", "builtin:brute", "builtin:walk"}).exit_code, 2);
  EXPECT_EQ(sinew({"retarget", "builtin:brute", "builtin:walk", "--fit", "best", "-o", "a.glb"}).exit_code, 2);
  EXPECT_EQ(sinew({"retarget", "builtin:brute", "builtin:walk", "--shard", "3/2", "-o", "a/"}).exit_code, 2);
}

TEST_F(RetargetCommand, SavedCorrectionsApplyToLaterRuns) {
  copy_builtin("brute", "hero.glb");
  copy_builtin("idle", "idle.tpanim");
  const std::vector<std::string> job{"retarget", "hero.glb", "idle.tpanim", "-o", "out.glb"};
  std::vector<std::string> corrected = job;
  corrected.insert(corrected.end(), {"--floor", "0.25", "--contact", "leftFoot=0-0.5", "--save"});
  ASSERT_EQ(sinew(corrected).exit_code, 0);
  ASSERT_EQ(sinew(job).exit_code, 0);
  Asset model = load("out.glb");
  model.declared_map = test::must(Performer::make(model)).rig()->map;
  float lowest_m = INFINITY;
  for (const auto& triangle : test::skin_at(model, 0.2f, [](Bone bone) { return bone == Bone::kLeftFoot; }))
    lowest_m = std::min(lowest_m, triangle[0].y);
  EXPECT_NEAR(lowest_m, 0.25f, 0.005f);
  EXPECT_THAT(*model.clips[0].info.contacts,
              ElementsAre(Contact{ContactPart::kLeftHeel, 0, 0.5f}, Contact{ContactPart::kLeftToe, 0, 0.5f}));
}

TEST_F(RetargetCommand, GivesTheSameBytesOnEveryRun) {
  for (const char* file : {"a/out.glb", "b/out.glb"})
    sinew({"retarget", "builtin:brute", "builtin:run", "builtin:jump", "builtin:wave", "-o", file});
  EXPECT_GT(test::read_file(folder / "a/out.glb").size(), 10'000U);
  EXPECT_TRUE(test::read_file(folder / "a/out.glb") == test::read_file(folder / "b/out.glb"));
}

}  // namespace
}  // namespace sinew
