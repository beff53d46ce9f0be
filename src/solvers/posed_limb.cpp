#include "solvers/posed_limb.h"

#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

LimbJoints joints_of_limb(PackedCharacter character, HumanLimb limb) {
  const auto [upper, lower, tip] = bones_of(limb);
  const bool is_arm = limb == HumanLimb::kLeftArm || limb == HumanLimb::kRightArm;
  return {character.joint_of(upper), character.joint_of(lower), character.joint_of(tip),
          solvers::joint_from_body(character, upper).vector(is_arm ? kForward : -kForward)};
}

// The joint in the space of `ancestor`. With no pose, at rest.
Affine ancestor_from_joint(PackedCharacter character, const LocalPose* pose, int joint, int ancestor) {
  Affine matrix;
  for (; joint > ancestor; joint = character.parent(joint)) {
    matrix = to_affine(pose != nullptr ? pose->transform(joint) : character.rest(joint)) * matrix;
  }
  return matrix;
}

Vec3 flex_direction_at_rest(PackedCharacter character, const LimbJoints& joints) {
  const auto at_rest = [&](int joint) { return ancestor_from_joint(character, nullptr, joint, kNone); };
  return inverse(at_rest(joints.upper)).vector(at_rest(joints.tip).translation - at_rest(joints.lower).translation);
}

// A limb is solved in the space of its upper joint's parent, where no scale above it can skew it.
class LimbSpace {
 public:
  LimbSpace(const LocalPose& pose, const LimbJoints& joints)
      : pose_(pose),
        base_(pose.character().parent(joints.upper)),
        model_from_base_(model_from_joint(pose, base_)),
        base_from_model_(inverse(model_from_base_)) {}

  Affine of(int joint) const {
    if (joint != base_ && !is_below(pose_.character(), joint, base_)) {
      return base_from_model_ * model_from_joint(pose_, joint);
    }
    return ancestor_from_joint(pose_.character(), &pose_, joint, base_);
  }

  Vec3 from_model(Vec3 point_m) const { return base_from_model_.point(point_m); }
  Vec3 to_model(Vec3 point) const { return model_from_base_.point(point); }
  float units_per_metre() const { return length(base_from_model_.y); }

 private:
  const LocalPose& pose_;
  int base_;
  Affine model_from_base_;
  Affine base_from_model_;
};

Limb limb_from(const Affine& upper, Vec3 middle, Vec3 tip, Vec3 flex_direction) {
  return {upper.translation, middle, tip, cross(middle - upper.translation, upper.vector(flex_direction))};
}

float reach_for(const LimbJoints& joints, const LimbTarget& target, LocalPose& pose) {
  const PackedCharacter character = pose.character();
  const LimbSpace space(pose, joints);
  const Limb limb = limb_from(space.of(joints.upper), space.of(joints.lower).translation,
                              space.of(joints.tip).translation, joints.flex_direction);
  LimbGoal goal{.target_m = space.from_model(target.position_model_m),
                .soft_m = target.soft_m > 0 ? target.soft_m * space.units_per_metre() : 0,
                .weight = target.weight,
                .keep_backward_bend = true};
  if (target.pole_model_m) goal.pole_m = space.from_model(*target.pole_model_m);
  const LimbTurns turns = solve_limb(limb, goal);
  if (!is_finite(turns.upper) || !is_finite(turns.lower)) return 0;

  const Vec3 middle = limb.root_m + turns.upper * (limb.middle_m - limb.root_m);
  const Vec3 tip_m = space.to_model(middle + turns.lower * (limb.tip_m - limb.middle_m));
  const auto turn = [&](int joint, Quat by) {
    pose.set_rotation(joint, normalize(turn_inside(space.of(character.parent(joint)), by) * pose.rotation(joint)));
  };
  turn(joints.upper, turns.upper);
  // Some rigs hang a foot, or every bone, from the root. Such a bone has to be carried along.
  const bool lower_follows = is_below(character, joints.lower, joints.upper);
  turn(joints.lower, lower_follows ? turns.lower * inverse(turns.upper) : turns.lower);
  if (!lower_follows) move_joint(pose, joints.lower, space.to_model(middle));
  if (!is_below(character, joints.tip, joints.lower)) {
    turn(joints.tip, is_below(character, joints.tip, joints.upper) ? turns.lower * inverse(turns.upper) : turns.lower);
    move_joint(pose, joints.tip, tip_m);
  }
  return distance(tip_m, target.position_model_m);
}

// `turn_now()` gives the tip's turn as the target counts it.
template <typename TurnNow>
float apply_target(const LimbJoints& joints, const LimbTarget& target, LocalPose& pose, TurnNow turn_now) {
  if (!is_finite(target.position_model_m)) return 0;
  const float weight = solvers::unit_weight(target.weight);
  if (weight == 0) return distance(model_from_joint(pose, joints.tip).translation, target.position_model_m);
  const float gap_m = reach_for(joints, target, pose);
  if (target.turn_model && is_finite(*target.turn_model)) {
    turn_joint(pose, joints.tip, slerp(Quat{}, normalize(*target.turn_model) * inverse(turn_now()), weight));
  }
  return gap_m;
}

}  // namespace

std::array<Bone, 3> bones_of(HumanLimb limb) noexcept {
  if (limb == HumanLimb::kLeftArm) return {Bone::kLeftUpperArm, Bone::kLeftLowerArm, Bone::kLeftHand};
  if (limb == HumanLimb::kRightArm) return {Bone::kRightUpperArm, Bone::kRightLowerArm, Bone::kRightHand};
  if (limb == HumanLimb::kLeftLeg) return {Bone::kLeftUpperLeg, Bone::kLeftLowerLeg, Bone::kLeftFoot};
  return {Bone::kRightUpperLeg, Bone::kRightLowerLeg, Bone::kRightFoot};
}

bool solvers::has_limb(PackedCharacter character, HumanLimb limb) noexcept {
  return std::ranges::all_of(bones_of(limb), [&](Bone bone) { return character.joint_of(bone) != kNone; });
}

Limb solvers::posed_limb(const LocalPose& pose, HumanLimb limb) noexcept {
  const LimbJoints joints = joints_of_limb(pose.character(), limb);
  return limb_from(model_from_joint(pose, joints.upper), model_from_joint(pose, joints.lower).translation,
                   model_from_joint(pose, joints.tip).translation, joints.flex_direction);
}

float apply_limb_ik(HumanLimb limb, const LimbTarget& target, LocalPose& pose) noexcept {
  if (!solvers::has_limb(pose.character(), limb)) return 0;
  return apply_target(joints_of_limb(pose.character(), limb), target, pose,
                      [&] { return turn_of(pose, bones_of(limb).back()); });
}

float apply_limb_ik(const LimbJoints& joints, const LimbTarget& target, LocalPose& pose) noexcept {
  const PackedCharacter character = pose.character();
  for (const int joint : {joints.upper, joints.lower, joints.tip}) {
    if (!solvers::is_joint(character, joint)) return 0;
  }
  LimbJoints limb = joints;
  if (limb.flex_direction == Vec3{}) limb.flex_direction = flex_direction_at_rest(character, joints);
  return apply_target(limb, target, pose, [&] {
    const Affine at_rest = ancestor_from_joint(character, nullptr, joints.tip, kNone);
    return rotation_of(model_from_joint(pose, joints.tip) * inverse(at_rest));
  });
}

}  // namespace sinew
