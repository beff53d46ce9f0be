#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "c/handles.h"
#include "sinew/library/builtins.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/rigging/bones.h"
#include "sinew/rigging/springs.h"
#include "support/places.h"
#include "support/results.h"

namespace sinew::test {
namespace {

constexpr sinew_transform kAtOrigin{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

struct PosedInC {
  explicit PosedInC(const std::string& path)
      : bytes(bytes_of(made(sinew_buffer_free, sinew_asset_pack_character, open_asset(path).get()))),
        character(made(sinew_character_free, sinew_character_load, bytes.data(), bytes.size(), SINEW_COPY, nullptr)),
        pose(made(sinew_pose_free, sinew_pose_create, character.get())) {}

  size_t joint(const char* bone) const { return sinew_character_find_bone(character.get(), bone); }

  /// By an object that is put on the bone.
  sinew_matrix matrix(const char* bone) const {
    sinew_attachment held;
    sinew_matrix matrix{};
    EXPECT_EQ(sinew_attachment_attach(&held, pose.get(), &kAtOrigin, joint(bone), nullptr), SINEW_OK);
    EXPECT_EQ(sinew_attachment_locate(&held, pose.get(), &kAtOrigin, &matrix), SINEW_OK);
    return matrix;
  }

  Vec3 place(const char* bone) const {
    const sinew_matrix held = matrix(bone);
    return {held.rows[0][3], held.rows[1][3], held.rows[2][3]};
  }

  std::string bytes;
  Owned<sinew_character> character;
  Owned<sinew_pose> pose;
};

TEST(CPosing, ARigAChainAHandAndTheGroundMoveTheirBones) {
  const PosedInC m("builtin:mannequin");
  sinew_ik_rig rig;
  ASSERT_EQ(sinew_pose_snap_rig(m.pose.get(), &rig), SINEW_OK);
  rig.limbs[SINEW_LEFT_ARM].position = {0.3f, 1.3f, 0.3f};
  ASSERT_EQ(sinew_pose_solve_rig(m.pose.get(), &rig), SINEW_OK);
  EXPECT_LT(distance(m.place("leftHand"), {0.3f, 1.3f, 0.3f}), 1e-4f);

  const sinew_vec3 zero{};
  const sinew_vec3 target{-0.3f, 1.3f, 0.3f};
  const auto chain = made(sinew_chain_free, sinew_chain_create, m.character.get(), m.joint("rightShoulder"),
                          m.joint("rightHand"), &zero, 180.0f);
  ASSERT_EQ(sinew_pose_solve_chain(m.pose.get(), chain.get(), &target, 1, nullptr), SINEW_OK);
  EXPECT_LT(distance(m.place("rightHand"), {-0.3f, 1.3f, 0.3f}), 1e-4f);

  const float open_m = distance(m.place("leftHand"), m.place("leftIndexDistal"));
  sinew_hand hand;
  EXPECT_EQ(sinew_hand_init(&hand, "claw"), SINEW_NOT_FOUND);
  ASSERT_EQ(sinew_hand_init(&hand, "fist"), SINEW_OK);
  ASSERT_EQ(sinew_pose_shape_hand(m.pose.get(), SINEW_LEFT, &hand), SINEW_OK);
  EXPECT_LT(distance(m.place("leftHand"), m.place("leftIndexDistal")), 0.7f * open_m);

  const float ankle_m = m.place("leftFoot").y;
  const auto step = [](void*, const sinew_vec3* point, float, float* height_m, sinew_vec3*) -> int32_t {
    *height_m = point->x > 0 ? 0.2f : 0;
    return 1;
  };
  const auto feet = made(sinew_feet_free, sinew_feet_create, 0.6f, 40.0f, 0.03f);
  ASSERT_EQ(sinew_feet_place(feet.get(), m.pose.get(), &kAtOrigin, 0, 1, step, nullptr), SINEW_OK);
  EXPECT_NEAR(m.place("leftFoot").y, ankle_m + 0.2f, 1e-4f);

  // With no time to ease, the foot stays where it was unless the feet are reset.
  const auto level = [](void*, const sinew_vec3*, float, float* height_m, sinew_vec3*) -> int32_t {
    *height_m = 0;
    return 1;
  };
  ASSERT_EQ(sinew_pose_reset(m.pose.get()), SINEW_OK);
  ASSERT_EQ(sinew_feet_reset(feet.get()), SINEW_OK);
  ASSERT_EQ(sinew_feet_place(feet.get(), m.pose.get(), &kAtOrigin, 0, 1, level, nullptr), SINEW_OK);
  EXPECT_NEAR(m.place("leftFoot").y, ankle_m, 1e-4f);
  EXPECT_EQ(sinew_pose_solve_limb(m.pose.get(), 4, rig.limbs, nullptr), SINEW_INVALID_ARGUMENT);
}

TEST(CPosing, JointsALookAndALimitedChainTurnAsTheyAreTold) {
  const PosedInC m("builtin:mannequin");
  const sinew_limb_target reach{.position = {0.3f, 1.3f, 0.3f}, .weight = 1};
  ASSERT_EQ(sinew_pose_solve_joints(m.pose.get(), m.joint("leftUpperArm"), m.joint("leftLowerArm"), m.joint("leftHand"),
                                    &reach, nullptr),
            SINEW_OK);
  EXPECT_LT(distance(m.place("leftHand"), {0.3f, 1.3f, 0.3f}), 1e-4f);

  const sinew_matrix head = m.matrix("head");
  sinew_look look;
  ASSERT_EQ(sinew_look_init(&look), SINEW_OK);
  look.target = {100, m.place("head").y, 100};
  look.shares[3] = 0;
  ASSERT_EQ(sinew_pose_solve_look(m.pose.get(), &look), SINEW_OK);
  ASSERT_NEAR(head.rows[2][2], 1, 1e-4f);  // Its Z pointed ahead, and is now half left.
  EXPECT_NEAR(m.matrix("head").rows[0][2], std::sqrt(0.5f), 0.02f);

  // Hinges about the vertical keep a hand at its height.
  ASSERT_EQ(sinew_pose_reset(m.pose.get()), SINEW_OK);
  const Vec3 rest = m.place("rightHand");
  const sinew_vec3 zero{}, up{0, 1, 0}, high{-0.3f, 2, 0.3f};
  const auto chain = made(sinew_chain_free, sinew_chain_create, m.character.get(), m.joint("rightUpperArm"),
                          m.joint("rightHand"), &zero, 180.0f);
  for (const char* bone : {"rightUpperArm", "rightLowerArm"})
    ASSERT_EQ(sinew_chain_set_limit(chain.get(), m.joint(bone), &up, -90, 90, nullptr), SINEW_OK);
  ASSERT_EQ(sinew_pose_solve_chain(m.pose.get(), chain.get(), &high, 1, nullptr), SINEW_OK);
  EXPECT_NEAR(m.place("rightHand").y, rest.y, 1e-4f);
  EXPECT_GT(m.place("rightHand").z, rest.z + 0.1f);
}

TEST(CPosing, WhatIsLetGoStaysWhileThePoseBlendsOn) {
  const PosedInC m("builtin:mannequin"), raised("builtin:mannequin");
  const Vec3 hand = m.place("leftHand");
  sinew_attachment held;
  ASSERT_EQ(sinew_attachment_attach(&held, m.pose.get(), &kAtOrigin, m.joint("leftHand"), nullptr), SINEW_OK);
  ASSERT_EQ(sinew_attachment_detach(&held, m.pose.get(), &kAtOrigin), SINEW_OK);

  sinew_transform hips;
  ASSERT_EQ(sinew_pose_get_joint(raised.pose.get(), m.joint("hips"), &hips), SINEW_OK);
  hips.translation.y += 1;
  ASSERT_EQ(sinew_pose_set_joint(raised.pose.get(), m.joint("hips"), &hips), SINEW_OK);
  ASSERT_EQ(sinew_pose_blend_towards(m.pose.get(), raised.pose.get(), 0.25f, nullptr), SINEW_OK);
  EXPECT_NEAR(m.place("leftHand").y, hand.y + 0.25f, 1e-4f);
  sinew_matrix place;
  ASSERT_EQ(sinew_attachment_locate(&held, m.pose.get(), &kAtOrigin, &place), SINEW_OK);
  EXPECT_NEAR(place.rows[1][3], hand.y, 1e-5f);
}

TEST(CPosing, AVrm0FacesBackwardsAndListsItsExpressionsAndMorphs) {
  SINEW_NEEDS_SHARED();
  const PosedInC m(shared_path("corpus/characters/100avatars/david.vrm"));
  sinew_transform facing;
  ASSERT_EQ(sinew_character_get_facing(m.character.get(), &facing), SINEW_OK);
  EXPECT_NEAR(std::abs(facing.rotation.y), 1, 1e-3f);  // VRM 0.x looks along -Z.
  EXPECT_EQ(sinew_character_has_finger(m.character.get(), SINEW_LEFT, 1), 1);

  const auto life = made(sinew_life_free, sinew_life_create, m.character.get());
  const int32_t blink = sinew_life_find_expression(life.get(), "blink");
  EXPECT_STREQ(sinew_life_get_expression_name(life.get(), blink), "blink");
  EXPECT_EQ(sinew_life_get_expression_name(life.get(), sinew_life_count_expressions(life.get())), nullptr);
  ASSERT_EQ(sinew_life_set_expression(life.get(), blink, 1), SINEW_OK);
  ASSERT_EQ(sinew_life_update(life.get(), m.pose.get(), &kAtOrigin, 0.01f), SINEW_OK);
  const std::span weights(sinew_pose_get_morph_weights(m.pose.get()), sinew_character_count_morphs(m.character.get()));
  const auto shut = std::ranges::max_element(weights) - weights.begin();
  EXPECT_EQ(weights[shut], 1);
  EXPECT_EQ(sinew_character_find_morph(m.character.get(), sinew_character_get_morph_name(m.character.get(), shut)),
            shut);
}

TEST(CPosing, AnExpressionReachesItsMaterial) {
  SINEW_NEEDS_SHARED();
  const PosedInC m(shared_path("corpus/formats/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm"));
  const auto life = made(sinew_life_free, sinew_life_create, m.character.get());
  const auto values_at = [&](float weight) {
    EXPECT_EQ(sinew_life_set_expression(life.get(), sinew_life_find_expression(life.get(), "happy"), weight), SINEW_OK);
    EXPECT_EQ(sinew_life_update(life.get(), m.pose.get(), &kAtOrigin, 0.01f), SINEW_OK);
    sinew_material_value bound{};
    EXPECT_EQ(sinew_life_get_material(life.get(), 0, &bound), SINEW_OK);
    EXPECT_EQ(bound.property, SINEW_MATERIAL_TEXTURE_TRANSFORM);
    return std::to_array(bound.value);
  };
  EXPECT_NE(values_at(0), values_at(1));
  sinew_material_value none{};
  const size_t count = sinew_life_count_materials(life.get());
  EXPECT_EQ(sinew_life_get_material(life.get(), count - 1, &none), SINEW_OK);
  EXPECT_EQ(sinew_life_get_material(life.get(), count, &none), SINEW_INVALID_ARGUMENT);
  EXPECT_EQ(sinew_life_set_expression(life.get(), 99, 1), SINEW_INVALID_ARGUMENT);
}

TEST(CPosing, AGazeIsSetAimedAndCleared) {
  SINEW_NEEDS_SHARED();
  const PosedInC m(shared_path("corpus/formats/vrm/debug_robot_vrm1.vrm"));
  const auto life = made(sinew_life_free, sinew_life_create, m.character.get());
  const sinew_matrix rest = m.matrix("leftEye");
  // How far to the left the eye now points what pointed ahead at rest.
  const auto leftwards = [&] {
    sinew_pose_reset(m.pose.get());
    EXPECT_EQ(sinew_life_update(life.get(), m.pose.get(), &kAtOrigin, 0.01f), SINEW_OK);
    const sinew_matrix now = m.matrix("leftEye");
    return std::inner_product(now.rows[0], now.rows[0] + 3, rest.rows[2], 0.0f);
  };
  const float turned = std::sin(radians(5.0f));  // The file maps a gaze of 90 degrees to a turn of 10.
  ASSERT_EQ(sinew_life_set_gaze(life.get(), 45, 0), SINEW_OK);
  EXPECT_NEAR(leftwards(), turned, 1e-3f);
  ASSERT_EQ(sinew_life_clear_gaze(life.get()), SINEW_OK);
  EXPECT_NEAR(leftwards(), 0, 1e-5f);
  const sinew_vec3 far_half_left{1000, m.place("head").y, 1000};
  ASSERT_EQ(sinew_life_aim_gaze(life.get(), m.pose.get(), &far_half_left), SINEW_OK);
  EXPECT_NEAR(leftwards(), turned, 1e-3f);
}

TEST(CPosing, AStepKicksSpringsUnlessItIsATeleportOrAReset) {
  const TemporaryFolder folder;
  Asset model = must(make_builtin("mannequin"));
  must(add_spring({.root = must(find_bone(model, "leftLowerArm"))}, model));
  must(save_asset(native_host(), model, folder / "limp.glb"));
  const PosedInC m(folder / "limp.glb");
  const Vec3 rest = m.place("leftHand");
  const auto swing_m = [&](sinew_result (*tell)(sinew_life*)) {
    const auto life = made(sinew_life_free, sinew_life_create, m.character.get());
    sinew_transform place = kAtOrigin;
    for (const float z_m : {0.0f, 0.3f}) {
      place.translation.z = z_m;
      sinew_pose_reset(m.pose.get());
      if (tell != nullptr) tell(life.get());
      EXPECT_EQ(sinew_life_update(life.get(), m.pose.get(), &place, 1 / 30.0f), SINEW_OK);
    }
    return distance(m.place("leftHand"), rest);
  };
  EXPECT_GT(swing_m(nullptr), 0.05f);
  EXPECT_LT(swing_m(sinew_life_teleport), 1e-3f);
  EXPECT_LT(swing_m(sinew_life_reset), 1e-3f);
}

TEST(CPosing, PartsAndABakeAppendClips) {
  const auto asset = open_asset("builtin:mannequin");
  const char* nod = R"({"clip": "Nod", "tracks": [{"part": "head", "keys": [{"t": 2, "rot": [20, 0, 0]}]}]})";
  ASSERT_EQ(sinew_asset_animate_parts(asset.get(), nod, nullptr), SINEW_OK);
  ASSERT_EQ(sinew_asset_bake(asset.get(), "Nod", R"({"hands": {"left": [{"shape": "fist"}]}})", 30, nullptr), SINEW_OK);
  EXPECT_STREQ(sinew_asset_get_clip_name(asset.get(), 1), "Nod baked");
  EXPECT_EQ(sinew_asset_get_clip_duration(asset.get(), 1), 2);
  EXPECT_STREQ(sinew_error_get_place(refusal(sinew_asset_bake, asset.get(), "Nod", R"({"feet": 1})", 30.0f).get()),
               "feet");
}

}  // namespace
}  // namespace sinew::test
