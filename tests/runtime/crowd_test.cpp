#include "sinew/runtime/crowd.h"

#include "every_target.h"
#include "twin.h"

namespace sinew::test {
namespace {

class Crowds : public EveryTarget {};
SINEW_ON_EVERY_TARGET(Crowds);

// Members, and room for all their results.
struct Throng {
  explicit Throng(MadeUp& made_up) : made(made_up), skin(made.data().palette) {
    skin.push_back({skin.front().inverse_bind, UINT32_MAX});
  }

  void add(std::vector<Layer> recipe, uint32_t joint_limit = kMostJoints, uint32_t period = 1) {
    for (Layer& layer : recipe) {
      layer.time_s = made.dice().between(-0.1f, 2.1f);
      layer.weight *= made.dice().between(-0.2f, 1.2f);
    }
    members.push_back({layers.emplace_back(std::move(recipe)), joint_limit, period});
  }

  CrowdJob job() {
    model.assign(members.size() * made.character().joint_count(), {});
    skinning.assign(members.size() * skin.size(), {});
    morphs.assign(members.size() * made.character().morph_count(), NAN);
    return {members, model, skin, skinning, morphs};
  }

  template <typename T>
  std::span<const T> part(const std::vector<T>& all, size_t member) const {
    return std::span(all).subspan(member * (all.size() / members.size()), all.size() / members.size());
  }

  ::testing::AssertionResult is_posed(size_t member) const {
    const TwinPose pose = twin_blend(made, members[member].layers, members[member].joint_limit);
    const std::vector<Affined> expected = twin_model(made, pose);
    ::testing::AssertionResult result = agree(part(model, member), expected);
    if (result) result = agree(part(skinning, member), twin_skinning(expected, skin));
    if (result) result = agree(part(morphs, member), pose.morphs);
    return result << ", for member " << member;
  }

  bool is_untouched(size_t member) const { return part(model, member).back() == Matrix3x4{}; }

  void expect_all_posed() {
    CrowdWorker(made.character()).update(job());
    for (size_t member = 0; member < members.size(); ++member) ASSERT_TRUE(is_posed(member));
  }

  MadeUp& made;
  std::vector<SkinJoint> skin;
  std::deque<std::vector<Layer>> layers;
  std::vector<CrowdMember> members;
  std::vector<Matrix3x4> model, skinning;
  std::vector<float> morphs;
};

TEST_P(Crowds, MembersThatShareClipsKeepTheirOwnTimesAndWeights) {
  for (const size_t joints : {1, 5, 16, 53, 1024}) {
    MadeUp made(joints, joints % 7);
    const std::vector<Layer> recipe{
        {made.add_clip()}, {made.add_clip(Timing::kUneven)}, {made.add_clip(Timing::kOneFrame)}};
    Throng throng(made);
    for (int i = 0; i < (joints > 100 ? 16 : 43); ++i) throng.add(recipe);
    throng.expect_all_posed();
  }
}

TEST_P(Crowds, KindsMayComeInAnyOrderAndHaveMasksModesAndLimits) {
  MadeUp made(21, 2);
  const std::vector<Layer> layered{{made.add_clip(), 0, 1, made.add_mask(), LayerMode::kAdd},
                                   {made.add_clip(), 0, 1, made.add_mask()},
                                   {made.add_clip(), 0, 0},
                                   {made.add_clip(), 0, 1, made.add_mask(), LayerMode::kOverride}};
  std::vector<Layer> other_mode = layered;
  other_mode[0].mode = LayerMode::kBlend;
  std::vector<Layer> other_mask = layered;
  other_mask[1].mask = nullptr;
  const std::array kinds{layered, other_mode, other_mask, std::vector<Layer>(9, {made.add_clip()}),
                         std::vector<Layer>()};
  Throng throng(made);
  for (int i = 0; i < 200; ++i) throng.add(kinds[made.dice().below(kinds.size())], i % 2 == 0 ? 9 : kMostJoints);
  throng.expect_all_posed();
}

TEST_P(Crowds, ThereMayBeMoreKindsThanQueues) {
  MadeUp made(4);
  std::vector<Layer> kinds(50);
  for (Layer& kind : kinds) kind.clip = made.add_clip();
  Throng throng(made);
  for (int i = 0; i < 500; ++i) throng.add({kinds[i % 3 == 0 ? 0 : made.dice().below(kinds.size())]});
  throng.expect_all_posed();
}

TEST_P(Crowds, TimesAndWeightsThatAreNoNumbersStayInTheirOwnLane) {
  MadeUp made(20);
  const std::vector<Layer> recipe{{made.add_clip()}, {made.add_clip(Timing::kUneven)}};
  Throng throng(made);
  for (const float odd : {NAN, INFINITY, -INFINITY, 3e38f}) {
    for (size_t i = 0; i < 4; ++i) {
      throng.add(recipe);
      Layer& layer = throng.layers.back()[i % 2];
      (i < 2 ? layer.time_s : layer.weight) = odd;
    }
  }
  throng.expect_all_posed();
}

TEST_P(Crowds, ARangeTouchesOnlyItsMembers) {
  MadeUp made(6);
  const Layer walk{made.add_clip()};
  Throng throng(made);
  for (int i = 0; i < 40; ++i) throng.add({walk});
  CrowdWorker(made.character()).update(throng.job(), {5, 32});
  for (size_t member = 0; member < 40; ++member) {
    EXPECT_TRUE(member >= 5 && member < 32 ? bool(throng.is_posed(member)) : throng.is_untouched(member)) << member;
  }
}

TEST_P(Crowds, DistantMembersTakeTurnsEvenly) {
  MadeUp made(6);
  const Layer walk{made.add_clip()};
  Throng throng(made);
  for (int i = 0; i < 60; ++i) throng.add({walk}, kMostJoints, 3);
  CrowdWorker worker(made.character());
  std::vector<int> updates(60);
  for (uint32_t frame = 7; frame < 10; ++frame) {
    CrowdJob job = throng.job();
    job.frame = frame;
    worker.update(job);
    int posed = 0;
    for (size_t member = 0; member < updates.size(); ++member) {
      if (throng.is_untouched(member)) continue;
      EXPECT_TRUE(throng.is_posed(member));
      ++updates[member];
      ++posed;
    }
    EXPECT_EQ(posed, 20);
  }
  EXPECT_EQ(updates, std::vector<int>(60, 1));
}

TEST_P(Crowds, AListThatIsTooShortIsNotWritten) {
  MadeUp made(6);
  const Layer walk{made.add_clip()};
  Throng throng(made);
  for (int i = 0; i < 17; ++i) throng.add({walk});
  CrowdJob job = throng.job();
  job.model_from_joint = job.model_from_joint.first(throng.model.size() - 1);
  CrowdWorker(made.character()).update(job);
  for (size_t member = 0; member < 17; ++member) {
    EXPECT_TRUE(throng.is_untouched(member));
    const std::vector<Affined> model = twin_model(made, twin_blend(made, throng.members[member].layers));
    EXPECT_TRUE(agree(throng.part(throng.skinning, member), twin_skinning(model, throng.skin)));
  }
}

}  // namespace
}  // namespace sinew::test
