#include "library/builtins/puppet.h"

#include <array>

#include "library/builtins/anatomy.h"

namespace sinew::builtins {
namespace {

constexpr float kPuppetFps = 30;

Quat about(Vec3 axis, float angle_deg) { return axis_angle(axis, radians(angle_deg)); }

Quat to_turn(const Attitude& attitude) {
  return about(kUp, attitude.turn) * about(kForward, attitude.tilt) * about(kLeft, attitude.lean);
}

// From the left side to `side`, or back.
Quat for_side(Side side, Quat q) { return side == Side::kLeft ? q : Quat{q.x, -q.y, -q.z, q.w}; }
Vec3 for_side(Side side, Vec3 v) { return side == Side::kLeft ? v : Vec3{-v.x, v.y, v.z}; }

void pose_spine(const Puppet& puppet, PerBone<Quat>& local) {
  const Quat hips = to_turn(puppet.hips);
  const Quat chest = to_turn(puppet.chest);
  local[Bone::kHips] = hips;
  local[Bone::kSpine] = local[Bone::kChest] = local[Bone::kUpperChest] = slerp(Quat{}, inverse(hips) * chest, 1.0f / 3);
  local[Bone::kNeck] = local[Bone::kHead] = slerp(Quat{}, inverse(chest) * to_turn(puppet.head), 0.5f);
}

void pose_fingers(Side side, float grip, PerBone<Quat>& local) {
  const auto set = [&](Finger finger, int segment, Quat turn) {
    local[finger_bone(side, finger, segment)] = for_side(side, turn);
  };
  set(Finger::kThumb, 0, about(kLeft, 8 + 42 * grip) * about(kUp, 18 * smoothstep(0, 0.3f, grip)));
  set(Finger::kThumb, 1, about(kUp, 28 * grip));
  set(Finger::kThumb, 2, about(kUp, 42 * grip));
  // A relaxed hand curls more towards the little finger, and an open one fans out.
  constexpr std::array kFistDeg{78.0f, 95.0f, 55.0f};
  for (const Finger finger : std::span(kAllFingers).subspan(1)) {
    const float outwards = static_cast<float>(finger) - 2.3f;
    const float curl = grip + 0.3f * outwards * grip * (1 - grip);
    const Quat fan = about(kUp, 7 * outwards * smoothstep(0.35f, 0, grip));
    for (int segment = 0; segment < 3; ++segment) {
      set(finger, segment, (segment == 0 ? fan : Quat{}) * about(kForward, -kFistDeg[segment] * curl));
    }
  }
}

void pose_arm(Side side, const ArmControl& arm, PerBone<Quat>& local) {
  const auto set = [&](Bone bone, Quat turn) { local[on_side(side, bone)] = for_side(side, turn); };
  const Quat collar = about(kUp, -0.1f * arm.swing) * about(kForward, arm.shrug);  // It follows the arm's swing.
  set(Bone::kLeftShoulder, collar);
  set(Bone::kLeftUpperArm,
      inverse(collar) * about(kLeft, -arm.swing) * about(kForward, arm.spread - 90) * about(kLeft, arm.twist));
  set(Bone::kLeftLowerArm, about(kUp, -arm.elbow));
  set(Bone::kLeftHand, about(kUp, -arm.waggle) * about(kForward, -arm.wrist));
  pose_fingers(side, arm.grip, local);
}

// Two-bone IK, with the knee over the toes.
void pose_leg(Side side, const FootControl& foot, const HumanoidSkeleton& skeleton, HumanoidPose& pose) {
  using enum Bone;
  const PerBone<Vec3>& rest = skeleton.joints_m;
  const Vec3 hip_m = pose.hips_m + pose.turns[kHips] * (rest[on_side(side, kLeftUpperLeg)] - rest[kHips]);
  const Vec3 reach = foot.ankle_m - for_side(side, hip_m);
  const float thigh = distance(rest[kLeftUpperLeg], rest[kLeftLowerLeg]);
  const float shin = distance(rest[kLeftLowerLeg], rest[kLeftFoot]);
  const float span = length(reach);
  const auto angle_beside = [span](float near, float far) {
    return static_cast<float>(strict::acos((near * near + span * span - far * far) / (2 * near * span)));
  };
  const Quat splay = about(kUp, foot.splay_deg);
  const Quat straight = align(-kUp, kLeft, reach, splay * kLeft);
  const auto set = [&](Bone bone, Quat turn) { pose.turns[on_side(side, bone)] = for_side(side, turn); };
  set(kLeftUpperLeg, straight * axis_angle(kLeft, -angle_beside(thigh, shin)));
  set(kLeftLowerLeg, straight * axis_angle(kLeft, angle_beside(shin, thigh)));
  set(kLeftFoot, splay * about(kLeft, foot.pitch_deg));
  set(kLeftToes, splay * about(kLeft, foot.pitch_deg - foot.toe_bend_deg));
}

HumanoidPose pose_of(const Puppet& puppet, const HumanoidSkeleton& skeleton) {
  PerBone<Quat> local;
  pose_spine(puppet, local);
  pose_arm(Side::kLeft, puppet.left_arm, local);
  pose_arm(Side::kRight, puppet.right_arm, local);
  HumanoidPose pose = pose_from_local_turns(local, skeleton.joints_m[Bone::kHips] + puppet.hips_shift_m);
  pose_leg(Side::kLeft, puppet.left_foot, skeleton, pose);
  pose_leg(Side::kRight, puppet.right_foot, skeleton, pose);
  return pose;
}

std::vector<Contact> contacts_of(std::span<const Puppet> puppets, FrameGrid grid) {
  std::vector<Contact> contacts;
  const auto add = [&](ContactPart part, FootControl Puppet::* foot, bool FootControl::* down) {
    for (size_t frame = 0; frame < puppets.size(); ++frame) {
      if (!(puppets[frame].*foot.*down)) continue;
      if (frame == 0 || !(puppets[frame - 1].*foot.*down)) contacts.push_back({part, grid.time_s(frame)});
      contacts.back().end_s = grid.time_s(frame);
    }
  };
  add(ContactPart::kLeftHeel, &Puppet::left_foot, &FootControl::heel_down);
  add(ContactPart::kLeftToe, &Puppet::left_foot, &FootControl::toe_down);
  add(ContactPart::kRightHeel, &Puppet::right_foot, &FootControl::heel_down);
  add(ContactPart::kRightToe, &Puppet::right_foot, &FootControl::toe_down);
  return contacts;
}

HumanoidClip clip_of(std::string name, std::span<const Puppet> puppets) {
  HumanoidClip clip{.name = std::move(name),
                    .skeleton = figure_skeleton({}),
                    .duration_s = static_cast<float>(puppets.size() - 1) / kPuppetFps,
                    .info = {.fps = kPuppetFps, .root_motion = RootMotion::kInPlace}};
  for (const Puppet& puppet : puppets) clip.frames.push_back(pose_of(puppet, clip.skeleton));
  clip.info.contacts = contacts_of(puppets, clip.grid());
  return clip;
}

}  // namespace

FootControl planted_foot(Vec3 spot_m, float pitch_deg, float splay_deg) {
  const Vec3 pivot = pitch_deg > 0 ? kBallM : kForward * kHeelM;
  const Vec3 ankle = pivot + about(kLeft, pitch_deg) * (kUp * Proportions{}.ankle_height_m - pivot);
  return {.ankle_m = spot_m + about(kUp, splay_deg) * ankle,
          .pitch_deg = pitch_deg,
          .splay_deg = splay_deg,
          .toe_bend_deg = std::max(pitch_deg, 0.0f),
          .heel_down = pitch_deg <= 0,
          .toe_down = pitch_deg >= 0};
}

HumanoidClip animate(std::string name, int intervals, const std::function<Puppet(float time_s)>& puppet_at) {
  std::vector<Puppet> puppets;
  for (int frame = 0; frame <= intervals; ++frame) puppets.push_back(puppet_at(static_cast<float>(frame) / kPuppetFps));
  return clip_of(std::move(name), puppets);
}

HumanoidClip animate_loop(std::string name, int intervals, const std::function<Puppet(float phase)>& puppet_at) {
  std::vector<Puppet> puppets;
  for (int frame = 0; frame <= intervals; ++frame) {
    puppets.push_back(puppet_at(static_cast<float>(frame % intervals) / static_cast<float>(intervals)));
  }
  HumanoidClip clip = clip_of(std::move(name), puppets);
  clip.info.loop = true;
  return clip;
}

}  // namespace sinew::builtins
