#include <gmock/gmock.h>
#include <stb/stb_image.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/places.h"
#include "support/program.h"

namespace sinew {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

class Preview : public ::testing::Test {
 protected:
  test::Outcome preview(std::vector<std::string> words) const {
    words.insert(words.begin(), "preview");
    return test::run_sinew(folder.path(), words);
  }

  nlohmann::json drawn(std::vector<std::string> words) const {
    words.insert(words.end(), {"--size", "40x60", "--json"});
    const test::Outcome outcome = preview(words);
    if (outcome.exit_code != 0) throw std::runtime_error(outcome.err);
    return nlohmann::json::parse(outcome.out);
  }

  std::array<int, 2> size_of(const std::string& name) const {
    std::array<int, 2> size{};
    stbi_info((folder / name).c_str(), size.data(), &size[1], nullptr);
    return size;
  }

  test::TemporaryFolder folder;
};

TEST_F(Preview, ASheetOfALoopDoesNotShowItsFirstPoseTwice) {
  const nlohmann::json report =
      drawn({"builtin:mannequin", "builtin:idle", "--frames", "4", "--columns", "2", "-o", "a.png"});
  EXPECT_THAT(report["times"].get<std::vector<double>>(), Pointwise(DoubleNear(1e-5), {0.0, 1.5, 3.0, 4.5}));
  EXPECT_THAT(size_of("a.png"), ElementsAre(82, 122));
}

TEST_F(Preview, TheSourceStandsLeftOfEachFit) {
  const nlohmann::json report = drawn({"builtin:brute", "builtin:run", "--with-source", "--fit", "plain", "--fit",
                                       "full", "--fps", "10", "-o", "a.gif"});
  std::vector<std::string> labels;
  for (const nlohmann::json& panel : report["panels"]) labels.push_back(panel["label"]);
  EXPECT_THAT(labels, ElementsAre("source: builtin:run", "builtin:brute, plain fit", "builtin:brute, full fit"));
  EXPECT_EQ(report["times"].size(), 7U);
  EXPECT_THAT(size_of("a.gif"), ElementsAre(120, 60));
}

TEST_F(Preview, GivesTheSameBytesEveryTime) {
  for (const char* name : {"a.gif", "b.gif"}) drawn({"builtin:mannequin", "builtin:run", "--frames", "5", "-o", name});
  EXPECT_TRUE(test::read_file(folder / "a.gif") == test::read_file(folder / "b.gif"));
}

TEST_F(Preview, AWrongRequestSaysWhatToDoAndWritesNothing) {
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"--view", "sideways"}, 2, "Give front, back"},
      {{"--size", "8"}, 2, "from 32 to 4096"},
      {{"--times", "0,9"}, 2, "from 0 to 1.07"},
      {{"--start", "5"}, 2, "the clip lasts 1.07 s"},
      {{"--size", "4000", "--frames", "100"}, 2, "too large"},
      {{"--rest"}, 2, "both asked for"},
      {{"--clip", "Dance"}, 1, "Choose from Walk"},
      {{"--focus", "tail"}, 1, "no bone or node \"tail\""},
  };
  for (auto [words, exit_code, message] : cases) {
    words.insert(words.end(), {"builtin:mannequin", "builtin:walk", "-o", "a.png"});
    const test::Outcome outcome = preview(words);
    EXPECT_EQ(outcome.exit_code, exit_code) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(preview({"builtin:mannequin", "-o", "a.mp4"}).err, HasSubstr(".png for a contact sheet"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(Preview, DrawsRealModelsCapturesAndCreatures) {
  SINEW_NEEDS_SHARED();
  for (const std::string name : {"characters/100avatars/witch.vrm", "clips/bvh/fair_dab.bvh", "nonhumanoid/Trex.fbx"}) {
    drawn({test::shared_path("corpus/" + name), "--frames", "1", "--no-labels", "-o", "a.png"});
    int width = 0, height = 0;
    uint8_t* grey = stbi_load((folder / "a.png").c_str(), &width, &height, nullptr, 1);
    ASSERT_NE(grey, nullptr);
    // The empty stage has nothing this dark.
    EXPECT_GT(std::count_if(grey, grey + width * height, [](uint8_t level) { return level < 150; }), 10) << name;
    stbi_image_free(grey);
  }
}

}  // namespace
}  // namespace sinew
