#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/retarget.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Batch : public ::testing::Test {
 protected:
  using Words = std::vector<std::string>;
  using Tree = std::map<std::string, size_t>;

  Batch() {
    save("builtin:brute", "cast/a.glb");
    save("builtin:mannequin", "cast/b.glb");
    save("builtin:mannequin", "cast/more/a.glb");
    save("builtin:run", "clips/run.tpanim");
    save("builtin:jump", "clips/jump.bvh");
  }

  Asset load(const std::string& name) const {
    return test::must(load_asset(native_host(), name.starts_with("builtin:") ? name : folder / name));
  }
  void save(const std::string& name, const std::string& file) const {
    test::must(save_asset(native_host(), load(name), folder / file));
  }
  test::Outcome sinew(Words words, const Words& more = {}, Words through = {}) const {
    words.insert(words.end(), more.begin(), more.end());
    through.insert(through.begin(), "SOURCE_DATE_EPOCH=0");
    return test::run_sinew(folder.path(), words, through);
  }

  // The outputs that a run writes, and does not find up to date.
  Words written_by(const Words& job, Words more = {}) const {
    more.emplace_back("--json");
    const test::Outcome outcome = sinew(job, more);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    const auto report = nlohmann::json::parse(outcome.out);
    Words written;
    for (const auto& output : report[job[0] == "retarget" ? "outputs" : "clips"]) {
      if (!output.contains("up_to_date")) written.push_back(output["output"]);
    }
    return written;
  }

  // A hash of each file, hidden ones too.
  Tree tree_of(const std::string& name) const {
    Tree tree;
    for (const auto& entry : fs::recursive_directory_iterator(folder / name)) {
      if (entry.is_regular_file())
        tree[fs::relative(entry, folder / name)] = std::hash<std::string>()(test::read_file(entry.path()));
    }
    return tree;
  }

  // The exit code and error of a run that must leave `name` as it was.
  test::Outcome harmless(const std::string& name, const Words& job, const Words& through) const {
    const Tree before = tree_of(name);
    test::Outcome outcome = sinew(job, {}, through);
    EXPECT_EQ(tree_of(name), before);
    return outcome;
  }

  test::TemporaryFolder folder;
  const Words retarget{"retarget", "cast", "clips", "--fit", "plain", "-o", "out/"};
  const Words in_place{"retarget", "cast/a.glb", "--also", "cast/b.glb", "clips", "--fit", "plain", "-o", "cast/"};
  const Words extract{"clip", "extract", "clips", "-o", "out/"};
};

TEST_F(Batch, ARerunWritesJustWhatIsOutOfDate) {
  EXPECT_THAT(written_by(retarget), ElementsAre("out/a.glb", "out/b.glb", "out/a (2).glb"));
  const auto stamp = fs::last_write_time(folder / "out/a.glb");
  test::write_file(folder / "clips/jump.bvh", test::read_file(folder / "clips/jump.bvh"));
  EXPECT_THAT(sinew(retarget).out, HasSubstr("out/a.glb is up to date"));
  EXPECT_TRUE(fs::last_write_time(folder / "out/a.glb") == stamp);

  test::write_file(folder / "cast/b.bonemap", "LeftToes =\n");
  EXPECT_THAT(written_by(retarget), ElementsAre("out/b.glb"));
  fs::resize_file(folder / "out/a.glb", 100);
  fs::remove(folder / "out/a (2).glb");
  EXPECT_THAT(written_by(retarget), ElementsAre("out/a.glb", "out/a (2).glb"));
  save("builtin:wave", "clips/jump.bvh");
  EXPECT_EQ(written_by(retarget).size(), 3U);
  EXPECT_EQ(written_by(retarget, {"--force"}).size(), 3U);
  EXPECT_THAT(written_by(retarget), IsEmpty());
  EXPECT_EQ(written_by(retarget, {"--arm-spacing", "5"}).size(), 3U);
}

TEST_F(Batch, ARerunSeesSideFilesAndTellsOfRefusalsAgain) {
  Asset model = load("builtin:mannequin");
  model.images = {{"skin", "image/png", SharedBytes(to_bytes("\x89PNG\r\n\x1A\n and so on"))}};
  model.materials.at(0).base_color_texture.image = 0;
  for (Primitive& primitive : model.meshes[0].primitives) primitive.uvs.resize(primitive.positions.size());
  test::must(save_asset(native_host(), model, folder / "cast/b.glb"));
  const Words job{"retarget", "cast/b.glb", "clips", "--fit", "plain", "--format", "usda", "-o", "out/"};
  written_by(job);
  const Tree whole = tree_of("out");
  ASSERT_EQ(whole.size(), 2U);
  for (const auto& [name, hash] : whole) {
    fs::remove(folder / ("out/" + name));
    written_by(job);
    EXPECT_EQ(tree_of("out"), whole) << name;
  }
  test::write_file(folder / "clips/cut.bvh", "HIERARCHY\n");
  for (int run = 0; run < 2; ++run) EXPECT_THAT(sinew(job).err, HasSubstr("cut.bvh"));
}

TEST_F(Batch, ARerunOfAnExtractionDoesLikewise) {
  EXPECT_EQ(written_by(extract).size(), 2U);
  EXPECT_EQ(sinew(extract).out, "Up to date: 2 clips.\n");
  test::write_file(folder / "clips/jump.fit.json", R"({"floor": -0.1})");
  EXPECT_THAT(written_by(extract), ElementsAre("out/jump.tpanim"));
  EXPECT_EQ(written_by(extract, {"--keep-skeleton"}).size(), 2U);
}

TEST_F(Batch, ARerunTakesNoOutputForAnInput) {
  for (const Words& job : {Words{"retarget", "cast", "clips", "--fit", "plain", "-o", "cast/out/"},
                           Words{"retarget", "cast/b.glb", "clips", "--fit", "plain", "-o", "clips/"},
                           Words{"clip", "extract", "clips", "-o", "clips/"}, in_place}) {
    EXPECT_THAT(written_by(job), ::testing::Not(IsEmpty()));
    EXPECT_THAT(written_by(job), IsEmpty()) << job.back();
  }
}

TEST_F(Batch, ShardsBetweenThemWriteWhatOneRunDoes) {
  save("builtin:wave", "clips/more/run.bvh");
  save("builtin:idle", "clips/run 2.bvh");
  for (const Words& job : {retarget, extract}) {
    const size_t count = written_by(job).size();
    const Tree whole = tree_of("out");
    fs::remove_all(folder / "out");
    size_t written = 0;
    for (const char* shard : {"3/4", "2/4", "4/4", "1/4"}) {
      const size_t share = written_by(job, {"--shard", shard}).size();
      EXPECT_LT(share, count);
      written += share;
    }
    EXPECT_EQ(written, count);
    EXPECT_EQ(tree_of("out"), whole);
    fs::remove_all(folder / "out");
  }
  for (const char* shard : {"0/2", "/2", "1/", "1/2x", "1"})
    EXPECT_EQ(sinew(extract, {"--shard", shard}).exit_code, 2) << shard;
}

// Past a limit on file size, a program is killed in the middle of its write.
TEST_F(Batch, AKillWhileWritingLeavesTheOldFilesAndARerunFinishes) {
  EXPECT_LT(harmless("cast", in_place, {"prlimit", "--fsize=4096", "--core=0"}).exit_code, 0);
  sinew(in_place, {"--shard", "1/2"});
  EXPECT_THAT(written_by(in_place), ElementsAre("cast/b.glb"));
  for (const char* file : {"cast/a.glb", "cast/b.glb"}) EXPECT_EQ(load(file).clips.size(), 2U);
}

TEST_F(Batch, ACancelledJobKeepsWhatItHasFinished) {
  Host host = native_host();
  host.parallel_for = serial_for;
  host.data_folder = folder / "data";
  const RetargetJob job{.characters = {folder / "cast"},
                        .sources = {folder / "clips"},
                        .output = folder / "out/",
                        .fit = Fit::kPlain,
                        .rerun = Rerun::kSkipDone};
  const Progress until_the_third_clip = [](uint64_t done, uint64_t, std::string_view) { return done < 3; };
  EXPECT_EQ(test::error_of(run_retarget(host, job, until_the_third_clip)).code, ErrorCode::kCancelled);
  EXPECT_EQ(tree_of("out").size(), 1U);
  EXPECT_THAT(test::must(run_retarget(host, job)).text, HasSubstr("a.glb is up to date"));
  EXPECT_EQ(tree_of("out").size(), 3U);
}

TEST_F(Batch, AFullDiskKeepsTheOldFiles) {
  written_by(extract);
  save("builtin:wave", "clips/jump.bvh");
  for (const auto& [name, job] : {std::pair("cast", in_place), std::pair("out", extract)}) {
    const test::Outcome outcome = harmless(name, job, {"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=4096"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Free some space"));
    EXPECT_THAT(written_by(job), ::testing::Not(IsEmpty()));
  }
}

TEST_F(Batch, AReadOnlyFolderKeepsItsFiles) {
  const Words unprivileged = ::geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override"} : Words{};
  fs::permissions(folder / "cast", fs::perms::owner_read | fs::perms::owner_exec);
  for (const Words& job : {in_place, Words{"clip", "extract", "clips", "-o", "cast/"}}) {
    const test::Outcome outcome = harmless("cast", job, unprivileged);
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Change its permissions"));
  }
  // Only outputs need to be writable.
  EXPECT_EQ(sinew(retarget, {}, unprivileged).exit_code, 0);
  fs::permissions(folder / "cast", fs::perms::owner_all);
}

TEST_F(Batch, NoOutputReplacesAnInput) {
  save("builtin:run", "clips/b.glb");
  EXPECT_THAT(harmless("clips", {"retarget", "cast", "clips", "-o", "clips/"}, {}).err, HasSubstr("one of its inputs"));

  fs::create_directory(folder / "out");
  fs::create_symlink("../clips/run.tpanim", folder / "out/jump.tpanim");
  EXPECT_THAT(harmless("clips", extract, {}).err, HasSubstr("one of its inputs"));

  save("builtin:mannequin", "poses/b.glb");
  EXPECT_THAT(
      harmless("poses", {"retarget", "cast/b.glb", "clips", "--reference", "poses/b.glb", "-o", "poses/"}, {}).err,
      HasSubstr("one of its inputs"));
}

TEST_F(Batch, NorDoesTheOutputOfAnyOtherCommand) {
  Asset model = load("builtin:mannequin");
  model.images = {{"skin", "image/png", SharedBytes(to_bytes("\x89PNG\r\n\x1A\n and so on"))}};
  test::must(save_asset(native_host(), model, folder / "cast/textured.gltf"));
  auto gltf = nlohmann::json::parse(test::read_file(folder / "cast/textured.gltf"));
  gltf["images"] = {{{"uri", "skin.png"}}};
  test::write_file(folder / "cast/textured.gltf", gltf.dump());
  test::write_file(folder / "cast/skin.png", "\x89PNG\r\n\x1A\n and so on");
  Asset door = {.nodes = {{"frame"}, {"door", 0}}};
  door.clips = {{"Open", 1, {{1, TrackPath::kRotation, Interpolation::kLinear, {0}, {0, 0.6f, 0, 0.8f}}}},
                {"Slam", 1, {{0, TrackPath::kRotation, Interpolation::kLinear, {0}, {0, 0.6f, 0, 0.8f}}}}};
  test::must(save_asset(native_host(), door, folder / "cast/door.glb"));
  for (const Words& job : {Words{"bake", "clips/jump.bvh", "--rest", "-o", "clips/jump.bvh"},
                           Words{"preview", "cast/textured.gltf", "--size", "32", "-o", "cast/skin.png"},
                           Words{"rig", "replace", "cast/door.glb", "cast/b.glb", "-o", "cast/door.glb"}}) {
    EXPECT_THAT(harmless(job.back().substr(0, job.back().find('/')), job, {}).err, HasSubstr("one of its inputs"))
        << job[0];
  }
}

TEST_F(Batch, AReadOnlyFileIsNotReplaced) {
  fs::permissions(folder / "cast/b.glb", fs::perms::owner_read);
  EXPECT_THAT(harmless("cast", {"convert", "cast/a.glb", "-o", "cast/b.glb"}, {}).err,
              HasSubstr("Change its permissions"));
}

TEST_F(Batch, ARerunInPlaceWithAnotherClipTellsHowToRenew) {
  written_by(in_place);
  save("builtin:wave", "clips/wave.bvh");
  written_by(in_place, {"--replace"});
  EXPECT_EQ(load("cast/a.glb").clips.size(), 3U);
  EXPECT_THAT(sinew(in_place).err, HasSubstr("Give --replace"));
}

// The clips are short, to be quick. Each has a whole character with it, as downloads often do.
TEST_F(Batch, AThousandClipsOnTenCharactersTakeTheMemoryOfOne) {
  ASSERT_EQ(sinew({"retarget", "builtin:mannequin", "builtin:run", "--fit", "plain", "-o", "skinned.glb"}).exit_code,
            0);
  ASSERT_EQ(sinew({"clip", "trim", "skinned.glb", "--end", "2f", "-o", "short.glb"}).exit_code, 0);
  for (const char* name : {"many", "ten"}) fs::create_directory(folder / name);
  for (int i = 0; i < 1000; ++i)
    fs::create_hard_link(folder / "short.glb", folder / ("many/" + std::to_string(i) + ".glb"));
  for (int i = 0; i < 10; ++i)
    fs::create_hard_link(folder / "cast/a.glb", folder / ("ten/" + std::to_string(i) + ".glb"));

  const test::Outcome one = sinew({"retarget", "ten/0.glb", "many", "--fit", "plain", "-o", "one/"});
  const test::Outcome ten = sinew({"retarget", "ten", "many", "--fit", "plain", "-o", "out/"});
  ASSERT_EQ(ten.exit_code, 0) << ten.err;
  EXPECT_EQ(load("out/9.glb").clips.size(), 1000U);
  EXPECT_LT(ten.peak_bytes, one.peak_bytes * 3 / 2);
}

}  // namespace
}  // namespace sinew
