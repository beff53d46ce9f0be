#include <gmock/gmock.h>

#include <filesystem>

#include "formats/gltf/tiny_gltf.h"
#include "sinew/native/host.h"
#include "support/places.h"
#include "support/program.h"

namespace sinew::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Asset with_image_at(const std::string& uri, const ReadOptions& options = {}) {
  TinyGltf file = tiny_triangle();
  file.root["images"][0]["uri"] = uri;
  return must(file.read(options));
}

TEST(GltfContainer, OnlyVersionTwoWithJsonFirstIsRead) {
  Bytes old = tiny_triangle().glb();
  old[4] = 1;
  EXPECT_EQ(error_of(read_asset(SharedBytes(old), {})).code, ErrorCode::kUnsupported);
  Bytes other = tiny_triangle().glb();
  other[16] = 'X';
  EXPECT_EQ(error_of(read_asset(SharedBytes(other), {})).place, "byte 16");
  EXPECT_EQ(error_of(read_asset(SharedBytes(to_bytes(R"({"nodes": []})")), {})).code, ErrorCode::kUnsupported);
}

TEST(GltfContainer, ChunksAfterTheFirstBinaryOneAreIgnored) {
  for (const std::string_view chunk :
       {std::string_view("\4\0\0\0BIN\0abcd", 12), std::string_view("\x40\0\0\0ACME", 8)}) {
    Bytes bytes = tiny_triangle().glb();
    bytes.insert(bytes.end(), chunk.begin(), chunk.end());
    EXPECT_EQ(must(read_asset(SharedBytes(bytes), {})).meshes[0].primitives.at(0).positions[1], (Vec3{1, 0, 0}));
  }
}

TEST(GltfContainer, ADataUriIsBase64OrPercentEncoded) {
  EXPECT_EQ(as_text(with_image_at("data:;base64,Zm9v\r\nYg==").images[0].bytes.view()), "foob");
  EXPECT_EQ(as_text(with_image_at("data:,a%20b%zz%2").images[0].bytes.view()), "a b%zz%2");
  for (const std::string uri : {"data:;base64,Zm*v", "data:;base64"}) {
    TinyGltf file = tiny_triangle();
    file.root["buffers"][0]["uri"] = uri;
    EXPECT_EQ(error_of(file.read()).place, "buffers[0].uri") << uri;
  }
}

TEST(GltfContainer, ANameIsTriedAsItStandsTooButAnAddressNever) {
  std::vector<std::string> asked;
  ReadOptions options;
  options.read_neighbour = [&](std::string_view name) -> Result<SharedBytes> {
    asked.emplace_back(name);
    if (name == "50%25.png") return SharedBytes(to_bytes("found"));
    return fail({.code = ErrorCode::kNotFound, .cause = "there is no such file"});
  };
  EXPECT_THAT(with_image_at("scheme://skin.png", options).warnings.at(0).cause, HasSubstr("address"));
  EXPECT_EQ(as_text(with_image_at("50%25.png", options).images[0].bytes.view()), "found");
  EXPECT_THAT(asked, ElementsAre("50%.png", "50%25.png"));
}

TEST(GltfContainer, ATextureOutsideTheFolderIsLeftOutWithARemedyThatWorks) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "models");
  std::filesystem::create_directory(folder / "art");
  write_file(folder / "art/my skin.png", "found");
  const auto read = [&](const std::string& uri) {
    return with_image_at(uri, read_options_for(native_host(), folder / "models/a.gltf"));
  };
  for (const std::string uri : {"../art/my%20skin.png", "..\\art\\my skin.png"}) {
    const Asset asset = read(uri);
    EXPECT_TRUE(asset.images[0].bytes.empty());
    EXPECT_THAT(asset.warnings.at(0).cause, HasSubstr("outside this file's folder"));
    EXPECT_THAT(asset.warnings.at(0).remedy,
                HasSubstr(R"(as "art/my skin.png" and change its "uri" to "art/my skin.png")"));
  }
  EXPECT_THAT(read(folder / "art/my skin.png").warnings.at(0).remedy, HasSubstr(R"("uri" to "my skin.png")"));
  EXPECT_THAT(read("art/my skin.png").warnings.at(0).remedy, HasSubstr(R"(in "art/" beside this one)"));

  std::filesystem::copy(folder / "art", folder / "models/art");
  EXPECT_EQ(as_text(read("art/my skin.png").images[0].bytes.view()), "found");
}

TEST(GltfContainer, AnImagesSignatureGivesItsType) {
  EXPECT_EQ(with_image_at("data:,%ABKTX%2020%BB%0D%0A%1A%0A").images[0].mime_type, "image/ktx2");
  EXPECT_EQ(with_image_at("data:,RIFF0000WEBPVP8L").images[0].mime_type, "image/webp");
  EXPECT_EQ(with_image_at("data:,RIFF0000WAVEfmt0").images[0].mime_type, "");
}

TEST(GltfContainer, SeveralBuffersBecomeOneAndKeepTheirData) {
  TinyGltf file = tiny_triangle();
  file.add("buffers", {{"byteLength", 3}, {"uri", "data:;base64,AgEA"}});  // 2, 1, 0.
  const int view = file.add("bufferViews", {{"buffer", 1}, {"byteLength", 3}});
  file.primitive()["indices"] =
      file.add("accessors", {{"bufferView", view}, {"componentType", 5121}, {"count", 3}, {"type", "SCALAR"}});
  const TinyGltf copy = written_glb(must(file.read()));
  EXPECT_EQ(copy.root.at("buffers").size(), 1);
  EXPECT_THAT(must(copy.read()).meshes[0].primitives.at(0).triangles, ElementsAre(2, 1, 0));
}

}  // namespace
}  // namespace sinew::test
