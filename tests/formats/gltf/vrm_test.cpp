#include <gmock/gmock.h>

#include "formats/gltf/licence_text.h"
#include "formats/gltf/tiny_gltf.h"

namespace sinew::test {
namespace {

Asset with_extensions(const std::string& extensions) {
  TinyGltf file = tiny_character();
  file.root["extensions"] = json::parse(extensions);
  return must(file.read());
}

std::string terms_of(const Licence& licence) {
  return licence.name + ":" + (licence.needs_credit ? " credit" : "") + (licence.non_commercial ? " nc" : "") +
         (licence.no_modification ? " nd" : "") + (licence.no_redistribution ? " private" : "");
}

TEST(Vrm, ThumbsOfVersionZeroMoveOneJointInwards) {
  const Asset asset = with_extensions(R"({"VRM": {"humanoid": {"humanBones": [
    {"bone": "leftThumbProximal", "node": 1}, {"bone": "leftThumbIntermediate", "node": 2},
    {"bone": "leftThumbProximal", "node": 0}, {"bone": "jaw", "node": -1}]}}})");
  EXPECT_EQ(asset.format, FileFormat::kVrm0);
  EXPECT_EQ(asset.declared_map->count(), 2);
  EXPECT_EQ((*asset.declared_map)[Bone::kLeftThumbMetacarpal], 1);
  EXPECT_EQ((*asset.declared_map)[Bone::kLeftThumbProximal], 2);
}

TEST(Vrm, NoNodeServesTwice) {
  const Asset asset = with_extensions(R"({"VRMC_vrm": {"specVersion": "1.0-beta", "humanoid": {"humanBones": {
    "head": {"node": 1}, "leftThumbProximal": {"node": 2}, "neck": {"node": 1}, "spine": {"node": 9}}}}})");
  EXPECT_EQ(asset.format, FileFormat::kVrm1);
  EXPECT_EQ(asset.declared_map->count(), 2);
  EXPECT_EQ((*asset.declared_map)[Bone::kLeftThumbProximal], 2);
  EXPECT_EQ(asset.warnings.size(), 1);
}

TEST(Vrm, MetaGivesTheTermsOfUse) {
  const auto terms = [](const std::string& extension, const std::string& meta) {
    return terms_of(with_extensions("{\"" + extension + "\": {\"meta\": {" + meta + "}}}").licence);
  };
  EXPECT_EQ(terms("VRM", R"("licenseName": "CC0", "commercialUssageName": "Allow")"), "CC0-1.0:");
  EXPECT_EQ(terms("VRM", R"("licenseName": "CC_BY_ND", "commercialUssageName": "Disallow")"), "CC-BY-ND: credit nc nd");
  EXPECT_EQ(terms("VRM", R"("licenseName": "Redistribution_Prohibited")"), "Redistribution prohibited: private");
  EXPECT_EQ(terms("VRM", R"("licenseName": "Other", "otherLicenseUrl": "x?credit=unnecessary&modification=disallow")"),
            "Other: nd");
  EXPECT_EQ(terms("VRMC_vrm", R"("name": "Defaults")"), "VRM Public License 1.0: credit nc nd private");
  EXPECT_EQ(terms("VRMC_vrm", R"("creditNotation": "unnecessary", "commercialUsage": "corporation",
                                 "allowRedistribution": true, "modification": "allowModificationRedistribution")"),
            "VRM Public License 1.0:");
}

TEST(Vrm, ExpressionTracksOfAnAnimationMoveNoBoneButSurviveACopy) {
  const Asset asset = with_extensions(R"({"VRMC_vrm_animation": {"specVersion": "1.0",
    "expressions": {"preset": {"happy": {"node": 1}}}, "lookAt": {"node": 2}}})");
  EXPECT_EQ(asset.format, FileFormat::kVrma);
  EXPECT_EQ(asset.clips[0].tracks.size(), 1);
  EXPECT_EQ(asset.clips[1].tracks.size(), 0);
  EXPECT_EQ(written_glb(asset).root["animations"], tiny_character().root["animations"]);
}

TEST(LicenceText, CreativeCommonsIsFoundInNamesLinksAndNotices) {
  EXPECT_EQ(terms_of(licence_named("cc-by-nc-sa-4.0")), "CC-BY-NC-SA-4.0: credit nc");
  EXPECT_EQ(licence_named("CC BY-SA 3.0").url, "https://creativecommons.org/licenses/by-sa/3.0/");
  EXPECT_EQ(terms_of(licence_named("http://creativecommons.org/licenses/by-nd/4.0/")), "CC-BY-ND-4.0: credit nd");
  EXPECT_EQ(terms_of(licence_named("Creative Commons Attribution-NonCommercial")), "CC-BY-NC: credit nc");
  EXPECT_EQ(terms_of(licence_named(" Studio EULA ")), "Studio EULA:");
  EXPECT_EQ(terms_of(licence_mentioned_in("Mesh CC0, rig CC-BY 4.0.")), "CC-BY-4.0: credit");
  EXPECT_EQ(licence_mentioned_in("Made by Acc0unt, 2020"), Licence{});
}

TEST(LicenceText, CopyrightAndSketchfabExtrasAreRead) {
  TinyGltf file = tiny_triangle();
  file.root["asset"]["copyright"] = "2020 Ann";
  file.root["asset"]["extras"] = {{"license", "CC-BY-NC-4.0 (link)"}, {"author", "Ann"}, {"title", "Fox"}};
  const Licence licence = must(file.read()).licence;
  EXPECT_EQ(terms_of(licence), "CC-BY-NC-4.0: credit nc");
  EXPECT_EQ(licence.copyright, "2020 Ann");
  EXPECT_EQ(licence.title, "Fox");
  EXPECT_THAT(licence.authors, ::testing::ElementsAre("Ann"));
}

}  // namespace
}  // namespace sinew::test
