#include <gmock/gmock.h>

#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"
#include "sinew/body/liveliness.h"
#include "sinew/library/builtins.h"
#include "sinew/library/licences.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/pack_clip.h"
#include "sinew/runtime/blend.h"
#include "sinew/solvers/joint_space.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

auto warns_that(const std::string& words) {
  return testing::Contains(testing::Field(&Warning::cause, HasSubstr(words)));
}

class PackingJobs : public testing::Test {
 protected:
  std::string save(const Asset& asset, const std::string& name) {
    must(save_asset(host, asset, folder / name));
    return folder / name;
  }

  std::vector<std::string> packed_names(const std::string& input, const std::vector<std::string>& clips = {}) {
    must(run_pack_clip(host, {.input = input, .output = clip_file, .clips = clips}));
    const Bytes bytes = to_bytes(read_file(clip_file));
    std::vector<std::string> names;
    for (const PackedClip clip : must(PackedClip::load_all(bytes))) names.emplace_back(clip.name());
    return names;
  }

  // Where the runtime's fit puts the hips at the start.
  float packed_hips_height_m(const std::string& character, const std::string& source) {
    must(run_pack_character(host, {character, rig_file}));
    must(run_pack_clip(host, {.input = source, .output = clip_file, .humanoid = true}));
    const Bytes rig = to_bytes(read_file(rig_file));
    const Bytes clips = to_bytes(read_file(clip_file));
    LocalPose pose(must(PackedCharacter::load(rig)));
    sample_pose(must(PackedClip::load_all(clips)).at(0), 0, pose);
    return model_from_joint(pose, pose.character().joint_of(Bone::kHips)).translation.y;
  }

  float retargeted_hips_height_m(const std::string& character, const std::string& source) {
    const Asset to = must(load_asset(host, character));
    const Asset from = must(load_asset(host, source));
    const Performer performer = must(make_performer(host, to));
    const FittedClip fitted =
        must(fit_clip(must(make_performer(host, from)), from.clips.at(0), performer, Fit::kPlain));
    NodePose pose = rest_pose(to);
    sample_clip(fitted.clip, 0, pose);
    return Hierarchy(to.nodes).to_model(pose)[performer.rig()->map[Bone::kHips]].translation.y;
  }

  TemporaryFolder folder;
  Host host = native_host();
  std::string rig_file = folder / "out.rig";
  std::string clip_file = folder / "out.clips";
  Asset walk = must(make_builtin("walk"));
};

TEST_F(PackingJobs, SavedCorrectionsCountAsTheyDoInRetargeting) {
  const std::string character = save(must(make_builtin("brute")), "brute.glb");
  const std::string source = save(walk, "walk.glb");
  float before_m = packed_hips_height_m(character, source);
  const auto expect_a_change = [&](const std::string& file, const Corrections& corrections) {
    must(save_corrections(host, file, corrections));
    const float height_m = packed_hips_height_m(character, source);
    EXPECT_NEAR(height_m, retargeted_hips_height_m(character, source), 1e-3f) << file;
    EXPECT_GT(std::abs(height_m - std::exchange(before_m, height_m)), 0.005f) << file;
  };
  expect_a_change(source, {.reference = "first-frame"});
  expect_a_change(character, {.floor_m = 0.1f});
}

TEST_F(PackingJobs, ATakeGetsItsFilesNameAndNoNameComesTwice) {
  walk.clips.at(0).name = "mixamo.com";
  const std::string stroll = save(walk, "Stroll.glb");
  EXPECT_THAT(packed_names(stroll), ElementsAre("Stroll"));
  EXPECT_THAT(packed_names(stroll, {"mixamo.com", "mixamo.com"}), ElementsAre("Stroll"));
  walk.clips.push_back(Clip(walk.clips.at(0)));
  walk.clips.back().name = "Take 001";
  EXPECT_THAT(packed_names(save(walk, "Two.glb")), ElementsAre("Two", "Take 001"));
}

TEST_F(PackingJobs, WhatTheHumanoidFormLeavesOutIsToldOf) {
  EXPECT_THAT(must(run_pack_clip(host, {.input = "builtin:walk", .output = clip_file, .humanoid = true})).warnings,
              testing::IsEmpty());
  walk.nodes.push_back({"tail", 0});
  Clip& clip = walk.clips.at(0);
  clip.tracks.push_back(make_track(static_cast<int>(walk.nodes.size()) - 1, std::vector{0.0f, 1.0f},
                                   std::vector{Quat{}, axis_angle(kUp, 1.0f)}));
  clip.info.face.expressions.push_back({"happy", {{0, 1}}});
  const Report report =
      must(run_pack_clip(host, {.input = save(walk, "a.glb"), .output = clip_file, .humanoid = true}));
  EXPECT_THAT(report.warnings, warns_that("leaves out the expressions and tail rotation"));
}

TEST_F(PackingJobs, ALicenceThatAsksForCreditIsToldOf) {
  walk.licence = {};
  walk.clips.at(0).info.licence = {};
  set_missing_licence(walk, "CC-BY-4.0");
  const std::string input = save(walk, "a.glb");
  EXPECT_THAT(must(run_pack_clip(host, {input, clip_file})).warnings, warns_that("credit required"));
  EXPECT_THAT(must(run_pack_character(host, {input, rig_file})).warnings, warns_that("credit required"));
}

TEST_F(PackingJobs, ACycleOfConstraintsIsToldOfBeforeAGameMeetsIt) {
  const Asset machine{.nodes = {{"base"}, {"left", 0}, {"right", 0}},
                      .liveliness = std::make_shared<const Liveliness>(Liveliness{.constraints = {{1, 2}, {2, 1}}})};
  Warnings warnings;
  must(pack_asset_character(host, must(Performer::make(machine)), {}, warnings));
  EXPECT_THAT(warnings, warns_that("form a cycle"));
}

}  // namespace
}  // namespace sinew::test
