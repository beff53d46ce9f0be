#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <vector>

#include "c/handles.h"
#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"
#include "sinew/library/builtins.h"
#include "support/places.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using Matrices = std::vector<sinew_matrix>;

constexpr float kSameM = 5e-5f;  // What any two kernels may differ by.

Vec3 place_of(const sinew_matrix& matrix) { return {matrix.rows[0][3], matrix.rows[1][3], matrix.rows[2][3]}; }

float widest_gap_m(std::span<const sinew_matrix> a, std::span<const sinew_matrix> b) {
  float gap_m = 0;
  for (size_t i = 0; i < a.size(); ++i) gap_m = std::max(gap_m, length(place_of(a[i]) - place_of(b[i])));
  return gap_m;
}

std::string packed_character(const std::string& path) {
  return bytes_of(made(sinew_buffer_free, sinew_asset_pack_character, open_asset(path).get()));
}

Owned<sinew_character> copy_character(const std::string& bytes) {
  return made(sinew_character_free, sinew_character_load, bytes.data(), bytes.size(), SINEW_COPY, nullptr);
}

Owned<sinew_clips> packed_clips(const std::string& path, sinew_clip_form form) {
  const std::string bytes =
      bytes_of(made(sinew_buffer_free, sinew_asset_pack_clips, open_asset(path).get(), nullptr, form, 0.0f));
  return made(sinew_clips_free, sinew_clips_load, bytes.data(), bytes.size(), SINEW_COPY, nullptr);
}

Matrices matrices_of(const sinew_pose* pose, size_t joints) {
  Matrices matrices(joints);
  EXPECT_EQ(sinew_pose_write_matrices(pose, matrices.data(), joints), SINEW_OK);
  return matrices;
}

struct CPlaying : testing::Test {
  Matrices blended(std::vector<sinew_layer> layers) const {
    EXPECT_EQ(sinew_pose_blend(pose.get(), layers.data(), layers.size()), SINEW_OK);
    return matrices_of(pose.get(), joints);
  }

  size_t bone(const char* name) const { return static_cast<size_t>(sinew_character_find_bone(hero.get(), name)); }

  Owned<sinew_character> hero = copy_character(packed_character("builtin:mannequin"));
  Owned<sinew_clips> walks = packed_clips("builtin:walk", SINEW_FOR_ANY_HUMANOID);
  Owned<sinew_pose> pose = made(sinew_pose_free, sinew_pose_create, hero.get());
  const sinew_clip* walk = sinew_clips_get(walks.get(), 0);
  size_t joints = sinew_character_count_joints(hero.get());
};

TEST(CPose, JointsStandWhereTheUnpackedClipPutsThem) {
  const Asset asset = must(make_builtin("run"));
  const auto runner = copy_character(packed_character("builtin:run"));
  const auto clips = packed_clips("builtin:run", SINEW_FOR_OWN_SKELETON);
  const auto pose = made(sinew_pose_free, sinew_pose_create, runner.get());
  const sinew_clip* run = sinew_clips_find(clips.get(), asset.clips[0].name.c_str());
  EXPECT_EQ(sinew_clip_get_duration(run), asset.clips[0].duration_s);
  EXPECT_STREQ(sinew_clip_get_name(run), "Run");
  EXPECT_EQ(sinew_clip_is_loop(run), 1);
  ASSERT_EQ(sinew_pose_sample(pose.get(), run, 0.31f), SINEW_OK);

  const Matrices played = matrices_of(pose.get(), sinew_character_count_joints(runner.get()));
  NodePose unpacked = rest_pose(asset);
  sample_clip(asset.clips[0], 0.31f, unpacked);
  const std::vector<Affine> truth = Hierarchy(asset.nodes).to_model(unpacked);
  ASSERT_GT(played.size(), 20U);
  for (size_t joint = 0; joint < played.size(); ++joint) {
    const int node = sinew_character_get_source_node(runner.get(), joint);
    EXPECT_EQ(sinew_character_get_joint_name(runner.get(), joint), asset.nodes[node].name);
    EXPECT_LT(length(place_of(played[joint]) - truth[node].translation), 2e-4f + kSameM);  // The packing error.
  }
}

TEST_F(CPlaying, AMaskKeepsALayerToItsBranch) {
  const auto arm = made(sinew_mask_free, sinew_mask_create, hero.get(), 0.0f);
  ASSERT_EQ(sinew_mask_set_branch(arm.get(), bone("leftUpperArm"), 1), SINEW_OK);
  const Matrices rest = blended({});
  const Matrices swung = blended({{walk, 0.3f, 1, arm.get(), SINEW_LAYER_OVERRIDE}});
  const auto moved_m = [&](const char* name) {
    return length(place_of(swung[bone(name)]) - place_of(rest[bone(name)]));
  };
  EXPECT_GT(moved_m("leftHand"), 0.1f);
  EXPECT_LT(moved_m("rightHand"), kSameM);
  EXPECT_LT(moved_m("leftFoot"), kSameM);
}

TEST(CPose, AMaskScalesALayersMorphs) {
  SINEW_NEEDS_SHARED();
  const std::string path = shared_path("corpus/formats/gltf/SimpleMorph/SimpleMorph.gltf");
  const auto model = copy_character(packed_character(path));
  const auto clips = packed_clips(path, SINEW_FOR_OWN_SKELETON);
  const auto pose = made(sinew_pose_free, sinew_pose_create, model.get());
  const auto mask = made(sinew_mask_free, sinew_mask_create, model.get(), 0.0f);
  ASSERT_EQ(sinew_mask_set_morphs(mask.get(), 0.5f), SINEW_OK);
  const sinew_layer layer{sinew_clips_get(clips.get(), 0), 2, 1, mask.get(), SINEW_LAYER_OVERRIDE};
  ASSERT_EQ(sinew_pose_blend(pose.get(), &layer, 1), SINEW_OK);
  EXPECT_NEAR(sinew_pose_get_morph_weights(pose.get())[0], 0.75f, 1e-2f);  // It rests at 0.5, and the key is 1.
}

TEST_F(CPlaying, EachModeWeighsItsLayerInItsOwnWay) {
  const auto hips_with = [&](std::vector<sinew_layer> layers) {
    return place_of(blended(std::move(layers))[bone("hips")]);
  };
  const sinew_layer early{walk, 0.1f, 1};
  const Vec3 rest = hips_with({}), first = hips_with({early}), second = hips_with({{walk, 0.4f, 1}});
  ASSERT_GT(length(second - first), 0.005f);
  EXPECT_LT(length(hips_with({early, {walk, 0.4f, 3}}) - (first * 0.25f + second * 0.75f)), kSameM);
  EXPECT_LT(length(hips_with({early, {walk, 0.4f, 1, nullptr, SINEW_LAYER_OVERRIDE}}) - second), kSameM);
  EXPECT_LT(length(hips_with({early, {walk, 0.4f, 1, nullptr, SINEW_LAYER_ADD}}) - (first + second - rest)), kSameM);
  EXPECT_LT(length(hips_with({early, {nullptr, 0.4f, 1}}) - first), kSameM);
  EXPECT_LT(length(hips_with(std::vector(200, early)) - first), kSameM);
}

TEST_F(CPlaying, MovingARootCarriesTheBodyAndItsPalette) {
  const size_t size = sinew_character_count_palette(hero.get());
  size_t first = 1, count = 0;
  ASSERT_EQ(sinew_character_get_skin(hero.get(), 0, &first, &count), SINEW_OK);
  ASSERT_GT(count, 20U);
  EXPECT_EQ(sinew_character_count_skins(hero.get()), must(make_builtin("mannequin")).skins.size());
  for (size_t joint = 0; joint < joints; ++joint) {
    if (sinew_character_get_parent(hero.get(), joint) >= 0) continue;
    sinew_transform local;
    ASSERT_EQ(sinew_pose_get_joint(pose.get(), joint, &local), SINEW_OK);
    local.translation.z += 2;
    ASSERT_EQ(sinew_pose_set_joint(pose.get(), joint, &local), SINEW_OK);
  }
  Matrices palette(size);
  ASSERT_EQ(
      sinew_character_write_palette(hero.get(), matrices_of(pose.get(), joints).data(), joints, palette.data(), size),
      SINEW_OK);
  // The mannequin rests in its bind pose, so nothing is left of a matrix but the step.
  for (size_t i = first; i < first + count; ++i) EXPECT_LT(length(place_of(palette[i]) - Vec3{0, 0, 2}), kSameM);
}

TEST_F(CPlaying, ACrowdInRangesIsPosedAsEachMemberAloneWouldBe) {
  constexpr size_t kCount = 37;
  std::vector<sinew_layer> layers(kCount);
  std::vector<sinew_crowd_member> members(kCount);
  for (size_t i = 0; i < kCount; ++i) {
    layers[i] = {walk, 0.02f * static_cast<float>(i), 1};
    members[i] = {&layers[i], 1};
  }
  Matrices model(kCount * joints);
  const sinew_crowd_job job{members.data(), kCount, model.data()};
  const auto worker = made(sinew_worker_free, sinew_worker_create, hero.get());
  ASSERT_EQ(sinew_worker_update(worker.get(), &job, 20, SIZE_MAX), SINEW_OK);
  EXPECT_EQ(model[19 * joints].rows[0][0], 0) << "a member outside the range was written";
  ASSERT_EQ(sinew_worker_update(worker.get(), &job, 0, 20), SINEW_OK);
  for (size_t i = 0; i < kCount; ++i) {
    EXPECT_LT(widest_gap_m(blended({layers[i]}), std::span(model).subspan(i * joints)), kSameM) << i;
  }
}

TEST_F(CPlaying, HandlesMayBeFreedInAnyOrder) {
  const Matrices before = blended({{walk, 0.5f, 1}});
  hero.reset();
  const auto other = copy_character(packed_character("builtin:brute"));  // Takes the memory, were it free.
  EXPECT_EQ(widest_gap_m(blended({{walk, 0.5f, 1}}), before), 0);
}

TEST_F(CPlaying, NullsShortBuffersAndStrayIndicesAreRefused) {
  Matrices model(joints);
  sinew_transform local{};
  const sinew_layer unknown{walk, 0, 1, nullptr, 3};
  for (const sinew_result status : {
           sinew_pose_write_matrices(pose.get(), model.data(), joints - 1),
           sinew_pose_write_matrices(pose.get(), nullptr, joints),
           sinew_character_write_palette(hero.get(), model.data(), joints, model.data(), 1),
           sinew_pose_get_joint(pose.get(), joints, &local),
           sinew_pose_set_joint(nullptr, 0, &local),
           sinew_pose_sample(pose.get(), nullptr, 0),
           sinew_pose_blend(pose.get(), nullptr, 1),
           sinew_pose_blend(pose.get(), &unknown, 1),
           sinew_pose_create(hero.get(), nullptr, nullptr),
           sinew_mask_set_joint(nullptr, 0, 1),
           sinew_worker_update(nullptr, nullptr, 0, 1),
       }) {
    EXPECT_EQ(status, SINEW_INVALID_ARGUMENT);
  }
  EXPECT_EQ(sinew_character_get_joint_name(hero.get(), joints), nullptr);
  EXPECT_EQ(sinew_character_find_bone(hero.get(), "tail"), -1);
  EXPECT_EQ(sinew_clips_get(walks.get(), 1), nullptr);
  EXPECT_EQ(sinew_clips_find(nullptr, "walk"), nullptr);
}

TEST_F(CPlaying, ACutFileAndAClipOfAnotherSkeletonAreExplained) {
  const std::string bytes = packed_character("builtin:brute");
  sinew_character* out = hero.get();
  const auto cut = refusal(sinew_character_load, bytes.data(), bytes.size() - 1, SINEW_BORROW, "brute.rig", &out);
  EXPECT_EQ(out, nullptr);
  EXPECT_EQ(sinew_error_get_result(cut.get()), SINEW_MALFORMED_FILE);
  EXPECT_STREQ(sinew_error_get_file(cut.get()), "brute.rig");

  const auto stick = copy_character(bytes_of(made(sinew_buffer_free, sinew_asset_pack_character, read_stick(2).get())));
  EXPECT_EQ(sinew_clip_check(walk, copy_character(bytes).get(), nullptr), SINEW_OK);
  EXPECT_EQ(sinew_error_get_result(refusal(sinew_clip_check, walk, stick.get()).get()), SINEW_MISMATCH);
}

TEST(CMesh, HalfwayRoundAQuarterTurnMatricesCutTheCornerAndDualQuaternionsDoNot) {
  const sinew_vec3 position{0.5f, 0, 0}, offset{1, 0, 0};
  const std::array<uint32_t, 2> joints{0, 1};
  const std::array weights{0.5f, 0.5f};
  const sinew_morph_source morph{0, &offset};
  const sinew_mesh_source source{1, &position, nullptr, 2, joints.data(), weights.data(), &morph, 1};
  const auto mesh = made(sinew_mesh_free, sinew_mesh_create, &source);
  const std::array palette{sinew_matrix{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                           sinew_matrix{{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}}};
  sinew_vec3 out{};
  const sinew_skin_job job{&out, nullptr, weights.data(), 1, 0, SIZE_MAX};  // The morph takes it to (1, 0, 0).

  EXPECT_EQ(sinew_mesh_skin_linear(mesh.get(), palette.data(), 1, &job), SINEW_INVALID_ARGUMENT);
  ASSERT_EQ(sinew_mesh_skin_linear(mesh.get(), palette.data(), 2, &job), SINEW_OK);
  EXPECT_LT(std::hypot(out.x - 0.5f, out.y - 0.5f, out.z), kSameM);

  std::array<sinew_dual_quat, 2> duals{};
  ASSERT_EQ(sinew_palette_write_dual_quats(palette.data(), 2, duals.data()), SINEW_OK);
  ASSERT_EQ(sinew_mesh_skin_dual_quat(mesh.get(), duals.data(), 2, &job), SINEW_OK);
  EXPECT_LT(std::hypot(out.x - std::sqrt(0.5f), out.y - std::sqrt(0.5f), out.z), kSameM);
}

}  // namespace
}  // namespace sinew::test
