#include "sinew/motion/additive.h"

#include "library/builtins/motions.h"
#include "studio.h"

namespace sinew::test {
namespace {

TEST(MakeAdditive, AddedToItsReferenceItGivesTheClipAgain) {
  const Asset model = performed_by("brute", builtins::make_wave());
  const Clip reference = performed_by("brute", builtins::make_run()).clips[0];
  const Clip additive = make_additive(model, model.clips[0], reference, 0.2f);
  NodePose sum = rest_pose(model);
  sample_clip(reference, 0.2f, sum);
  add_to_pose(model, additive, 1, 1, sum);
  const std::vector<Affine> added = Hierarchy(model.nodes).to_model(sum);
  const std::vector<Affine> original = matrices_at(model, model.clips[0], 1);
  for (size_t node = 0; node < added.size(); ++node) {
    EXPECT_TRUE(is_near(added[node].translation, original[node].translation, 1e-4f)) << model.nodes[node].name;
  }
  EXPECT_TRUE(additive.info.contacts.value().empty());
}

TEST(MakeAdditive, HalfTheWeightAddsHalfTheTurn) {
  const Asset creature = trotting_creature();
  const Clip additive = make_additive(creature, creature.clips[0], creature.clips[0], 0);
  NodePose pose = rest_pose(creature);
  add_to_pose(creature, additive, 0.25f, 0.5f, pose);  // The tail has wagged by 0.4 rad since the start.
  EXPECT_TRUE(is_near(pose[find_node(creature, "tail")].rotation, axis_angle(kUp, 0.2f), 0.1f));
}

}  // namespace
}  // namespace sinew::test
