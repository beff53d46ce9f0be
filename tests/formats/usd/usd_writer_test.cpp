#include <gmock/gmock.h>

#include "sinew/asset/sampling.h"
#include "sinew/formats/formats.h"
#include "support/results.h"

// What the text must say. tests/outside/usd.test.mjs has OpenUSD evaluate it.
namespace sinew {
namespace {

using test::must;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Asset flag_on_pole() {
  Asset asset;
  asset.nodes = {{.name = "rig:Pole", .rest = {.translation = {0, 2, 0}}}, {.name = "1 flag", .parent = 0, .mesh = 0}};
  asset.meshes = {{.primitives = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                   .uvs = {{0, 0}, {1, 0}, {0, 0.25f}},
                                   .triangles = {0, 1, 2},
                                   .material = 0}}}};
  asset.materials = {{.name = "Cloth", .base_color_texture = {.image = 0}}};
  asset.images = {{.name = "../../stripes.png", .bytes = SharedBytes(to_bytes("\x89PNG\r\n\x1A\n"))}};
  return asset;
}

Clip hoist(const std::string& name, float duration_s) {
  const Track track = make_track(1, TrackPath::kTranslation, std::vector{0.0f, duration_s}, std::vector{Vec3{}, kUp});
  return {.name = name, .duration_s = duration_s, .tracks = {track}, .info = {.fps = 30}};
}

std::string usda_of(const Asset& asset, const WriteOptions& options = {.path = "out/my flag.usda"}) {
  return std::string(as_text(must(write_asset(asset, FileFormat::kUsda, options)).bytes));
}

TEST(UsdWriter, AStillModelNeedsNoSkeleton) {
  EXPECT_THAT(usda_of(flag_on_pole()),
              AllOf(HasSubstr("def Xform \"my_flag\""), Not(HasSubstr("Skel")), HasSubstr("(0, 2, 0, 1))"),
                    HasSubstr("primvars:st = [(0, 1), (1, 1), (0, 0.75)]")));
}

TEST(UsdWriter, JointPathsAreLegalAndTheNamesAreKeptBeside) {
  Asset asset = flag_on_pole();
  asset.clips = {hoist("Up", 1)};
  EXPECT_THAT(usda_of(asset), AllOf(HasSubstr(R"(joints = ["rig_Pole", "rig_Pole/_1_flag"])"),
                                    HasSubstr(R"(jointNames = ["rig:Pole", "1 flag"])")));
}

TEST(UsdWriter, EachClipIsAVariantAndTheLongestSetsTheRange) {
  Asset asset = flag_on_pole();
  asset.clips = {hoist("Up", 1), hoist("Up", 2)};
  EXPECT_THAT(usda_of(asset), AllOf(HasSubstr("\n    endTimeCode = 60\n"), HasSubstr("\"Up_2\" {"),
                                    HasSubstr("skel:animationSource = </my_flag/Animations/Up_2>")));
}

TEST(UsdWriter, OtherUnitsAndAxesAreBakedIn) {
  Asset asset = flag_on_pole();
  asset.clips = {hoist("Up", 1)};
  EXPECT_THAT(
      usda_of(asset, {.up = UpAxis::kZ, .metres_per_unit = 0.01}),
      AllOf(HasSubstr("upAxis = \"Z\""), HasSubstr("metersPerUnit = 0.01\n"),
            HasSubstr("30: [(0, 0, 200), (0, 100, 0)]"), HasSubstr("points = [(0, 0, 0), (100, 0, 0), (0, 100, 0)]"),
            HasSubstr("rotations = [(0.70710677, 0.70710677, 0, 0), (1, 0, 0, 0)]")));
}

TEST(UsdWriter, TexturesLieInAFolderNamedAfterTheFile) {
  const WrittenAsset written = must(write_asset(flag_on_pole(), FileFormat::kUsda, {.path = "out/a@b.usda"}));
  EXPECT_EQ(written.side_files.at(0).relative_path, "a_b_textures/stripes.png");
  EXPECT_THAT(std::string(as_text(written.bytes)), HasSubstr("@./a_b_textures/stripes.png@"));
}

TEST(UsdWriter, APackageHoldsItsLayerFirstAndItsTextures) {
  const WrittenAsset written = must(write_asset(flag_on_pole(), FileFormat::kUsdz, {.path = "flag.usdz"}));
  EXPECT_TRUE(written.side_files.empty());
  EXPECT_EQ(as_text(written.bytes).find("#usda 1.0"), 64U);
  EXPECT_EQ(as_text(written.bytes).find("\x89PNG") % 64, 0U);
}

TEST(UsdWriter, AnImageThatUsdCannotHoldIsLeftOutWithAWarning) {
  Asset asset = flag_on_pole();
  asset.images[0].bytes = SharedBytes(to_bytes("RIFF....WEBP"));
  EXPECT_THAT(must(write_asset(asset, FileFormat::kUsda)).warnings.at(0).place, HasSubstr("stripes"));
  EXPECT_THAT(usda_of(asset), Not(HasSubstr("UsdUVTexture")));
}

TEST(UsdWriter, TextFromAFileStaysInsideItsQuotes) {
  Asset asset = flag_on_pole();
  asset.licence.title = "a\"\n}\\";
  EXPECT_THAT(usda_of(asset), HasSubstr(R"(string title = "a\"\\x0a}\\")"));
}

}  // namespace
}  // namespace sinew
