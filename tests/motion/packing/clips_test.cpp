#include <gmock/gmock.h>

#include <random>

#include "played.h"
#include "sinew/library/builtins.h"
#include "support/places.h"

namespace sinew::test {
namespace {

// Joints 10 cm apart, each the child of the one `children` times nearer to the root.
Asset tree_of(size_t joints, size_t children) {
  Asset asset{.path = "tree.glb"};
  for (size_t joint = 0; joint < joints; ++joint) {
    asset.nodes.push_back(
        {.parent = joint == 0 ? kNone : static_cast<int>((joint - 1) / children), .rest = {{0, 0.1f, 0}}});
  }
  return asset;
}

// Five keys at times of its own.
Track random_track(int node, TrackPath path, Interpolation interpolation, std::mt19937& random) {
  const auto wobble = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  Track track{node, path, interpolation};
  for (int key = 0; key < 5; ++key) {
    track.times_s.push_back(0.2f * static_cast<float>(key) + 0.05f * static_cast<float>(random() % 4));
    const bool is_cubic = interpolation == Interpolation::kCubicSpline;
    const auto add_tangent = [&] {
      for (int i = 0; is_cubic && i < (path == TrackPath::kRotation ? 4 : 3); ++i)
        track.values.push_back(0.3f * wobble());
    };
    add_tangent();
    const Vec3 v{wobble(), wobble(), wobble()};
    const Quat q = from_rotation_vector(v * 1.5f);
    const Vec3 placed = path == TrackPath::kScale ? Vec3{1, 1, 1} + v * 0.2f : v * 0.1f;
    if (path == TrackPath::kRotation) track.values.insert(track.values.end(), {q.x, q.y, q.z, q.w});
    if (path != TrackPath::kRotation) track.values.insert(track.values.end(), {placed.x, placed.y, placed.z});
    add_tangent();
  }
  return track;
}

void add_random_clip(Interpolation interpolation, size_t every, Asset& asset) {
  std::mt19937 random(static_cast<uint32_t>(asset.nodes.size()));
  Clip& clip = asset.clips.emplace_back(Clip{"shake", 1});
  for (size_t node = 0; node < asset.nodes.size(); node += every) {
    for (const TrackPath path : {TrackPath::kRotation, TrackPath::kTranslation, TrackPath::kScale}) {
      clip.tracks.push_back(random_track(static_cast<int>(node), path, interpolation, random));
    }
  }
}

// Gives the file's size.
size_t expect_within(const Asset& asset, float error_mm, int looks = 61) {
  const PackedClipFile file = must(pack_clips(asset, asset.clips, {error_mm}));
  const std::vector<PackedClip> clips = must(PackedClip::load_all(file.bytes));
  Played played(asset);
  EXPECT_EQ(clips.size(), asset.clips.size());
  for (size_t i = 0; i < clips.size(); ++i) {
    const Clip& source = asset.clips[i];
    EXPECT_EQ(clips[i].name(), source.name);
    EXPECT_EQ(clips[i].duration_s(), source.duration_s);
    EXPECT_EQ(clips[i].loops(), source.info.loop);
    EXPECT_LE(file.clips[i].worst_error_mm, error_mm) << source.name;
    EXPECT_LE(played.worst_error_mm(clips[i], source, looks), error_mm) << source.name;
  }
  return file.bytes.size();
}

TEST(PackClips, EveryInterpolationOfEveryPropertyStaysWithinTheError) {
  for (const Interpolation interpolation :
       {Interpolation::kLinear, Interpolation::kStep, Interpolation::kCubicSpline}) {
    for (const size_t joints : {1, 6, 19}) {
      SCOPED_TRACE(std::to_string(joints) + " joints, interpolation " +
                   std::to_string(static_cast<int>(interpolation)));
      Asset asset = tree_of(joints, 2);
      add_random_clip(interpolation, 1, asset);
      expect_within(asset, 0.2f, 997);
    }
  }
}

TEST(PackClips, AThousandJointsStayWithinTheError) {
  Asset asset = tree_of(1024, 4);
  add_random_clip(Interpolation::kLinear, 31, asset);
  expect_within(asset, 0.2f, 13);
}

TEST(PackClips, AStepHappensAtItsKeyAndNotBefore) {
  Asset asset = tree_of(1, 1);
  asset.clips = {{"jump", 1, {{0, TrackPath::kTranslation, Interpolation::kStep, {0, 0.3f}, {0, 0, 0, 5, 0, 0}}}}};
  const Bytes file = must(pack_clips(asset, asset.clips)).bytes;
  const PackedClip clip = must(PackedClip::load_all(file)).front();
  Played played(asset);
  EXPECT_NEAR(to_affine(played.play(clip, std::nextafter(0.3f, 0.0f))[0]).translation.x, 0, 2e-4f);
  EXPECT_NEAR(to_affine(played.play(clip, 0.3f)[0]).translation.x, 5, 2e-4f);
}

TEST(PackClips, TheErrorIsInMillimetresBelowAScaledArmature) {
  for (const float scale : {0.01f, 10.0f}) {
    Asset asset = tree_of(8, 1);
    add_random_clip(Interpolation::kLinear, 1, asset);
    std::erase_if(asset.clips[0].tracks, [](const Track& t) { return t.node == 0 || t.path != TrackPath::kRotation; });
    asset.nodes[0].rest.scale = {scale, scale, scale};
    expect_within(asset, 0.2f, 331);
  }
}

TEST(PackClips, AJointMayShrinkToNothingOrSpinForManyTurns) {
  Asset asset = tree_of(3, 1);
  std::vector<float> times_s;
  std::vector<Quat> turns;
  for (int key = 0; key <= 20; ++key) {
    times_s.push_back(static_cast<float>(key) / 20);
    turns.push_back(axis_angle(kForward, 2.5f * static_cast<float>(key)));
  }
  asset.clips = {
      {"spin", 1, {make_track(0, times_s, turns)}},
      {"vanish", 1, {{1, TrackPath::kScale, Interpolation::kLinear, {0, 0.5f, 1}, {1, 1, 1, 0, 0, 0, -1, 1, 1}}}},
      {"nothing", 0, {}}};
  expect_within(asset, 0.2f, 331);
}

TEST(PackClips, ALargerErrorGivesASmallerFile) {
  const Asset walk = must(make_builtin("walk"));
  const size_t fine = expect_within(walk, 0.02f, 331);
  const size_t usual = expect_within(walk, 0.2f, 331);
  EXPECT_LT(usual, fine);
  EXPECT_LT(expect_within(walk, 5, 331), usual);
}

TEST(PackClips, MorphWeightsFollowTheirTrack) {
  Asset asset = tree_of(2, 1);
  asset.meshes = {{.morph_names = {"smile", "blink"}, .morph_weights = {0.5f, 0}}};
  asset.nodes[1].mesh = 0;
  asset.clips = {{"face", 2, {{1, TrackPath::kMorphWeights, Interpolation::kLinear, {0, 2}, {0, 1, 1, 1}}}}};
  const Bytes file = must(pack_clips(asset, asset.clips)).bytes;
  Played played(asset);
  EXPECT_EQ(played.pose().morph_weights()[0], 0.5f);
  played.play(must(PackedClip::load_all(file)).front(), 0.5f);
  constexpr float kTolerance = 0.002f;  // 0.2 mm, of a morph that moves its vertices 10 cm.
  EXPECT_NEAR(played.pose().morph_weights()[0], 0.25f, kTolerance);
  EXPECT_NEAR(played.pose().morph_weights()[1], 1, kTolerance);
}

TEST(PackClips, RefusesAnErrorOutOfRangeAndValuesTooLargeToStore) {
  Asset asset = tree_of(1, 1);
  asset.clips = {{"far", 1, {{0, TrackPath::kTranslation, Interpolation::kLinear, {0, 1}, {0, 0, 0, 1e30f, 0, 0}}}}};
  for (const float error_mm : {0.0f, NAN, 1e3f}) {
    EXPECT_EQ(error_of(pack_clips(asset, asset.clips, {error_mm})).code, ErrorCode::kInvalidArgument);
  }
  EXPECT_THAT(to_string(error_of(pack_clips(asset, asset.clips))), ::testing::StartsWith("tree.glb: clip \"far\": "));
}

// The limits are the sizes that ACL reaches on the same files.
TEST(PackClips, WholeLibrariesAreSmallerThanAclMakesThemAndWithinTheError) {
  SINEW_NEEDS_SHARED();
  EXPECT_LE(expect_within(load_corpus("characters/kaykit/Knight.glb"), 0.2f, 211), 422'142U);
  EXPECT_LE(expect_within(load_corpus("characters/quaternius/ual1/AnimationLibrary_Godot_Standard.gltf"), 0.2f, 211),
            260'608U);
}

TEST(PackClips, AMotionCaptureStaysWithinTheError) {
  SINEW_NEEDS_SHARED();
  expect_within(load_corpus("clips/bvh/cmu_01_01.bvh"), 0.2f, 997);
}

}  // namespace
}  // namespace sinew::test
