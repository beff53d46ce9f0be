#pragma once

#include "runtime/kernels.h"

// The plain fit, done as a clip plays. It agrees with `fit_clip` for `Fit::kPlain`.
namespace sinew::packed {

/// What the fit needs of a body, in its T-pose and in body space.
struct Proportions {
  float leg_m = 1;
  Vec3 hips_m;
};

/// The body that a humanoid clip was made on.
struct HumanoidSource {
  Proportions proportions;
  PerBone<uint8_t> has;  ///< 1 for a bone that it has, or else 2 for one that only carries such a bone.
  uint8_t padding = 0;
};

inline constexpr uint8_t kHasBone = 1;
inline constexpr uint8_t kCarriesBone = 2;

struct FitBone {
  int16_t joint = kNone;
  int8_t anchor = kNone;  ///< The nearest bone above it in the skeleton.
  int8_t parent = kNone;  ///< The nearest bone above it in the humanoid. If they differ, it needs a translation.
  Vec3 position_m;        ///< In the T-pose, in body space.
  Affine parent_from_body;
};

inline constexpr size_t kBoneGroups = groups_for(kBoneCount);

/// A joint's rotation is `before * turn * after`, where `turn` is its bone's, relative to its anchor's.
struct FitTable {
  Proportions proportions;
  uint32_t turns_needed = 0;  ///< Bones from this one on hang straight from their humanoid parents.
  PerBone<FitBone> bones;
  std::array<float, kBoneGroups * 4 * kGroupSize> before{};  ///< At `rotation_place_of(bone)`.
  std::array<float, kBoneGroups * 4 * kGroupSize> after{};
};

bool is_sound(const HumanoidSource& source) noexcept;
bool is_sound(const FitTable& table, size_t joint_count) noexcept;

/// `merge_clip` for a humanoid clip and a humanoid character.
void merge_fitted_clip(const ClipHeader& clip, float time_s, const CharacterHeader& character,
                       const MergeTarget& target) noexcept;

}  // namespace sinew::packed
