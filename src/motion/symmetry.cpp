#include "motion/symmetry.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

namespace sinew {
namespace {

constexpr float kTwinShare = 0.05f;  // How far a twin may lie from the mirror image, in body sizes.

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

// The length of the first word: "left", "Left", "LEFT", the "L" of "LHand", or one other character.
size_t word_length(std::string_view text) {
  const auto run_end = [&](size_t from, bool (*belongs)(char)) {
    while (from < text.size() && belongs(text[from])) ++from;
    return from;
  };
  const size_t capitals = run_end(0, is_capital);
  if (capitals > 1) return run_end(capitals, is_small_letter) > capitals ? capitals - 1 : capitals;
  return std::max<size_t>(run_end(capitals, is_small_letter), 1);
}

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

std::string swap_side_words(std::string_view name) {
  constexpr std::array<std::string_view, 10> kPairs{"left",  "right", "Left", "Right", "LEFT",
                                                    "RIGHT", "l",     "r",    "L",     "R"};
  std::string swapped;
  while (!name.empty()) {
    const std::string_view word = name.substr(0, word_length(name));
    const auto index = static_cast<size_t>(std::ranges::find(kPairs, word) - kPairs.begin());
    swapped += index < kPairs.size() ? kPairs[index ^ 1U] : word;
    name.remove_prefix(word.size());
  }
  return swapped;
}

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
