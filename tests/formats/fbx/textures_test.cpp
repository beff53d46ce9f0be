#include <gmock/gmock.h>

#include "formats/fbx/pixels.h"
#include "formats/fbx/tiny_fbx.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "support/places.h"

namespace sinew::test {
namespace {

class FbxTextures : public ::testing::Test {
 protected:
  void put(const std::string& path, const Bytes& bytes) const { must(host.files->write(folder / path, bytes)); }

  // Reads models/hero.fbx, whose material has a texture at each of these paths, by property.
  Asset load_with(const std::map<std::string, std::string>& paths) const {
    TinyFbx file;
    const int64_t model = file.model("plate", 0, {}, "Mesh");
    const int64_t material = file.add("Material", "Paint", "", {{"DiffuseColor", {0, 1, 0}}});
    file.triangle(model);
    file.connect(material, model);
    for (const auto& [property, path] : paths) {
      file.connect(file.add("Texture", "", "", {}, {{"RelativeFilename", {path}}}), material, property);
    }
    put("models/hero.fbx", file.bytes(FbxForm::kBinary));
    return must(load_asset(host, folder / "models/hero.fbx"));
  }

  static Bytes pixel_of(const Asset& asset, const Texture& texture) {
    return fbx::decode_pixels(asset.images.at(texture.image).bytes.view()).value().rgba;
  }

  TemporaryFolder folder;
  Host host = native_host();
};

TEST_F(FbxTextures, AreFoundWhereArtistsPutThemWhateverTheAuthorsPathWas) {
  const std::vector<std::pair<std::string, std::string>> named_and_found{{"a.png", "a.png"},
                                                                         {R"(C:\Users\ann\Desktop\B.PNG)", "b.png"},
                                                                         {R"(..\..\work\maps\c.png)", "maps/c.png"},
                                                                         {"/tmp/export/d.png", "hero.fbm/d.png"},
                                                                         {"e.psd", "Textures/e.png"}};
  uint8_t red = 0;
  for (const auto& [named, found] : named_and_found) {
    put("models/" + found, one_pixel_png(++red, 0, 0));
    const Asset asset = load_with({{"DiffuseColor", named}});
    EXPECT_EQ(pixel_of(asset, asset.materials.at(0).base_color_texture).at(0), red) << named;
  }
}

TEST_F(FbxTextures, AreNeverReadFromOutsideTheModelsFolder) {
  put("private.png", one_pixel_png(1, 2, 3));
  for (const std::string& path : std::vector<std::string>{"../private.png", R"(..\private.png)", folder / "private.png",
                                                          "textures/../../private.png", "./.././private.png"}) {
    const Asset asset = load_with({{"DiffuseColor", path}});
    EXPECT_TRUE(asset.images.at(0).bytes.empty()) << path;
  }
}

TEST_F(FbxTextures, AMissingOneLeavesTheColourAndAWarningThatNamesIt) {
  const Asset asset = load_with({{"DiffuseColor", "maps/lost.png"}});
  EXPECT_EQ(asset.materials.at(0).base_color, (Vec4{0, 1, 0, 1}));
  EXPECT_THAT(to_string(asset.warnings.at(0)), ::testing::HasSubstr("lost.png"));
}

TEST_F(FbxTextures, AnOpacityMapBecomesTheColoursAlpha) {
  put("models/hair.png", one_pixel_png(10, 20, 30));
  put("models/mask.png", one_pixel_png(128, 128, 128));
  const Asset asset = load_with({{"DiffuseColor", "hair.png"}, {"TransparentColor", "mask.png"}});
  EXPECT_EQ(pixel_of(asset, asset.materials.at(0).base_color_texture), (Bytes{10, 20, 30, 128}));
  EXPECT_EQ(asset.materials[0].alpha_mode, AlphaMode::kBlend);
}

TEST_F(FbxTextures, TheBumpSlotGivesANormalMapButNotAHeightMap) {
  put("models/normal.png", one_pixel_png(128, 128, 255));
  put("models/height.png", one_pixel_png(90, 90, 90));
  EXPECT_NE(load_with({{"Bump", "normal.png"}}).materials.at(0).normal_texture.image, kNone);
  EXPECT_EQ(load_with({{"Bump", "height.png"}}).materials.at(0).normal_texture.image, kNone);
}

}  // namespace
}  // namespace sinew::test
