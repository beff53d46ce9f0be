#include "humanoid/mapping/limbs.h"

#include <algorithm>

namespace sinew::mapping {
namespace {

constexpr size_t kMostJointsInLimb = 12;  // Above the end, counting those that only twist or bend it.
constexpr size_t kMostEnds = 64;
constexpr size_t kMostPairs = 20;

// The ways to read the chain above one joint as a limb that ends there.
struct LimbEnd {
  int end = kNone;
  float rank = 0;
  std::vector<Limb> readings;
};

bool is_arm(const LimbBones& bones) { return bones == kArmBones; }

float natural_log(float value) { return static_cast<float>(strict::log(value)); }

// Chains of two or more joints, shorter than `longest`, that spread from a joint as fingers do.
int digit_count(const Skeleton& skeleton, int node, float longest) {
  return static_cast<int>(std::ranges::count_if(skeleton.children(node), [&](int child) {
    const bool chain = skeleton.name(child).part == Part::kFinger || skeleton.subtree(child).size() >= 2;
    return chain && skeleton.gap(node, child) + skeleton.reach(child) < longest;
  }));
}

// What it costs to pass over the joints inside a segment. Twist bones lie on its line.
float skipping_cost(const Skeleton& skeleton, int from, int to) {
  const Vec3 axis = normalize(skeleton.at(to) - skeleton.at(from));
  const float span = skeleton.gap(from, to);
  float cost = 0;
  for (int inner = skeleton.parent(to); inner != from; inner = skeleton.parent(inner)) {
    const Part part = skeleton.name(inner).part;
    if (part != Part::kUnknown && part != skeleton.name(from).part && part != skeleton.name(to).part) cost += 2;
    if (std::min(skeleton.gap(inner, from), skeleton.gap(inner, to)) < 0.03f * span) {
      cost += 0.1f;
      continue;
    }
    const float off_line = length(reject(skeleton.at(inner) - skeleton.at(from), axis)) / span;
    cost += 1 + 10 * excess(off_line, 0.04f, 0.25f);
  }
  return cost;
}

// Of "forearm" and "forearm.001" below it, the first is the joint and the second a subdivision.
float limb_joint_fit(const Skeleton& skeleton, int node, Bone bone) {
  const BoneName& name = skeleton.name(node);
  const int parent = skeleton.parent(node);
  const bool vague = name.part == Part::kUnknown || name.part == Part::kArm || name.part == Part::kLeg ||
                     name.part == Part::kShoulder || name.part == Part::kHip;
  const bool repeats = !vague && parent != kNone && skeleton.name(parent).part == name.part &&
                       skeleton.name(parent).qualified == name.qualified && skeleton.joint(parent).active;
  return skeleton.fit(node, bone) - (repeats ? 1.5f : 0);
}

float hand_score(const Skeleton& skeleton, const Limb& limb) {
  const int digits = digit_count(skeleton, limb.end, 1.2f * limb.length);
  const float fan = digits >= 3 ? 2.5f : (digits == 2 ? 1.5f : 0);
  // A finger is no hand, however well the bones above it add up to an arm.
  const bool in_a_fan = digit_count(skeleton, skeleton.parent(limb.end), 0.6f * limb.length) >= 2;
  return fan - (in_a_fan && digits < 2 ? 1.5f : 0) - 3 * excess(skeleton.reach(limb.end) / limb.length, 0.6f, 1);
}

float foot_score(const Skeleton& skeleton, const Limb& limb) {
  const Vec3 shin = normalize(skeleton.at(limb.end) - skeleton.at(limb.lower));
  const Vec3 foot = normalize(skeleton.tip(limb.end) - skeleton.at(limb.end), shin);
  const float bend = smoothstep(0.97f, 0.8f, dot(shin, foot));
  const float toes = skeleton.children(limb.end).empty() ? 0 : 0.4f;
  return bend + toes - 3 * excess(skeleton.reach(limb.end) / limb.length, 0.5f, 1);
}

// `fits` is the sum of `limb_joint_fit` for the three joints.
std::optional<Limb> read_limb(const Skeleton& skeleton, const LimbBones& bones, Limb limb, float fits) {
  constexpr float kMostUneven = 12;
  const float first = skeleton.gap(limb.upper, limb.lower);
  const float second = skeleton.gap(limb.lower, limb.end);
  if (!(std::min(first, second) * kMostUneven > std::max(first, second))) return std::nullopt;
  limb.length = first + second;
  const float upper_skips = skipping_cost(skeleton, limb.upper, limb.lower);
  const float lower_skips = skipping_cost(skeleton, limb.lower, limb.end);
  // A rig that divides one segment is likely to divide the other.
  const float skipping = upper_skips + lower_skips - std::min({upper_skips, lower_skips, 1.0f});
  limb.score = fits + 1.5f * natural_log(limb.length) - skipping - 2.5f * excess(log_ratio(first, second), 0.3f, 1.1f) +
               (is_arm(bones) ? hand_score(skeleton, limb) : foot_score(skeleton, limb));
  return limb;
}

LimbEnd read_limb_end(const Skeleton& skeleton, const LimbBones& bones, int end) {
  constexpr float kRuledOut = -4;
  LimbEnd found{.end = end, .rank = -INFINITY};
  const float end_fit = limb_joint_fit(skeleton, end, bones[2]);
  if (end_fit <= kRuledOut || skeleton.name(end).part == Part::kFinger) return found;
  std::vector<int> above;
  // The topmost joint of a tree cannot be in a limb, because a fork has to carry that.
  for (int node = skeleton.parent(end); node != kNone && skeleton.depth(node) > 0; node = skeleton.parent(node)) {
    if (above.size() == kMostJointsInLimb || name_fit(skeleton.name(node), bones[0]) <= kRuledOut) break;
    above.push_back(node);
  }
  constexpr size_t kMostInSegment = kMostJointsInLimb / 2;
  for (size_t lower = 0; lower < std::min(above.size(), kMostInSegment); ++lower) {
    const float lower_fit = limb_joint_fit(skeleton, above[lower], bones[1]);
    for (size_t upper = lower + 1; upper < std::min(above.size(), lower + 1 + kMostInSegment); ++upper) {
      const float fits = end_fit + lower_fit + limb_joint_fit(skeleton, above[upper], bones[0]);
      const auto limb = read_limb(skeleton, bones, {.upper = above[upper], .lower = above[lower], .end = end}, fits);
      if (!limb) continue;
      found.readings.push_back(*limb);
      // Rounded, so that copies of one character stay in file order.
      found.rank = std::max(found.rank, std::round(limb->score * 8));
    }
  }
  return found;
}

// Adds how well a limb sits on the fork: an arm usually after one bone, and a leg after none.
Limb attached(const Skeleton& skeleton, const LimbBones& bones, Limb limb, int fork) {
  int girdle_bones = 0;
  for (int node = limb.upper; node != fork; node = skeleton.parent(node)) {
    const float step = skeleton.gap(node, skeleton.parent(node));
    if (skeleton.parent(node) != fork && step > 0.05f * limb.length) ++girdle_bones;

    limb.branch = node;
  }
  const int unusual_bones = is_arm(bones) ? girdle_bones - 1 : girdle_bones;
  limb.score -= unusual_bones < 0 ? 0.6f : 0.7f * static_cast<float>(unusual_bones);
  limb.score -= 2 * excess(skeleton.gap(fork, limb.upper) / limb.length, is_arm(bones) ? 0.7f : 0.45f, 2);
  return limb;
}

std::optional<Limb> best_below(const Skeleton& skeleton, const LimbBones& bones, const LimbEnd& end, int fork) {
  std::optional<Limb> best;
  for (const Limb& reading : end.readings) {
    if (skeleton.depth(reading.upper) <= skeleton.depth(fork) || (best && reading.score <= best->score)) continue;
    const Limb limb = attached(skeleton, bones, reading, fork);
    if (!best || limb.score > best->score) best = limb;
  }
  return best;
}

float likeness(const Skeleton& skeleton, const Limb& a, const Limb& b, int fork) {
  const float lengths = log_ratio(skeleton.gap(a.upper, a.lower), skeleton.gap(b.upper, b.lower)) +
                        log_ratio(skeleton.gap(a.lower, a.end), skeleton.gap(b.lower, b.end));
  const float seats = std::abs(skeleton.gap(fork, a.upper) - skeleton.gap(fork, b.upper)) / a.length;
  const bool same_depth = skeleton.depth(a.end) == skeleton.depth(b.end);
  const bool same_side = leftness_by_name(skeleton, a) * leftness_by_name(skeleton, b) > 0;
  return -8 * excess(lengths + seats, 0, 0.8f) - (same_depth ? 0.0f : 1.0f) - (same_side ? 5.0f : 0.0f);
}

// Two branches of a fork make at most one pair, so that variants of it do not crowd out the others.
void offer_pair(const LimbPair& pair, std::vector<LimbPair>& pairs) {
  const auto branches = [](const LimbPair& of) { return std::minmax(of.limbs[0].branch, of.limbs[1].branch); };
  const auto rival =
      std::ranges::find_if(pairs, [&](const LimbPair& other) { return branches(other) == branches(pair); });
  if (rival != pairs.end()) {
    if (rival->score >= pair.score) return;
    pairs.erase(rival);
  }
  pairs.insert(std::ranges::upper_bound(pairs, pair.score, std::greater{}, &LimbPair::score), pair);
  if (pairs.size() > kMostPairs) pairs.pop_back();
}

}  // namespace

float log_ratio(float a, float b) {
  constexpr float kLargest = 1e6f;
  return natural_log(std::min(a, b) * kLargest > std::max(a, b) ? std::max(a, b) / std::min(a, b) : kLargest);
}

int leftness_by_name(const Skeleton& skeleton, const Limb& limb) {
  int leftness = 0;
  for (const int node : limb.joints()) {
    if (skeleton.name(node).side != Side::kMiddle) leftness += skeleton.name(node).side == Side::kLeft ? 1 : -1;
  }
  return leftness;
}

std::vector<LimbPair> find_limb_pairs(const Skeleton& skeleton, const LimbBones& bones) {
  std::vector<LimbEnd> ends;
  for (const int node : skeleton.order()) {
    LimbEnd end = read_limb_end(skeleton, bones, node);
    if (end.readings.empty()) continue;
    std::ranges::stable_sort(end.readings, std::greater{}, &Limb::score);
    const auto place = std::ranges::upper_bound(ends, end.rank, std::greater{}, &LimbEnd::rank);
    ends.insert(place, std::move(end));
    if (ends.size() > kMostEnds) ends.pop_back();
  }

  std::vector<LimbPair> pairs;
  for (size_t i = 0; i < ends.size(); ++i) {
    for (size_t k = 0; k < i; ++k) {
      const float at_best = ends[i].readings[0].score + ends[k].readings[0].score;
      if (pairs.size() == kMostPairs && at_best <= pairs.back().score) continue;
      const int fork = skeleton.fork_of(ends[k].end, ends[i].end);
      if (fork == kNone) continue;
      const auto a = best_below(skeleton, bones, ends[k], fork);
      const auto b = a ? best_below(skeleton, bones, ends[i], fork) : std::nullopt;
      if (b) offer_pair({{*a, *b}, fork, a->score + b->score + likeness(skeleton, *a, *b, fork)}, pairs);
    }
  }
  return pairs;
}

}  // namespace sinew::mapping
