#include <gtest/gtest.h>

#include "formats/zip/zip.h"
#include "support/results.h"

namespace sinew {
namespace {

using test::error_of;
using test::must;

ZipEntry text_entry(const std::string& path, const std::string& text) { return {path, SharedBytes(to_bytes(text))}; }

TEST(ZipWriter, WritesTheRecordsOfTheSpecification) {
  using namespace std::string_literals;
  const std::string description = "\x14\0\0\x08\0\0\0\0\x21\0\x26\x39\xF4\xCB\x09\0\0\0\x09\0\0\0\x03\0\0\0"s;
  const std::string expected = "PK\3\4" + description + "a/b123456789" +  //
                               "PK\1\2\x14\3" + description + "\0\0\0\0\0\0\0\0\xA4\x81\0\0\0\0a/b"s +
                               "PK\5\6\0\0\0\0\1\0\1\0\x31\0\0\0\x2A\0\0\0\0\0"s;
  EXPECT_EQ(as_text(must(write_zip(std::vector{text_entry("a\\b", "123456789")}, "a.zip"))), expected);
}

TEST(ZipWriter, DeflatesWhatGetsSmaller) {
  EXPECT_LT(must(write_zip(std::vector{text_entry("a", std::string(10'000, 'a'))}, "a.zip")).size(), 200U);
}

TEST(ZipWriter, AlignsDataWhateverTheLengthOfTheName) {
  for (size_t length = 1; length < 70; ++length) {
    const std::vector entries{text_entry(std::string(length, 'n'), "first"), text_entry("b", "second")};
    const Bytes zip = must(write_zip(entries, "a.usdz", ZipLayout::kAligned));
    EXPECT_EQ(as_text(zip).find("first") % 64, 0U);
    EXPECT_EQ(as_text(zip).find("second") % 64, 0U);
  }
}

TEST(ZipWriter, RefusesNamesThatLeaveTheFolderOrCollide) {
  for (const char* path : {"../a", "/etc/a", "C:\\a", "a/../../b", "", "./NOTES.txt"}) {
    const std::vector entries{text_entry("notes.txt", ""), text_entry(path, "")};
    EXPECT_EQ(error_of(write_zip(entries, "a.zip")).file, "a.zip") << path;
  }
}

}  // namespace
}  // namespace sinew
