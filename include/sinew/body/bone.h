#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sinew {

/// The bones of the VRM 1.0 humanoid. A parent comes before its children.
enum class Bone : uint8_t {
  kHips,
  kSpine,
  kChest,
  kUpperChest,
  kNeck,
  kHead,
  kLeftEye,
  kRightEye,
  kJaw,
  kLeftUpperLeg,
  kLeftLowerLeg,
  kLeftFoot,
  kLeftToes,
  kRightUpperLeg,
  kRightLowerLeg,
  kRightFoot,
  kRightToes,
  kLeftShoulder,
  kLeftUpperArm,
  kLeftLowerArm,
  kLeftHand,
  kRightShoulder,
  kRightUpperArm,
  kRightLowerArm,
  kRightHand,
  kLeftThumbMetacarpal,
  kLeftThumbProximal,
  kLeftThumbDistal,
  kLeftIndexProximal,
  kLeftIndexIntermediate,
  kLeftIndexDistal,
  kLeftMiddleProximal,
  kLeftMiddleIntermediate,
  kLeftMiddleDistal,
  kLeftRingProximal,
  kLeftRingIntermediate,
  kLeftRingDistal,
  kLeftLittleProximal,
  kLeftLittleIntermediate,
  kLeftLittleDistal,
  kRightThumbMetacarpal,
  kRightThumbProximal,
  kRightThumbDistal,
  kRightIndexProximal,
  kRightIndexIntermediate,
  kRightIndexDistal,
  kRightMiddleProximal,
  kRightMiddleIntermediate,
  kRightMiddleDistal,
  kRightRingProximal,
  kRightRingIntermediate,
  kRightRingDistal,
  kRightLittleProximal,
  kRightLittleIntermediate,
  kRightLittleDistal,
};

inline constexpr size_t kBoneCount = 55;

inline constexpr std::array<Bone, kBoneCount> kAllBones = [] {
  std::array<Bone, kBoneCount> bones{};
  for (size_t i = 0; i < kBoneCount; ++i) bones[i] = static_cast<Bone>(i);
  return bones;
}();

/// One value for each bone.
template <typename T>
struct PerBone {
  std::array<T, kBoneCount> values{};

  constexpr T& operator[](Bone bone) { return values[static_cast<size_t>(bone)]; }
  constexpr const T& operator[](Bone bone) const { return values[static_cast<size_t>(bone)]; }
  friend constexpr bool operator==(const PerBone&, const PerBone&) = default;
};

using BoneSet = PerBone<bool>;

// GCC takes `Side::kLeft` to shadow the direction `kLeft`, if core/vector.h was included first.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class Side : uint8_t { kLeft, kRight, kMiddle };
#pragma GCC diagnostic pop
inline constexpr std::array kBothSides{Side::kLeft, Side::kRight};

enum class Finger : uint8_t { kThumb, kIndex, kMiddle, kRing, kLittle };
inline constexpr std::array kAllFingers{Finger::kThumb, Finger::kIndex, Finger::kMiddle, Finger::kRing,
                                        Finger::kLittle};

/// The VRM 1.0 name, such as "leftUpperArm".
std::string_view name_of(Bone bone) noexcept;

/// The bone with exactly this VRM 1.0 name.
std::optional<Bone> bone_named(std::string_view name) noexcept;

/// The parent in a humanoid that has every bone. The hips have none.
std::optional<Bone> parent_of(Bone bone) noexcept;

/// The nearest ancestor that is among `present`.
std::optional<Bone> parent_among(Bone bone, const BoneSet& present) noexcept;

/// Whether VRM demands the bone. Fifteen are required.
bool is_required(Bone bone) noexcept;

Side side_of(Bone bone) noexcept;

/// The same bone on the other side. A bone in the middle is its own mirror.
Bone mirror_of(Bone bone) noexcept;

/// `bone`, which may be of either side, on the left or right side.
Bone on_side(Side side, Bone bone) noexcept;

/// `segment` is 0, 1 or 2, from the hand outwards.
Bone finger_bone(Side side, Finger finger, int segment) noexcept;

constexpr bool is_finger(Bone bone) noexcept { return bone >= Bone::kLeftThumbMetacarpal; }

}  // namespace sinew
