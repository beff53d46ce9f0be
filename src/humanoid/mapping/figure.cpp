#include "humanoid/mapping/figure.h"

#include <algorithm>

namespace sinew::mapping {
namespace {

Vec3 span_across(const LimbPair& pair, const Placement& pose) {
  return pose[pair.limbs[0].upper].translation - pose[pair.limbs[1].upper].translation;
}

bool in_limbs(const Skeleton& skeleton, const LimbPair& pair, int node) {
  return std::ranges::any_of(pair.limbs, [&](const Limb& limb) { return skeleton.carries(limb.branch, node); });
}

// A leg's branch may be a pelvis half or the like, but neither kind of limb grows from the other.
bool are_apart(const Skeleton& skeleton, const LimbPair& arms, const LimbPair& legs) {
  for (const Limb& arm : arms.limbs) {
    for (const Limb& leg : legs.limbs) {
      if (skeleton.carries(arm.branch, leg.end) || skeleton.carries(leg.branch, arm.end)) return false;
    }
  }
  return true;
}

void match_sides(const Skeleton& skeleton, Figure& figure) {
  const auto leftness = [&](const LimbPair& pair) {
    return leftness_by_name(skeleton, pair.limbs[0]) - leftness_by_name(skeleton, pair.limbs[1]);
  };
  const int by_name = leftness(figure.arms) * leftness(figure.legs);
  const float by_place = dot(span_across(figure.arms, skeleton.pose()), span_across(figure.legs, skeleton.pose()));
  if (by_name != 0 ? by_name < 0 : by_place < 0) std::swap(figure.arms.limbs[0], figure.arms.limbs[1]);
}

// Whether a joint seems to be there just to end a chain. A rig that has such a joint after its toes
// has one on its head too, even where that was given skin.
bool is_tip(const Skeleton& skeleton, const Figure& figure, int node) {
  if (!skeleton.children(node).empty() || skeleton.end_point(node) != kNone) return false;
  const int toes = skeleton.main_child(figure.legs.limbs[0].end);
  return !skeleton.joint(node).active || (toes != kNone && skeleton.children(toes).size() == 1);
}

// A face rig often hangs from a joint of its own that lies where the head does.
std::span<const int> children_on(const Skeleton& skeleton, const Trunk& trunk, int node) {
  const std::span<const int> children = skeleton.children(node);
  const bool doubled = children.size() == 1 && skeleton.gap(node, children[0]) < 0.01f * trunk.height;
  return doubled ? skeleton.children(children[0]) : children;
}

// Where the spine's names run on through the neck, the head is the last of them.
bool spine_goes_on(const Skeleton& skeleton, const Figure& figure, int node) {
  return std::ranges::any_of(skeleton.children(node), [&](int child) {
    return skeleton.name(child).part == Part::kSpine && !is_tip(skeleton, figure, child);
  });
}

// Wings and ears may start in the middle, where a head does, but they come in pairs.
bool has_mirror_twin(const Skeleton& skeleton, const Trunk& trunk, int node) {
  const Vec3 bone = skeleton.tip(node) - skeleton.at(node);
  const float aside = dot(bone, trunk.across);
  if (!(std::abs(aside) > 0.2f * length(bone)) || skeleton.parent(node) == kNone) return false;
  return std::ranges::any_of(skeleton.children(skeleton.parent(node)), [&](int other) {
    return distance(skeleton.tip(other) - skeleton.at(other), bone - trunk.across * (2 * aside)) < 0.1f * length(bone);
  });
}

// By shape, a head is usually the second joint above the arms, with much skin and nothing long above it.
float head_shape(const Skeleton& skeleton, const Figure& figure, const Trunk& trunk, int node) {
  constexpr std::array kByDepth{-1.0f, 0.0f, 1.0f, 0.7f, 0.3f};
  const int fork = skeleton.fork_of(node, figure.arms.fork);
  const auto depth = static_cast<size_t>(skeleton.depth(node) - skeleton.depth(fork));
  const std::span<const int> children = children_on(skeleton, trunk, node);
  const bool tipped = children.size() == 1 ? is_tip(skeleton, figure, children[0]) : skeleton.end_point(node) != kNone;
  const float crown = children.size() > 2 ? 1.2f : (children.size() == 2 || tipped ? 0.6f : 0);
  const Vec3 offset = (skeleton.at(node) - trunk.shoulders) / trunk.height;
  return (depth < kByDepth.size() ? kByDepth[depth] : -1) + crown - (is_tip(skeleton, figure, node) ? 0.7f : 0) -
         (spine_goes_on(skeleton, figure, node) ? 1.0f : 0) - (has_mirror_twin(skeleton, trunk, node) ? 2.0f : 0) -
         (fork == figure.arms.fork ? 0 : 1.5f) - 12 * excess(std::abs(dot(offset, trunk.across)), 0.02f, 0.25f) -
         6 * excess(-dot(offset, trunk.up), 0, 0.5f) - 2 * excess(length(reject(offset, trunk.up)), 0.3f, 1);
}

// Sets the head, and adds its score.
void find_head(const Skeleton& skeleton, Figure& figure) {
  constexpr size_t kMostCandidates = 2000;
  const Trunk trunk(figure, skeleton.pose());
  std::vector<int> candidates;
  float most_vertices = 1e-6f;
  for (const int node : skeleton.subtree(figure.base)) {
    if (skeleton.carries(node, figure.arms.fork) || skeleton.carries(node, figure.legs.fork)) continue;
    if (in_limbs(skeleton, figure.arms, node) || in_limbs(skeleton, figure.legs, node)) continue;
    const float fit = name_fit(skeleton.name(node), Bone::kHead);
    const bool high = dot(skeleton.at(node) - trunk.pelvis, trunk.up) > 0.7f * trunk.height;
    if (fit < kNamedFit && (!high || fit < -1)) continue;
    candidates.push_back(node);
    most_vertices = std::max(most_vertices, skeleton.joint(node).vertices);
    if (candidates.size() == kMostCandidates) break;
  }
  float best = -INFINITY;
  for (const int node : candidates) {
    const float score = skeleton.fit(node, Bone::kHead) + head_shape(skeleton, figure, trunk, node) +
                        1.2f * skeleton.joint(node).vertices / most_vertices;
    if (!(score > best)) continue;
    best = score;
    figure.head = node;
  }
  figure.score += best;
}

// How far a pair is from being its own mirror image across the trunk, in limb lengths.
float lopsidedness(const Skeleton& skeleton, const Trunk& trunk, const LimbPair& pair) {
  float sum = 0;
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 a = skeleton.at(pair.limbs[0].joints()[i]) - trunk.pelvis;
    const Vec3 b = skeleton.at(pair.limbs[1].joints()[i]) - trunk.pelvis;
    sum += distance(a - trunk.across * (2 * dot(a, trunk.across)), b);
  }
  return sum / (3 * pair.length());
}

// What is held against the way that the limbs sit on the trunk.
float trunk_cost(const Skeleton& skeleton, const Figure& figure, const Trunk& trunk) {
  const float base_height = dot(skeleton.at(figure.base) - trunk.pelvis, trunk.up) / trunk.height;
  const float arm_seat = distance(skeleton.at(figure.arms.fork), trunk.shoulders) / trunk.height;
  const int trunk_joints = skeleton.depth(figure.arms.fork) - skeleton.depth(figure.base);
  float cost =
      4 * excess(std::abs(base_height), 0.45f, 1) + 4 * excess(arm_seat, 0.5f, 1) + (trunk_joints == 0 ? 3.0f : 0.0f);
  cost += 0.7f * excess(static_cast<float>(skeleton.depth(figure.legs.fork) - skeleton.depth(figure.base)), 1, 6);
  cost += 3 * excess(log_ratio(figure.arms.length(), 0.75f * figure.legs.length()), 0.5f, 1.5f);
  cost += 4 * excess(0.9f, uprightness(figure, skeleton.pose()), 0.5f);
  for (const LimbPair* pair : {&figure.arms, &figure.legs})
    cost += 6 * excess(lopsidedness(skeleton, trunk, *pair), 0, 0.5f);
  // Arms that hang from a head are hair, and so is whatever else hangs from something that is not trunk.
  for (int node = figure.arms.fork; node != figure.base; node = skeleton.parent(node)) {
    const Part part = skeleton.name(node).part;
    if (part == Part::kHead || part == Part::kOther || part == Part::kTail) cost += 3;
    // Hips far up the trunk are a rider's, and the legs those of its mount.
    if (part == Part::kHips && distance(skeleton.at(node), trunk.pelvis) > 0.5f * trunk.height) cost += 3;
  }
  return cost;
}

}  // namespace

Trunk::Trunk(const Figure& figure, const Placement& pose)
    : pelvis(pose[figure.legs.limbs[1].upper].translation + span_across(figure.legs, pose) / 2),
      shoulders(pose[figure.arms.limbs[1].upper].translation + span_across(figure.arms, pose) / 2),
      up(normalize(shoulders - pelvis)),
      across(normalize(reject(span_across(figure.arms, pose) + span_across(figure.legs, pose), up))),
      height(distance(shoulders, pelvis)) {}

float uprightness(const Figure& figure, const Placement& pose) {
  const Vec3 up = Trunk(figure, pose).up;
  float least = 1;
  for (const Limb& leg : figure.legs.limbs) {
    least = std::min(least, dot(up, normalize(pose[leg.upper].translation - pose[leg.end].translation)));
  }
  return least;
}

int named_limb_joints(const Skeleton& skeleton, const Figure& figure) {
  int count = 0;
  for (size_t side = 0; side < 2; ++side) {
    for (size_t i = 0; i < 3; ++i) {
      count += name_fit(skeleton.name(figure.arms.limbs[side].joints()[i]), kArmBones[i]) >= kNamedFit ? 1 : 0;
      count += name_fit(skeleton.name(figure.legs.limbs[side].joints()[i]), kLegBones[i]) >= kNamedFit ? 1 : 0;
    }
  }
  return count;
}

std::vector<Figure> find_figures(const Skeleton& skeleton, std::string& lack) {
  constexpr size_t kMostFigures = 24;
  const std::vector<LimbPair> all_arms = find_limb_pairs(skeleton, kArmBones);
  const std::vector<LimbPair> all_legs = find_limb_pairs(skeleton, kLegBones);
  std::vector<Figure> figures;
  for (const LimbPair& arms : all_arms) {
    for (const LimbPair& legs : all_legs) {
      Figure figure{.arms = arms, .legs = legs, .base = skeleton.fork_of(arms.fork, legs.fork)};
      if (figure.base == kNone || !are_apart(skeleton, arms, legs)) continue;
      match_sides(skeleton, figure);
      const Trunk trunk(figure, skeleton.pose());
      if (!(trunk.height > 0.01f * legs.length())) continue;
      figure.score = arms.score + legs.score - trunk_cost(skeleton, figure, trunk);
      figures.push_back(figure);
    }
  }
  if (all_arms.empty() || all_legs.empty()) {
    lack = all_legs.empty() ? "it has no pair of legs with thigh, shin and foot"
                            : "it has no pair of arms with upper arm, forearm and hand";
  } else {
    lack = figures.empty() ? "it has no pair of arms and pair of legs on one trunk" : "it has no head above its arms";
  }

  std::ranges::stable_sort(figures, std::greater{}, &Figure::score);
  if (figures.size() > kMostFigures) figures.resize(kMostFigures);
  for (Figure& figure : figures) find_head(skeleton, figure);
  std::erase_if(figures, [](const Figure& figure) { return figure.head == kNone; });
  // Rounded, so that of two copies of a character the first in the file is taken.
  std::ranges::stable_sort(figures, {},
                           [](const Figure& figure) { return std::pair(-std::round(figure.score * 16), figure.base); });
  return figures;
}

}  // namespace sinew::mapping
