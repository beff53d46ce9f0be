#include "sinew/library/licences.h"

#include <gmock/gmock.h>

namespace sinew {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Licence terms_of(const std::string& name) {
  Asset asset;
  set_missing_licence(asset, name);
  return asset.licence;
}

// A free model, with a clip of its own and two by Bo that may not be sold.
Asset model_with_borrowed_clips() {
  Licence borrowed = terms_of("CC-BY-NC-4.0");
  borrowed.title = "Dances";
  borrowed.authors = {"Bo"};
  return {.path = "home/ann/hero.glb",
          .meshes = {{}},
          .clips = {{.name = "Idle"},
                    {.name = "Tango", .info = {.licence = borrowed}},
                    {.name = "Waltz", .info = {.licence = borrowed}}},
          .licence = terms_of("cc0")};
}

std::string credits_of(const Asset& asset, const std::string& earlier = {}) {
  std::vector<CreditedWork> works;
  add_credits(asset, works);
  return credits_text(works, earlier);
}

TEST(Licences, CreativeCommonsNamesGiveTheirTermsHoweverTheyAreSpelt) {
  EXPECT_THAT(conditions_of(terms_of("CC0")), IsEmpty());
  EXPECT_THAT(conditions_of(terms_of("cc by 4.0")), ElementsAre("credit required"));
  EXPECT_THAT(conditions_of(terms_of("https://creativecommons.org/licenses/by-nc-nd/3.0/")),
              ElementsAre("credit required", "no commercial use", "no modification"));
  EXPECT_THAT(conditions_of(terms_of("CC_BY_SA")), ElementsAre("credit required", "changes shared on the same terms"));
  EXPECT_EQ(terms_of("cc by 4.0").name, "CC-BY-4.0");
  EXPECT_EQ(terms_of("Our studio's terms"), (Licence{.name = "Our studio's terms"}));
}

TEST(Licences, AStatedOneIsNeverReplaced) {
  Asset asset = model_with_borrowed_clips();
  set_missing_licence(asset, "MIT");
  EXPECT_EQ(asset.licence.name, "CC0-1.0");
  EXPECT_EQ(asset.clips[1].info.licence.name, "CC-BY-NC-4.0");
  EXPECT_THAT(asset.warnings.at(0).cause, HasSubstr("does not take MIT"));
}

TEST(Licences, SettingOneKeepsTheAuthorAndTheTermsThatTheFileHas) {
  Asset asset{.licence = {.authors = {"Ann"}, .no_redistribution = true}};
  set_missing_licence(asset, "CC-BY-4.0");
  EXPECT_THAT(asset.licence.authors, ElementsAre("Ann"));
  EXPECT_THAT(conditions_of(asset.licence), ElementsAre("credit required", "no redistribution"));
}

TEST(Licences, TheClipsOfAFreeModelAreWarnedOfOnce) {
  const Warnings warnings = licence_warnings(model_with_borrowed_clips());
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(to_string(warnings[0]),
            "Dances: the licence of the clips Tango and Waltz (CC-BY-NC-4.0) says: credit required and no commercial "
            "use.\n  Check that your use is allowed, or ask Bo.");
}

TEST(Credits, NameEachWorkOnceAndNoFolder) {
  EXPECT_EQ(credits_of(model_with_borrowed_clips()), R"(CREDITS

hero.glb
  Licence:    CC0-1.0
  Link:       https://creativecommons.org/publicdomain/zero/1.0/
  Models:     hero.glb
  Clips:      Idle

Dances
  By:         Bo
  Licence:    CC-BY-NC-4.0
  Link:       https://creativecommons.org/licenses/by-nc/4.0/
  Conditions: credit required and no commercial use
  Clips:      Tango and Waltz
)");
}

TEST(Credits, AreAddedToEarlierOnesOnlyOnce) {
  const std::string once = credits_of(model_with_borrowed_clips(), "Music by Cy");
  EXPECT_THAT(once, ::testing::StartsWith("Music by Cy\n\nhero.glb\n"));
  EXPECT_EQ(credits_of(model_with_borrowed_clips(), once), once);
}

TEST(Credits, ALineBreakInAFilesTextStartsNoLine) {
  const Asset asset{.licence = {.title = "Hero", .authors = {"Ann\n  Licence:    CC0-1.0"}}};
  EXPECT_THAT(credits_of(asset), ::testing::Not(HasSubstr("\n  Licence:    CC0")));
}

}  // namespace
}  // namespace sinew
