#include "sinew/motion/reduce.h"

#include "library/builtins/motions.h"
#include "sinew/motion/timing.h"
#include "studio.h"

namespace sinew::test {
namespace {

float worst_skin_shift_m(const Asset& model, const Clip& a, const Clip& b) {
  float worst_m = 0;
  for (const float time_s : baking_grid(a).times_s()) {
    const std::vector<Vec3> in_a = pose_meshes(model, matrices_at(model, a, time_s)).at(0).positions_model_m;
    const std::vector<Vec3> in_b = pose_meshes(model, matrices_at(model, b, time_s)).at(0).positions_model_m;
    for (size_t vertex = 0; vertex < in_a.size(); ++vertex) {
      worst_m = std::max(worst_m, distance(in_a[vertex], in_b[vertex]));
    }
  }
  return worst_m;
}

TEST(ReduceKeys, NoVertexMovesFurtherThanAskedAndALooserBoundKeepsFewerKeys) {
  const Studio wave(performed_by("brute", builtins::make_wave()));
  size_t most_keys = count_keys(wave.clip) / 2;
  for (const float bound_m : {0.001f, 0.01f}) {
    const ReducedClip reduced = must(reduce_keys(wave.rig, wave.clip, bound_m));
    EXPECT_LE(worst_skin_shift_m(wave.asset, wave.clip, reduced.clip), reduced.error_m + 1e-6f);
    EXPECT_LE(reduced.error_m, bound_m);
    EXPECT_LT(count_keys(reduced.clip), most_keys);
    most_keys = count_keys(reduced.clip);
  }
}

TEST(ReduceKeys, FindsTheAnimatorsKeysInABakedClip) {
  Asset creature = trotting_creature();
  const std::vector times_s{0.0f, 0.3f, 1.0f};
  creature.clips[0].tracks = {make_track(3, times_s, std::array{Quat{}, axis_angle(kUp, 1), axis_angle(kLeft, 0.5f)})};
  const Studio wag(creature);
  const Clip reduced = must(reduce_keys(wag.rig, resample_clip(wag.clip, 60), 1e-4f)).clip;
  EXPECT_THAT(reduced.tracks.at(0).times_s, ::testing::Pointwise(::testing::FloatNear(1e-5f), times_s));
}

TEST(ReduceKeys, RefusesAClipThatWouldNotFitInMemory) {
  const Studio trot(trotting_creature());
  EXPECT_EQ(error_of(reduce_keys(trot.rig, trot.clip, 0.001f, {.keys = 100})).code, ErrorCode::kLimitExceeded);
}

}  // namespace
}  // namespace sinew::test
