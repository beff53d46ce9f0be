#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew::mapping {

/// What a name calls a joint. Some are vague: `kShoulder` is a collarbone in one rig and an upper
/// arm in the next. Within the trunk, an arm or a leg, the order runs outwards.
enum class Part : uint8_t {
  kUnknown,
  kOther,  ///< Hair, cloth, a wing: something, but no humanoid bone.
  kTail,
  kHips,
  kSpine,
  kChest,
  kNeck,
  kHead,
  kEye,
  kJaw,
  kClavicle,
  kShoulder,
  kUpperArm,
  kArm,
  kLowerArm,
  kWrist,
  kHand,
  kPalm,
  kFinger,
  kHip,
  kUpperLeg,
  kLeg,
  kLowerLeg,
  kAnkle,
  kFoot,
  kToes,
};

enum class Region : uint8_t { kNowhere, kTrunk, kArm, kLeg };

/// What a name says that a joint is for.
enum class Duty : uint8_t { kBone, kTwist, kControl, kEnd, kSocket };

struct BoneName {
  Part part = Part::kUnknown;
  Side side = Side::kMiddle;
  Duty duty = Duty::kBone;
  std::optional<Finger> finger;
  bool qualified = false;  ///< It has a word that we do not know, as "robot_hand" has.
  bool tip = false;        ///< Of all the words for an end point, this one may also mean a last bone.
};

/// Reads all names together, because a word that most of them share says nothing about any one.
std::vector<BoneName> read_names(std::span<const Node> nodes);

Region region_of(Part part);

/// How strongly a name speaks for a bone, of either side: about 4 for its usual name, 0 for a
/// name that says nothing, and down to -5 for the name of something else.
float name_fit(const BoneName& name, Bone bone);

/// The least `name_fit` at which a joint counts as named for the bone.
inline constexpr float kNamedFit = 1.4f;

}  // namespace sinew::mapping
