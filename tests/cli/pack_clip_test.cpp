#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sinew/runtime/clip.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew {
namespace {

class PackCommands : public ::testing::Test {
 protected:
  test::Outcome run(const std::vector<std::string>& words) const { return test::run_sinew(folder.path(), words); }
  Bytes bytes_of(const std::string& name) const { return to_bytes(test::read_file(folder / name)); }

  test::TemporaryFolder folder;
};

TEST_F(PackCommands, ReportTheSizeOfTheFileAndAnErrorWithinTheOneAskedFor) {
  const test::Outcome outcome = run({"clip", "pack", "builtin:walk", "-o", "walk.clips", "--error", "0.5", "--json"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(report["bytes"], bytes_of("walk.clips").size());
  EXPECT_GT(report["worst_error_mm"], 0.2);
  EXPECT_LE(report["worst_error_mm"], 0.5);
}

TEST_F(PackCommands, AHumanoidClipSuitsAnotherCharacterAndAPlainOneDoesNot) {
  ASSERT_EQ(run({"rig", "pack", "builtin:brute", "-o", "brute.rig"}).exit_code, 0);
  ASSERT_EQ(run({"clip", "pack", "builtin:walk", "-o", "own.clips"}).exit_code, 0);
  ASSERT_EQ(run({"clip", "pack", "builtin:walk", "--humanoid", "-o", "any.clips"}).exit_code, 0);
  const std::array files{bytes_of("brute.rig"), bytes_of("own.clips"), bytes_of("any.clips")};
  const PackedCharacter brute = test::must(PackedCharacter::load(files[0]));
  EXPECT_FALSE(test::must(PackedClip::load_all(files[1])).front().suits(brute));
  EXPECT_TRUE(test::must(PackedClip::load_all(files[2])).front().suits(brute));
}

TEST_F(PackCommands, AModelWithNoClipsIsRefusedAndNothingIsWritten) {
  const test::Outcome outcome = run({"clip", "pack", "builtin:brute", "-o", "none.clips"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("the file has no clips"));
  EXPECT_FALSE(std::filesystem::exists(folder / "none.clips"));
}

TEST_F(PackCommands, DoNotWriteOverTheirInput) {
  ASSERT_EQ(run({"convert", "builtin:walk", "-o", "walk.glb"}).exit_code, 0);
  const Bytes before = bytes_of("walk.glb");
  EXPECT_EQ(run({"clip", "pack", "walk.glb", "-o", "./walk.glb"}).exit_code, 2);
  EXPECT_EQ(bytes_of("walk.glb"), before);
}

}  // namespace
}  // namespace sinew
