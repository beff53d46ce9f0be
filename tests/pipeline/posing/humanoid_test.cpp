#include "posed_model.h"
#include "sinew/motion/key_editing.h"

namespace sinew::test {
namespace {

TEST(IkRig, ANewRigOrOneOfNoWeightMovesNothing) {
  for_each_humanoid([](const PosedModel& m) {
    for (const Clip& clip : {Clip{}, m.fitted("run")}) {
      for (const float time_s : {0.0f, 0.2f, 0.45f}) {
        const LocalPose before = m.model.pose_at(clip, time_s);
        LocalPose pose = before;
        IkRig rig;
        for (LimbTarget& limb : rig.limbs) limb.weight = 0;
        rig.look.weight = 0;
        apply_ik_rig(rig, pose);
        apply_hand_pose(Side::kLeft, {.weight = 0}, pose);
        EXPECT_EQ(m.model.to_nodes(pose), m.model.to_nodes(before));
        apply_ik_rig(snap_ik_rig(pose), pose);
        // A straight knee magnifies the rounding of its target.
        EXPECT_LT(m.widest_gap_m(before, pose), 5e-4f);
      }
    }
  });
}

TEST(IkRig, KneesBendForwardsAndElbowsBackwardsFromAStraightRest) {
  for_each_humanoid([](const PosedModel& m) {
    for (const HumanLimb limb : kAllLimbs) {
      const auto [upper, lower, tip] = bones_of(limb);
      LocalPose pose = m.model.pose_at({}, 0);
      const Vec3 target_m = lerp(m.place(pose, upper), m.place(pose, tip), 0.7f);
      apply_limb_ik(limb, {model_from_body(pose.character()).point(target_m)}, pose);
      EXPECT_TRUE(is_near(m.place(pose, tip), target_m, 1e-4f));
      const float ahead_m = m.place(pose, lower).z - (m.place(pose, upper).z + target_m.z) / 2;
      EXPECT_GT(limb >= HumanLimb::kLeftLeg ? ahead_m : -ahead_m, 0.05f);
    }
  });
}

TEST(IkRig, BakedKeysPlayAsTheLiveIkDid) {
  const PosedModel m(must(make_builtin("brute")));
  const Clip walk = m.fitted("walk");
  Posing posing;
  for (const float time_s : {0.0f, walk.duration_s}) {
    IkRig rig = snap_ik_rig(m.model.pose_at(walk, time_s));
    rig[HumanLimb::kLeftArm].position_model_m += Vec3{0, 0.2f + 0.1f * time_s, 0.2f};
    rig[HumanLimb::kLeftLeg].weight = rig[HumanLimb::kRightLeg].weight = 0;
    rig.look.target_model_m.x += time_s;
    key_ik_rig(rig, time_s, posing);
  }
  const Clip baked = must(bake_ik(m.model, walk, posing));
  const std::vector<float>& times_s =
      std::ranges::find(baked.tracks, m.performer.rig()->map[Bone::kLeftLowerArm], &Track::node)->times_s;
  EXPECT_LE(static_cast<float>(times_s.size() - 1) / baked.duration_s, 30.001f);
  for (size_t key = 0; key + 1 < times_s.size(); ++key) {
    for (const float share : {0.0f, 0.5f}) {
      const float time_s = std::lerp(times_s[key], times_s[key + 1], share);
      LocalPose live = m.model.pose_at(walk, time_s);
      apply_posing(posing, time_s, live);
      ASSERT_GT(m.widest_gap_m(live, m.model.pose_at(walk, time_s)), 0.1f);
      ASSERT_LT(m.widest_gap_m(live, m.model.pose_at(baked, time_s)), share == 0 ? 1e-5f : 0.003f) << time_s;
    }
  }
}

TEST(LookAt, MeetsATargetInRangeAndNeverSnapsAsItCircles) {
  for_each_humanoid([](const PosedModel& m) {
    const Affine body = model_from_body(m.model.character());
    const LocalPose rest = m.model.pose_at({}, 0);
    Quat last;
    for (int deg = 0; deg <= 360; deg += 2) {
      LocalPose pose = rest;
      const Vec3 target_m =
          body.point(m.place(rest, Bone::kHead) + axis_angle(kUp, radians(static_cast<float>(deg))) * Vec3{0, 0.5f, 2});
      apply_look_at({target_m}, pose);
      const Vec3 eyes_m = point_in_sight(pose, 0);
      if (deg <= 70) {
        ASSERT_LT(degrees(angle_between(point_in_sight(pose, 1) - eyes_m, target_m - eyes_m)), 0.1f) << deg;
      }
      const Quat head = turn_of(pose, Bone::kHead);
      ASSERT_LT(degrees(angle_between(head, turn_of(rest, Bone::kHead))), 115.1f);
      ASSERT_TRUE(deg == 0 || is_near(head, last, 12)) << deg;
      last = head;
    }
  });
}

class Ramp : public Ground {
 public:
  static float height_m(Vec3 at) { return 0.05f + 0.3f * at.x + 0.2f * at.z; }
  static Vec3 normal() { return normalize(Vec3{-0.3f, 1, -0.2f}); }
  std::optional<GroundHit> below(Vec3 point_m, float /*depth_m*/) const noexcept override {
    return GroundHit{height_m(point_m), normal()};
  }
};

TEST(FootPlacement, SolesLieOnASlopeAtTheirOwnHeight) {
  for_each_humanoid([](const PosedModel& m) {
    const LocalPose flat = m.model.pose_at(m.fitted("idle"), 0);
    const Affine world_from_model = inverse(model_from_body(flat.character()));
    LocalPose pose = flat;
    Footing footing;
    place_feet({}, Ramp(), world_from_model, 0, footing, pose);
    for (const Bone foot : {Bone::kLeftFoot, Bone::kRightFoot}) {
      const Vec3 ankle_m = m.place(pose, foot);
      EXPECT_NEAR((ankle_m.y - Ramp::height_m(ankle_m)) * Ramp::normal().y, m.place(flat, foot).y, 5e-4f);
      const Quat tilt = turn_of(pose, foot) * inverse(turn_of(flat, foot));
      EXPECT_TRUE(is_near(world_from_model.vector(tilt * kUp), Ramp::normal(), 1e-3f));
    }
    pose = flat;
    place_feet({.weight = 0}, Ramp(), world_from_model, 0, footing, pose);
    EXPECT_EQ(m.model.to_nodes(pose), m.model.to_nodes(flat));
  });
}

TEST(HandPose, AFistFoldsEachFingerIntoThePalmWhateverTheClipDid) {
  for_each_humanoid([](const PosedModel& m) {
    for (const Side side : kBothSides) {
      const Bone wrist = on_side(side, Bone::kLeftHand);
      const auto in_hand = [&](const Clip& clip, HandShape shape, Finger finger, int segment) {
        LocalPose pose = m.model.pose_at(clip, 0.1f);
        apply_hand_pose(side, hand_pose_of(shape), pose);
        const Quat facing = m.performer.rig()->model_from_body.rotation;
        const Vec3 span =
            inverse(inverse(facing) * turn_of(pose, wrist) * facing) *
            (m.place(pose, finger_bone(side, finger, segment + 1)) - m.place(pose, finger_bone(side, finger, segment)));
        return normalize(Vec3{side == Side::kLeft ? span.x : -span.x, span.y, span.z});
      };
      const Clip run = m.fitted("run");
      for (const Finger finger : {Finger::kIndex, Finger::kMiddle, Finger::kRing, Finger::kLittle}) {
        if (!m.performer.rig()->map.has(finger_bone(side, finger, 2))) continue;
        EXPECT_TRUE(is_near(in_hand(run, HandShape::kOpen, finger, 1), kLeft, 0.2f));
        EXPECT_TRUE(is_near(in_hand(run, HandShape::kFist, finger, 0), -kUp, 0.15f));
        EXPECT_TRUE(is_near(in_hand(run, HandShape::kFist, finger, 1), -kLeft, 0.15f));
      }
      EXPECT_TRUE(is_near(in_hand(run, HandShape::kPoint, Finger::kIndex, 1), kLeft, 0.01f));
    }
  });
}

TEST(HandPose, OneChainForThreeFingersFollowsMiddle) {
  Asset asset = must(make_builtin("mannequin"));
  for (const Finger finger : {Finger::kMiddle, Finger::kLittle}) {
    for (int segment = 0; segment < 3; ++segment)
      asset.map_fixes.push_back({finger_bone(Side::kLeft, finger, segment)});
  }
  const PosedModel m(std::move(asset));
  const auto tip_for = [&](HandPose hand) {
    LocalPose pose = m.model.pose_at({}, 0);
    apply_hand_pose(Side::kLeft, hand, pose);
    return m.place(pose, Bone::kLeftRingDistal);
  };
  EXPECT_GT(distance(tip_for({{0, 0, 1, 0, 0}}), tip_for({})), 0.03f);
  EXPECT_EQ(tip_for({{0, 0, 0, 1, 1}}), tip_for({}));
  EXPECT_TRUE(has_finger(m.model.character(), Side::kLeft, Finger::kMiddle));
  EXPECT_FALSE(has_finger(m.model.character(), Side::kLeft, Finger::kRing));
}

TEST(HandPose, KeyingHandsTheFingersToTheClipAndPosingTakesThemBack) {
  const PosedModel m(must(make_builtin("brute")));
  Clip clip = copy_for_editing(m.fitted("wave"), "edited");
  HandPose hand = hand_pose_of(HandShape::kFist);
  LocalPose live = m.model.pose_at(clip, 0.5f);
  apply_hand_pose(Side::kRight, hand, live);
  must(key_fingers(m.model, Side::kRight, 0.5f, hand, clip));
  EXPECT_EQ(hand.weight, 0);
  EXPECT_LT(m.widest_gap_m(live, m.model.pose_at(clip, 0.5f)), 1e-5f);
  hand.set_curl(Finger::kIndex, 0);
  EXPECT_EQ(hand.weight, 1);
}

TEST(KeyEditing, KeysAreSetMovedAndDeleted) {
  const Asset asset{.nodes = {{"door"}}};
  const Quat open = axis_angle(kUp, 1.0f);
  Clip clip{.source_index = 0};
  must(set_key(asset, 0, 2, {}, clip));
  must(set_key(asset, 0, 0, {}, clip));
  must(set_key(asset, 0, 2, -open, clip));
  must(move_key({0}, 2, 4, clip));
  NodePose pose = rest_pose(asset);
  sample_clip(clip, 1, pose);
  EXPECT_TRUE(is_near(pose[0].rotation, axis_angle(kUp, 0.25f), 0.001f));
  EXPECT_EQ(clip.duration_s, 4);
  EXPECT_EQ(clip.source_index, kNone);
  EXPECT_EQ(error_of(delete_key({0}, 3, clip)).remedy, "The nearest is at 4 s");
  EXPECT_FALSE(set_key(asset, 0, NAN, {}, clip));
  EXPECT_FALSE(set_key(asset, 1, 0, {}, clip));
  EXPECT_FALSE(set_key(asset, {0, TrackPath::kScale}, 0, std::array{1.0f}, clip));
  must(delete_key({0}, 0, clip));
  must(delete_key({0}, 4, clip));
  EXPECT_TRUE(clip.tracks.empty());
}

}  // namespace
}  // namespace sinew::test
