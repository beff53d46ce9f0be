#include <gmock/gmock.h>

#include "sinew/library/builtins.h"
#include "support/figures.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew {
namespace {

using test::must;

Track quarter_turn(int node, Quat rest, Vec3 axis) {
  return make_track(node, std::vector{0.0f, 1.0f}, std::vector{rest, rest * axis_angle(axis, radians(90.0f))});
}

Asset crane(const std::string& prefix, float boom_m, Quat boom_rest) {
  return {.path = prefix + "crane.glb",
          .nodes = {
              {prefix + "Base"}, {prefix + "Boom", 0, {{0, 1, 0}, boom_rest}}, {prefix + "Hook", 1, {{boom_m, 0, 0}}}}};
}

Result<Match> match_of(const Asset& source, const Asset& character) {
  return match_for(must(Performer::make(source)), source.clips[0], must(Performer::make(character)));
}

TEST(FitByName, ATailMovesTooOnTheSameSkeleton) {
  Asset model = must(make_builtin("mannequin"));
  model.nodes.push_back({"Tail", (*model.declared_map)[Bone::kHips], {.translation = {0, 0, -0.2f}}});
  const auto tail = static_cast<int>(model.nodes.size()) - 1;
  Asset source = model;
  source.clips = {{"Wag", 1, {quarter_turn(tail, {}, kUp)}}};
  EXPECT_EQ(must(match_of(source, model)), Match::kSameSkeleton);
  EXPECT_EQ(must(match_of(source, must(make_builtin("brute")))), Match::kHumanoid);
  for (const Fit fit : {Fit::kPlain, Fit::kFull}) {
    const Affine wagged = test::matrices_at(test::wearing(model, source, fit), 1)[tail];
    EXPECT_TRUE(test::is_near(rotation_of(wagged), axis_angle(kUp, radians(90.0f)), 0.1f));
  }
}

int add_node(Asset& model, std::string name, int parent, Transform rest) {
  model.nodes.push_back({std::move(name), parent, rest});
  return static_cast<int>(model.nodes.size()) - 1;
}

// Hangs the skeleton from a new node, whose turn a root below it undoes.
int add_armature(Asset& model, std::string name, Quat turn) {
  const int armature = add_node(model, std::move(name), kNone, {.rotation = turn});
  const int root = add_node(model, "root", armature, {.rotation = inverse(turn)});
  model.nodes[(*model.declared_map)[Bone::kHips]].parent = root;
  return armature;
}

FittedClip fitted_to(const Asset& character, const Asset& source) {
  return must(fit_clip(must(Performer::make(source)), source.clips[0], must(Performer::make(character)), Fit::kPlain));
}

TEST(FitByName, TheNameOfTheArmatureDoesNotMakeAnotherSkeleton) {
  Asset model = must(make_builtin("mannequin"));
  Asset source = model;
  const Quat z_up = axis_angle(kLeft, radians(90.0f));
  add_armature(model, "Hero", {});
  const int armature = add_armature(source, "Library", z_up);
  const auto holding = [&](Quat turn) {
    return Clip{
        "Hold",
        1,
        {make_track(armature, std::vector{0.0f}, std::vector{turn}), quarter_turn(armature + 1, inverse(z_up), kUp)}};
  };
  source.clips = {holding(z_up)};
  const FittedClip fitted = fitted_to(model, source);
  EXPECT_EQ(fitted.match, Match::kSameSkeleton);
  EXPECT_THAT(fitted.warnings, testing::IsEmpty());
  const Asset turned = test::wearing(model, source, Fit::kPlain);
  EXPECT_TRUE(
      test::is_near(test::joint_at(turned, Bone::kLeftHand, 1), test::joint_at(source, Bone::kLeftHand, 1), 1e-4f));

  source.clips = {holding({})};
  EXPECT_EQ(fitted_to(model, source).match, Match::kHumanoid);
}

TEST(FitByName, ASlotKeepsItsMotionOnAnotherBodyWhateverItsAxesAndUnit) {
  Asset source = must(make_builtin("mannequin"));
  const Vec3 grip_m{0.1f, 0, 0};
  const int slot = add_node(source, "WeaponSlot", (*source.declared_map)[Bone::kLeftHand], {grip_m});
  const std::vector places_m{grip_m, grip_m + kUp * 0.2f};
  source.clips = {{"Toss",
                   1,
                   {quarter_turn(slot, {}, kForward),
                    make_track(slot, TrackPath::kTranslation, std::vector{0.0f, 1.0f}, places_m)}}};
  Asset model = must(make_builtin("brute"));
  const int twin = add_node(model, "", (*model.declared_map)[Bone::kLeftHand], {grip_m});
  model = test::disguised(model, 90);
  model.nodes[twin].name = "rig:weaponslot";
  EXPECT_THAT(fitted_to(model, source).warnings, testing::IsEmpty());

  const Asset tossing = test::wearing(model, source, Fit::kPlain);
  const Affine start = test::matrices_at(tossing, 0)[twin];
  const Affine end = test::matrices_at(tossing, 1)[twin];
  // Turned by 90 degrees, the character faces +X.
  EXPECT_TRUE(test::is_near(rotation_of(end) * inverse(rotation_of(start)), axis_angle(kLeft, radians(90.0f)), 0.1f));
  const float rise_m = 0.2f * test::leg_of(model) / test::leg_of(source);
  EXPECT_TRUE(test::is_near(end.translation - start.translation, kUp * rise_m, 1e-3f));
}

TEST(FitByName, MotionOutsideTheMapThatIsLeftOutIsWarnedOf) {
  Asset source = must(make_builtin("mannequin"));
  Asset model = must(make_builtin("brute"));
  source.clips = {{"Wag", 1}};
  for (const char* name : {"Tail", "Cape", "ik_foot_l"}) {
    const int node = add_node(source, name, (*source.declared_map)[Bone::kHips], {{0, 0, -0.2f}});
    source.clips[0].tracks.push_back(quarter_turn(node, {}, kUp));
  }
  source.clips[0].tracks.push_back(quarter_turn(add_node(source, "Lamp", kNone, {}), {}, kUp));
  const int still = add_node(source, "Pouch", (*source.declared_map)[Bone::kHips], {});
  source.clips[0].tracks.push_back(make_track(still, std::vector{0.0f, 1.0f}, std::vector<Quat>(2)));
  const int cape = add_node(model, "Cape", (*model.declared_map)[Bone::kNeck], {{0, 0, -0.2f}});

  const FittedClip fitted = fitted_to(model, source);
  ASSERT_EQ(fitted.warnings.size(), 1U);
  EXPECT_THAT(fitted.warnings[0].cause, testing::HasSubstr("the motion of Tail and Cape is left out"));
  EXPECT_THAT(fitted.clip.tracks, testing::Each(testing::Field(&Track::node, testing::Ne(cape))));
}

TEST(FitByName, AMachineTurnsEachBoneFromItsOwnRest) {
  Asset source = crane("rig:", 1, {});
  source.clips = {{"Lift", 1, {quarter_turn(1, {}, kForward), quarter_turn(2, {}, kUp)}}};
  const Asset raised = crane("", 2, axis_angle(kForward, radians(90.0f)));
  EXPECT_EQ(must(match_of(source, raised)), Match::kByName);
  const Vec3 hook_m = test::matrices_at(test::wearing(raised, source, Fit::kFull), 1)[2].translation;
  EXPECT_TRUE(test::is_near(hook_m, {-2, 1, 0}, 1e-5f));
}

TEST(FitByName, AClipForAnotherSkeletonNamesTheMissingBones) {
  Asset source = crane("", 1, {});
  source.clips = {{"Lift", 1, {quarter_turn(1, {}, kForward), quarter_turn(2, {}, kUp)}}};
  const Error error = test::error_of(match_of(source, must(make_builtin("mannequin"))));
  EXPECT_EQ(error.code, ErrorCode::kMismatch);
  EXPECT_EQ(error.cause, "it was made for another skeleton: builtin:mannequin has no Boom and Hook");
}

}  // namespace
}  // namespace sinew
