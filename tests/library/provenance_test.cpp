#include "sinew/library/provenance.h"

#include <gmock/gmock.h>

#include "sinew/core/version.h"

namespace sinew {
namespace {

std::vector<std::string> steps_in_words(const std::vector<ProvenanceStep>& steps) {
  std::vector<std::string> words(steps.size());
  std::ranges::transform(steps, words.begin(),
                         [](const ProvenanceStep& step) { return step.tool + " " + step.source; });
  return words;
}

TEST(Provenance, StartsWithTheImportAndNamesNoFolder) {
  Asset asset{.path = "/home/ann/hero.fbx", .format = FileFormat::kFbx, .licence = {.name = "MIT"}};
  record_step(asset, {.today = "2030-01-02"}, "convert");
  record_step(asset, {.today = "2030-01-03"}, "retarget", "/home/ann/walk.bvh");
  EXPECT_THAT(steps_in_words(asset.provenance),
              ::testing::ElementsAre("import hero.fbx", "convert hero.fbx", "retarget walk.bvh"));
  EXPECT_EQ(asset.provenance.back(),
            (ProvenanceStep{"retarget", "sinew", std::string(kVersion), "MIT", "", "2030-01-03", "walk.bvh"}));
}

TEST(Provenance, AClipTakesItsOriginsHistoryAndLicenceAlong) {
  const Asset origin{.path = "dances.glb",
                     .format = FileFormat::kGlb,
                     .licence = {.name = "CC-BY-4.0"},
                     .provenance = {{.tool = "generate", .prompt = "a tango"}}};
  ClipInfo clip;
  record_step(clip, origin, {}, "retarget");
  EXPECT_EQ(clip.licence, origin.licence);
  EXPECT_THAT(steps_in_words(clip.provenance), ::testing::ElementsAre("generate ", "retarget dances.glb"));
  EXPECT_EQ(clip.provenance.front().prompt, "a tango");
}

TEST(Provenance, AClipOfUnknownTermsDoesNotPassForItsNewModels) {
  Asset model{.clips = {{}}, .licence = {.name = "CC0-1.0"}};
  record_step(model.clips[0].info, {.path = "found.bvh", .format = FileFormat::kBvh}, {}, "retarget");
  EXPECT_EQ(licence_of(model, model.clips[0]), (Licence{.title = "found.bvh"}));
}

}  // namespace
}  // namespace sinew
