#include "humanoid/mapping/skeleton.h"

#include <algorithm>
#include <ranges>

namespace sinew::mapping {

Skeleton::Skeleton(const Evidence& evidence, const Placement& pose, std::vector<int> parents)
    : evidence_(&evidence), pose_(&pose), parents_(std::move(parents)), links_(parents_.size()) {
  std::vector<int> pending;
  for (int node = 0; node < std::ssize(parents_); ++node) {
    if (joint(node).eligible) (parent(node) == kNone ? pending : links_[parent(node)].children).push_back(node);
  }
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const int node = pending.back();
    pending.pop_back();
    links_[node].first = order_.size();
    links_[node].depth = parent(node) == kNone ? 0 : depth(parent(node)) + 1;
    order_.push_back(node);
    pending.insert(pending.end(), children(node).rbegin(), children(node).rend());
  }
  for (const int node : order_ | std::views::reverse) {
    if (parent(node) == kNone) continue;
    Links& above = links_[parent(node)];
    above.size += links_[node].size;
    const float through = reach(node) + gap(node, parent(node));
    if (through < above.reach) continue;
    above.reach = through;
    above.main_child = node;
  }
}

bool Skeleton::carries(int ancestor, int node) const {
  return links_[node].first >= links_[ancestor].first &&
         links_[node].first < links_[ancestor].first + links_[ancestor].size;
}

int Skeleton::fork_of(int a, int b) const {
  while (a != kNone && !carries(a, b)) a = parent(a);
  return a;
}

std::vector<int> Skeleton::between(int ancestor, int node) const {
  std::vector<int> path;
  if (node == ancestor) return path;
  for (int above = parent(node); above != ancestor && above != kNone; above = parent(above)) path.push_back(above);
  std::ranges::reverse(path);
  return path;
}

int Skeleton::end_point(int node) const {
  for (const int child : evidence_->hierarchy.children(node)) {
    if (name(child).duty == Duty::kEnd && !joint(child).eligible) return child;
  }
  return kNone;
}

Vec3 Skeleton::tip(int node) const {
  if (main_child(node) != kNone) return at(main_child(node));
  if (const int end = end_point(node); end != kNone) return at(end);
  const std::optional<Vec3>& centre = joint(node).skin_centre_local;
  const Vec3 across = centre ? pose()[node].point(*centre * 2) : at(node);
  return std::isfinite(length(across)) ? across : at(node);
}

float Skeleton::fit(int node, Bone bone) const {
  const float trust = joint(node).pinned ? 3 : 1;
  return trust * name_fit(name(node), bone) - (joint(node).active ? 0.0f : 1.0f);
}

Skeleton skeleton_as_linked(const Evidence& evidence, const Placement& pose) {
  std::vector<int> parents(evidence.joints.size(), kNone);
  for (const int node : evidence.hierarchy.order()) {
    const int parent = evidence.hierarchy.parent(node);
    if (parent != kNone) parents[node] = evidence.joints[parent].eligible ? parent : parents[parent];
  }
  return {evidence, pose, std::move(parents)};
}

}  // namespace sinew::mapping
