#include "sinew/preview/film.h"

#include <gmock/gmock.h>

#include "sinew/asset/sampling.h"
#include "sinew/library/builtins.h"
#include "support/results.h"

namespace sinew::test {
namespace {

constexpr Vec4 kRed{1, 0, 0, 1};
constexpr Vec4 kGreen{0, 1, 0, 1};
constexpr Vec4 kBlue{0, 0, 1, 1};
constexpr int kSidePx = 96;

/// The pixels in which one channel is far above the other two.
struct Patch {
  int count = 0;
  float x = 0, y = 0;  ///< Their middle.
};

Patch patch_of(const Picture& picture, Vec4 color) {
  const int channel = color == kRed ? 0 : (color == kGreen ? 1 : 2);
  Patch patch;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const uint8_t* rgb = &picture.rgb[3 * (y * picture.width + x)];
      if (rgb[channel] < std::max(rgb[(channel + 1) % 3], rgb[(channel + 2) % 3]) + 60) continue;
      patch = {patch.count + 1, patch.x + static_cast<float>(x), patch.y + static_cast<float>(y)};
    }
  }
  const auto count = static_cast<float>(patch.count);
  return {patch.count, patch.x / count, patch.y / count};
}

// Upright squares that face +Z.
class FilmOfCards : public ::testing::Test {
 protected:
  Material& add_card(Vec3 middle_m, float side_m, Vec4 color) {
    const int index = static_cast<int>(cards.nodes.size());
    const float h = side_m / 2;
    cards.meshes.push_back({.primitives = {{.positions = {{-h, -h, 0}, {h, -h, 0}, {h, h, 0}, {-h, h, 0}},
                                            .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                                            .triangles = {0, 1, 2, 0, 2, 3},
                                            .material = index}}});
    cards.nodes.push_back({.rest = {.translation = middle_m}, .mesh = index});
    return cards.materials.emplace_back(Material{.base_color = color});
  }

  const Clip* slide(int node, Vec3 to_m) {
    const std::array places{cards.nodes[node].rest.translation, to_m};
    const Track track = make_track(node, TrackPath::kTranslation, std::array{0.0f, 1.0f}, places);
    return &cards.clips.emplace_back(Clip{.duration_s = 1, .tracks = {track}});
  }

  Picture draw(const Clip* clip = nullptr, size_t frame = 0) {
    return Film({{make_figure(cards, std::nullopt, warnings), clip}}, shot).draw(frame);
  }

  Asset cards;
  Warnings warnings;
  Shot shot{.width = kSidePx, .height = kSidePx, .yaw_deg = 0, .pitch_deg = 0, .labels = false};
};

TEST_F(FilmOfCards, TheModelsLeftIsOnTheRightFromTheFrontAndOnTheLeftFromBehind) {
  add_card({0.5f, 0.5f, 0}, 1, kRed).double_sided = true;
  add_card({-0.5f, 1.25f, 0}, 0.5f, kGreen).double_sided = true;
  const Patch red = patch_of(draw(), kRed);
  const Patch green = patch_of(draw(), kGreen);
  EXPECT_GT(red.x, green.x);
  EXPECT_GT(red.y, green.y);
  EXPECT_NEAR(static_cast<float>(red.count) / green.count, 4, 0.4);  // Edge pixels are blended.
  shot.yaw_deg = 180;
  EXPECT_LT(patch_of(draw(), kRed).x, patch_of(draw(), kGreen).x);
}

TEST_F(FilmOfCards, NearHidesFarAndBacksAreNotDrawn) {
  add_card({0, 0.5f, 0.1f}, 1, kRed);
  add_card({0, 0.5f, 0}, 0.5f, kGreen).double_sided = true;
  EXPECT_EQ(patch_of(draw(), kGreen).count, 0);
  shot.yaw_deg = 180;
  EXPECT_GT(patch_of(draw(), kGreen).count, 500);
  EXPECT_EQ(patch_of(draw(), kRed).count, 0);
}

TEST_F(FilmOfCards, AMaskedSurfaceShowsWhatIsBehindIt) {
  add_card({0, 0.5f, 0.1f}, 1, {1, 0, 0, 0.2f}).alpha_mode = AlphaMode::kMask;
  add_card({0, 0.5f, 0}, 0.5f, kGreen);
  EXPECT_GT(patch_of(draw(), kGreen).count, 500);
  EXPECT_EQ(patch_of(draw(), kRed).count, 0);
}

TEST_F(FilmOfCards, ATexturesFirstPixelIsAtTheTopLeft) {
  const Picture image{2, 2, {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}};
  cards.images.push_back({.bytes = SharedBytes(encode_png(image))});
  add_card({0, 0.5f, 0}, 1, {1, 1, 1, 1}).base_color_texture = {0, TextureWrap::kClamp, TextureWrap::kClamp};
  const Picture picture = draw();
  EXPECT_LT(patch_of(picture, kRed).x + 30, patch_of(picture, kGreen).x);
  EXPECT_LT(patch_of(picture, kRed).y + 30, patch_of(picture, kBlue).y);
}

TEST_F(FilmOfCards, ABrokenTextureGivesAWarningAndThePlainColour) {
  cards.images.push_back({.name = "skin", .bytes = SharedBytes(to_bytes("no picture"))});
  add_card({0, 0.5f, 0}, 1, kGreen).base_color_texture.image = 0;
  EXPECT_GT(patch_of(draw(), kGreen).count, 4000);
  EXPECT_EQ(warnings.at(0).place, "image \"skin\"");
}

TEST_F(FilmOfCards, WhatSinksUnderTheFloorTurnsRed) {
  add_card({0, 0.5f, 0}, 1, {0.3f, 0.3f, 0.3f, 1});
  const Clip* sinking = slide(0, {0, 0, 0});
  shot.times_s = {0, 1};
  EXPECT_EQ(patch_of(draw(sinking, 0), kRed).count, 0);
  EXPECT_GT(patch_of(draw(sinking, 1), kRed).count, 500);
}

TEST_F(FilmOfCards, TheCameraFollowsALongWayAndStaysNear) {
  add_card({0, 0.5f, 0}, 1, kGreen);
  const Clip* leaving = slide(0, {30, 0.5f, 0});
  shot.times_s = {0, 0.5f, 1};
  for (const size_t frame : {0, 1, 2}) EXPECT_GT(patch_of(draw(leaving, frame), kGreen).count, 4000);
}

TEST_F(FilmOfCards, EachCloseUpFillsItsPanelWhateverStandsBesideIt) {
  add_card({0, 1, 0}, 2, kRed);
  add_card({2, 3, 0}, 0.6f, kGreen);
  const auto figure = make_figure(cards, std::nullopt, warnings);
  const Picture picture =
      Film({{.figure = figure, .focus_node = 0}, {.figure = figure, .focus_node = 1}}, shot).draw(0);
  const Patch small = patch_of(picture, kGreen);
  EXPECT_NEAR(small.count, patch_of(picture, kRed).count, 300);
  EXPECT_NEAR(small.x, 1.5f * kSidePx, 2);
}

TEST_F(FilmOfCards, TheFloorMovesUnderAClipThatRunsInPlace) {
  add_card({0, 0.5f, 0}, 1, kGreen);
  const Clip* still = slide(0, {0, 0.5f, 0});
  shot.pitch_deg = 30;
  shot.times_s = {0, 0.05f};
  EXPECT_TRUE(draw(still, 0).rgb == draw(still, 1).rgb);
  cards.clips[0].info = {.root_motion = RootMotion::kInPlace, .ground_velocity_m_s = {0, 0, 1}};
  EXPECT_FALSE(draw(still, 0).rgb == draw(still, 1).rgb);
}

TEST(Film, DrawsBonesOverAMeshWhenAskedAndForABareSkeletonAlways) {
  Warnings warnings;
  const auto changed_bytes = [&](const std::string& name) {
    const Asset asset = must(make_builtin(name));
    const Actor actor{make_figure(asset, Stance{*asset.declared_map, rest_pose(asset)}, warnings)};
    const auto draw = [&](const Actor& shown, bool skeleton) {
      return Film({shown}, {.width = kSidePx, .height = kSidePx, .skeleton = skeleton, .labels = false}).draw(0).rgb;
    };
    const Bytes without = draw(actor, false);
    EXPECT_LT(*std::ranges::min_element(without), 110) << name << " is no darker than the floor";
    const Bytes with = draw(actor, true);
    size_t count = 0;
    for (size_t i = 0; i < with.size(); ++i) count += with[i] != without[i] ? 1 : 0;
    return count;
  };
  EXPECT_GT(changed_bytes("mannequin"), 200U);
  EXPECT_EQ(changed_bytes("walk"), 0U);
}

}  // namespace
}  // namespace sinew::test
