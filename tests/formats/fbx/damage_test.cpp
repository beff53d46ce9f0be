#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "formats/fbx/heap_meter.h"
#include "formats/fbx/tiny_fbx.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;

class FbxDamage : public EveryFbxForm {
 protected:
  // The files have some 3 kB, so this is far below what any count in them could ask for.
  static constexpr size_t kLittleMemory = 1 << 20;

  static Result<Asset> read_in_little_memory(const Bytes& bytes) {
    Result<Asset> result;
    EXPECT_LT(peak_heap_bytes([&] { result = read_asset(SharedBytes(bytes), {.path = "hurt.fbx"}); }), kLittleMemory);
    return result;
  }
};
SINEW_IN_EVERY_FBX_FORM(FbxDamage);

TEST_P(FbxDamage, AFileCutAnywhereIsSaidToBeCut) {
  const Bytes whole = tiny_fbx_character().bytes(GetParam());
  for (ptrdiff_t size = 20; size + 1 < std::ssize(whole); ++size) {
    const Error error = error_of(read_in_little_memory(Bytes(whole.begin(), whole.begin() + size)));
    ASSERT_THAT(error.cause, HasSubstr("cut short")) << "at " << size;
    ASSERT_EQ(error.file, "hurt.fbx");
    ASSERT_NE(error.remedy, "");
  }
}

TEST_P(FbxDamage, ChangedBytesGiveAnErrorOrAModelThatCanBeWritten) {
  const Bytes whole = tiny_fbx_character().bytes(GetParam());
  std::mt19937 random(1);
  size_t refused = 0;
  for (int round = 0; round < 1500; ++round) {
    Bytes hurt = whole;
    hurt[random() % hurt.size()] = static_cast<uint8_t>(round % 3 == 0 ? 0xFF : random());
    SCOPED_TRACE(round);
    const Result<Asset> asset = read_in_little_memory(hurt);
    if (asset) {
      const Bytes glb = must(write_asset(*asset, FileFormat::kGlb)).bytes;
      ASSERT_NO_THROW(must(read_asset(SharedBytes(glb), {})));
    } else {
      ASSERT_NE(asset.error().remedy, "");
      ++refused;
    }
  }
  EXPECT_GT(refused, 100U);
}

TEST_P(FbxDamage, APolygonWithAPointThatIsNotThereIsPlaced) {
  file.geometry(file.model("plate", 0, {}, "Mesh"), {0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 1, -2'000'000'001});
  const Error error = error_of(read_in_little_memory(file.bytes(GetParam())));
  EXPECT_EQ(error.cause, "a polygon uses point 2000000000, but the mesh has 3");
  EXPECT_THAT(error.place, ::testing::StartsWith(GetParam() == FbxForm::kText ? "line " : "byte "));
}

TEST_P(FbxDamage, ParentsThatFormALoopAreRefused) {
  const int64_t egg = file.add("Model", "egg", "Null");
  file.connect(egg, file.model("hen", egg));
  EXPECT_THAT(error_of(file.read(GetParam())).cause, HasSubstr("form a loop"));
}

TEST_P(FbxDamage, ATakeThatLastsForYearsIsRefused) {
  file.animate(file.take("Long", 0, 0), file.model("slider"), "Lcl Translation", "X", {{0, 0}, {1e8, 1}});
  EXPECT_EQ(error_of(read_in_little_memory(file.bytes(GetParam()))).code, ErrorCode::kLimitExceeded);
}

TEST_P(FbxDamage, NestingIsLimited) {
  FbxRecord nest{"Nest"};
  for (int depth = 0; depth < 20; ++depth) nest = {"Nest", {}, {nest}};
  file.definitions = {nest};
  EXPECT_EQ(error_of(file.read(GetParam(), {.limits = {.depth = 16}})).code, ErrorCode::kLimitExceeded);
}

TEST(FbxArrays, ACountThatTheBytesCannotHoldTakesNoMemory) {
  for (const FbxForm form : {FbxForm::kBinary, FbxForm::kWideAndCompressed}) {
    Bytes bytes = tiny_fbx_character().bytes(form);
    const std::string_view start = "Verticesd";
    std::fill_n(&bytes[as_text(bytes).find(start) + start.size()], 4, 0x7F);
    Error error;
    EXPECT_LT(peak_heap_bytes([&] { error = error_of(read_asset(SharedBytes(bytes), {})); }), 200'000U);
    EXPECT_THAT(error.cause, HasSubstr("Vertices claims 2139062143 numbers"));
  }
}

}  // namespace
}  // namespace sinew::test
