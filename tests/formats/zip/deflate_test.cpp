#include "formats/zip/deflate.h"

#include <gtest/gtest.h>

#include <optional>
#include <random>
#include <string>

namespace sinew {
namespace {

Bytes from_hex(std::string_view hex) {
  Bytes bytes;
  for (size_t at = 0; at < hex.size(); at += 2) {
    bytes.push_back(static_cast<uint8_t>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16)));
  }
  return bytes;
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

std::optional<std::string> inflated(ByteView stream, size_t size) {
  Bytes out(size);
  Bytes other(size);
  const bool is_sound = inflate_zlib(stream, out);
  EXPECT_EQ(inflate_zlib_with_beast(stream, other), is_sound);
  if (!is_sound) return std::nullopt;
  EXPECT_TRUE(other == out);
  return std::string(as_text(out));
}

// Made by zlib itself: "abc" forty times, with the fixed code.
const Bytes kFortyAbc = from_hex("78da4b4c4a4e1c080400dbf62df1");

TEST(Inflate, ReadsEveryKindOfBlockThatZlibWrites) {
  EXPECT_EQ(inflated(from_hex("789c030000000001"), 0), "");
  EXPECT_EQ(inflated(from_hex("789c4b040000620062"), 1), "a");
  EXPECT_EQ(inflated(from_hex("7801010500faff53696e657705d30207"), 5), "Sinew");
  EXPECT_EQ(inflated(kFortyAbc, 120), repeated("abc", 40));
  EXPECT_EQ(inflated(from_hex("780105c101010000008090adfa3f22104208218410420821841042082184104208a101c6d42d97"), 120),
            repeated("aaab", 30));
}

TEST(Inflate, RefusesACutStreamAWrongSizeAndAWrongChecksum) {
  for (size_t size = 0; size < kFortyAbc.size(); ++size) EXPECT_FALSE(inflated(ByteView(kFortyAbc).first(size), 120));
  EXPECT_FALSE(inflated(kFortyAbc, 119));
  EXPECT_FALSE(inflated(kFortyAbc, 121));
  Bytes damaged = kFortyAbc;
  damaged.back() ^= 1U;
  EXPECT_FALSE(inflated(damaged, 120));
}

TEST(Inflate, IgnoresBytesAfterTheStream) {
  Bytes padded = kFortyAbc;
  padded.resize(padded.size() + 9);
  EXPECT_EQ(inflated(padded, 120), repeated("abc", 40));
}

TEST(Deflate, RoundTripsWhereverInAByteTheLastCodeEnds) {
  std::mt19937 random(1);
  for (size_t size = 0; size < 200'000; size += 1 + size / 16) {
    std::string text(size, ' ');
    const auto letters = static_cast<unsigned>(size % 5 == 0 ? 256 : 1 + size % 11);
    for (char& letter : text) letter = static_cast<char>(random() % letters);
    ASSERT_TRUE(inflated(deflate_zlib(as_bytes(text), 1 + static_cast<int>(size % 9)), size) == text) << size;
  }
}

TEST(Crc32, GivesTheStandardCheckValue) { EXPECT_EQ(crc32(as_bytes("123456789")), 0xCBF43926); }

}  // namespace
}  // namespace sinew
