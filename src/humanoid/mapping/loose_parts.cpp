// Control rigs drive their bones with constraints, which no export keeps. What is left hangs from
// the root, and has to be put together again by name and by nearness.
#include <algorithm>

#include "humanoid/mapping/skeleton.h"

namespace sinew::mapping {
namespace {

// Whether a body could have `child` somewhere below `parent`, with no other region between.
bool may_follow(const BoneName& parent, const BoneName& child) {
  if (region_of(parent.part) == Region::kNowhere) return false;
  // The trunk's names come in any order: "Body" may carry "Hips", and "Hips" the spine.
  if (region_of(child.part) == Region::kTrunk) return parent.part <= std::max(child.part, Part::kChest);
  if (region_of(parent.part) == region_of(child.part)) return parent.part <= child.part && parent.side == child.side;
  const bool starts_arm = child.part >= Part::kClavicle && child.part <= Part::kArm;
  const bool starts_leg = child.part >= Part::kHip && child.part <= Part::kLeg;
  return region_of(parent.part) == Region::kTrunk && (starts_arm || starts_leg);
}

bool is_loose(const Skeleton& skeleton, int node) {
  const BoneName& name = skeleton.name(node);
  const bool named = region_of(name.part) != Region::kNowhere;
  if (!named && (name.part != Part::kUnknown || skeleton.joint(node).vertices == 0)) return false;
  for (int above = skeleton.parent(node); above != kNone; above = skeleton.parent(above)) {
    const bool both_named = named && skeleton.name(above).part != Part::kUnknown;
    if (both_named ? may_follow(skeleton.name(above), name) : skeleton.joint(above).vertices > 0) return false;
  }
  return true;
}

// The part that the others are joined to: the hips by name, or else the largest that has no twin.
int core_of(const Skeleton& skeleton, std::span<const int> loose) {
  const auto rank = [&](int node) {
    const auto is_twin = [&](int other) {
      return other != node && skeleton.subtree(other).size() == skeleton.subtree(node).size() &&
             std::abs(skeleton.reach(other) - skeleton.reach(node)) <= 0.05f * skeleton.reach(node);
    };
    const Part part = skeleton.name(node).part;
    return std::tuple(part == Part::kHips, part == Part::kSpine, std::ranges::none_of(loose, is_twin),
                      skeleton.subtree(node).size());
  };
  return *std::ranges::max_element(loose, {}, rank);
}

float joining_cost(const Skeleton& skeleton, int parent, int child) {
  const BoneName& above = skeleton.name(parent);
  const BoneName& below = skeleton.name(child);
  const Vec3 bone = skeleton.tip(parent) - skeleton.at(parent);
  const Vec3 offset = skeleton.at(child) - skeleton.at(parent);
  const float along = dot(bone, bone) > 0 ? std::clamp(dot(offset, bone) / dot(bone, bone), 0.0f, 1.0f) : 0;
  // The second term settles a tie between the bone that ends here and the one that starts here.
  const float apart = distance(offset, bone * along) + 0.05f * length(offset);
  if (above.part == Part::kUnknown || below.part == Part::kUnknown) {
    return skeleton.joint(parent).active ? apart : apart * 4;
  }
  return may_follow(above, below) ? apart / 8 : apart * 8 + length(bone);
}

}  // namespace

std::optional<Skeleton> with_loose_parts_joined(const Skeleton& skeleton) {
  constexpr size_t kMostLooseParts = 400;
  std::vector<int> loose;
  std::vector<int> part_of(skeleton.parents().size(), kNone);
  for (const int node : skeleton.order()) {
    if (skeleton.parent(node) != kNone) part_of[node] = part_of[skeleton.parent(node)];
    if (is_loose(skeleton, node)) loose.push_back(part_of[node] = node);
    if (loose.size() > kMostLooseParts) return std::nullopt;
  }
  if (loose.size() < 2) return std::nullopt;

  // Prim's spanning tree, grown from the core a whole part at a time.
  std::vector<int> parents = skeleton.parents();
  std::vector<float> costs(parents.size(), INFINITY);
  int joined = core_of(skeleton, loose);
  for (int above = parents[joined]; above != kNone; above = parents[above]) {
    if (part_of[above] != kNone) parents[joined] = kNone;  // Its old parent is about to be hung from it.
  }
  while (true) {
    std::erase(loose, joined);
    if (loose.empty()) return Skeleton(skeleton.evidence(), skeleton.pose(), std::move(parents));
    for (const int host : skeleton.subtree(joined)) {
      if (part_of[host] != joined) continue;
      for (const int part : loose) {
        const float cost = joining_cost(skeleton, host, part);
        if (cost >= costs[part]) continue;
        costs[part] = cost;
        parents[part] = host;
      }
    }
    joined = *std::ranges::min_element(loose, {}, [&](int part) { return costs[part]; });
  }
}

}  // namespace sinew::mapping
