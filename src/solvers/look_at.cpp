#include "sinew/body/face_sampling.h"
#include "sinew/solvers/ik.h"
#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

// The eyes' midpoint, with the axes of the head.
struct Sight {
  Vec3 origin_m;
  Quat axes;

  Gaze angles_to(Vec3 point_m) const { return gaze_along(inverse(axes) * (point_m - origin_m)); }
  Quat turn_to(Vec3 point_m) const { return axes * turn_of(angles_to(point_m)) * inverse(axes); }
};

Sight sight_of(const LocalPose& pose) {
  const Affine head = solvers::carried_axes(pose, Bone::kHead);
  const int left = pose.character().joint_of(Bone::kLeftEye);
  const int right = pose.character().joint_of(Bone::kRightEye);
  if (left == kNone || right == kNone) return {head.translation, rotation_of(head)};
  return {(model_from_joint(pose, left).translation + model_from_joint(pose, right).translation) / 2,
          rotation_of(head)};
}

// The point that is really looked at. Straight behind, left and right are equally good, and straight
// above any yaw is, so the turn fades out there and no side is ever swapped for the other.
Vec3 point_within_limits(const LookAt& look, const LocalPose& pose) {
  const Sight sight = sight_of(pose);
  Gaze angles = sight.angles_to(look.target_model_m);
  const float overhead = smoothstep(radians(75.0f), radians(90.0f), std::abs(angles.pitch_rad));
  const float in_front = smoothstep(radians(180.0f), radians(130.0f), std::abs(angles.yaw_rad));
  const Quat hips = rotation_of(solvers::carried_axes(pose, Bone::kHips));
  const float turned_rad = gaze_along(inverse(hips) * (sight.axes * kForward)).yaw_rad;
  const float most_rad = look.most_yaw_deg > 0 ? radians(look.most_yaw_deg) : 0;
  angles.yaw_rad = std::clamp(angles.yaw_rad * in_front * (1 - overhead), std::min(0.0f, -most_rad - turned_rad),
                              std::max(0.0f, most_rad - turned_rad));
  angles.pitch_rad *= std::max(in_front, overhead);
  const float weight = solvers::unit_weight(look.weight);
  // A target inside the head would swing about as the head turns.
  const float least_m = 0.25f * solvers::tpose_position_m(pose.character(), Bone::kHead).y;
  const Vec3 direction = sight.axes * (turn_of(Gaze{angles.yaw_rad * weight, angles.pitch_rad * weight}) * kForward);
  return sight.origin_m + direction * std::max(distance(sight.origin_m, look.target_model_m), least_m);
}

struct LookingJoint {
  int joint = kNone;
  float share = 0;
  float limit_rad = 0;
  Quat added;
};

std::array<LookingJoint, 5> looking_joints(const LookAt& look, PackedCharacter character) {
  constexpr std::array kSpine{Bone::kSpine, Bone::kChest, Bone::kUpperChest};
  const int head = character.joint_of(Bone::kHead);
  const auto turns_head = [&](Bone bone) {
    const int joint = character.joint_of(bone);
    return joint != kNone && (joint == head || is_below(character, head, joint));
  };
  const auto part = [&](Bone bone, LookShare of, float count) -> LookingJoint {
    if (!turns_head(bone) || !(of.share > 0)) return {};
    return {character.joint_of(bone), of.share / count, radians(of.limit_deg) / count};
  };
  const auto count = static_cast<float>(std::ranges::count_if(kSpine, turns_head));
  LookShare of_head = look.head;
  if (!turns_head(Bone::kNeck)) of_head = {of_head.share + look.neck.share, of_head.limit_deg + look.neck.limit_deg};
  return {part(kSpine[0], look.spine, count), part(kSpine[1], look.spine, count), part(kSpine[2], look.spine, count),
          part(Bone::kNeck, look.neck, 1), part(Bone::kHead, of_head, 1)};
}

void add_look_turn(LookingJoint& part, Quat turn, LocalPose& pose) {
  const Quat total = solvers::at_most(turn * part.added, part.limit_rad);
  turn_joint(pose, part.joint, total * inverse(part.added));
  part.added = total;
}

}  // namespace

void apply_look_at(const LookAt& look, LocalPose& pose) noexcept {
  const PackedCharacter character = pose.character();
  if (character.joint_of(Bone::kHead) == kNone || character.joint_of(Bone::kHips) == kNone) return;
  if (!(look.weight > 0) || !is_finite(look.target_model_m)) return;
  const Vec3 point_m = point_within_limits(look, pose);
  const std::array eyes{character.joint_of(Bone::kLeftEye), character.joint_of(Bone::kRightEye)};
  const float eye_share = eyes[0] != kNone && look.eyes.share > 0 ? look.eyes.share : 0;

  std::array<LookingJoint, 5> parts = looking_joints(look, character);
  float share_left = eye_share;
  for (const LookingJoint& part : parts) share_left += part.share;
  for (LookingJoint& part : parts) {
    if (part.joint == kNone) continue;
    add_look_turn(part, slerp(Quat{}, sight_of(pose).turn_to(point_m), part.share / std::max(share_left, part.share)),
                  pose);
    share_left -= part.share;
  }
  // Turning the head has moved the eyes.
  for (int pass = 0; pass < 3 && eye_share == 0 && parts.back().joint != kNone; ++pass) {
    add_look_turn(parts.back(), sight_of(pose).turn_to(point_m), pose);
  }
  const Quat left_over = solvers::at_most(sight_of(pose).turn_to(point_m), radians(look.eyes.limit_deg));
  for (const int eye : eyes) {
    if (eye != kNone) turn_joint(pose, eye, left_over);
  }
}

Vec3 point_in_sight(const LocalPose& pose, float distance_m) noexcept {
  if (pose.character().joint_of(Bone::kHead) == kNone) return kForward * distance_m;
  const Sight sight = sight_of(pose);
  return sight.origin_m + sight.axes * kForward * distance_m;
}

}  // namespace sinew
