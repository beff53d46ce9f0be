#include "asset/paths.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "sinew/native/host.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew {
namespace {

TEST(Paths, OneThatAFileNamesStaysInItsFolder) {
  EXPECT_EQ(contained_path("textures\\.\\old\\..\\skin.png"), "textures/skin.png");
  for (const char* path : {"../a", "a/../../b", "/a", "C:\\a", "\\\\server\\a", "..\\a", "", "."}) {
    EXPECT_EQ(contained_path(path), std::nullopt) << path;
  }
}

TEST(Paths, ALinkDoesNotLeadAReadOutOfTheFolder) {
  const test::TemporaryFolder folder;
  std::filesystem::create_directory(folder / "model");
  test::write_file(folder / "outside.bin", "out");
  test::write_file(folder / "model/inside.bin", "in");
  std::filesystem::create_symlink(folder / "outside.bin", folder / "model/link.bin");
  const ReadOptions options = read_options_for(native_host(), folder / "model/a.gltf");
  EXPECT_EQ(as_text(test::must(options.read_neighbour("inside.bin")).view()), "in");
  EXPECT_FALSE(options.read_neighbour("link.bin"));
  EXPECT_FALSE(options.read_neighbour("../outside.bin"));
}

TEST(Paths, AnyTextBecomesOneLegalFileName) {
  EXPECT_EQ(safe_file_name("../Armature|Walk: fast?"), "_._Armature_Walk_ fast_");
  EXPECT_EQ(safe_file_name("NUL.glb"), "_NUL.glb");
  EXPECT_EQ(safe_file_name("-rf"), "_rf");
  EXPECT_EQ(safe_file_name("歩く"), "歩く");
  EXPECT_LT(safe_file_name(std::string(999, 'a')).size(), 200U);
}

}  // namespace
}  // namespace sinew
