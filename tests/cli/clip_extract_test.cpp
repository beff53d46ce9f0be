#include <gmock/gmock.h>

#include <filesystem>

#include "sinew/asset/pose.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/retarget/retarget.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew {
namespace {

using test::must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ClipExtract : public ::testing::Test {
 protected:
  Asset load(const std::string& name) const {
    return must(load_asset(host, name.starts_with("builtin:") ? name : folder / name));
  }

  // The A-posed built-in character with a wagging tail, walking in each clip.
  void write_tailed_walker(const std::string& file, const std::vector<std::string>& clip_names) const {
    Asset model = load("builtin:brute");
    const Asset walk = load("builtin:walk");
    Clip clip =
        must(fit_clip(must(Performer::make(walk)), walk.clips[0], must(Performer::make(model)), Fit::kPlain)).clip;
    model.nodes.push_back({"Tail", (*model.declared_map)[Bone::kHips], {.translation = {0, 0, -0.2f}}});
    clip.tracks.push_back(make_track(static_cast<int>(model.nodes.size()) - 1, std::vector{0.0f, clip.duration_s},
                                     std::vector{Quat{}, axis_angle(kUp, 1)}));
    clip.info = {};
    for (const std::string& name : clip_names) {
      clip.name = name;
      model.clips.push_back(clip);
    }
    must(save_asset(host, model, folder / file));
  }

  test::Outcome extract(std::vector<std::string> words) const {
    words.insert(words.begin(), {"clip", "extract"});
    return test::run_sinew(folder.path(), words);
  }

  std::vector<std::string> files_in(const std::string& name) const { return must(host.files->list(folder / name)); }

  // The worst distance between a joint in the two fits.
  static float worst_gap_m(const Asset& model, const Clip& clip, const Asset& clip_file, const Asset& character) {
    const Performer target = must(Performer::make(character));
    const Clip direct = must(fit_clip(must(Performer::make(model)), clip, target)).clip;
    const Clip through = must(fit_clip(must(Performer::make(clip_file)), clip_file.clips.at(0), target)).clip;
    const Hierarchy hierarchy(character.nodes);
    float worst_m = 0;
    for (const float time_s : FrameGrid{12, clip.duration_s}.times_s()) {
      std::array<std::vector<Affine>, 2> joints;
      for (size_t i = 0; i < joints.size(); ++i) {
        NodePose pose = rest_pose(character);
        sample_clip(i == 0 ? direct : through, time_s, pose);
        joints[i] = hierarchy.to_model(pose);
      }
      for (size_t node = 0; node < hierarchy.size(); ++node) {
        worst_m = std::max(worst_m, distance(joints[0][node].translation, joints[1][node].translation));
      }
    }
    return worst_m;
  }

  Host host = native_host();
  test::TemporaryFolder folder;
};

TEST_F(ClipExtract, NamesFilesSafelyAndApart) {
  write_tailed_walker("in/hero.glb", {"Walk", "walk", "../A|B"});
  write_tailed_walker("in/more/solo.glb", {"Take 1"});
  write_tailed_walker("in/solo.glb", {"Take 1"});
  ASSERT_EQ(extract({"in", "-o", "out"}).exit_code, 0);
  EXPECT_THAT(files_in("out"), ElementsAre("hero - .._A_B.tpanim", "hero - Walk.tpanim", "hero - walk 2.tpanim",
                                           "solo 2.tpanim", "solo.tpanim"));
}

TEST_F(ClipExtract, ListsTheTracksThatItDropsAndCanKeepThem) {
  write_tailed_walker("hero.glb", {"Walk"});
  EXPECT_THAT(extract({"hero.glb"}).out, HasSubstr("drops Tail rotation"));
  EXPECT_EQ(find_node(load("hero.tpanim"), "Tail"), kNone);

  EXPECT_THAT(extract({"hero.glb", "--keep-skeleton"}).out, ::testing::Not(HasSubstr("drops")));
  const Asset kept = load("hero.tpanim");
  EXPECT_THAT(kept.clips.at(0).tracks, ::testing::Contains(::testing::Field(&Track::node, find_node(kept, "Tail"))));
}

TEST_F(ClipExtract, WritesOneClipInEachFormatWithNoMesh) {
  write_tailed_walker("hero.glb", {"Walk", "Other"});
  for (const std::string name : {"a.tpanim", "a.glb", "a.vrma", "a.bvh"}) {
    ASSERT_EQ(extract({"hero.glb", "--clip", "Other", "-o", name}).exit_code, 0) << name;
    const Asset clip = load(name);
    EXPECT_TRUE(clip.meshes.empty());
    ASSERT_EQ(clip.clips.size(), 1U);
    EXPECT_NEAR(clip.clips[0].duration_s, load("builtin:walk").clips[0].duration_s, 1e-5);
  }
}

TEST_F(ClipExtract, SeveralClipsForOneFileIsWrongUsage) {
  write_tailed_walker("hero.glb", {"Walk", "Other"});
  const test::Outcome outcome = extract({"hero.glb", "-o", "a.bvh"});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--clip"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.bvh"));
}

TEST_F(ClipExtract, OneBadFileDoesNotStopTheRest) {
  test::write_file(folder / "bad.bvh", "HIERARCHY ROOT");
  const test::Outcome outcome = extract({"bad.bvh", "builtin:mannequin", "builtin:run", "-o", "out"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("bad.bvh: line 1"));
  EXPECT_THAT(files_in("out"), ElementsAre("run.tpanim"));
}

TEST_F(ClipExtract, AModelWithNoClipsIsRefused) { EXPECT_EQ(extract({"builtin:mannequin"}).exit_code, 1); }

TEST_F(ClipExtract, NeverNamesAFileAfterAnInput) {
  write_tailed_walker("in/hero.glb", {"Walk"});
  ASSERT_EQ(extract({"in/hero.glb", "--format", "glb", "-o", "in"}).exit_code, 0);
  EXPECT_THAT(files_in("in"), ElementsAre("hero 2.glb", "hero.glb"));
}

TEST_F(ClipExtract, FittingThroughTheFileEqualsFittingDirectly) {
  write_tailed_walker("hero.glb", {"Walk"});
  ASSERT_EQ(extract({"hero.glb"}).exit_code, 0);
  const Asset hero = load("hero.glb");
  const Asset file = load("hero.tpanim");
  EXPECT_FALSE(file.clips.at(0).info.contacts.value().empty());
  EXPECT_LT(worst_gap_m(hero, hero.clips[0], file, load("builtin:mannequin")), 1e-3f);
}

TEST_F(ClipExtract, FittingRealClipsThroughAFileEqualsFittingDirectly) {
  SINEW_NEEDS_SHARED();
  for (const std::string source :
       {"clips/bvh/cmu_jumping_jacks.bvh", "clips/bvh/fair_dab.bvh", "clips/bvh/rokoko_dance.bvh",
        "characters/kaykit/Knight.glb", "characters/quaternius/ual1_mannequin_clips.glb"}) {
    const Asset model = test::load_corpus(source);
    const Clip& clip = model.clips.back();
    ASSERT_EQ(extract({test::shared_path("corpus/" + source), "--clip", clip.name, "-o", "a.tpanim"}).exit_code, 0);
    EXPECT_LT(worst_gap_m(model, clip, load("a.tpanim"), load("builtin:brute")), 1e-3f) << source;
  }
}

}  // namespace
}  // namespace sinew
