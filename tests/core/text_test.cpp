#include "core/text.h"

#include <gtest/gtest.h>

#include "sinew/core/result.h"

namespace sinew {
namespace {

using namespace std::string_view_literals;

TEST(Text, EveryUsualEncodingGivesTheSameUtf8) {
  for (const std::string_view saved :
       {"ab\xC3\xA9"sv, "\xEF\xBB\xBF\x61\x62\xC3\xA9"sv, "ab\xE9"sv, "\xFF\xFE\x61\0\x62\0\xE9\0"sv,
        "\xFE\xFF\0\x61\0\x62\0\xE9"sv, "\x61\0\x62\0\xE9\0"sv, "\0\x61\0\x62\0\xE9"sv}) {
    EXPECT_EQ(decode_text(as_bytes(saved)), "ab\xC3\xA9");
  }
}

TEST(Text, SurrogatePairsAreJoinedAndLoneOnesReplaced) {
  EXPECT_EQ(decode_text(as_bytes("\xFF\xFE\x3D\xD8\x83\xDC"sv)), "\xF0\x9F\x92\x83");  // U+1F483
  EXPECT_EQ(decode_text(as_bytes("\xFF\xFE\x3D\xD8"sv)), "\xEF\xBF\xBD");
}

TEST(Text, Utf32IsReadInEitherOrderWithOrWithoutAMark) {
  const std::string little("a\0\0\0\x83\xF4\x01\0"sv);
  const std::string big("\0\0\0a\0\x01\xF4\x83"sv);
  for (const std::string& saved :
       {little, big, std::string("\xFF\xFE\0\0"sv) + little, std::string("\0\0\xFE\xFF"sv) + big}) {
    EXPECT_EQ(decode_text(as_bytes(saved)), "a\U0001F483");
  }
  EXPECT_EQ(decode_text(as_bytes("a\0\0\0\0\xD8\0\0\0\0\x11\0b"sv)), "a\uFFFD\uFFFD");
}

TEST(Text, ANameCannotDriveATerminal) {
  EXPECT_EQ(printable("a\x1B[2J\n\xC2\x9B \xE8\x85\xB0"), "a\\x1b[2J\\x0a\\x9b \xE8\x85\xB0");
}

TEST(Text, ListsReadAsEnglish) {
  const std::vector<std::string> items{"a", "b", "c", "d"};
  EXPECT_EQ(list_in_words(std::span(items).first(1)), "a");
  EXPECT_EQ(list_in_words(items), "a, b, c and d");
  EXPECT_EQ(list_in_words(items, 2), "a, b and 2 more");
}

TEST(Text, AnErrorShowsFilePlaceCauseAndRemedy) {
  const Error error{.file = "walk.bvh", .place = "line 3", .cause = "it is cut short", .remedy = "Export it again"};
  EXPECT_EQ(to_string(error), "walk.bvh: line 3: it is cut short.\n  Export it again.");
}

}  // namespace
}  // namespace sinew
