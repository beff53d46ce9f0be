#include "sinew/motion/mirror.h"

#include "humanoid/side_words.h"
#include "library/builtins/motions.h"
#include "studio.h"

namespace sinew::test {
namespace {

void expect_mirror_image(const Studio& studio) {
  Warnings warnings;
  const Clip mirrored = mirror_clip(studio.rig, studio.clip, warnings);
  EXPECT_TRUE(warnings.empty());
  for (const float time_s : {0.3f, 0.9f}) {
    for (const Node& node : studio.asset.nodes) {
      const Vec3 image_m = studio.place(studio.clip, swap_side_words(node.name), time_s) * Vec3{-1, 1, 1};
      EXPECT_TRUE(is_near(studio.place(mirrored, node.name, time_s), image_m, 1e-4f)) << node.name;
    }
  }
  EXPECT_LT(studio.worst_gap_m(mirror_clip(studio.rig, mirrored, warnings), studio.clip), 1e-4f);
}

TEST(MirrorClip, ReflectsEveryJointWhateverItsAxes) {
  expect_mirror_image(Studio(performed_by("brute", builtins::make_wave())));
}

TEST(MirrorClip, TurnsTheOtherWay) { expect_mirror_image(Studio(to_asset(travelling_walk(1, 60)))); }

TEST(MirrorClip, ReflectsACreatureAndItsTail) { expect_mirror_image(Studio(trotting_creature())); }

TEST(MirrorClip, SwapsContactsEventsAndTheGround) {
  const Studio walk(to_asset(builtins::make_walk()));
  Clip clip = walk.clip;
  clip.info = {.ground_velocity_m_s = {1, 0, 2},
               .contacts = {{{ContactPart::kLeftToe, 0, 0.5f}}},
               .events = {{0.1f, "step_left"}}};
  Warnings warnings;
  const ClipInfo info = mirror_clip(walk.rig, clip, warnings).info;
  EXPECT_EQ(info.contacts->at(0), (Contact{ContactPart::kRightToe, 0, 0.5f}));
  EXPECT_EQ(info.events.at(0).name, "step_right");
  EXPECT_TRUE(is_near(info.ground_velocity_m_s, {-1, 0, 2}, 1e-5f));
}

TEST(MirrorClip, WarnsOfAMovingBoneThatOnlyOneSideHas) {
  Asset creature = trotting_creature();
  creature.nodes.push_back({"spur", 1, {.translation = {0.1f, 0, 0}}});
  creature.clips[0].tracks.push_back(make_track(5, std::array{0.0f, 1.0f}, std::array{Quat{}, axis_angle(kUp, 1)}));
  const Studio trot(creature);
  Warnings warnings;
  mirror_clip(trot.rig, trot.clip, warnings);
  EXPECT_THAT(warnings.at(0).cause, ::testing::HasSubstr("spur"));
}

TEST(SwapSideWords, ChangesWholeWordsOnly) {
  for (const auto& [name, swapped] : {std::pair{"hand.L", "hand.R"},
                                      {"mixamorig:RightUpLeg", "mixamorig:LeftUpLeg"},
                                      {"LHipJoint", "RHipJoint"},
                                      {"eyeBlinkLeft", "eyeBlinkRight"},
                                      {"Bip01 R Calf", "Bip01 L Calf"},
                                      {"upright_collar", "upright_collar"},
                                      {"LowerLip", "LowerLip"}}) {
    EXPECT_EQ(swap_side_words(name), swapped);
  }
}

}  // namespace
}  // namespace sinew::test
