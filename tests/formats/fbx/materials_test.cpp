#include <gmock/gmock.h>

#include "formats/fbx/pixels.h"
#include "formats/fbx/tiny_fbx.h"

namespace sinew::test {
namespace {

class FbxMaterials : public ::testing::Test {
 protected:
  // Begins a file with one painted triangle.
  void start(const FbxProperties& properties = {}) {
    file = {};
    const int64_t plate = file.model("plate", 0, {}, "Mesh");
    file.triangle(plate);
    paint = file.add("Material", "Paint", "", properties);
    file.connect(paint, plate);
  }

  int64_t embed(const Bytes& picture, const FbxProperties& properties = {}) {
    const FbxRecord name{"RelativeFilename", {std::to_string(++picture_count) + ".png"}};
    const int64_t texture = file.add("Texture", "", "", properties, {name});
    file.connect(file.add("Video", "", "Clip", {}, {name, {"Content", {picture}}}), texture);
    return texture;
  }

  void map(const std::string& property, const Bytes& picture) { file.connect(embed(picture), paint, property); }

  Material read() {
    asset = must(file.read(FbxForm::kBinary));
    return asset.materials.at(0);
  }

  Bytes pixels_of(const Texture& texture) const {
    return fbx::decode_pixels(asset.images.at(texture.image).bytes.view()).value_or(fbx::Pixels{.rgba = {}}).rgba;
  }

  static Bytes grey(uint8_t level) { return one_pixel_png(level, level, level); }

  static Bytes two_pixels(const Bytes& rgba) {
    const SharedBytes png = fbx::encode_png({.width = 2, .rgba = rgba});
    return {png.view().begin(), png.view().end()};
  }

  TinyFbx file;
  Asset asset;
  int64_t paint = 0;
  int picture_count = 0;
};

TEST_F(FbxMaterials, AStandardSurfaceOutranksItsPhongStandIn) {
  start({{"DiffuseColor", {0, 0, 1}},
         {"Maya|baseColor", {1.0, 0.5, 0.25}},
         {"Maya|metalness", {0.75}},
         {"Maya|specularRoughness", {0.125}},
         {"Maya|emissionColor", {1, 0, 0}},
         {"Maya|emission", {0.5}},
         {"Maya|notes", {"no number"}}});
  const Material material = read();
  EXPECT_EQ(material.base_color, (Vec4{1, 0.5f, 0.25f, 1}));
  EXPECT_EQ(material.metallic, 0.75f);
  EXPECT_EQ(material.roughness, 0.125f);
  EXPECT_EQ(material.emissive, (Vec3{0.5f, 0, 0}));
}

TEST_F(FbxMaterials, GlossinessIsTheOppositeOfRoughness) {
  for (const char* flag : {"3dsMax|main|useGlossiness", "3dsMax|Parameters|roughness_inv"}) {
    start({{"3dsMax|main|basecolor", {1, 1, 1}}, {"3dsMax|main|roughness", {0.75}}, {flag, {1}}});
    EXPECT_EQ(read().roughness, 0.25f) << flag;
    map("3dsMax|main|roughness_map", grey(55));
    EXPECT_EQ(pixels_of(read().metallic_roughness_texture).at(1), 200) << flag;
  }
}

TEST_F(FbxMaterials, TheGlossinessSwitchOf3dsMaxMeansRoughnessAtTwo) {
  start({{"3dsMax|main|basecolor", {1, 1, 1}}, {"3dsMax|main|roughness", {0.75}}, {"3dsMax|main|useGlossiness", {2}}});
  EXPECT_EQ(read().roughness, 0.75f);
}

TEST_F(FbxMaterials, AMapThatIsSwitchedOffLeavesThePlainValue) {
  for (const auto& [slot, flag] :
       {std::pair("Maya|TEX_color_map", "Maya|use_color_map"),
        std::pair("3dsMax|Parameters|base_color_map", "3dsMax|Parameters|base_color_map_on")}) {
    for (const bool is_on : {true, false}) {
      start({{"DiffuseColor", {0, 0, 1}}, {flag, {is_on ? 1 : 0}}});
      map(slot, grey(90));
      const Material material = read();
      EXPECT_EQ(material.base_color_texture.image != kNone, is_on) << flag;
      EXPECT_EQ(material.base_color.x, is_on ? 1 : 0) << flag;
    }
  }
}

TEST_F(FbxMaterials, AFullTransparencyFactorAloneIsOpaque) {
  start({{"TransparencyFactor", {1}}});
  EXPECT_EQ(read().base_color.w, 1);
}

TEST_F(FbxMaterials, RoughnessIsPackedIntoGreenAndMetalnessIntoBlue) {
  start();
  map("Maya|TEX_metallic_map", two_pixels({10, 10, 10, 255, 20, 20, 20, 255}));
  map("Maya|TEX_roughness_map", grey(90));
  const Material material = read();
  using ::testing::_;
  EXPECT_THAT(pixels_of(material.metallic_roughness_texture), ::testing::ElementsAre(_, 90, 10, _, _, 90, 20, _));
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.roughness, 1);
}

TEST_F(FbxMaterials, AMetalnessMapAloneLeavesRoughnessToItsFactor) {
  start({{"3dsMax|main|basecolor", {1, 1, 1}}, {"3dsMax|main|glossiness", {0.75}}, {"3dsMax|main|useGlossiness", {1}}});
  map("3dsMax|main|metalness_map", grey(40));
  const Material material = read();
  EXPECT_EQ(pixels_of(material.metallic_roughness_texture).at(1), 255);
  EXPECT_EQ(pixels_of(material.metallic_roughness_texture).at(2), 40);
  EXPECT_EQ(material.roughness, 0.25f);
}

TEST_F(FbxMaterials, TwoThatShareAMapShareItsPackedPicture) {
  start();
  const int64_t texture = embed(grey(90));
  const int64_t other = file.add("Material", "Other", "");
  const int64_t lid = file.model("lid", 0, {}, "Mesh");
  file.triangle(lid);
  file.connect(other, lid);
  for (const int64_t material : {paint, other}) file.connect(texture, material, "Maya|specularRoughness");
  EXPECT_EQ(read().metallic_roughness_texture.image, 0);
  EXPECT_EQ(asset.materials.at(1).metallic_roughness_texture.image, 0);
  EXPECT_EQ(asset.images.size(), 1U);
}

TEST_F(FbxMaterials, AnEmissiveMapReplacesTheBlackUnderIt) {
  start({{"EmissiveColor", {0, 0, 0}}});
  map("EmissiveColor", grey(70));
  const Material material = read();
  EXPECT_EQ(material.emissive, (Vec3{1, 1, 1}));
  EXPECT_EQ(pixels_of(material.emissive_texture), (Bytes{70, 70, 70, 255}));
}

TEST_F(FbxMaterials, AColourThatIsItsOwnOpacityMapIsCutOutAsItIs) {
  const Bytes leaf{0, 200, 0, 255, 0, 200, 0, 0};
  start();
  const int64_t texture = embed(two_pixels(leaf));
  file.connect(texture, paint, "DiffuseColor");
  file.connect(texture, paint, "TransparentColor");
  const Material material = read();
  EXPECT_EQ(material.alpha_mode, AlphaMode::kMask);
  EXPECT_EQ(pixels_of(material.base_color_texture), leaf);
}

TEST_F(FbxMaterials, AnOpacityMapAloneGivesItsAlphaToWhite) {
  start();
  map("TransparentColor", one_pixel_png(1, 2, 3, 100));
  EXPECT_EQ(pixels_of(read().base_color_texture), (Bytes{255, 255, 255, 100}));
}

TEST_F(FbxMaterials, AWhiteOpacityMapChangesNothing) {
  start();
  map("TransparentColor", grey(255));
  EXPECT_EQ(read().alpha_mode, AlphaMode::kOpaque);
  EXPECT_TRUE(asset.images.empty());
}

TEST_F(FbxMaterials, APictureIsFoundThroughALayeredTextureOrAShaderNode) {
  for (const char* kind : {"LayeredTexture", "Texture"}) {
    start();
    const int64_t between = file.add(kind, "", "");
    file.connect(embed(grey(33)), between);
    file.connect(between, paint, "DiffuseColor");
    EXPECT_EQ(pixels_of(read().base_color_texture).at(0), 33) << kind;
  }
}

TEST_F(FbxMaterials, ATextureWithNeitherFileNorContentIsNone) {
  start();
  const int64_t texture = file.add("Texture", "", "");
  file.connect(file.add("Video", "", "Clip"), texture);
  file.connect(texture, paint, "DiffuseColor");
  EXPECT_EQ(read().base_color_texture.image, kNone);
}

// Scaling counts repeats, as three.js and Godot take it.
TEST_F(FbxMaterials, PlacementIsTurnedToTheDownwardV) {
  start();
  file.connect(embed(grey(1), {{"Scaling", {2, 3, 1}}, {"Translation", {0.25, 0.5, 0}}, {"WrapModeU", {1}}}), paint,
               "DiffuseColor");
  const Texture texture = read().base_color_texture;
  // 1 - (3 (1 - v) + 0.5) = 3 v - 2.5.
  EXPECT_EQ(texture.scale, (Vec2{2, 3}));
  EXPECT_EQ(texture.offset, (Vec2{0.25f, -2.5f}));
  EXPECT_EQ(texture.wrap_u, TextureWrap::kClamp);
  EXPECT_EQ(texture.wrap_v, TextureWrap::kRepeat);
}

TEST_F(FbxMaterials, ATurnedTextureIsNamedInAWarning) {
  const auto warnings_for = [&](const FbxProperties& placement) {
    start();
    file.connect(embed(grey(1), placement), paint, "DiffuseColor");
    EXPECT_NE(read().base_color_texture.image, kNone);
    std::string told;
    for (const Warning& warning : asset.warnings) told += warning.cause;
    return told;
  };
  EXPECT_THAT(warnings_for({{"Rotation", {0, 0, 90}}}), ::testing::HasSubstr("rotation of 1 texture: 1.png"));
  EXPECT_THAT(warnings_for({{"UVSwap", {1}}}), ::testing::HasSubstr("rotation of 1 texture: 2.png"));
  EXPECT_EQ(warnings_for({{"Rotation", {0, 0, 0}}}), "");
}

TEST_F(FbxMaterials, APlacementThatWouldShowNoPictureIsIgnored) {
  for (const FbxProperties& placement : std::vector<FbxProperties>{{{"Scaling", {0, 2, 1}}},
                                                                   {{"Scaling", {2, 0, 1}}},
                                                                   {{"Scaling", {1e300, 2, 1}}},
                                                                   {{"Translation", {1e300, 0, 0}}}}) {
    start();
    file.connect(embed(grey(1), placement), paint, "DiffuseColor");
    const Texture texture = read().base_color_texture;
    EXPECT_EQ(texture.scale, (Vec2{1, 1}));
    EXPECT_EQ(texture.offset, Vec2{});
  }
}

TEST_F(FbxMaterials, ATargaBecomesAPng) {
  start();
  map("DiffuseColor", {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10});  // One pixel: BGR.
  EXPECT_EQ(pixels_of(read().base_color_texture), (Bytes{10, 20, 30, 255}));
  EXPECT_EQ(asset.images[0].mime_type, "image/png");
}

// Two triangles of version 6100, with the textures a.png and b.png on their model.
std::vector<std::string> pictures_of_old_model(int material_count, const Integers& slots, const Integers& ids) {
  FbxRecords mesh{{"Vertices", {Reals{0, 0, 0, 1, 0, 0, 0, 1, 0}}},
                  {"PolygonVertexIndex", {Integers{0, 1, -3, 2, 1, -1}}},
                  {"LayerElementMaterial", {0}, {{"MappingInformationType", {"ByPolygon"}}, {"Materials", {slots}}}},
                  {"LayerElementTexture", {0}, {{"MappingInformationType", {"ByPolygon"}}, {"TextureId", {ids}}}}};
  FbxRecords objects{{"Model", {"Model::plate", "Mesh"}, std::move(mesh)}};
  FbxRecords connections{{"Connect", {"OO", "Model::plate", "Model::Scene"}}};
  const auto add = [&](const std::string& kind, const std::string& name, const FbxRecords& children) {
    objects.push_back({kind, {kind + "::" + name, ""}, children});
    connections.push_back({"Connect", {"OO", kind + "::" + name, "Model::plate"}});
  };
  for (int i = 0; i < material_count; ++i) add("Material", std::to_string(i), {{"Version", {102}}});
  for (const char* name : {"a.png", "b.png"}) add("Texture", name, {{"RelativeFilename", {name}}});
  const Bytes bytes = encode_fbx({{"Objects", {}, objects}, {"Connections", {}, connections}}, 6100, FbxForm::kText);
  const Asset asset = must(read_asset(SharedBytes(bytes), {}));
  std::vector<std::string> names;
  names.reserve(asset.materials.size());
  for (const Material& material : asset.materials) {
    const int image = material.base_color_texture.image;
    names.push_back(image == kNone ? "" : asset.images.at(image).name);
  }
  return names;
}

TEST_F(FbxMaterials, InVersion6100EachTakesTheTextureOfItsPolygons) {
  using ::testing::ElementsAre;
  EXPECT_THAT(pictures_of_old_model(2, {0, 1}, {1, 0}), ElementsAre("b.png", "a.png"));
  EXPECT_THAT(pictures_of_old_model(2, {0, 1}, {-1, 1}), ElementsAre("", "b.png"));
  EXPECT_THAT(pictures_of_old_model(1, {0, 5}, {0}), ElementsAre("a.png"));
  EXPECT_THAT(pictures_of_old_model(1, {0, 0}, {}), ElementsAre(""));
  EXPECT_THAT(pictures_of_old_model(0, {}, {1, 1}), ElementsAre("b.png"));
}

}  // namespace
}  // namespace sinew::test
