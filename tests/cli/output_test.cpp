// What a command does when its output is named by mistake.
#include <gmock/gmock.h>

#include <filesystem>

#include "support/places.h"
#include "support/program.h"

namespace sinew::test {
namespace {

class MistakenOutput : public ::testing::Test {
 protected:
  using Line = std::vector<std::string>;

  void SetUp() override {
    ASSERT_EQ(sinew({"convert", "builtin:mannequin", "-o", "hero.glb"}).exit_code, 0);
    ASSERT_EQ(sinew({"graph", "locomotion", "builtin:brute", "-o", "other.glb"}).exit_code, 0);
  }

  Outcome sinew(const Line& words) const { return run_sinew(folder.path(), words); }

  TemporaryFolder folder;
};

TEST_F(MistakenOutput, ASecondInputIsNotWrittenOver) {
  ASSERT_EQ(sinew({"graph", "locomotion", "hero.glb", "-o", "hero.glb"}).exit_code, 0);
  const std::string before = read_file(folder / "other.glb");
  for (Line line : {Line{"rig", "copy-weights", "hero.glb", "--donor", "other.glb", "-o", "./other.glb"},
                    Line{"graph", "import", "other.glb", "--character", "hero.glb", "-o", "other.glb"},
                    Line{"graph", "run", "other.glb", "--character", "hero.glb", "-o", "other.glb"}}) {
    const Outcome outcome = sinew(line);
    EXPECT_EQ(outcome.exit_code, 2) << line[1];
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("one of its inputs"));
    line.back() = "hero.glb";
    EXPECT_EQ(sinew(line).exit_code, 0) << line[1];
  }
  EXPECT_TRUE(read_file(folder / "other.glb") == before);
}

TEST_F(MistakenOutput, PackedBytesDoNotTakeAModelsName) {
  const std::string before = read_file(folder / "hero.glb");
  for (const std::string group : {"clip", "rig"}) {
    EXPECT_THAT(sinew({group, "pack", "other.glb", "-o", "hero.glb"}).err, ::testing::HasSubstr("is no .glb file"));
  }
  EXPECT_TRUE(read_file(folder / "hero.glb") == before);
}

TEST_F(MistakenOutput, AnExtensionIsNeitherOverruledNorTakenForAFolder) {
  for (const Line& line : {Line{"retarget", "hero.glb", "builtin:walk", "--format", "fbx", "-o", "new.glb"},
                           Line{"clip", "extract", "builtin:walk", "--format", "bvh", "-o", "new.glb"},
                           Line{"clip", "extract", "builtin:walk", "-o", "new.obj"}}) {
    const Outcome outcome = sinew(line);
    EXPECT_EQ(outcome.exit_code, 2) << outcome.err;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("with a slash"));
    EXPECT_FALSE(std::filesystem::exists(folder / line.back()));
  }
  EXPECT_EQ(sinew({"retarget", "hero.glb", "builtin:walk", "--format", "fbx", "-o", "new.FBX"}).exit_code, 0);
  EXPECT_EQ(sinew({"clip", "extract", "builtin:walk", "-o", "v1.2/"}).exit_code, 0);
}

}  // namespace
}  // namespace sinew::test
