#include <gmock/gmock.h>

#include "sinew/library/builtins.h"
#include "support/figures.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew {
namespace {

using enum Bone;
using test::is_near;
using test::joint_at;
using test::must;
using test::wearing;

Vec3 segment_at(const Asset& model, Bone outer, float time_s) {
  return joint_at(model, outer, time_s) - joint_at(model, *parent_of(outer), time_s);
}

Vec3 standing_hips_m() { return builtins::figure_skeleton({}).joints_m[kHips]; }

TEST(PlainFit, LimbsPointAsTheSourcesDoAndKeepTheirLengths) {
  const Asset run = must(make_builtin("run"));
  for (const builtins::Proportions& body : test::unusual_proportions()) {
    const Asset model = wearing(builtins::make_figure(body), run, Fit::kPlain);
    for (const float time_s : {0.0f, 0.2f, 0.4f}) {
      for (const auto& [bone, length_m] : {std::pair{kLeftLowerArm, body.upper_arm_m},
                                           {kRightHand, body.forearm_m},
                                           {kLeftLowerLeg, body.thigh_m},
                                           {kRightFoot, body.shin_m}}) {
        const Vec3 wanted_m = normalize(segment_at(run, bone, time_s)) * length_m;
        EXPECT_TRUE(is_near(segment_at(model, bone, time_s), wanted_m, 0.02f * length_m)) << body.name << name_of(bone);
      }
    }
  }
}

TEST(PlainFit, TravelIsScaledByTheLegsAndTurnedToTheCharactersFacing) {
  const Asset glide = test::posed_mannequin(
      1, [](float time_s) { return HumanoidPose{.hips_m = standing_hips_m() + kForward * time_s}; });
  const Asset model =
      wearing(test::disguised(builtins::make_figure({.shin_m = 0.21f, .thigh_m = 0.215f}), 90), glide, Fit::kPlain);
  EXPECT_TRUE(is_near(joint_at(model, kHips, 1) - joint_at(model, kHips, 0), {0.5f, 0, 0}, 1e-3f));
}

TEST(PlainFit, NamesJointAxesUnitsAndFacingChangeNothing) {
  const Asset wave = must(make_builtin("wave"));
  const Asset brute = must(make_builtin("brute"));
  for (const Fit fit : {Fit::kPlain, Fit::kFull}) {
    const Asset plain = wearing(brute, wave, fit);
    const Asset hidden = wearing(test::disguised(brute, 180), wave, fit);
    for (const Bone bone : {kHead, kLeftToes, kLeftHand, kRightIndexDistal}) {
      EXPECT_TRUE(is_near(joint_at(hidden, bone, 1), joint_at(plain, bone, 1) * Vec3{-1, 1, -1}, 2e-3f))
          << name_of(bone);
    }
  }
}

TEST(PlainFit, AShorterSpineLosesNoBend) {
  const Asset bow = test::posed_mannequin(0.1f, [](float) {
    PerBone<Quat> local;
    local[kSpine] = local[kChest] = local[kUpperChest] = axis_angle(kLeft, radians(20.0f));
    return pose_from_local_turns(local, standing_hips_m());
  });
  Asset model = builtins::make_figure({});
  const int top = (*model.declared_map)[kUpperChest];
  (*model.declared_map)[kChest] = (*model.declared_map)[kUpperChest] = kNone;
  model = wearing(model, bow, Fit::kPlain);
  EXPECT_TRUE(is_near(rotation_of(test::matrices_at(model, 0)[top]), axis_angle(kLeft, radians(60.0f)), 0.1f));
}

TEST(PlainFit, SocketsAndBonesThatTheSourceLacksGetNoKeys) {
  Asset source = must(make_builtin("wave"));
  for (const Bone bone : kAllBones) {
    if (is_finger(bone)) (*source.declared_map)[bone] = kNone;
  }
  Asset model = must(make_builtin("brute"));
  model.nodes.push_back({"Socket", (*model.declared_map)[kRightHand], {.translation = {0, 0.1f, 0}}});
  model = wearing(model, source, Fit::kPlain);
  for (const Track& track : model.clips[0].tracks) {
    EXPECT_THAT(model.nodes[track.node].name, ::testing::Not(::testing::ContainsRegex("Socket|index|thumb")));
    EXPECT_TRUE(track.path == TrackPath::kRotation || track.node == (*model.declared_map)[kHips]);
  }
}

}  // namespace
}  // namespace sinew
