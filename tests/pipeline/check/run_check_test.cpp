#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "sinew/asset/sampling.h"
#include "sinew/library/builtins.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/check.h"
#include "sinew/pipeline/files.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr float kMannequinLegM = 0.85f;

// The mannequin stands for two seconds at 24 frames a second, with flaws of a known size.
class RunCheck : public ::testing::Test {
 protected:
  void move_hips(const std::function<Vec3(int frame)>& shift_m) {
    const int hips = find_node(model, "hips");
    std::vector<Vec3> places_m(grid.count);
    for (int frame = 0; frame < std::ssize(places_m); ++frame) {
      places_m[frame] = model.nodes[hips].rest.translation + shift_m(frame);
    }
    clip.tracks.push_back(make_track(hips, TrackPath::kTranslation, grid.times_s(), places_m));
  }

  Report run() {
    model.clips = {clip};
    must(save_asset(host, model, job.character));
    return must(run_check(host, job));
  }

  static nlohmann::json first_clip(const Report& report) {
    return nlohmann::json::parse(to_string(report.json))["clips"][0];
  }

  Host host = native_host();
  TemporaryFolder folder;
  CheckJob job{.character = folder / "hero.glb"};
  Asset model = must(make_builtin("mannequin"));
  FrameGrid grid{49, 2};
  Clip clip{.name = "Stand",
            .duration_s = 2,
            .info = {.fps = 24,
                     .contacts = {{{ContactPart::kLeftHeel, 0, 2},
                                   {ContactPart::kLeftToe, 0, 2},
                                   {ContactPart::kRightHeel, 0, 2},
                                   {ContactPart::kRightToe, 0, 2}}}}};
};

TEST_F(RunCheck, StandingStillPasses) {
  const Report report = run();
  EXPECT_FALSE(report.failed);
  EXPECT_THAT(report.text, HasSubstr("Passed: the rig is sound; 1 clip within the limits."));
}

TEST_F(RunCheck, SlidingFailsUntilTheLimitIsRaised) {
  move_hips([](int frame) { return kLeft * (0.1f * kMannequinLegM * static_cast<float>(frame) / 24); });
  const Report report = run();
  EXPECT_TRUE(report.failed);
  EXPECT_NEAR(first_clip(report)["slide"]["value"], 10, 0.1);
  EXPECT_THAT(report.text, HasSubstr("10.0%/s!"));
  job.limits.flaws[Flaw::kSlide] = 11;
  EXPECT_FALSE(run().failed);
}

TEST_F(RunCheck, NamesFramesAsTheClipCountsThem) {
  move_hips([](int frame) { return kUp * (frame >= 32 && frame <= 36 ? -0.05f * kMannequinLegM : 0); });
  job.limits.flaws[Flaw::kSink] = 4.9f;
  const Report report = run();
  const nlohmann::json sink = first_clip(report)["sink"];
  EXPECT_NEAR(sink["value"], 5, 0.01);
  EXPECT_EQ(sink["frames_over_limit"].dump(), "[[32,36]]");
  EXPECT_THAT(report.text, HasSubstr("over the limit in frames 32-36."));
}

TEST_F(RunCheck, OnlyALoopHasASeam) {
  const std::array nod{Quat{}, axis_angle(kLeft, radians(12.0f))};
  clip.tracks.push_back(make_track(find_node(model, "head"), std::array{0.0f, 2.0f}, nod));
  clip.name = "Loopy";
  EXPECT_TRUE(first_clip(run())["loop_seam"].is_null());
  clip.name = "Stand_Loop";
  const nlohmann::json seam = first_clip(run())["loop_seam"];
  EXPECT_NEAR(seam["value"], 12, 0.01);
  EXPECT_EQ(seam["worst"]["node"], "head");
  EXPECT_THAT(seam["remedy"].get<std::string>(), HasSubstr("sinew clip loop"));
}

TEST_F(RunCheck, AWarningAboutTheRigFailsOnlyWhenStrict) {
  model.nodes[find_node(model, "head")].rest.scale.y = 1.2f;
  job.rig_only = true;
  EXPECT_FALSE(run().failed);
  job.limits.strict = true;
  EXPECT_TRUE(run().failed);
}

TEST_F(RunCheck, ThePageHasPlotsAndPicturesAndKeepsNamesAsText) {
  move_hips([](int) { return kUp * 0.1f; });
  clip.name = "<b>Tom & Jerry's</b>";
  job.html = folder / "report.html";
  run();
  const std::string page = read_file(job.html);
  EXPECT_THAT(page, HasSubstr(R"(aria-label="hover over time")"));
  EXPECT_THAT(page, HasSubstr(R"(worst hover" src="data:image/jpeg;base64,/9j/)"));
  EXPECT_THAT(page, HasSubstr("&#60;b&#62;Tom &#38; Jerry"));
  EXPECT_THAT(page, Not(::testing::AnyOf(HasSubstr("<b>Tom"), HasSubstr("<script"), HasSubstr("src=\"http"))));
}

TEST_F(RunCheck, AFileThatCannotBeCheckedFailsAndTheRestAreDone) {
  job.clip_files = {folder / "missing.bvh", "builtin:run"};
  const Report report = run();
  EXPECT_TRUE(report.failed);
  EXPECT_EQ(report.errors.size(), 1U);
  EXPECT_EQ(first_clip(report)["passed"], true);
}

TEST_F(RunCheck, AMisspeltClipFailsRatherThanCheckingNothing) {
  job.clips = {"Stnad"};
  const Report report = run();
  EXPECT_TRUE(report.failed);
  EXPECT_EQ(report.errors.at(0).remedy, "Choose from Stand");
}

TEST_F(RunCheck, EveryBuiltInMotionPassesOnBothCharactersButNotWithThePlainFit) {
  job.clip_files = {"builtin:idle", "builtin:walk", "builtin:run", "builtin:jump", "builtin:fall", "builtin:wave"};
  for (const char* character : {"builtin:mannequin", "builtin:brute"}) {
    job.character = character;
    const Report report = must(run_check(host, job));
    EXPECT_FALSE(report.failed) << report.text;
  }
  job.fit = "plain";
  EXPECT_TRUE(must(run_check(host, job)).failed);
}

}  // namespace
}  // namespace sinew::test
