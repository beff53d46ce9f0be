#include "humanoid/tpose.h"

namespace sinew {
namespace {

Vec3 outwards(Side side) { return side == Side::kLeft ? kLeft : -kLeft; }

// `turn`, followed by the least swing that points `span` along `goal`.
Quat aim(Quat turn, Vec3 span, Vec3 goal) { return normalize(shortest_arc(turn * span, goal) * turn); }

// The part of a turn beyond its first `kept_deg`.
Quat beyond(Quat turn, float kept_deg) {
  const float angle = angle_of(turn);
  return angle > radians(kept_deg) ? slerp(Quat{}, turn, 1 - radians(kept_deg) / angle) : Quat{};
}

// Aiming leaves a limb's roll open. A clearly bent elbow or knee shows where it belongs.
Quat aim_upper_limb(Vec3 upper, Vec3 lower, Vec3 goal, Vec3 bend_goal) {
  const Quat aimed = shortest_arc(upper, goal);
  const Vec3 bend = reject(lower, normalize(upper));
  const Quat rolled = align(upper, bend, goal, bend_goal);
  if (angle_between(aimed, rolled) > radians(100.0f)) return aimed;  // It bends backwards, as a hock does.
  return slerp(aimed, rolled, smoothstep(radians(25.0f), radians(50.0f), angle_between(upper, lower)));
}

void straighten_leg(const StandingBody& body, Side side, PerBone<Quat>& turns) {
  const PerBone<Vec3>& joints = body.skeleton.joints_m;
  const Bone hip = on_side(side, Bone::kLeftUpperLeg);
  const Bone knee = on_side(side, Bone::kLeftLowerLeg);
  const Bone ankle = on_side(side, Bone::kLeftFoot);
  const Vec3 thigh = joints[knee] - joints[hip];
  const Vec3 shin = joints[ankle] - joints[knee];
  turns[hip] = shortest_arc(thigh, -kUp);
  turns[knee] = aim(turns[hip], shin, -kUp);
  // A modelled character has its soles flat however wide it stands. A capture skeleton whose legs
  // are splayed has had its feet swung out with them.
  const bool splayed = std::abs(normalize(thigh + shin).x) > 0.25f;
  if (splayed && !body.has_mesh) turns[ankle] = turns[hip];
  turns[on_side(side, Bone::kLeftToes)] = turns[ankle];
}

void level_hand(const HumanoidSkeleton& skeleton, Side side, PerBone<Quat>& turns) {
  constexpr float kNaturalWristDeg = 15;
  constexpr float kNaturalPalmDeg = 30;
  const Bone elbow = on_side(side, Bone::kLeftLowerArm);
  const Bone wrist = on_side(side, Bone::kLeftHand);
  turns[wrist] = turns[elbow];
  std::vector<Vec3> knuckles;
  for (const Finger finger : {Finger::kIndex, Finger::kMiddle, Finger::kRing, Finger::kLittle}) {
    const Bone first = finger_bone(side, finger, 0);
    if (skeleton.bones[first]) knuckles.push_back(skeleton.joints_m[first] - skeleton.joints_m[wrist]);
  }
  if (knuckles.size() < 2) return;
  const Vec3 along = (knuckles.front() + knuckles.back()) / 2;
  turns[wrist] = beyond(shortest_arc(turns[wrist] * along, outwards(side)), kNaturalWristDeg) * turns[wrist];

  const Vec3 across = reject(turns[wrist] * (knuckles.front() - knuckles.back()), kLeft);
  if (length(across) < 0.1f * length(along)) return;
  const Quat roll = align(kLeft, across, kLeft, kForward);
  turns[wrist] = roll * turns[wrist];
  turns[elbow] = slerp(Quat{}, beyond(roll, kNaturalPalmDeg), 0.5f) * turns[elbow];
}

void straighten_finger(const StandingBody& body, Side side, Finger finger, PerBone<Quat>& turns) {
  const HumanoidSkeleton& skeleton = body.skeleton;
  const Vec3 goal = finger == Finger::kThumb ? outwards(side) + kForward : outwards(side);
  Quat turn = turns[on_side(side, Bone::kLeftHand)];
  for (int segment = 0; segment < 3; ++segment) {
    const Bone bone = finger_bone(side, finger, segment);
    Vec3 span = body.tips_m[bone];
    for (int next = 2; next > segment; --next) {
      const Bone later = finger_bone(side, finger, next);
      if (skeleton.bones[later]) span = skeleton.joints_m[later] - skeleton.joints_m[bone];
    }
    if (skeleton.bones[bone] && length(span) > 1e-4f * skeleton.leg_m()) turn = aim(turn, span, goal);
    turns[bone] = turn;
  }
}

void raise_arm(const StandingBody& body, Side side, PerBone<Quat>& turns) {
  const PerBone<Vec3>& joints = body.skeleton.joints_m;
  const Bone shoulder = on_side(side, Bone::kLeftUpperArm);
  const Bone elbow = on_side(side, Bone::kLeftLowerArm);
  const Vec3 forearm = joints[on_side(side, Bone::kLeftHand)] - joints[elbow];
  turns[shoulder] = aim_upper_limb(joints[elbow] - joints[shoulder], forearm, outwards(side), kForward);
  turns[elbow] = aim(turns[shoulder], forearm, outwards(side));
  level_hand(body.skeleton, side, turns);
  for (const Finger finger : kAllFingers) straighten_finger(body, side, finger, turns);
}

}  // namespace

PerBone<Quat> turns_to_tpose(const StandingBody& body) {
  PerBone<Quat> turns;
  for (const Side side : kBothSides) {
    straighten_leg(body, side, turns);
    raise_arm(body, side, turns);
  }
  return turns;
}

}  // namespace sinew
