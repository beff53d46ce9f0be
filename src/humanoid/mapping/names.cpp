#include "humanoid/mapping/names.h"

#include <algorithm>
#include <map>

#include "humanoid/mapping/words.h"

namespace sinew::mapping {
namespace {

using Words = std::vector<Word>;

bool has_kind(const Words& words, WordKind kind) {
  return std::ranges::any_of(words, [&](const Word& word) { return word.kind == kind; });
}

bool has_word(const Words& words, std::string_view text) {
  return std::ranges::any_of(words, [&](const Word& word) { return word.text == text; });
}

bool is_limb(Part part) { return region_of(part) == Region::kArm || region_of(part) == Region::kLeg; }

bool may_be_a_label(const Word& word) {
  return word.kind == WordKind::kStrange || word.kind == WordKind::kDuty || word.part == Part::kOther ||
         word.part == Part::kTail;
}

// The word that begins most of the names, if one does.
std::optional<std::string> leading_word(std::span<const Words* const> names) {
  std::map<std::string, size_t> uses;
  for (const Words* words : names) {
    if (!words->empty() && ++uses[words->front().text] * 5 >= names.size() * 4) return words->front().text;
  }
  return std::nullopt;
}

// What begins the names of arms and legs alike is a title, even if it is "LittleBigFoot_LowPoly".
void drop_title(std::vector<Words>& names) {
  const auto names_in = [&](Region region) {
    std::vector<const Words*> all;
    std::vector<const Words*> inside;
    for (const Words& words : names) {
      if (!words.empty()) all.push_back(&words);
      if (std::ranges::any_of(words, [&](const Word& word) { return region_of(word.part) == region; }))
        inside.push_back(&words);
    }
    return inside.empty() ? all : inside;
  };
  while (const std::optional<std::string> title = leading_word(names_in(Region::kArm))) {
    if (title != leading_word(names_in(Region::kLeg))) return;
    for (Words& words : names) {
      if (words.empty() || words.front().text != *title) continue;
      if (words.front().kind == WordKind::kDeform) return;
      words.erase(words.begin());
    }
  }
}

// A word that most limb names have is the name of the character or its maker, whatever else it means.
void silence_shared_words(std::vector<Words>& names) {
  std::map<std::string, size_t> uses;
  size_t limb_names = 0;
  for (const Words& words : names) {
    if (std::ranges::none_of(words, is_limb, &Word::part)) continue;
    ++limb_names;
    for (const Word& word : words) {
      if (may_be_a_label(word)) ++uses[word.text];
    }
  }
  for (Words& words : names) {
    for (Word& word : words) {
      const auto found = may_be_a_label(word) ? uses.find(word.text) : uses.end();
      if (found == uses.end()) continue;
      const size_t least_percent = word.kind == WordKind::kStrange ? 45 : 85;
      if (found->second >= 4 && found->second * 100 >= limb_names * least_percent) word = {.kind = WordKind::kFiller};
    }
  }
}

// The last word names the thing, as in "ToeBase" or "HandIndex", but a limb outranks the trunk.
Part main_part(const Words& words) {
  Part part = Part::kUnknown;
  for (const Word& word : words) {
    if (word.part == Part::kOther) return Part::kOther;
    if (word.part == Part::kUnknown || part == Part::kTail) continue;
    if (is_limb(part) && region_of(word.part) == Region::kTrunk) continue;
    if (word.text == "ball" && part != Part::kUnknown && region_of(part) != Region::kLeg) continue;
    part = word.part == Part::kFinger && region_of(part) == Region::kLeg ? Part::kToes : word.part;
  }
  return part;
}

Part refine_part(Part part, const Words& words, Side side) {
  const bool upper = has_kind(words, WordKind::kUpper);
  const bool lower = has_kind(words, WordKind::kLower);
  const bool fore = has_kind(words, WordKind::kFore);
  // A "FrontLeg" is an animal's, but a "FootFront" may be anyone's toes.
  if (is_limb(part) && part != Part::kFoot && (has_kind(words, WordKind::kBeast) || has_word(words, "back")))
    return Part::kOther;
  switch (part) {
    case Part::kArm:
      return lower || fore ? Part::kLowerArm : (upper ? Part::kUpperArm : part);
    case Part::kLeg:
      return lower || fore ? Part::kLowerLeg : (upper ? Part::kUpperLeg : part);
    case Part::kFoot:
      return fore || has_word(words, "front") ? Part::kToes : part;
    case Part::kOther:
      return side == Side::kMiddle && words.size() == 1 && has_word(words, "breast") ? Part::kChest : part;
    case Part::kHips:
      return side == Side::kMiddle ? part : Part::kHip;
    case Part::kShoulder:
      return side == Side::kMiddle ? Part::kUnknown : part;
    case Part::kSpine:
      return lower && (has_word(words, "body") || has_word(words, "torso")) ? Part::kHips : part;
    case Part::kJaw:
      return upper ? Part::kOther : part;
    case Part::kEye:
      return upper || lower ? Part::kOther : part;
    default:
      return part;
  }
}

Part part_of_digit(Part part, const Words& words, Finger finger) {
  if (part == Part::kFoot || part == Part::kToes) return Part::kToes;
  if (part != Part::kUnknown && (region_of(part) != Region::kArm || part < Part::kWrist)) return part;
  const bool in_palm = has_word(words, "in") || std::ranges::count(words, Part::kPalm, &Word::part) > 0;
  return in_palm && finger != Finger::kThumb ? Part::kPalm : Part::kFinger;
}

// "MiddleHand" is no finger, though "HandMiddle" is.
bool names_middle_of_hand(const Words& words) {
  const auto in_that_order = [](const Word& a, const Word& b) {
    return a.finger == Finger::kMiddle && b.part == Part::kHand;
  };
  return std::ranges::adjacent_find(words, in_that_order) != words.end() && !has_word(words, "finger");
}

BoneName read_name(const Words& words) {
  BoneName name;
  const bool side_is_spelt_out = has_kind(words, WordKind::kSide);
  for (const Word& word : words) {
    if (word.kind == (side_is_spelt_out ? WordKind::kSide : WordKind::kSideLetter)) name.side = word.side;
    // In "IndexMiddle", the second word is a segment.
    if (word.kind == WordKind::kFinger && (!name.finger || word.finger != Finger::kMiddle)) name.finger = word.finger;
    if (word.kind == WordKind::kDuty) name.duty = std::max(name.duty, word.duty);
    // A heel is the foot only in a rig that has no better name for one.
    if (word.kind == WordKind::kStrange || word.text == "heel") name.qualified = true;
    if (word.text == "tip") name.tip = true;
  }
  name.part = refine_part(main_part(words), words, name.side);
  if (name.finger) name.part = part_of_digit(name.part, words, *name.finger);
  if (names_middle_of_hand(words)) name = {.part = Part::kPalm, .side = name.side, .duty = name.duty};
  if (name.part != Part::kFinger && name.part != Part::kPalm) name.finger.reset();
  if (name.duty == Duty::kEnd && name.part == Part::kArm) name.part = Part::kWrist;
  if (name.duty == Duty::kEnd && name.part == Part::kLeg) name.part = Part::kAnkle;
  // Some rigs have no neck but "NeckTwist01".
  if (name.duty == Duty::kTwist && name.part == Part::kNeck) name.duty = Duty::kBone;
  return name;
}

// Where the limbs are marked as deforming, whatever lacks the mark is there to drive them.
void mark_controls(const std::vector<Words>& all_words, std::vector<BoneName>& names) {
  constexpr size_t kMainLimbBones = 12;
  size_t marked = 0;
  for (size_t node = 0; node < names.size(); ++node) {
    const bool main_bone = is_limb(names[node].part) && !names[node].finger && names[node].duty == Duty::kBone;
    if (main_bone && has_kind(all_words[node], WordKind::kDeform)) ++marked;
  }
  if (marked < kMainLimbBones) return;
  for (size_t node = 0; node < names.size(); ++node) {
    if (names[node].duty == Duty::kBone && !has_kind(all_words[node], WordKind::kDeform)) {
      names[node].duty = Duty::kControl;
    }
  }
}

Region region_of(Bone bone) {
  if (bone <= Bone::kJaw) return Region::kTrunk;
  return bone <= Bone::kRightToes ? Region::kLeg : Region::kArm;
}

float plain_fit(Part part, Bone bone) {
  struct Fit {
    Bone bone;
    Part part;
    float fit;
  };
  using enum Bone;
  static constexpr Fit kFits[] = {
      {kHips, Part::kHips, 4},
      {kSpine, Part::kSpine, 4},
      {kSpine, Part::kChest, 2},
      {kChest, Part::kChest, 4},
      {kChest, Part::kSpine, 3},
      {kUpperChest, Part::kChest, 4},
      {kUpperChest, Part::kSpine, 3},
      {kNeck, Part::kNeck, 4},
      {kHead, Part::kHead, 5},
      {kHead, Part::kNeck, -1},
      {kLeftEye, Part::kEye, 4},
      {kJaw, Part::kJaw, 4},
      {kLeftShoulder, Part::kClavicle, 4},
      {kLeftShoulder, Part::kShoulder, 3.5f},
      {kLeftUpperArm, Part::kUpperArm, 4},
      {kLeftUpperArm, Part::kArm, 3.5f},
      {kLeftUpperArm, Part::kShoulder, 2.5f},
      {kLeftLowerArm, Part::kLowerArm, 4},
      {kLeftLowerArm, Part::kArm, 2.5f},
      {kLeftHand, Part::kWrist, 4.3f},
      {kLeftHand, Part::kHand, 4},
      {kLeftHand, Part::kPalm, 2.5f},
      {kLeftUpperLeg, Part::kUpperLeg, 4},
      {kLeftUpperLeg, Part::kLeg, 3},
      {kLeftUpperLeg, Part::kHip, 2.5f},
      {kLeftLowerLeg, Part::kLowerLeg, 4},
      {kLeftLowerLeg, Part::kLeg, 3},
      {kLeftFoot, Part::kAnkle, 4.3f},
      {kLeftFoot, Part::kFoot, 4},
      {kLeftToes, Part::kToes, 4},
      {kLeftToes, Part::kFoot, 1.5f},
  };
  if (is_finger(bone) && part == Part::kFinger) return 4;
  if (region_of(part) != region_of(bone)) return -5;
  const Bone left = side_of(bone) == Side::kRight ? mirror_of(bone) : bone;
  for (const Fit& known : kFits) {
    if (known.bone == left && known.part == part) return known.fit;
  }
  // Some rigs number a whole chain: "spine.006" is a head, and "leg_3" a foot.
  return part == Part::kSpine || part == Part::kArm || part == Part::kLeg ? 0 : -2.5f;
}

}  // namespace

std::vector<BoneName> read_names(std::span<const Node> nodes) {
  std::vector<Words> all_words;
  all_words.reserve(nodes.size());
  for (const Node& node : nodes) all_words.push_back(words_of(node.name));
  drop_title(all_words);
  silence_shared_words(all_words);
  std::vector<BoneName> names;
  names.reserve(nodes.size());
  for (const Words& words : all_words) names.push_back(read_name(words));
  mark_controls(all_words, names);
  return names;
}

Region region_of(Part part) {
  if (part < Part::kHips) return Region::kNowhere;
  if (part < Part::kClavicle) return Region::kTrunk;
  return part < Part::kHip ? Region::kArm : Region::kLeg;
}

float name_fit(const BoneName& name, Bone bone) {
  if (name.part == Part::kUnknown) return 0;
  return plain_fit(name.part, bone) * (name.qualified || name.duty != Duty::kBone ? 0.6f : 1);
}

}  // namespace sinew::mapping
