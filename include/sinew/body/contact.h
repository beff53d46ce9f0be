#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sinew {

/// A part of the body that can rest on the ground.
enum class ContactPart : uint8_t {
  kLeftHeel,
  kLeftToe,
  kRightHeel,
  kRightToe,
  kLeftHand,
  kRightHand,
  kLeftKnee,
  kRightKnee,
  kHips,
  kChest,
};

/// As they are written in files and on the command line, in the order of `ContactPart`.
inline constexpr std::array<std::string_view, 10> kContactPartNames{
    "leftHeel", "leftToe", "rightHeel", "rightToe", "leftHand", "rightHand", "leftKnee", "rightKnee", "hips", "chest"};

constexpr std::string_view name_of(ContactPart part) { return kContactPartNames[static_cast<size_t>(part)]; }

constexpr std::optional<ContactPart> contact_part_named(std::string_view name) {
  for (size_t i = 0; i < kContactPartNames.size(); ++i) {
    if (kContactPartNames[i] == name) return static_cast<ContactPart>(i);
  }
  return std::nullopt;
}

/// A span of a clip, both ends included, in which a part rests on the ground without sliding.
struct Contact {
  ContactPart part = ContactPart::kLeftHeel;
  float start_s = 0;
  float end_s = 0;
  friend bool operator==(const Contact&, const Contact&) = default;
};

}  // namespace sinew
