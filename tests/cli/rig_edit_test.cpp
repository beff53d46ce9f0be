#include <gmock/gmock.h>

#include <filesystem>

#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew::test {
namespace {

class RigEditCommand : public ::testing::Test {
 protected:
  Outcome rig(std::vector<std::string> words, const std::string& output = "hero.glb") {
    words.insert(words.begin(), "rig");
    words.insert(words.end(), {"-o", output});
    return run_sinew(folder.path(), words);
  }

  TemporaryFolder folder;
};

TEST_F(RigEditCommand, EachEditWorksInPlaceAndAppendsProvenance) {
  ASSERT_EQ(rig({"tpose", "builtin:mannequin"}).exit_code, 0);
  const std::vector<std::vector<std::string>> edits{{"add", "hips", "fin.l", "--by", "0.1,0,-0.1"},
                                                    {"mirror"},
                                                    {"move", "fin.r", "--to", "-0.2,1,0"},
                                                    {"rename", "fin.r", "tail"},
                                                    {"delete", "fin.l", "tail"},
                                                    {"weights"},
                                                    {"smooth"},
                                                    {"normalise"},
                                                    {"mirror-weights", "--from", "right"},
                                                    {"copy-weights", "--donor", "builtin:mannequin"},
                                                    {"paint", "head", "--at", "0,1.4,0.1"},
                                                    {"simplify", "--triangles", "4000"},
                                                    {"auto", "--replace", "--facing", "+z"},
                                                    {"replace", "builtin:brute"}};
  for (std::vector<std::string> words : edits) {
    words.insert(words.begin() + 1, "hero.glb");
    const Outcome outcome = rig(words);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(must(load_asset(native_host(), folder / "hero.glb")).provenance.back().tool, "rig " + words[0]);
  }
  ASSERT_EQ(rig({"vrm", "hero.glb"}, "hero.vrm").exit_code, 0);
  EXPECT_EQ(must(load_asset(native_host(), folder / "hero.vrm")).format, FileFormat::kVrm1);
}

TEST_F(RigEditCommand, TheWholeBodyIsNoSpring) {
  ASSERT_EQ(run_sinew(folder.path(), {"clip", "root", "builtin:walk", "-o", "rooted.glb"}).exit_code, 0);
  const Asset rooted = must(load_asset(native_host(), folder / "rooted.glb"));
  for (const std::string& bone : {std::string("hips"), std::ranges::find(rooted.nodes, kNone, &Node::parent)->name}) {
    EXPECT_THAT(rig({"spring", "rooted.glb", bone}).err, ::testing::HasSubstr("carries the whole body"));
  }
  EXPECT_EQ(rig({"spring", "rooted.glb", "leftLowerArm"}).exit_code, 0);
}

TEST_F(RigEditCommand, ARefusedEditSaysWhyAndWritesNothing) {
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"rename", "builtin:walk", "hips", "head"}, 1, "in use"},
      {{"delete", "builtin:walk", "leftToes", "hips"}, 1, "last root"},
      {{"weights", "builtin:walk"}, 1, "no mesh"},
      {{"move", "builtin:mannequin", "tail", "--by", "0,0,1"}, 1, "no bone named"},
      {{"move", "builtin:mannequin", "hips", "--by", "0,1"}, 2, "is no point"},
      {{"auto", "builtin:mannequin", "--replace", "--joint", "paw=0,0,0"}, 2, "is no hint"},
      {{"vrm", "builtin:mannequin"}, 2, ".vrm"}};
  for (const auto& [words, exit_code, cause] : cases) {
    const Outcome outcome = rig(words);
    EXPECT_EQ(outcome.exit_code, exit_code) << cause;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder / "hero.glb"));
  }
}

TEST_F(RigEditCommand, ABonemapFollowsARenameInPlace) {
  ASSERT_EQ(rig({"rename", "builtin:mannequin", "leftToes", "paw"}).exit_code, 0);
  write_file(folder / "hero.bonemap", "LeftToes = paw\n");
  ASSERT_EQ(rig({"rename", "hero.glb", "paw", "claw"}).exit_code, 0);
  EXPECT_THAT(read_file(folder / "hero.bonemap"), ::testing::HasSubstr("claw"));
}

}  // namespace
}  // namespace sinew::test
