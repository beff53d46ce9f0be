#include "retarget/twist.h"

#include <map>

#include "humanoid/poser.h"

namespace sinew {
namespace {

// In the enumeration, each limb's bones follow one another.
Bone next_along(Bone limb) { return static_cast<Bone>(static_cast<int>(limb) + 1); }

bool is_upper(Bone limb) {
  return on_side(Side::kLeft, limb) == Bone::kLeftUpperArm || on_side(Side::kLeft, limb) == Bone::kLeftUpperLeg;
}

Vec3 axis_of(const HumanoidSkeleton& skeleton, Bone limb) {
  return normalize(skeleton.joints_m[next_along(limb)] - skeleton.joints_m[limb]);
}

// The roll at the wrist or ankle for a lower bone, and at the shoulder or hip for an upper one.
std::vector<float> rolls_rad(const HumanoidClip& motion, Bone limb) {
  const Bone outer = is_upper(limb) ? limb : next_along(limb);
  const Vec3 axis = axis_of(motion.skeleton, limb);
  std::vector<float> rolls;
  for (const HumanoidPose& pose : motion.frames) {
    const Quat relative = inverse(pose.turns[*parent_of(outer)]) * pose.turns[outer];
    const float roll = twist_angle(relative, axis);
    // Roll is ambiguous at a half turn, and undefined for a joint that is folded right back.
    const float sureness = smoothstep(radians(180.0f), radians(130.0f), std::abs(roll)) *
                           smoothstep(-0.95f, -0.6f, dot(relative * axis, axis));
    rolls.push_back(roll * sureness);
  }
  return rolls;
}

// A forearm's joint takes on the hand's roll; an upper arm's holds back from its own.
float share_of(const TwistJoint& joint) { return is_upper(joint.limb) ? 0.6f * (joint.along - 1) : 0.8f * joint.along; }

void roll_node(const Asset& asset, int node, Vec3 axis_in_parent, float share, std::span<const float> rolls,
               const FrameGrid& grid, Clip& clip) {
  const auto own = std::ranges::find_if(
      clip.tracks, [&](const Track& track) { return track.node == node && track.path == TrackPath::kRotation; });
  std::vector<Quat> rotations(grid.count, asset.nodes[node].rest.rotation);
  for (size_t frame = 0; frame < grid.count; ++frame) {
    if (own != clip.tracks.end()) {
      std::array<float, 4> v{};
      sample_track(*own, grid.time_s(frame), v);
      rotations[frame] = {v[0], v[1], v[2], v[3]};
    }
    rotations[frame] = normalize(axis_angle(axis_in_parent, share * rolls[frame]) * rotations[frame]);
  }
  (own == clip.tracks.end() ? clip.tracks.emplace_back() : *own) = make_track(node, grid.times_s(), rotations);
}

}  // namespace

void share_twist(const Asset& asset, const HumanoidRig& rig, std::span<const TwistJoint> joints,
                 const HumanoidClip& motion, Clip& clip) {
  if (joints.empty()) return;
  const Hierarchy hierarchy(asset.nodes);
  const std::vector<Quat> tpose = model_rotations(hierarchy, rig.tpose);
  std::map<Bone, std::map<int, float>> shares;  // Of each limb's roll, in model space.
  for (const TwistJoint& joint : joints) shares[joint.limb][joint.node] = share_of(joint);

  for (auto& [limb, nodes] : shares) {
    nodes[rig.map[limb]] = nodes[rig.map[next_along(limb)]] = 0;
    const std::vector<float> rolls = rolls_rad(motion, limb);
    for (const auto& [node, share] : nodes) {
      int above = hierarchy.parent(node);
      while (above != kNone && !nodes.contains(above)) above = hierarchy.parent(above);
      if (above == kNone || std::abs(share - nodes[above]) < 0.02f) continue;
      const Vec3 axis =
          inverse(tpose[hierarchy.parent(node)]) * (rig.model_from_body.rotation * axis_of(rig.skeleton, limb));
      roll_node(asset, node, axis, share - nodes[above], rolls, motion.grid(), clip);
    }
  }
}

}  // namespace sinew
