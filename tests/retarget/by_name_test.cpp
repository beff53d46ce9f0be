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
