#include "motion/symmetry.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "humanoid/side_words.h"

namespace sinew {
namespace {

constexpr float kTwinShare = 0.05f;  // How far a twin may lie from the mirror image, in body sizes.

void pair_up(int a, int b, std::vector<int>& twins) {
  if (twins[a] != kNone || twins[b] != kNone) return;
  twins[a] = b;
  twins[b] = a;
}

void pair_by_map(const HumanoidMap& map, std::vector<int>& twins) {
  for (const Bone bone : kAllBones) {
    if (map.has(bone) && map.has(mirror_of(bone))) pair_up(map[bone], map[mirror_of(bone)], twins);
  }
}

void pair_by_name(const Asset& asset, std::vector<int>& twins) {
  std::multimap<std::string, int> named;
  for (size_t node = 0; node < asset.nodes.size(); ++node) named.emplace(asset.nodes[node].name, node);
  for (const auto& [name, node] : named) {
    const std::string other = swap_side_words(name);
    if (other != name && named.count(name) == 1 && named.count(other) == 1)
      pair_up(node, named.find(other)->second, twins);
  }
}

// The horizontal axis along which the named pairs lie apart.
Vec3 sideways_of(const MotionRig& rig, std::span<const int> twins) {
  if (rig.humanoid) return rig.model_from_body.rotation * kLeft;
  float x_over_z = 0;
  for (size_t node = 0; node < twins.size(); ++node) {
    if (twins[node] == kNone) continue;
    const Vec3 apart = rig.reference[node].translation - rig.reference[twins[node]].translation;
    x_over_z += std::abs(apart.x) - std::abs(apart.z);
  }
  return x_over_z < 0 ? kForward : kLeft;
}

// The mean of a node and all below it, which tells apart collar bones that start at one point.
std::vector<Vec3> branch_centres(const MotionRig& rig) {
  std::vector<Vec3> centres(rig.tree.size());
  std::vector<float> counts(rig.tree.size());
  for (const int node : std::views::reverse(rig.tree.order())) {
    centres[node] += rig.reference[node].translation - rig.model_from_body.translation;
    ++counts[node];
    if (const int parent = rig.tree.parent(node); parent != kNone) {
      centres[parent] += centres[node];
      counts[parent] += counts[node];
    }
    centres[node] = centres[node] / counts[node];
  }
  return centres;
}

void pair_by_place(const MotionRig& rig, Symmetry& symmetry) {
  std::vector<int>& twins = symmetry.twins;
  const std::vector<Vec3> centres = branch_centres(rig);
  std::vector<int> tops;
  std::ranges::copy_if(rig.tree.order(), std::back_inserter(tops),
                       [&](int node) { return rig.tree.parent(node) == kNone; });
  for (const int node : rig.tree.order()) {
    const int parent = rig.tree.parent(node);
    if (twins[node] != kNone || (parent != kNone && twins[parent] == kNone)) continue;
    // A child of the middle that has no twin, such as a curled tail, is mirrored in itself.
    int best = parent == kNone || twins[parent] == parent ? node : kNone;
    const Vec3 image = symmetry.reflect(centres[node]);
    float least_m = std::min(kTwinShare * rig.size_m, best == node ? distance(centres[node], image) / 2 : INFINITY);
    for (const int other : parent == kNone ? std::span<const int>(tops) : rig.tree.children(twins[parent])) {
      if (twins[other] != kNone || !(distance(centres[other], image) < least_m)) continue;
      least_m = distance(centres[other], image);
      best = other;
    }
    if (best != kNone) pair_up(node, best, twins);
  }
}

}  // namespace

Symmetry find_symmetry(const MotionRig& rig) {
  Symmetry symmetry{.twins = std::vector<int>(rig.tree.size(), kNone)};
  if (rig.humanoid) pair_by_map(rig.humanoid->map, symmetry.twins);
  for (int node = rig.body; node != kNone; node = rig.tree.parent(node)) pair_up(node, node, symmetry.twins);
  pair_by_name(*rig.asset, symmetry.twins);
  symmetry.normal = sideways_of(rig, symmetry.twins);
  pair_by_place(rig, symmetry);
  return symmetry;
}

}  // namespace sinew
