#include <gmock/gmock.h>

#include "support/places.h"
#include "support/program.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;

class LimitsOf : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, LimitsOf, ::testing::Values("glb", "fbx", "bvh"),
                         [](const auto& given) { return given.param; });

TEST_P(LimitsOf, ARefusalNamesTheLimitAndRaisingThatOneHelps) {
  const TemporaryFolder folder;
  const std::string file = "waving." + GetParam();
  ASSERT_EQ(
      run_sinew(folder / "", {"retarget", "builtin:mannequin", "builtin:wave", "--fit", "plain", "-o", file}).exit_code,
      0);
  for (const std::string name : {"file-size", "inflated-size", "nesting", "nodes", "vertices", "keys", "duration"}) {
    if (GetParam() == "bvh" && (name == "inflated-size" || name == "vertices")) continue;
    const Outcome refused = run_sinew(folder / "", {"inspect", file, "--limit", name + "=1"});
    EXPECT_EQ(refused.exit_code, 1) << name;
    EXPECT_THAT(refused.err, HasSubstr("raise the limit \"" + name + "\""));
    const std::string raised = name + (name == "nesting" || name == "duration" ? "=1k" : "=50M");
    EXPECT_EQ(run_sinew(folder / "", {"inspect", file, "--limit", name + "=1", "--limit", raised}).exit_code, 0)
        << name;
  }
}

TEST(LimitSetting, ASmallFileMayGrowMuchOnceTheLimitIsRaised) {
  const TemporaryFolder folder;
  write_file(folder / "zeros.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "accessors": [{"componentType": 5126, "count": 6000000, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  EXPECT_THAT(run_sinew(folder / "", {"inspect", "zeros.gltf"}).err, HasSubstr("raise the limit \"inflated-size\""));
  EXPECT_EQ(run_sinew(folder / "", {"inspect", "zeros.gltf", "--limit", "inflated-size=9GB"}).exit_code, 0);
}

TEST(NumberOption, ADecimalCommaIsNamed) {
  const TemporaryFolder folder;
  const Outcome outcome = run_sinew(folder / "", {"clip", "speed", "builtin:walk", "--factor", "0,5", "-o", "a.bvh"});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("Write a decimal point"));
}

TEST(LimitSetting, AMistakeIsWrongUsage) {
  const TemporaryFolder folder;
  for (const char* setting : {"bones=5", "nodes", "nodes=", "nodes=0", "nodes=-1", "nodes=1.5", "nodes=5X",
                              "nesting=1M", "keys=99999999999999999999", "keys=18446744073709552K"}) {
    const Outcome outcome = run_sinew(folder / "", {"inspect", "builtin:walk", "--limit", setting});
    EXPECT_EQ(outcome.exit_code, 2) << setting;
    EXPECT_THAT(outcome.err, HasSubstr(setting));
  }
}

}  // namespace
}  // namespace sinew::test
