#include <array>
#include <vector>

#include "c/handles.h"

namespace sinew::test {
namespace {

class CGraph : public ::testing::Test {
 protected:
  Owned<sinew_character> pack() const {
    const std::string bytes = bytes_of(made(sinew_buffer_free, sinew_asset_pack_character, asset.get()));
    return made(sinew_character_free, sinew_character_load, bytes.data(), bytes.size(), SINEW_COPY, nullptr);
  }

  static Owned<sinew_animator> animator_of(const Owned<sinew_graph>& graph) {
    return made(sinew_animator_free, sinew_animator_create, graph.get());
  }

  Owned<sinew_asset> asset = open_asset("builtin:mannequin");
};

TEST_F(CGraph, ThePresetWalksAndJumpsAndAPeerFollowsFromASavedState) {
  ASSERT_EQ(sinew_asset_add_locomotion(asset.get(), nullptr), SINEW_OK);
  const Owned<sinew_character> character = pack();
  const Owned<sinew_graph> graph = made(sinew_graph_free, sinew_graph_load, character.get());
  const std::array animators{animator_of(graph), animator_of(graph)};
  sinew_animator* first = animators[0].get();
  const sinew_object_motion walking{{0, 0, 1.5f}, 0, -1};
  sinew_root_step moved{};
  sinew_animator_step(first, 0.5f, &walking);
  sinew_animator_get_root_motion(first, &moved);
  EXPECT_NEAR(moved.z_m, 0.75f, 1e-3);

  sinew_animator_set_parameter(first, sinew_graph_find_parameter(graph.get(), "jump"), 1);
  EXPECT_EQ(sinew_animator_get_parameter(first, sinew_graph_find_parameter(graph.get(), "jump")), 1);
  std::vector<char> saved(sinew_graph_get_state_size(graph.get()));
  ASSERT_EQ(sinew_animator_save(first, saved.data(), saved.size(), nullptr), SINEW_OK);
  ASSERT_EQ(sinew_animator_restore(animators[1].get(), saved.data(), saved.size(), nullptr), SINEW_OK);
  const Owned<sinew_pose> pose = made(sinew_pose_free, sinew_pose_create, character.get());
  const int32_t knee = sinew_character_find_bone(character.get(), "leftLowerLeg");
  std::array<sinew_transform, 2> knees{};
  for (size_t i = 0; i < 2; ++i) {
    sinew_event event{};
    sinew_animator_step(animators[i].get(), 0.2f, &walking);
    ASSERT_EQ(sinew_animator_count_events(animators[i].get()), 2U);  // One state is left, and one entered.
    ASSERT_EQ(sinew_animator_get_event(animators[i].get(), 1, &event), SINEW_OK);
    EXPECT_EQ(event.kind, SINEW_EVENT_ENTERED);
    EXPECT_STREQ(event.name, "Jump");
    ASSERT_EQ(sinew_animator_write_pose(animators[i].get(), pose.get()), SINEW_OK);
    sinew_pose_get_joint(pose.get(), knee, &knees[i]);
  }
  EXPECT_LT(knees[0].rotation.w, 0.9999f);
  EXPECT_EQ(knees[0].rotation.w, knees[1].rotation.w);
  refusal(sinew_animator_restore, first, saved.data(), saved.size() - 1);
  refusal(sinew_animator_save, first, saved.data(), saved.size() - 1);
}

TEST_F(CGraph, ALayersWeightScalesItsTurn) {
  const char* nod = R"({"clip": "Nod", "tracks": [{"part": "head", "keys": [{"t": 0, "rot": [60, 0, 0]}]}]})";
  const char* still = R"({"clip": "Still", "tracks": [{"part": "head", "keys": [{"t": 0, "rot": [0, 0, 0]}]}]})";
  for (const char* spec : {nod, still}) ASSERT_EQ(sinew_asset_animate_parts(asset.get(), spec, nullptr), SINEW_OK);
  ASSERT_EQ(sinew_asset_set_graph(asset.get(), R"({"layers": [{"name": "A", "states": [{"name": "A", "clip": "Still"}]},
    {"name": "B", "states": [{"name": "B", "clip": "Nod"}]}]})",
                                  nullptr),
            SINEW_OK);
  const Owned<sinew_character> character = pack();
  const Owned<sinew_animator> animator = animator_of(made(sinew_graph_free, sinew_graph_load, character.get()));
  const Owned<sinew_pose> pose = made(sinew_pose_free, sinew_pose_create, character.get());

  ASSERT_EQ(sinew_animator_set_layer_weight(animator.get(), 1, 0.5f), SINEW_OK);
  sinew_animator_step(animator.get(), 0.1f, nullptr);
  ASSERT_EQ(sinew_animator_write_pose(animator.get(), pose.get()), SINEW_OK);
  sinew_transform head{};
  ASSERT_EQ(sinew_pose_get_joint(pose.get(), sinew_character_find_joint(character.get(), "head"), &head), SINEW_OK);
  EXPECT_NEAR(head.rotation.x, 0.2588f, 1e-3f);  // The sine of half of 30 degrees.
  EXPECT_EQ(sinew_animator_set_layer_weight(animator.get(), 2, 1), SINEW_INVALID_ARGUMENT);
}

TEST_F(CGraph, ClipsPlayByNameAndStrayArgumentsAreRefused) {
  sinew_graph* none = nullptr;
  EXPECT_EQ(sinew_graph_load(pack().get(), &none, nullptr), SINEW_NOT_FOUND);
  EXPECT_EQ(sinew_asset_set_graph(asset.get(), R"({"layers": [{"states": [{"name": "A", "clip": "Gone"}]}]})", nullptr),
            SINEW_NOT_FOUND);
  EXPECT_STREQ(sinew_asset_get_graph(asset.get()), "");

  sinew_asset_add_locomotion(asset.get(), nullptr);
  const std::string bytes =
      bytes_of(made(sinew_buffer_free, sinew_asset_pack_clips, asset.get(), nullptr, SINEW_FOR_OWN_SKELETON, 0.0f));
  const auto clips = made(sinew_clips_free, sinew_clips_load, bytes.data(), bytes.size(), SINEW_COPY, nullptr);
  const Owned<sinew_graph> graph = made(sinew_graph_free, sinew_graph_create, pack().get(), clips.get());
  const Owned<sinew_animator> animator = animator_of(graph);
  EXPECT_EQ(
      sinew_animator_play(animator.get(),
                          sinew_graph_find_state(graph.get(), 0, sinew_asset_get_clip_name(asset.get(), 2)), 0.2f),
      SINEW_OK);
  sinew_animator_step(animator.get(), 0.1f, nullptr);
  EXPECT_STREQ(sinew_animator_get_state_name(animator.get(), 0), sinew_asset_get_clip_name(asset.get(), 2));
  EXPECT_EQ(sinew_animator_play(animator.get(), 99, 0), SINEW_INVALID_ARGUMENT);
  EXPECT_EQ(sinew_animator_set_parameter(animator.get(), -1, 0), SINEW_INVALID_ARGUMENT);
  EXPECT_EQ(sinew_animator_step(nullptr, 0, nullptr), SINEW_INVALID_ARGUMENT);
  EXPECT_EQ(sinew_animator_get_state_name(animator.get(), 1), nullptr);
}

}  // namespace
}  // namespace sinew::test
