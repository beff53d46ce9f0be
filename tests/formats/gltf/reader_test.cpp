#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "formats/gltf/tiny_gltf.h"
#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"
#include "sinew/native/host.h"
#include "support/near.h"
#include "support/places.h"

namespace sinew::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Primitive first_primitive(const TinyGltf& file) { return must(file.read()).meshes.at(0).primitives.at(0); }

Result<Asset> read_text(std::string_view text, const ReadOptions& options = {.path = "tiny.gltf"}) {
  return read_asset(SharedBytes(to_bytes(text)), options);
}

TEST(GltfReader, NodesKeepTheirIndicesAndSkinsTheirBinds) {
  const Asset asset = must(tiny_character().read());
  EXPECT_EQ(asset.format, FileFormat::kGlb);
  EXPECT_EQ(asset.nodes[2].name, "tip");
  EXPECT_EQ(asset.nodes[2].parent, 1);
  EXPECT_THAT(asset.skins[0].joints, ElementsAre(1, 2));
  EXPECT_EQ(asset.skins[0].inverse_binds[1].translation, (Vec3{0, -1, 0}));
  EXPECT_EQ(asset.meshes[0].primitives[0].morphs[0].positions[2], (Vec3{0, 0, 1}));
  EXPECT_EQ(asset.clips[1].duration_s, 2);
  EXPECT_THAT(asset.warnings, IsEmpty());
}

TEST(GltfReader, MatrixIsColumnMajor) {
  TinyGltf file = tiny_triangle();
  file.root["nodes"][0]["matrix"] = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 7, 8, 9, 1};  // A quarter turn about Z.
  EXPECT_TRUE(is_near(rest_matrices(must(file.read()))[0].point({1, 0, 0}), {7, 10, 9}, 1e-5f));
}

TEST(GltfReader, NormalisedIntegersFollowTheSpecificationsFormulas) {
  TinyGltf file = tiny_triangle();
  file.primitive()["attributes"]["POSITION"] = file.accessor<int16_t>({-32768, 32767, 0, 0, 0, 0, 0, 0, 0}, 3, true);
  file.primitive()["attributes"]["TEXCOORD_0"] = file.accessor<uint16_t>({7, 9, 0, 0, 0, 0}, 2);
  file.primitive()["attributes"]["COLOR_0"] = file.accessor<uint8_t>({255, 51, 0, 0, 0, 0, 0, 0, 0}, 3, true);
  const Primitive primitive = first_primitive(file);
  EXPECT_EQ(primitive.positions[0], (Vec3{-1, 1, 0}));
  EXPECT_EQ(primitive.uvs[0], (Vec2{7, 9}));
  EXPECT_EQ(primitive.colors[0], (Vec4{1, 0.2f, 0, 1}));
}

TEST(GltfReader, InterleavedAndSparseDataAreGathered) {
  TinyGltf file = tiny_triangle();
  const int positions = file.accessor({1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 9, 9}, 3);
  file.root["bufferViews"].back()["byteStride"] = 16;
  const int rows = file.view<uint8_t>({1});
  const int values = file.view<float>({-4, -5, -6});
  const json sparse = {
      {"count", 1}, {"indices", {{"bufferView", rows}, {"componentType", 5121}}}, {"values", {{"bufferView", values}}}};
  file.root["accessors"][positions].update({{"count", 3}, {"sparse", sparse}});
  file.primitive()["attributes"]["POSITION"] = positions;
  EXPECT_THAT(first_primitive(file).positions, ElementsAre(Vec3{1, 2, 3}, Vec3{-4, -5, -6}, Vec3{7, 8, 9}));

  file.root["accessors"][positions].erase("bufferView");
  EXPECT_THAT(first_primitive(file).positions, ElementsAre(Vec3{}, Vec3{-4, -5, -6}, Vec3{}));
}

TEST(GltfReader, StripsAndFansKeepTheirWinding) {
  for (const auto& [mode, corners] : {std::pair{5, std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}},
                                      std::pair{6, std::vector<float>{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}}}) {
    TinyGltf file = tiny_triangle();
    file.primitive()["attributes"]["POSITION"] = file.accessor(corners, 3);
    file.primitive()["mode"] = mode;
    const Primitive square = first_primitive(file);
    ASSERT_EQ(square.triangles.size(), 6);
    for (const size_t first : {0, 3}) {
      const auto corner = [&](size_t i) { return square.positions[square.triangles[first + i]]; };
      EXPECT_EQ(cross(corner(1) - corner(0), corner(2) - corner(0)), (Vec3{0, 0, 1})) << mode;
    }
  }
}

TEST(GltfReader, EverySetOfInfluencesIsRead) {
  TinyGltf file = tiny_character();
  file.primitive()["attributes"]["JOINTS_1"] = file.accessor<uint16_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}, 4);
  file.primitive()["attributes"]["WEIGHTS_1"] = file.accessor<uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 51, 0}, 4, true);
  const Primitive primitive = first_primitive(file);
  ASSERT_EQ(primitive.influences, 8);
  EXPECT_EQ(primitive.joints[2 * 8 + 6], 1);
  EXPECT_EQ(primitive.weights[2 * 8 + 6], 0.2f);
}

TEST(GltfReader, PrimitivesThatShareVerticesKeepOnlyTheirOwn) {
  TinyGltf file = tiny_triangle();
  file.primitive()["attributes"]["POSITION"] = file.accessor({0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0}, 3);
  file.primitive()["indices"] = file.accessor<uint8_t>({4, 1, 3}, 1);
  file.root["meshes"][0]["primitives"].push_back(json(file.primitive()));
  const Primitive primitive = first_primitive(file);
  EXPECT_THAT(primitive.positions, ElementsAre(Vec3{1, 0, 0}, Vec3{3, 0, 0}, Vec3{4, 0, 0}));
  EXPECT_THAT(primitive.triangles, ElementsAre(2, 0, 1));
}

TEST(GltfReader, EachInterpolationPlaysAsTheSpecificationSays) {
  TinyGltf file = tiny_triangle();
  file.animate(0, 0, "translation", {0, 2}, file.accessor({0, 0, 0, 4, 0, 0}, 3), "LINEAR");
  file.animate(1, 0, "translation", {0, 2}, file.accessor({0, 0, 0, 4, 0, 0}, 3), "STEP");
  file.animate(2, 0, "translation", {0, 2}, file.accessor({0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0}, 3),
               "CUBICSPLINE");
  const Asset asset = must(file.read());
  std::vector<float> halfway;
  for (const Clip& clip : asset.clips) {
    NodePose pose = rest_pose(asset);
    sample_clip(clip, 1, pose);
    halfway.push_back(pose[0].translation.x);
  }
  EXPECT_THAT(halfway, ElementsAre(2, 0, 3));  // Hermite: half of 4, plus an eighth of 2 s times 4 a second.
  EXPECT_EQ(asset.clips[1].name, "tiny 2");
}

TEST(GltfReader, SpecularGlossinessAndTextureTransformGiveTheBaseColour) {
  TinyGltf file = tiny_triangle();
  file.root.update(R"({
    "images": [{"uri": "data:image/png;base64,iVBORw0KGgo="}], "samplers": [{"wrapS": 33071}],
    "textures": [{"source": 0, "sampler": 0}],
    "materials": [{"alphaMode": "MASK", "extensions": {"KHR_materials_pbrSpecularGlossiness": {
      "diffuseFactor": [0.5, 0.25, 1, 1],
      "diffuseTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 3], "texCoord": 1}}}}}}]
  })"_json);
  file.primitive()["material"] = 0;
  file.primitive()["attributes"]["TEXCOORD_1"] = file.accessor({5, 6, 0, 0, 0, 0}, 2);
  const Asset asset = must(file.read());
  EXPECT_EQ(asset.materials[0].base_color, (Vec4{0.5f, 0.25f, 1, 1}));
  EXPECT_EQ(asset.materials[0].base_color_texture.scale, (Vec2{2, 3}));
  EXPECT_EQ(asset.materials[0].base_color_texture.wrap_u, TextureWrap::kClamp);
  EXPECT_EQ(asset.meshes[0].primitives[0].uvs[0], (Vec2{5, 6}));
  EXPECT_EQ(as_text(asset.images[0].bytes.view()), "\x89PNG\r\n\x1A\n");
}

TEST(GltfReader, NeighboursAreAskedForByTheirUnescapedNames) {
  TinyGltf file = tiny_triangle();
  file.root["buffers"][0]["uri"] = "my%20mesh.bin";
  file.root["images"][0]["uri"] = "lost.png";
  const auto neighbour = [&](std::string_view name) -> Result<SharedBytes> {
    if (name == "my mesh.bin") return SharedBytes(file.binary);
    return fail({.code = ErrorCode::kNotFound, .cause = "there is no such file"});
  };
  const Asset asset = must(read_text(file.root.dump(), {.read_neighbour = neighbour}));
  EXPECT_EQ(asset.meshes[0].primitives[0].positions[1], (Vec3{1, 0, 0}));
  EXPECT_THAT(asset.warnings.at(0).cause, HasSubstr("lost.png"));
  EXPECT_EQ(error_of(read_text(file.root.dump())).place, "buffers[0].uri");
}

TEST(GltfReader, ExportersMistakesInKeysAreMendedWithAWarning) {
  TinyGltf file = tiny_triangle();
  file.animate(0, 0, "translation", {-1, 0, 0, 1, 0.5f},
               file.accessor({1, 0, 0, 2, 0, 0, 3, 0, 0, NAN, 0, 0, 5, 0, 0}, 3));
  file.animate(0, 0, "rotation", {0}, file.accessor({0, 0, 0, 2}, 4));
  const Asset asset = must(file.read());
  const Track& moves = asset.clips[0].tracks[0];
  EXPECT_THAT(moves.values, ElementsAre(1, 0, 0, 2, 0, 0, 3, 0, 0, 5, 0, 0));
  EXPECT_THAT(moves.times_s, ElementsAre(0, 1, ::testing::AllOf(::testing::Gt(1), ::testing::Lt(1.0001)), 1.5));
  EXPECT_THAT(asset.clips[0].tracks[1].values, ElementsAre(0, 0, 0, 1));
  EXPECT_EQ(asset.warnings.size(), 2);
}

TEST(GltfReader, MinusOneMeansNoneAndWeightsOfMissingJointsGo) {
  TinyGltf file = tiny_character();
  file.primitive()["material"] = -1;
  file.primitive()["targets"][0]["NORMAL"] = -1;
  file.root["skins"][0]["joints"] = {1};
  const Asset asset = must(file.read());
  EXPECT_THAT(asset.meshes[0].primitives[0].weights, ElementsAre(1, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(asset.warnings.at(0).place, "meshes[0]");
}

TEST(GltfReader, JsonMayHaveAByteOrderMarkPaddingLatin1AndNan) {
  const std::string start = R"({"asset": {"version": "2.0"}, "nodes": [{"name": )";
  EXPECT_EQ(must(read_text("\xEF\xBB\xBF" + start + "\"a\"}]}" + std::string(3, '\0'))).nodes[0].name, "a");
  const Asset asset = must(read_text(start + "\"Fu\xDF NaN\", \"translation\": [NaN, 2, -Infinity]}]}"));
  EXPECT_EQ(asset.nodes[0].name, "Fuß NaN");
  EXPECT_EQ(asset.nodes[0].rest.translation, (Vec3{0, 2, 0}));
  ASSERT_EQ(asset.warnings.size(), 2);
  EXPECT_THAT(asset.warnings[0].cause, ::testing::HasSubstr("not UTF-8"));
  EXPECT_THAT(asset.warnings[1].cause, ::testing::HasSubstr("NaN"));
}

TEST(GltfReader, JsonMayBeUtf16OrUtf32) {
  for (const size_t width : {2, 4}) {
    std::string wide = "\xFF\xFE" + std::string(width - 2, '\0');
    for (const char letter : std::string(R"({"asset": {"version": "2.0"}, "nodes": [{"name": "a"}]})")) {
      wide += letter + std::string(width - 1, '\0');
    }
    const Asset asset = must(read_text(wide));
    EXPECT_EQ(asset.nodes.at(0).name, "a");
    EXPECT_TRUE(asset.warnings.empty());
  }
}

TEST(GltfReader, ErrorsNameTheirPlace) {
  const std::vector<std::tuple<std::string, json, std::string>> cases{
      {"/accessors/0/count", 4, "accessors[0]"},
      {"/accessors/0/count", "many", "accessors[0].count"},
      {"/accessors/0/type", "VEC2", "accessors[0].type"},
      {"/accessors/1/componentType", 5126, "accessors[1].componentType"},
      {"/bufferViews/0/byteLength", 1e9, "bufferViews[0]"},
      {"/bufferViews/0/buffer", nullptr, "bufferViews[0].buffer"},
      {"/nodes/0/mesh", 1, "nodes[0].mesh"},
      {"/nodes/2/children", {1}, "nodes[2]"},
      {"/nodes/2/translation", {1, 2}, "nodes[2].translation"},
      {"/skins/0/joints", {0, 1, 2}, "skins[0].inverseBindMatrices"},
      {"/animations/0/samplers/0/interpolation", "CUBICSPLINE", "animations[0].samplers[0]"},
      {"/asset/version", "1.0", "asset.version"},
      {"/extensionsRequired", {"ACME_secret"}, "extensionsRequired[0]"},
      {"/extras/theprototype/format", 2, "extras.theprototype.format"},
      {"/extras/sinew/version", 2, "extras.sinew.version"},
      {"/extensions/VRMC_vrm/specVersion", "2.0", "extensions.VRMC_vrm.specVersion"},
  };
  for (const auto& [pointer, value, place] : cases) {
    TinyGltf file = tiny_character();
    file.root[json::json_pointer(pointer)] = value;
    const Error error = error_of(file.read());
    EXPECT_EQ(error.place, place) << to_string(error);
    EXPECT_EQ(error.file, "tiny.glb");
    EXPECT_FALSE(error.remedy.empty());
  }
  EXPECT_EQ(error_of(read_text("{\n\"asset\": oops}")).place, "JSON line 2, column 10");
}

TEST(GltfReader, LimitsHold) {
  TinyGltf zeros = tiny_triangle();
  zeros.root["accessors"][0].erase("bufferView");
  zeros.root["accessors"][0]["count"] = 500'000'000;
  EXPECT_EQ(error_of(zeros.read()).code, ErrorCode::kLimitExceeded);
  EXPECT_EQ(error_of(read_text("{\"extras\":" + std::string(100'000, '['))).code, ErrorCode::kLimitExceeded);
  for (const Limits& limits : {Limits{.nodes = 2}, Limits{.vertices = 2}, Limits{.keys = 5}, Limits{.duration_s = 1}}) {
    EXPECT_EQ(error_of(tiny_character().read({.limits = limits})).code, ErrorCode::kLimitExceeded);
  }
}

TEST(GltfReader, EveryTruncationIsRefused) {
  const Bytes whole = tiny_character().glb();
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(read_asset(SharedBytes(Bytes(whole.begin(), whole.begin() + size)), {})) << size;
  }
}

// What `Asset` promises, shown by using it: it poses, and what is written from it reads back.
void use_if_readable(const Bytes& bytes) {
  Result<Asset> asset = read_asset(SharedBytes(bytes), {});
  if (!asset) return RC_ASSERT(!asset.error().cause.empty() && !asset.error().remedy.empty());
  NodePose pose = rest_pose(*asset);
  for (const Clip& clip : asset->clips) sample_clip(clip, 0.5f, pose);
  pose_meshes(*asset, Hierarchy(asset->nodes).to_model(pose));
  if (!asset->clips.empty()) asset->clips.erase(asset->clips.begin());
  RC_ASSERT(must(written_glb(*asset).read()).clips.size() == asset->clips.size());
  asset->source.reset();
  RC_ASSERT(must(written_glb(*asset).read()).nodes.size() >= asset->nodes.size());
}

RC_GTEST_PROP(GltfReader, ChangedBytesGiveAnErrorOrASoundAsset, ()) {
  Bytes bytes = tiny_character().glb();
  const size_t place = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()));
  bytes[place] = *rc::gen::resize(100, rc::gen::arbitrary<uint8_t>());
  use_if_readable(bytes);
}

RC_GTEST_PROP(GltfReader, ChangedValuesGiveAnErrorOrASoundAsset, ()) {
  static const json kLeaves = tiny_character().root.flatten();
  static const json kOddValues = R"([null, -1, 0, 1, 2, 3, 5121, 0.5, 1e12, 1e300, "", "VEC4", [], {}, true])"_json;
  const auto pick = [](size_t size) { return *rc::gen::resize(100, rc::gen::inRange<ptrdiff_t>(0, size)); };
  TinyGltf file = tiny_character();
  const json::json_pointer leaf(std::next(kLeaves.begin(), pick(kLeaves.size())).key());
  file.root[pick(4) == 0 ? leaf.parent_pointer() : leaf] = kOddValues[pick(kOddValues.size())];
  use_if_readable(file.glb());
}

TEST(GltfReader, CompressedBoxesAreUnitCubes) {
  SINEW_NEEDS_SHARED();
  for (const std::string name : {"BoxMeshopt.glb", "Box_Draco.glb"}) {
    const Asset asset = load_corpus("formats/gltf/" + name);
    const std::vector<PosedPrimitive> posed = pose_meshes(asset, rest_matrices(asset));
    float volume_m3 = 0;
    const std::vector<uint32_t>& corners = posed.at(0).primitive->triangles;
    const std::vector<Vec3>& points = posed[0].positions_model_m;
    for (size_t i = 0; i < corners.size(); i += 3) {
      volume_m3 += dot(points[corners[i]], cross(points[corners[i + 1]], points[corners[i + 2]])) / 6;
    }
    EXPECT_NEAR(volume_m3, 1, 1e-3) << name;

    const std::string path = shared_path("corpus/formats/gltf/" + name);
    EXPECT_EQ(error_of(read_asset(must(native_host().files->read(path, {})), {})).code, ErrorCode::kUnsupported);
  }
}

}  // namespace
}  // namespace sinew::test
