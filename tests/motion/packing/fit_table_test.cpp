#include "played.h"
#include "sinew/library/builtins.h"
#include "sinew/retarget/retarget.h"
#include "support/places.h"

namespace sinew::test {
namespace {

// One packed humanoid clip, played on each character, against the plain fit that `retarget` bakes.
void expect_fitted_as_when_baked(const Asset& source, const Clip& clip, std::span<const Asset> characters) {
  const Performer giver = must(Performer::make(source));
  const HumanoidClip motion = to_humanoid_clip(source, *giver.rig(), clip);
  const Bytes file = must(pack_humanoid_clips({&motion, 1}, {kLeastPackErrorMm})).bytes;
  const PackedClip packed = must(PackedClip::load_all(file)).front();
  for (const Asset& character : characters) {
    const Performer taker = must(Performer::make(character));
    const FittedClip baked = must(fit_clip(giver, clip, taker, Fit::kPlain));
    Played played(character, {.rig = &*taker.rig()});
    ASSERT_TRUE(packed.suits(played.character()));
    // The error grows with the character's size, and its fingers may be longer than the source's.
    const float tolerance_mm = 0.2f * std::max(1.0f, taker.rig()->skeleton.leg_m() / motion.skeleton.leg_m());
    for (size_t frame = 0; frame < motion.frames.size(); frame += 1 + motion.frames.size() / 8) {
      ASSERT_LE(played.error_mm(packed, baked.clip, motion.grid().time_s(frame)), tolerance_mm)
          << clip.name << " on " << character.path << ", frame " << frame;
    }
  }
}

std::vector<Asset> builtin_characters() { return {must(make_builtin("mannequin")), must(make_builtin("brute"))}; }

TEST(FitAsItPlays, OneClipPlaysOnBodiesOfOtherProportions) {
  const Asset run = must(make_builtin("run"));
  expect_fitted_as_when_baked(run, run.clips.front(), builtin_characters());
}

TEST(FitAsItPlays, RealClipsPlayOnRealRigs) {
  SINEW_NEEDS_SHARED();
  const std::array characters{load_corpus("characters/100avatars/witch.vrm"),
                              load_corpus("characters/100avatars/mushy.vrm"),
                              load_corpus("characters/kaykit/Knight.glb"),
                              load_corpus("characters/quaternius/ual1/AnimationLibrary_Godot_Standard.gltf")};
  const std::span all(characters);
  expect_fitted_as_when_baked(all[3], *must(find_clip(all[3], "Dance_Loop")), all.first(3));
  expect_fitted_as_when_baked(all[2], *must(find_clip(all[2], "Running_A")), all.first(2));
  const Asset capture = load_corpus("clips/bvh/cmu_01_01.bvh");
  expect_fitted_as_when_baked(capture, capture.clips.front(), all);
}

TEST(FitAsItPlays, AFittedLayerBlendsLikeAnyOther) {
  const Asset character = builtin_characters().back();
  const Asset run = must(make_builtin("run"));
  const HumanoidClip motion = to_humanoid_clip(run, *must(Performer::make(run)).rig(), run.clips.front());
  const Bytes file = must(pack_humanoid_clips({&motion, 1})).bytes;
  const PackedClip clip = must(PackedClip::load_all(file)).front();
  const Performer performer = must(Performer::make(character));
  Played played(character, {.rig = &*performer.rig()});

  LocalPose blended(played.character());
  blend_layers(std::array{Layer{clip, 0.1f, 3}, Layer{clip, 0.4f, 1}}, blended);

  played.play(clip, 0.1f);
  const LocalPose from = played.pose();
  played.play(clip, 0.4f);
  for (size_t joint = 0; joint < played.character().joint_count(); ++joint) {
    const Transform a = from.transform(joint);
    const Transform b = played.pose().transform(joint);
    EXPECT_LE(angle_between(blended.rotation(joint), nlerp(a.rotation, b.rotation, 0.25f)), 1e-5f);
    EXPECT_LE(distance(blended.transform(joint).translation, lerp(a.translation, b.translation, 0.25f)), 1e-5f);
  }
  EXPECT_FALSE(check_suits(clip, Played(character).character()));
}

}  // namespace
}  // namespace sinew::test
