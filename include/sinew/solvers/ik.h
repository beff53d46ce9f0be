#pragma once

#include <optional>
#include <vector>

#include "sinew/runtime/pose.h"

// Inverse kinematics on a pose. Goals are plain data in model space, and keep no state. Bones never
// stretch. A weight of 0, a target that is not finite, or joints that the character lacks change nothing.
namespace sinew {

enum class HumanLimb : uint8_t { kLeftArm, kRightArm, kLeftLeg, kRightLeg };
inline constexpr std::array kAllLimbs{HumanLimb::kLeftArm, HumanLimb::kRightArm, HumanLimb::kLeftLeg,
                                      HumanLimb::kRightLeg};

/// The upper bone, the lower bone, and the hand or foot.
std::array<Bone, 3> bones_of(HumanLimb limb) noexcept;

/// Any two bones and their tip. Other joints may lie between them.
struct LimbJoints {
  int upper = kNone;
  int lower = kNone;
  int tip = kNone;
  /// Where the tip goes, in the upper joint's space, when the straight limb flexes. If it is zero,
  /// the bend of the rest pose tells.
  Vec3 flex_direction;
};

struct LimbTarget {
  Vec3 position_model_m;
  /// How a hand or foot is turned from its T-pose, or another tip from its rest. With none, the tip
  /// goes along with the lower bone.
  std::optional<Quat> turn_model;
  std::optional<Vec3> pole_model_m;  ///< The elbow or knee swings towards this point.
  float soft_m = 0;                  ///< The last stretch of the reach, over which the limb eases straight.
  float weight = 1;
  friend bool operator==(const LimbTarget&, const LimbTarget&) = default;
};

/// Each gives the gap that is left between the tip and the target, in metres.
float apply_limb_ik(HumanLimb limb, const LimbTarget& target, LocalPose& pose) noexcept;
float apply_limb_ik(const LimbJoints& joints, const LimbTarget& target, LocalPose& pose) noexcept;

struct LookShare {
  float share = 0;      ///< Relative to the other parts. What a part's limit holds back passes to those above it.
  float limit_deg = 0;  ///< The most that the part adds to the pose.
  friend bool operator==(const LookShare&, const LookShare&) = default;
};

struct LookAt {
  Vec3 target_model_m;
  float weight = 1;
  LookShare spine{0.25f, 30};
  LookShare neck{0.3f, 35};
  LookShare head{0.45f, 50};
  LookShare eyes{0, 20};
  float most_yaw_deg = 110;  ///< To either side of the hips.
  friend bool operator==(const LookAt&, const LookAt&) = default;
};

/// Turns a humanoid's gaze to the target. As the target passes behind, the head comes back to the front.
void apply_look_at(const LookAt& look, LocalPose& pose) noexcept;

/// The point on a humanoid's line of sight at this distance.
Vec3 point_in_sight(const LocalPose& pose, float distance_m) noexcept;

/// How far one joint of a chain may turn from its rest.
struct JointLimit {
  int joint = kNone;
  Vec3 hinge;  ///< In the joint's own space. If it is zero, the joint turns any way, by up to `most_deg`.
  float least_deg = -180;
  float most_deg = 180;
  friend bool operator==(const JointLimit&, const JointLimit&) = default;
};

inline constexpr size_t kMostChainJoints = 64;

/// A tail, a tentacle or a machine's arm: every joint from `root` down to `tip`, or the last 64 of them.
struct Chain {
  int root = kNone;
  int tip = kNone;
  Vec3 tip_offset;       ///< The point that is brought to the target, in the tip's space.
  float most_deg = 180;  ///< For the joints that `limits` does not name.
  /// A joint that the pose already has beyond its limit goes no further.
  std::vector<JointLimit> limits;
  friend bool operator==(const Chain&, const Chain&) = default;
};

struct ChainTarget {
  Vec3 position_model_m;
  float weight = 1;
  friend bool operator==(const ChainTarget&, const ChainTarget&) = default;
};

/// Shares the bend over the chain. Gives the gap that is left, in metres.
float apply_chain_ik(const Chain& chain, const ChainTarget& target, LocalPose& pose) noexcept;

}  // namespace sinew
