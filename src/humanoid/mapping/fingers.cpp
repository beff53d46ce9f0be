#include "humanoid/mapping/fingers.h"

#include <algorithm>

namespace sinew::mapping {
namespace {

constexpr size_t kMostDigits = 16;
constexpr size_t kMostJointsInDigit = 6;

struct Digit {
  std::vector<int> joints;
  size_t knuckle = 0;  ///< The first of `joints` that is not in the palm.
  std::optional<Finger> finger;
};

bool may_be_digit(const Skeleton& skeleton, int node) {
  const Part part = skeleton.name(node).part;
  if (part != Part::kUnknown) return region_of(part) == Region::kArm;
  const int holder = skeleton.evidence().hierarchy.parent(node);
  return holder == kNone || skeleton.name(holder).duty != Duty::kSocket;
}

bool is_palm_by_name(const Skeleton& skeleton, int node) {
  const Part part = skeleton.name(node).part;
  return part == Part::kWrist || part == Part::kHand || part == Part::kPalm;
}

Digit follow_digit(const Skeleton& skeleton, int hand, int first) {
  Digit digit;
  for (int node = first; node != kNone && digit.joints.size() < kMostJointsInDigit; node = skeleton.main_child(node)) {
    const bool end_point =
        skeleton.children(node).empty() && !skeleton.joint(node).active && skeleton.name(node).part == Part::kUnknown;
    if (end_point || !may_be_digit(skeleton, node)) break;
    digit.joints.push_back(node);
    if (!digit.finger) digit.finger = skeleton.name(node).finger;
  }
  const std::vector<int>& joints = digit.joints;
  while (digit.knuckle < joints.size() && is_palm_by_name(skeleton, joints[digit.knuckle])) ++digit.knuckle;
  // A metacarpal starts near the wrist, and is longer than the bone after it.
  if (digit.knuckle == 0 && joints.size() >= 4) {
    const float bone = skeleton.gap(joints[0], joints[1]);
    // A fourth joint that moves no skin, or has a finger's name, is more likely a tip.
    const bool may_be_tip = !skeleton.joint(joints[3]).active || skeleton.name(joints[0]).finger;
    if (skeleton.gap(hand, joints[0]) < (may_be_tip ? 0.7f : 1.1f) * bone && skeleton.gap(joints[1], joints[2]) < bone)
      digit.knuckle = 1;
  }
  return digit;
}

// A joint from which several digits spread belongs to the palm.
void collect_digits(const Skeleton& skeleton, int hand, int palm, std::vector<Digit>& digits) {
  const auto starts_digit = [&](int node) {
    return skeleton.name(node).part == Part::kFinger ||
           (may_be_digit(skeleton, node) && !skeleton.children(node).empty());
  };
  for (const int child : skeleton.children(palm)) {
    if (digits.size() == kMostDigits || !may_be_digit(skeleton, child)) continue;
    const bool spreads = std::ranges::count_if(skeleton.children(child), starts_digit) >= 2;
    const bool in_a_finger = skeleton.name(child).part == Part::kFinger && skeleton.name(child).finger;
    if (spreads && !in_a_finger && skeleton.depth(child) - skeleton.depth(hand) <= 2) {
      collect_digits(skeleton, hand, child, digits);
    } else if (Digit digit = follow_digit(skeleton, hand, child); digit.knuckle < digit.joints.size()) {
      digits.push_back(std::move(digit));
    }
  }
}

// Sockets and props hang from hands too. Beside named fingers, nothing unnamed is one.
void drop_doubtful_digits(const Skeleton& skeleton, std::vector<Digit>& digits) {
  const auto is_named = [&](const Digit& digit) {
    return skeleton.name(digit.joints[digit.knuckle]).part == Part::kFinger;
  };
  const auto is_chain = [](const Digit& digit) { return digit.joints.size() >= 2; };
  const auto named = std::ranges::count_if(digits, is_named);
  const auto chains = std::ranges::count_if(digits, is_chain);
  const size_t all = digits.size();
  std::erase_if(digits, [&](const Digit& digit) {
    if (is_named(digit)) return false;
    const auto active = std::ranges::count_if(digit.joints, [&](int node) { return skeleton.joint(node).active; });
    if (named >= 5 || (all == 1 && active < 2)) return true;
    return !is_chain(digit) && (named > 0 || chains >= 2 || active == 0);
  });
}

Vec3 knuckle_of(const Skeleton& skeleton, const Digit& digit) { return skeleton.at(digit.joints[digit.knuckle]); }

Vec3 pointing_of(const Skeleton& skeleton, const Digit& digit) {
  return normalize(skeleton.tip(digit.joints[digit.knuckle]) - knuckle_of(skeleton, digit));
}

// A thumb starts nearer to the wrist than the fingers do, and points away from them.
void find_thumb(const Skeleton& skeleton, int hand, std::vector<Digit>& digits) {
  if (digits.size() < 2 || std::ranges::count(digits, std::optional(Finger::kThumb), &Digit::finger) > 0) return;
  Digit* thumb = nullptr;
  float best = digits.size() >= 5 ? -INFINITY : 0.4f;
  for (Digit& digit : digits) {
    if (digit.finger) continue;
    float others_reach = 0;
    Vec3 others_pointing;
    for (const Digit& other : digits) {
      if (&other == &digit) continue;
      others_reach += distance(knuckle_of(skeleton, other), skeleton.at(hand)) / static_cast<float>(digits.size() - 1);
      others_pointing += pointing_of(skeleton, other);
    }
    const float nearness = (others_reach - distance(knuckle_of(skeleton, digit), skeleton.at(hand))) /
                           std::max(others_reach, 0.3f * skeleton.reach(hand));
    // Two digits are equally far from each other, so there the line of the forearm has to tell.
    if (digits.size() == 2) others_pointing = skeleton.at(hand) - skeleton.at(skeleton.parent(hand));
    const float score = nearness + 0.6f * angle_between(pointing_of(skeleton, digit), others_pointing);
    if (!(score > best)) continue;
    best = score;
    thumb = &digit;
  }
  if (thumb != nullptr) thumb->finger = Finger::kThumb;
}

// Along the line of the knuckles, starting beside the thumb, or at the front if there is none.
void sort_fingers(const Skeleton& skeleton, const Digit* thumb, Vec3 forward, std::vector<Digit>& fingers) {
  Vec3 line;
  Vec3 middle;
  for (const Digit& a : fingers) {
    middle += knuckle_of(skeleton, a) / static_cast<float>(fingers.size());
    for (const Digit& b : fingers) {
      const Vec3 span = knuckle_of(skeleton, a) - knuckle_of(skeleton, b);
      if (length(span) > length(line)) line = span;
    }
  }
  Vec3 thumb_side = forward;
  if (thumb != nullptr) {
    const Vec3 along = pointing_of(skeleton, fingers[fingers.size() / 2]);
    thumb_side = reject(skeleton.tip(thumb->joints[0]) - middle, along);
  }
  if (dot(line, thumb_side) > 0) line = -line;
  std::ranges::stable_sort(fingers, {}, [&](const Digit& digit) { return dot(knuckle_of(skeleton, digit), line); });
}

void map_digit(const Digit& digit, Side side, Finger finger, HumanoidMap& map) {
  for (size_t segment = 0; segment < 3 && digit.knuckle + segment < digit.joints.size(); ++segment) {
    map[finger_bone(side, finger, static_cast<int>(segment))] = digit.joints[digit.knuckle + segment];
  }
}

}  // namespace

void map_fingers(const Skeleton& skeleton, Side side, Vec3 forward, HumanoidMap& map) {
  const int hand = map[on_side(side, Bone::kLeftHand)];
  std::vector<Digit> digits;
  collect_digits(skeleton, hand, hand, digits);
  drop_doubtful_digits(skeleton, digits);
  find_thumb(skeleton, hand, digits);
  // Where two chains claim one finger, the longer has it.
  std::ranges::stable_sort(digits, std::greater{},
                           [](const Digit& digit) { return std::min<size_t>(digit.joints.size(), 3); });

  const auto is_free = [&](Finger finger) { return !map.has(finger_bone(side, finger, 0)); };
  const Digit* thumb = nullptr;
  std::vector<Digit> unnamed;
  for (Digit& digit : digits) {
    if (!digit.finger) unnamed.push_back(digit);
    if (!digit.finger || !is_free(*digit.finger)) continue;
    if (digit.finger == Finger::kThumb) {
      // The humanoid's thumb begins with its metacarpal.
      if (skeleton.name(digit.joints[0]).part != Part::kHand && digit.joints.size() - digit.knuckle < 3)
        digit.knuckle = 0;
      if (!is_palm_by_name(skeleton, digit.joints[0])) digit.knuckle = 0;
      thumb = &digit;
    }
    map_digit(digit, side, *digit.finger, map);
  }
  if (unnamed.empty()) return;
  sort_fingers(skeleton, thumb, forward, unnamed);
  auto next = unnamed.begin();
  for (const Finger finger : {Finger::kIndex, Finger::kMiddle, Finger::kRing, Finger::kLittle}) {
    if (next != unnamed.end() && is_free(finger)) map_digit(*next++, side, finger, map);
  }
}

}  // namespace sinew::mapping
