#include "runtime/container.h"

#include <gmock/gmock.h>

#include "sinew/runtime/crowd.h"
#include "support/results.h"
#include "twin.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;

class PackedFiles : public ::testing::Test {
 protected:
  static bool loads(const Bytes& file) { return PackedCharacter::load(file) || PackedClip::load_all(file); }

  // The file with one word changed, and with a checksum to match, as a faulty packer would write it.
  Bytes with_a_wrong_word(std::string_view magic, const Bytes& file) {
    const ByteView content = must(packed::unseal(magic, file, {}));
    Bytes changed(content.begin(), content.end());
    Dice& dice = made_.dice();
    const std::array<uint32_t, 5> words{0, dice.below(64), dice.below(content.size()), dice.bits(), UINT32_MAX};
    std::memcpy(&changed[size_t{4} * dice.below(content.size() / 4)], &words[dice.below(words.size())], 4);
    return packed::seal(magic, changed);
  }

  MadeUp made_{18, 2};
  PackedClip clip_ = made_.add_clip(Timing::kUneven);
  std::array<Bytes, 2> files_{made_.character_file(), made_.last_clip_file()};
};

// Plays it alone and in a crowd.
std::vector<Matrix3x4> play_everywhere(PackedCharacter character, PackedClip clip) {
  const std::array layers{Layer{clip, 0.8f}, Layer{clip, 1e9f, 0.5f, nullptr, LayerMode::kOverride}};
  const std::vector<CrowdMember> members(17, {layers});
  std::vector<Matrix3x4> skinning(members.size() * character.palette().size());
  CrowdWorker(character).update({.members = members, .skin = character.palette(), .skinning = skinning});
  return skinning;
}

TEST(Checksum, IsCrc32) { EXPECT_EQ(packed::checksum_of(as_bytes("123456789")), 0xCBF43926U); }

TEST_F(PackedFiles, ACharacterKeepsWhatWasPacked) {
  const PackedCharacter character = made_.character();
  EXPECT_EQ(character.joint_count(), 18U);
  EXPECT_EQ(character.find_joint("joint 17"), 17);
  EXPECT_EQ(character.find_joint("tail"), kNone);
  EXPECT_EQ(character.parent(17), 5);
  EXPECT_EQ(character.rest(17), made_.data().joints[17].rest);
  EXPECT_EQ(character.find_morph("morph 1"), 1);
  EXPECT_TRUE(std::ranges::equal(character.skin(0), made_.data().palette));
  EXPECT_EQ(character.joint_of(Bone::kHips), kNone);
}

TEST_F(PackedFiles, AFileCutAnywhereIsRefused) {
  for (const Bytes& file : files_) {
    ASSERT_TRUE(loads(file));
    for (size_t size = 0; size < file.size(); ++size) ASSERT_FALSE(loads({file.data(), file.data() + size})) << size;
  }
}

TEST_F(PackedFiles, AFileWithAnyByteChangedIsRefused) {
  for (const Bytes& file : files_) {
    for (size_t place = 0; place < file.size(); ++place) {
      Bytes changed = file;
      changed[place] ^= 1U << (place % 8);
      ASSERT_FALSE(loads(changed)) << place;
    }
  }
}

TEST_F(PackedFiles, ALaterVersionIsRefusedAsSuch) {
  files_[1][8] = 2;
  const Error error = error_of(PackedClip::load_all(files_[1], "walk.clips"));
  EXPECT_EQ(error.code, ErrorCode::kUnsupported);
  EXPECT_THAT(to_string(error), HasSubstr("walk.clips: the file has format version 2"));
}

TEST_F(PackedFiles, TheOtherKindOfFileIsNamed) {
  EXPECT_EQ(error_of(PackedClip::load_all(files_[0])).cause, "this holds a packed character, not packed clips");
}

TEST_F(PackedFiles, BytesThatAreNotAlignedAreRefused) {
  files_[0].insert(files_[0].begin(), 0);
  EXPECT_EQ(error_of(PackedCharacter::load(ByteView(files_[0]).subspan(1))).code, ErrorCode::kInvalidArgument);
}

// The sanitizers' build also sees any read out of bounds.
TEST_F(PackedFiles, AWrongClipWithARightChecksumIsRefusedOrPlaysWithFiniteNumbers) {
  int refused = 0;
  for (int attempt = 0; attempt < 3000; ++attempt) {
    const Bytes file = with_a_wrong_word(packed::kClipsMagic, files_[1]);
    const auto clips = PackedClip::load_all(file);
    refused += clips ? 0 : 1;
    if (!clips) continue;
    const std::vector<Matrix3x4> skinning = play_everywhere(made_.character(), clips->front());
    ASSERT_TRUE(packed::all_finite(skinning.front().values) && packed::all_finite(skinning.back().values)) << attempt;
  }
  EXPECT_GT(refused, 100);
}

TEST_F(PackedFiles, AWrongCharacterWithARightChecksumIsRefusedOrKeepsItsIndicesInRange) {
  int refused = 0;
  for (int attempt = 0; attempt < 3000; ++attempt) {
    const Bytes file = with_a_wrong_word(packed::kCharacterMagic, files_[0]);
    const auto character = PackedCharacter::load(file);
    refused += character ? 0 : 1;
    if (!character) continue;
    play_everywhere(*character, clip_);
    for (size_t joint = 0; joint < character->joint_count(); ++joint) {
      ASSERT_LT(character->parent(joint), static_cast<int>(joint));
      ASSERT_LT(std::string(character->joint_name(joint)).size(), file.size());
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(PackedFiles, SectionsAreAddedAndReplacedWithoutHarmToTheRest) {
  const Bytes one = with_section(made_.character(), "graph", as_bytes("old"));
  const Bytes two = with_section(must(PackedCharacter::load(one)), "springs", as_bytes("hair"));
  const Bytes three = with_section(must(PackedCharacter::load(two)), "graph", as_bytes("newer"));
  const PackedCharacter character = must(PackedCharacter::load(three));
  EXPECT_EQ(as_text(character.section("graph")), "newer");
  EXPECT_EQ(as_text(character.section("springs")), "hair");
  EXPECT_EQ((character.section("graph").data() - three.data()) % 16, 0);
  EXPECT_TRUE(character.section("cloth").empty());
  EXPECT_EQ(play_everywhere(character, clip_), play_everywhere(made_.character(), clip_));
}

TEST_F(PackedFiles, TimeWrapsInALoopAndIsClampedOtherwise) {
  EXPECT_EQ(clip_.wrap(2.5f), 2);
  EXPECT_EQ(clip_.wrap(-1), 0);
  packed::ClipData data = made_.data_of(clip_);
  data.header.flags = packed::kLoopFlag;
  const Bytes file = packed::seal(packed::kClipsMagic, packed::write_clip(data));
  const PackedClip loop = must(PackedClip::load_all(file)).front();
  EXPECT_EQ(loop.wrap(2.5f), 0.5f);
  EXPECT_EQ(loop.wrap(-0.5f), 1.5f);
  EXPECT_EQ(loop.wrap(NAN), 0);
}

TEST_F(PackedFiles, AClipSaysWhyItDoesNotSuitACharacter) {
  EXPECT_TRUE(check_suits(clip_, made_.character()));
  EXPECT_THAT(error_of(check_suits(clip_, MadeUp(5).character())).cause,
              HasSubstr("18 joints, where the character has 5"));
}

}  // namespace
}  // namespace sinew::test
