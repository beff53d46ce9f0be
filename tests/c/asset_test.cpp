#include <gmock/gmock.h>

#include "bindings/c/runtime/call.h"
#include "c/handles.h"
#include "support/places.h"
#include "support/program.h"

namespace sinew::test {
namespace {

using testing::HasSubstr;

std::string written(const Owned<sinew_asset>& asset, const char* name) {
  return bytes_of(made(sinew_buffer_free, sinew_asset_write, asset.get(), name));
}

TEST(CAsset, EachFitGivesTheBytesOfTheProgram) {
  const TemporaryFolder folder;
  const auto walk = open_asset("builtin:walk");
  for (const auto& [fit, word] :
       {std::pair{SINEW_FIT_FULL, "full"}, {SINEW_FIT_FEET, "feet"}, {SINEW_FIT_PLAIN, "plain"}}) {
    ASSERT_EQ(
        run_sinew(folder.path(), {"retarget", "builtin:brute", "builtin:walk", "--fit", word, "-o", "a.glb"}).exit_code,
        0);
    const auto brute = open_asset("builtin:brute");
    ASSERT_EQ(sinew_asset_retarget(brute.get(), walk.get(), nullptr, fit, nullptr), SINEW_OK);
    ASSERT_EQ(sinew_asset_save(brute.get(), (folder / "b.glb").c_str(), nullptr), SINEW_OK);
    EXPECT_TRUE(read_file(folder / "b.glb") == read_file(folder / "a.glb")) << word;
    EXPECT_TRUE(written(brute, "c.glb") == read_file(folder / "a.glb")) << word;
  }
}

TEST(CAsset, PackingGivesTheBytesOfTheProgram) {
  const TemporaryFolder folder;
  run_sinew(folder.path(), {"rig", "pack", "builtin:brute", "-o", "rig"});
  run_sinew(folder.path(), {"clip", "pack", "builtin:run", "--humanoid", "-o", "clips"});
  EXPECT_TRUE(read_file(folder / "rig") ==
              bytes_of(made(sinew_buffer_free, sinew_asset_pack_character, open_asset("builtin:brute").get())));
  EXPECT_TRUE(read_file(folder / "clips") ==
              bytes_of(made(sinew_buffer_free, sinew_asset_pack_clips, open_asset("builtin:run").get(), nullptr,
                            SINEW_FOR_ANY_HUMANOID, 0.0f)));
}

TEST(CAsset, BytesFromMemoryAreReadAndCarryTheHostsDate) {
  const auto host = new_host();
  ASSERT_EQ(sinew_host_set_date(host.get(), "1999-12-31", nullptr), SINEW_OK);
  const std::string glb = written(open_asset("builtin:mannequin"), "hero.glb");
  const auto hero = made(sinew_asset_free, sinew_asset_read, host.get(), glb.data(), glb.size(), "hero.glb");
  const auto wave = open_asset("builtin:wave");
  EXPECT_EQ(sinew_asset_is_humanoid(hero.get()), 1);

  const char* name = sinew_asset_get_clip_name(wave.get(), 0);
  for (int i = 0; i < 2; ++i)
    ASSERT_EQ(sinew_asset_retarget(hero.get(), wave.get(), name, SINEW_FIT_PLAIN, nullptr), SINEW_OK);
  ASSERT_EQ(sinew_asset_count_clips(hero.get()), 2U);
  EXPECT_STREQ(sinew_asset_get_clip_name(hero.get(), 0), name);
  EXPECT_STRNE(sinew_asset_get_clip_name(hero.get(), 1), name);
  EXPECT_EQ(sinew_asset_get_clip_name(hero.get(), 2), nullptr);
  EXPECT_EQ(sinew_asset_get_clip_duration(hero.get(), 0), sinew_asset_get_clip_duration(wave.get(), 0));
  EXPECT_NE(written(hero, "hero.glb").find("1999-12-31"), std::string::npos);
  EXPECT_THAT(sinew_error_get_remedy(refusal(sinew_host_set_date, host.get(), "31.12.1999").get()), HasSubstr("YYYY"));
}

TEST(CAsset, AnErrorNamesFilePlaceCauseAndRemedy) {
  const std::string text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 nought 0\n";
  sinew_asset* asset = nullptr;
  const auto error = refusal(sinew_asset_read, new_host().get(), text.data(), text.size(), "walk.bvh", &asset);
  EXPECT_EQ(asset, nullptr);
  EXPECT_EQ(sinew_error_get_result(error.get()), SINEW_MALFORMED_FILE);
  EXPECT_STREQ(sinew_error_get_file(error.get()), "walk.bvh");
  EXPECT_STREQ(sinew_error_get_place(error.get()), "line 4");
  EXPECT_THAT(sinew_error_get_cause(error.get()), HasSubstr("nought"));
  EXPECT_THAT(sinew_error_get_message(error.get()), HasSubstr("walk.bvh: line 4: "));
}

TEST(CAsset, ARefusedRetargetLeavesTheCharacterAsItWas) {
  const auto hero = open_asset("builtin:mannequin");
  const auto walk = open_asset("builtin:walk");
  const std::string before = written(hero, "hero.glb");
  const auto status_with = [&](const sinew_asset* source, const char* clip, sinew_fit fit) {
    return sinew_error_get_result(refusal(sinew_asset_retarget, hero.get(), source, clip, fit).get());
  };
  EXPECT_EQ(status_with(walk.get(), "waltz", SINEW_FIT_FULL), SINEW_NOT_FOUND);
  EXPECT_EQ(status_with(open_asset("builtin:brute").get(), nullptr, SINEW_FIT_FULL), SINEW_NOT_FOUND);
  EXPECT_EQ(status_with(walk.get(), nullptr, 7), SINEW_INVALID_ARGUMENT);
  EXPECT_EQ(status_with(hero.get(), nullptr, SINEW_FIT_FULL), SINEW_INVALID_ARGUMENT);
  EXPECT_EQ(status_with(nullptr, nullptr, SINEW_FIT_FULL), SINEW_INVALID_ARGUMENT);
  EXPECT_TRUE(written(hero, "hero.glb") == before);
}

TEST(CAsset, AFixedMapGivesTheBytesOfABonemapFile) {
  const TemporaryFolder folder;
  const char* fix = "LeftToes =\nLeftIndexProximal =\n";
  run_sinew(folder.path(), {"convert", "builtin:brute", "-o", "hero.glb"});
  const auto hero = open_asset(folder / "hero.glb");
  const std::string toes = sinew_asset_get_bone(hero.get(), "leftToes");
  ASSERT_EQ(sinew_asset_fix_map(hero.get(), fix, nullptr), SINEW_OK);
  EXPECT_STREQ(sinew_error_get_place(refusal(sinew_asset_fix_map, hero.get(), "\nHead = typo").get()), "line 2");
  refusal(sinew_asset_fix_map, hero.get(), "Hips =");
  EXPECT_EQ(sinew_asset_get_bone(hero.get(), "leftToes"), nullptr);
  EXPECT_EQ(sinew_asset_get_bone(hero.get(), "tail"), nullptr);

  write_file(folder / "hero.bonemap", fix);
  run_sinew(folder.path(), {"retarget", "hero.glb", "builtin:walk", "-o", "out.glb"});
  ASSERT_EQ(sinew_asset_retarget(hero.get(), open_asset("builtin:walk").get(), nullptr, SINEW_FIT_FULL, nullptr),
            SINEW_OK);
  EXPECT_TRUE(written(hero, "out.glb") == read_file(folder / "out.glb"));

  ASSERT_EQ(sinew_asset_fix_map(hero.get(), "", nullptr), SINEW_OK);
  EXPECT_EQ(sinew_asset_get_bone(hero.get(), "leftToes"), toes);
}

TEST(CAsset, TheMatchIsToldBeforeRetargeting) {
  const auto brute = open_asset("builtin:brute");
  const auto walk = open_asset("builtin:walk");
  const auto match_of = [](const Owned<sinew_asset>& character, const Owned<sinew_asset>& source) {
    sinew_match match = -1;
    sinew_asset_find_match(character.get(), source.get(), sinew_asset_get_clip_name(source.get(), 0), &match, nullptr);
    return match;
  };
  EXPECT_EQ(match_of(brute, walk), SINEW_MATCH_HUMANOID);
  EXPECT_EQ(match_of(read_stick(2), read_stick(2)), SINEW_MATCH_SAME_SKELETON);
  EXPECT_EQ(match_of(brute, read_stick(2)), -1);
}

TEST(CAsset, ALimitOfTheHostRefusesWhatIsPastIt) {
  const auto host = new_host();
  const std::string glb = written(open_asset("builtin:mannequin"), "hero.glb");
  ASSERT_EQ(sinew_host_set_limit(host.get(), "nodes=10", nullptr), SINEW_OK);
  sinew_asset* asset = nullptr;
  const auto error = refusal(sinew_asset_read, host.get(), glb.data(), glb.size(), "hero.glb", &asset);
  EXPECT_EQ(sinew_error_get_result(error.get()), SINEW_LIMIT_EXCEEDED);
  EXPECT_EQ(sinew_error_get_result(refusal(sinew_host_set_limit, host.get(), "legs=2").get()), SINEW_INVALID_ARGUMENT);
}

TEST(CAsset, WhatAReaderRepairsBecomesAWarning) {
  const auto stick = read_stick(1);
  const size_t count = sinew_asset_count_warnings(stick.get());
  EXPECT_EQ(sinew_asset_is_humanoid(stick.get()), 0);
  ASSERT_EQ(count, sinew_asset_count_warnings(read_stick(2).get()) + 1);
  EXPECT_STREQ(sinew_error_get_file(sinew_asset_get_warning(stick.get(), 0)), "stick.bvh");
  EXPECT_EQ(sinew_error_get_result(sinew_asset_get_warning(stick.get(), 0)), SINEW_OK);
  EXPECT_EQ(sinew_asset_get_warning(stick.get(), count), nullptr);
}

TEST(CCall, ExceptionsBecomeStatuses) {
  const auto throwing = [](auto thrown, sinew_error** error) {
    return c::guarded(error, [&]() -> Status { throw thrown; });
  };
  EXPECT_EQ(sinew_error_get_result(refusal(throwing, std::bad_alloc()).get()), SINEW_OUT_OF_MEMORY);
  EXPECT_EQ(sinew_error_get_result(refusal(throwing, 7).get()), SINEW_INTERNAL_FAULT);
  EXPECT_THAT(sinew_error_get_cause(refusal(throwing, std::out_of_range("too far")).get()), HasSubstr("too far"));
  EXPECT_EQ(throwing(std::bad_alloc(), nullptr), SINEW_OUT_OF_MEMORY);
}

}  // namespace
}  // namespace sinew::test
