#pragma once

#include <array>
#include <vector>

#include "humanoid/mapping/skeleton.h"

namespace sinew::mapping {

/// The left bones of a kind of limb: upper, lower and end.
using LimbBones = std::array<Bone, 3>;
inline constexpr LimbBones kArmBones{Bone::kLeftUpperArm, Bone::kLeftLowerArm, Bone::kLeftHand};
inline constexpr LimbBones kLegBones{Bone::kLeftUpperLeg, Bone::kLeftLowerLeg, Bone::kLeftFoot};

/// Three joints that may be an arm or a leg. Scores add up like log odds: only differences count.
struct Limb {
  int upper = kNone;
  int lower = kNone;
  int end = kNone;
  int branch = kNone;  ///< The first joint after the fork: a collarbone, say, or `upper` itself.
  float length = 0;
  float score = 0;

  std::array<int, 3> joints() const { return {upper, lower, end}; }
};

/// Two limbs that mirror each other. Which is the left one is not yet known.
struct LimbPair {
  std::array<Limb, 2> limbs;
  int fork = kNone;
  float score = 0;

  float length() const { return (limbs[0].length + limbs[1].length) / 2; }
};

/// The likeliest pairs of arms or of legs, best first.
std::vector<LimbPair> find_limb_pairs(const Skeleton& skeleton, const LimbBones& bones);

/// From 3 if all of the limb's names say left, to -3 if all say right.
int leftness_by_name(const Skeleton& skeleton, const Limb& limb);

/// 0 for equal lengths and 0.69 where one is twice the other.
float log_ratio(float a, float b);

/// How far `value` exceeds what is `usual`, up to `most`.
inline float excess(float value, float usual, float most) { return value > usual ? std::min(value - usual, most) : 0; }

}  // namespace sinew::mapping
