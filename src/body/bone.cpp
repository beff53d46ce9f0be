#include "sinew/body/bone.h"

#include <algorithm>

namespace sinew {
namespace {

using enum Bone;

struct BoneFacts {
  std::string_view name;
  Bone parent;
};

constexpr PerBone<BoneFacts> kFacts{{{
    {"hips", kHips},
    {"spine", kHips},
    {"chest", kSpine},
    {"upperChest", kChest},
    {"neck", kUpperChest},
    {"head", kNeck},
    {"leftEye", kHead},
    {"rightEye", kHead},
    {"jaw", kHead},
    {"leftUpperLeg", kHips},
    {"leftLowerLeg", kLeftUpperLeg},
    {"leftFoot", kLeftLowerLeg},
    {"leftToes", kLeftFoot},
    {"rightUpperLeg", kHips},
    {"rightLowerLeg", kRightUpperLeg},
    {"rightFoot", kRightLowerLeg},
    {"rightToes", kRightFoot},
    {"leftShoulder", kUpperChest},
    {"leftUpperArm", kLeftShoulder},
    {"leftLowerArm", kLeftUpperArm},
    {"leftHand", kLeftLowerArm},
    {"rightShoulder", kUpperChest},
    {"rightUpperArm", kRightShoulder},
    {"rightLowerArm", kRightUpperArm},
    {"rightHand", kRightLowerArm},
    {"leftThumbMetacarpal", kLeftHand},
    {"leftThumbProximal", kLeftThumbMetacarpal},
    {"leftThumbDistal", kLeftThumbProximal},
    {"leftIndexProximal", kLeftHand},
    {"leftIndexIntermediate", kLeftIndexProximal},
    {"leftIndexDistal", kLeftIndexIntermediate},
    {"leftMiddleProximal", kLeftHand},
    {"leftMiddleIntermediate", kLeftMiddleProximal},
    {"leftMiddleDistal", kLeftMiddleIntermediate},
    {"leftRingProximal", kLeftHand},
    {"leftRingIntermediate", kLeftRingProximal},
    {"leftRingDistal", kLeftRingIntermediate},
    {"leftLittleProximal", kLeftHand},
    {"leftLittleIntermediate", kLeftLittleProximal},
    {"leftLittleDistal", kLeftLittleIntermediate},
    {"rightThumbMetacarpal", kRightHand},
    {"rightThumbProximal", kRightThumbMetacarpal},
    {"rightThumbDistal", kRightThumbProximal},
    {"rightIndexProximal", kRightHand},
    {"rightIndexIntermediate", kRightIndexProximal},
    {"rightIndexDistal", kRightIndexIntermediate},
    {"rightMiddleProximal", kRightHand},
    {"rightMiddleIntermediate", kRightMiddleProximal},
    {"rightMiddleDistal", kRightMiddleIntermediate},
    {"rightRingProximal", kRightHand},
    {"rightRingIntermediate", kRightRingProximal},
    {"rightRingDistal", kRightRingIntermediate},
    {"rightLittleProximal", kRightHand},
    {"rightLittleIntermediate", kRightLittleProximal},
    {"rightLittleDistal", kRightLittleIntermediate},
}}};

constexpr PerBone<Bone> kMirrors = [] {
  PerBone<Bone> mirrors{kAllBones};
  for (const Bone left : kAllBones) {
    if (!kFacts[left].name.starts_with("left")) continue;
    for (const Bone right : kAllBones) {
      if (!kFacts[right].name.starts_with("right") || kFacts[right].name.substr(5) != kFacts[left].name.substr(4))
        continue;
      mirrors[left] = right;
      mirrors[right] = left;
    }
  }
  return mirrors;
}();

}  // namespace

std::string_view name_of(Bone bone) noexcept { return kFacts[bone].name; }

std::optional<Bone> bone_named(std::string_view name) noexcept {
  for (const Bone bone : kAllBones) {
    if (kFacts[bone].name == name) return bone;
  }
  return std::nullopt;
}

std::optional<Bone> parent_of(Bone bone) noexcept {
  if (bone == kHips) return std::nullopt;
  return kFacts[bone].parent;
}

std::optional<Bone> parent_among(Bone bone, const BoneSet& present) noexcept {
  std::optional<Bone> parent = parent_of(bone);
  while (parent && !present[*parent]) parent = parent_of(*parent);
  return parent;
}

bool is_required(Bone bone) noexcept {
  constexpr std::array kRequired{kHips,     kSpine,        kHead,         kLeftUpperLeg, kLeftLowerLeg,
                                 kLeftFoot, kLeftUpperArm, kLeftLowerArm, kLeftHand};
  return std::ranges::find(kRequired, on_side(Side::kLeft, bone)) != kRequired.end();
}

Side side_of(Bone bone) noexcept {
  if (kMirrors[bone] == bone) return Side::kMiddle;
  return bone < kMirrors[bone] ? Side::kLeft : Side::kRight;
}

Bone mirror_of(Bone bone) noexcept { return kMirrors[bone]; }

Bone on_side(Side side, Bone bone) noexcept { return side_of(bone) == side ? bone : kMirrors[bone]; }

Bone finger_bone(Side side, Finger finger, int segment) noexcept {
  const int index = static_cast<int>(kLeftThumbMetacarpal) + 3 * static_cast<int>(finger) + segment;
  return on_side(side, static_cast<Bone>(index));
}

}  // namespace sinew
