#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "humanoid/mapping/names.h"

namespace sinew::mapping {

enum class WordKind : uint8_t {
  kStrange,  ///< Not in the vocabulary.
  kFiller,
  kPart,
  kFinger,
  kDuty,
  kSide,
  kSideLetter,
  kUpper,
  kLower,
  kFore,
  kBeast,  ///< Says which of an animal's legs is meant.
  kDeform,
};

struct Word {
  std::string text;
  WordKind kind = WordKind::kStrange;
  Part part = Part::kUnknown;
  Finger finger = Finger::kThumb;
  Duty duty = Duty::kBone;
  Side side = Side::kMiddle;
};

/// The words of a bone's name, without its namespace and numbers. "ns:lUpperarm_02" gives "l",
/// "upper" and "arm".
std::vector<Word> words_of(std::string_view name);

}  // namespace sinew::mapping
