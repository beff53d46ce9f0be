#include <gmock/gmock.h>

#include "formats/bvh/bvh_samples.h"
#include "support/near.h"

namespace sinew {
namespace {

using namespace test;
using ::testing::HasSubstr;

constexpr float kExactM = 1e-5f;

const std::string kCraneHierarchy = R"(HIERARCHY
ROOT Base
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Long Arm
  {
    OFFSET 0 2.5 0
    CHANNELS 2 Xrotation Zrotation
    End Site
    {
      OFFSET 1 0 0
    }
  }
}
)";
const std::string kCrane = kCraneHierarchy + R"(MOTION
Frames: 3
Frame Time: 0.5
0 0 0 0 0 0 0 0
1.5 0 0 0 0 0 90 90
3 0 0 90 0 90 0 0
)";

void expect_crane(const Asset& crane) {
  ASSERT_EQ(crane.nodes.size(), 3U);
  EXPECT_EQ(crane.clips.at(0).duration_s, 1);
  // The last channel acts first: Z lifts the tip to +Y, and then X tips it to +Z.
  EXPECT_TRUE(is_near(played_place(crane, "Long Arm_End", 0.5f), {1.5f, 2.5f, 1}, kExactM));
  EXPECT_TRUE(is_near(played_place(crane, "Long Arm_End", 1), {0.5f, 0, -1}, kExactM));
}

std::string as_utf16(const std::string& ascii, bool big_endian) {
  std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

TEST(BvhReader, ObeysEachJointsOwnChannels) {
  const Asset crane = must(read_bvh_text(kCrane));
  expect_crane(crane);
  EXPECT_EQ(crane.clips[0].name, "walk");
  EXPECT_TRUE(crane.warnings.empty());
}

TEST(BvhReader, ReadsOtherSpellingsAndEncodingsAlike) {
  const std::vector<std::string> spellings{
      replaced(kCrane, "\n", "\r\n"),
      replaced(kCrane, "\n", "\r"),
      replaced(kCrane, "\n", " \t\n\n"),
      replaced(kCrane, "\n", " "),
      replaced(kCrane, ".", ","),
      replaced(kCrane, " 0", "\u00A00"),
      replaced(kCrane, "\n  {", "{"),
      replaced(replaced(kCrane, "End Site", "end site tip"), "rotation", "ROTATION"),
      replaced(replaced(kCrane, "Frames: ", "FRAMES :"), "Frame Time: 0.5", "FrameTime:.5"),
      replaced(kCrane, " 90", " +9.0e+01"),
      replaced(kCrane, "1.5 0 0 ", "1.5 0 0\n"),
      replaced(kCrane, "CHANNELS 2", "CHANNELS 3"),
      "\xEF\xBB\xBF" + kCrane,
      "Exported by a tool\n# take 4\n" + kCrane + "// end\n\x1A",
      kCrane.substr(0, kCrane.size() - 1),
      as_utf16(kCrane, false),
      as_utf16(kCrane, true),
  };
  for (const std::string& text : spellings) {
    SCOPED_TRACE(text);
    const Asset crane = must(read_bvh_text(text));
    expect_crane(crane);
    EXPECT_TRUE(crane.warnings.empty());
  }
}

TEST(BvhReader, ReadsLatin1Names) {
  EXPECT_EQ(must(read_bvh_text(replaced(kCrane, "Base", "Fu\xDF"))).nodes[0].name, "Fuß");
}

TEST(BvhReader, WarnsOfNamesInACodePage) {
  const std::string windows_1251 = "\xCA\xEE\xEB\xE5\xED\xEE";  // Колено
  const std::string shift_jis = "\x83\x7B\x81\x5B\x83\x93";     // ボーン, with the byte of a brace.
  for (const std::string& name : {windows_1251, shift_jis}) {
    for (const std::string& text : {kCrane, replaced(kCrane, "\n{", "{"), replaced(kCrane, " 0", "\u00A00")}) {
      const Asset crane = must(read_bvh_text(replaced(text, "Base", name)));
      expect_crane(crane);
      ASSERT_EQ(crane.warnings.size(), 1U);
      EXPECT_THAT(crane.warnings[0].cause, ::testing::AllOf(HasSubstr("not UTF-8"), HasSubstr(crane.nodes[0].name)));
      EXPECT_THAT(crane.warnings[0].remedy, HasSubstr("save it as UTF-8"));
    }
  }
  const Asset crane = must(read_bvh_text("# " + windows_1251 + "\n" + replaced(kCrane, "Base\n", "Колено")));
  EXPECT_EQ(crane.nodes[0].name, "Колено");
  EXPECT_TRUE(crane.warnings.empty());
}

TEST(BvhReader, TrustsTheRowsOverTheFrameCount) {
  for (const char* count : {"0", "2", "999999999"}) {
    const Asset crane = must(read_bvh_text(replaced(kCrane, "Frames: 3", std::string("Frames: ") + count)));
    expect_crane(crane);
    EXPECT_THAT(crane.warnings.at(0).cause, HasSubstr("but the file has 3"));
  }
}

TEST(BvhReader, LeavesOutACutLastRow) {
  const Asset crane = must(read_bvh_text(kCrane + "4 0 -"));
  expect_crane(crane);
  EXPECT_EQ(crane.warnings.at(0).place, "line 22");
}

TEST(BvhReader, NamesTheLineOfAFault) {
  const auto fault = [](const std::string& from, const std::string& to) {
    const Error error = error_of(read_bvh_text(replaced(kCrane, from, to)));
    return error.place + ": " + error.cause;
  };
  EXPECT_EQ(fault("1.5 0", "1.5"), "line 20: this frame has 7 values, but HIERARCHY declares 8 channels");
  EXPECT_THAT(fault("90\n3", "\n90 3"), HasSubstr("line 20: this frame has 7 values"));
  EXPECT_EQ(fault("1.5", "nan"), "line 20: \"nan\" stands where a finite number should be");
  EXPECT_THAT(fault("1.5", "1e39"), HasSubstr("line 20"));
  EXPECT_THAT(fault("2 Xrotation", "2 Wrotation"), HasSubstr("line 9: \"Wrotation\""));
  EXPECT_THAT(fault("}\nMOTION", "MOTION"), HasSubstr("closing brace of \"Base\""));
}

TEST(BvhReader, ACutFileIsRefusedOrWarnedOf) {
  for (size_t size = 0; size + 2 < kCrane.size(); ++size) {
    const Result<Asset> crane = read_bvh_text(kCrane.substr(0, size));
    EXPECT_TRUE(!crane || !crane->warnings.empty()) << size;
  }
}

TEST(BvhReader, KeepsToTheLimits) {
  for (const Limits& limits : {Limits{.depth = 2}, Limits{.nodes = 2}, Limits{.keys = 4}, Limits{.duration_s = 0.9}}) {
    EXPECT_EQ(error_of(read_bvh_text(kCrane, limits)).code, ErrorCode::kLimitExceeded);
  }
}

TEST(BvhReader, ARefusalGivesTheLimitsValue) {
  EXPECT_EQ(error_of(read_bvh_text(kCrane, {.keys = 4})).cause, "the take has 8 keys, and the limit is 4");
  EXPECT_EQ(error_of(read_bvh_text(kCrane, {.duration_s = 0.5})).cause, "the take lasts 1 s, and the limit is 0.5 s");
}

TEST(BvhReader, AFrameTimeOfManySecondsIsARateOrMilliseconds) {
  const std::vector<std::tuple<std::string, double, std::string>> cases{
      {"120", 120, "taken as frames a second"}, {"29.97", 30 / 1.001, "frames a second"},
      {"23.98", 24 / 1.001, "frames a second"}, {"33,333", 30, "taken as milliseconds"},
      {"8.333", 120, "milliseconds"},           {"2", 0.5, "each frame lasts 2 seconds"},
      {"33333", 30, "no usable time"}};
  for (const auto& [stated, fps, told] : cases) {
    const Asset crane = must(read_bvh_text(replaced(kCrane, "Time: 0.5", "Time: " + stated)));
    EXPECT_DOUBLE_EQ(crane.clips.at(0).info.fps, fps) << stated;
    EXPECT_THAT(crane.warnings.at(0).cause, HasSubstr(told));
  }
}

TEST(BvhReader, SnapsTheRateOnlyWithinRounding) {
  const auto fps = [](const std::string& step) {
    return must(read_bvh_text(replaced(kCrane, "Time: 0.5", "Time: " + step))).clips.at(0).info.fps;
  };
  EXPECT_EQ(fps(".03333"), 30);
  EXPECT_EQ(fps("0.008333"), 120);
  EXPECT_DOUBLE_EQ(fps("0.008342"), 120 / 1.001);
  EXPECT_DOUBLE_EQ(fps("0.03"), 1 / 0.03);
  EXPECT_EQ(fps("0"), 30);
  EXPECT_EQ(fps(""), 30);
}

Asset read_slider(const std::string& offset, const std::string& rows) {
  return must(read_bvh_text("HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 0 JOINT b { OFFSET " + offset +
                            " CHANNELS 3 Xposition Yposition Zposition } } MOTION\nFrames: 2\nFrame Time: 1\n" + rows));
}

TEST(BvhReader, PositionsReplaceTheOffsetUnlessTheyStayNearZero) {
  EXPECT_TRUE(is_near(played_place(read_slider("0 2 0", "0 2 0\n0 2.1 0\n"), "b", 1), {0, 2.1f, 0}, kExactM));
  EXPECT_TRUE(is_near(played_place(read_slider("0 2 0", "0 0 0\n0 0.1 0\n"), "b", 1), {0, 2.1f, 0}, kExactM));
}

TEST(BvhReader, ARootThatTravelsFromItsOffsetKeepsItsHeightAndOneThatLiesDownLosesIt) {
  const auto root_at_end = [](const std::string& rows) {
    const std::string start = "HIERARCHY ROOT a { OFFSET 0 1 0 CHANNELS 3 Xposition Yposition Zposition } MOTION\n";
    return played_place(must(read_bvh_text(start + rows)), "a", 1);
  };
  EXPECT_TRUE(is_near(root_at_end("0 0 0\n0 -0.02 3\n0 0.01 6\n"), {0, 1.01f, 6}, kExactM));
  EXPECT_TRUE(is_near(root_at_end("0 0.1 0\n0 0.1 0\n0 0.1 0\n"), {0, 0.1f, 0}, kExactM));
}

TEST(BvhReader, ZeroOffsetsTakeTheirRestFromTheFrames) {
  EXPECT_TRUE(is_near(rest_place(read_slider("0 0 0", "0 2 0\n0 2 0\n"), "b"), {0, 2, 0}, kExactM));
}

TEST(BvhReader, ReadsSeveralRootsAndScaleChannels) {
  const Asset pair = must(read_bvh_text(R"(HIERARCHY
      ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition }
      ROOT end { OFFSET 0 0 1 CHANNELS 1 Yscale End Site { OFFSET 0 1 0 } }
      MOTION Frames: 1 Frame Time: 0.1
      4 3)"));
  EXPECT_TRUE(is_near(played_place(pair, "a", 0), {4, 0, 0}, kExactM));
  EXPECT_TRUE(is_near(played_place(pair, "end_End", 0), {0, 3, 1}, kExactM));
}

TEST(BvhReader, ASkeletonWithNoFramesHasNoClip) {
  const Asset crane = must(read_bvh_text(kCraneHierarchy + "MOTION\nFrames: 0\nFrame Time: 0.1\n"));
  EXPECT_EQ(crane.nodes.size(), 3U);
  EXPECT_TRUE(crane.clips.empty());
}

TEST(BvhReader, ALargeCreatureIsTakenToBeInCentimetres) {
  EXPECT_TRUE(
      is_near(rest_place(must(read_bvh_text(replaced(kCrane, "2.5", "250"))), "Long Arm"), {0, 2.5f, 0}, kExactM));
}

TEST(BvhReader, AJointThatIsMerelyNamedEndHasChannels) {
  for (const std::string name : {"end", "End", "EndSite"}) {
    const Asset crane = must(read_bvh_text(replaced(kCrane, "Long Arm", name)));
    EXPECT_TRUE(is_near(played_place(crane, name + "_End", 0.5f), {1.5f, 2.5f, 1}, kExactM));
  }
}

}  // namespace
}  // namespace sinew
