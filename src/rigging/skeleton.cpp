#include "rigging/skeleton.h"

#include <fmt/format.h>

#include <ranges>

#include "core/text.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/rigging/bones.h"

namespace sinew::rigging {
namespace {

// With no skin to name them, bones are the nodes that hang together and carry no mesh.
void mark_bare_chains(const Asset& asset, const Hierarchy& tree, std::vector<bool>& flags) {
  std::vector<bool> carries_mesh(tree.size());
  for (const int node : std::views::reverse(tree.order())) {
    const int parent = tree.parent(node);
    if (asset.nodes[node].mesh != kNone) carries_mesh[node] = true;
    if (carries_mesh[node] && parent != kNone) carries_mesh[parent] = true;
  }
  for (const int node : tree.order()) {
    if (!carries_mesh[node] && !tree.children(node).empty()) flags[node] = true;
  }
}

}  // namespace

HumanoidMap map_of(const Asset& asset) {
  const std::optional<Mapping> mapping = find_humanoid(asset);
  return mapping ? mapping->map : HumanoidMap{};
}

std::vector<bool> bone_flags(const Asset& asset) {
  const Hierarchy tree(asset.nodes);
  std::vector<bool> flags(tree.size());
  for (const Skin& skin : asset.skins) {
    for (const int joint : skin.joints) flags[joint] = true;
  }
  if (asset.skins.empty()) mark_bare_chains(asset, tree, flags);
  for (const int node : map_of(asset).nodes.values) {
    if (node != kNone) flags[node] = true;
  }
  std::vector<bool> below_bone(tree.size());
  for (const int node : tree.order()) {
    const int parent = tree.parent(node);
    below_bone[node] = parent != kNone && (flags[parent] || below_bone[parent]);
    if (below_bone[node] && asset.nodes[node].mesh == kNone) flags[node] = true;
  }
  return flags;
}

int marked_ancestor(const Asset& asset, int node, const std::vector<bool>& flags) {
  do {
    node = asset.nodes[node].parent;
  } while (node != kNone && !flags[node]);
  return node;
}

Status check_bone(const Asset& asset, int node) {
  const bool exists = node >= 0 && static_cast<size_t>(node) < asset.nodes.size();
  if (exists && bone_flags(asset)[node]) return {};
  return refuse(asset, fmt::format("\"{}\" is no bone", exists ? node_label(asset, node) : fmt::format("#{}", node)),
                "List the bones with `sinew rig bones`", ErrorCode::kNotFound);
}

std::vector<Affine> bound_matrices(const Asset& asset) {
  const std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  const Hierarchy tree(asset.nodes);
  std::vector<Affine> matrices(tree.size());
  for (const int node : tree.order()) {
    const Affine parent = tree.parent(node) == kNone ? Affine{} : matrices[tree.parent(node)];
    matrices[node] = binds[node].value_or(parent * to_affine(asset.nodes[node].rest));
  }
  return matrices;
}

NodePose bent_pose(const Asset& asset, float angle_deg) {
  const std::vector<bool> is_bone = bone_flags(asset);
  const Hierarchy tree(asset.nodes);
  std::vector<int> depths(tree.size());
  NodePose pose = rest_pose(asset);
  for (const int node : tree.order()) {
    if (tree.parent(node) == kNone) continue;
    depths[node] = depths[tree.parent(node)] + 1;
    if (!is_bone[node] || !is_bone[tree.parent(node)]) continue;
    // A zigzag, so that a long chain does not curl up on itself.
    const float angle_rad = radians(depths[node] % 2 == 0 ? angle_deg : -angle_deg);
    pose[node].rotation = pose[node].rotation * axis_angle(normalize(Vec3{1, 1, 1}), angle_rad);
  }
  return pose;
}

tl::unexpected<Error> refuse(const Asset& asset, std::string cause, std::string remedy, ErrorCode code) {
  return fail({.code = code, .file = asset.path, .cause = std::move(cause), .remedy = std::move(remedy)});
}

Status check_meshes(const Asset& asset, std::span<const PosedPrimitive> posed) {
  constexpr float kFarthestM = 1e8f;  // The square of an area must fit in a float.
  bool has_triangle = false;
  for (const PosedPrimitive& part : posed) {
    const std::vector<Vec3>& points = part.positions_model_m;
    const std::vector<uint32_t>& corners = part.primitive->triangles;
    for (size_t i = 0; i + 2 < corners.size() && !has_triangle; i += 3) {
      const Vec3 first = points[corners[i]];
      has_triangle = length(cross(points[corners[i + 1]] - first, points[corners[i + 2]] - first)) > 0;
    }
    if (std::ranges::all_of(points, [](Vec3 point) { return length(point) < kFarthestM; })) continue;
    return refuse(asset, fmt::format("a vertex of \"{}\" lies impossibly far away", node_label(asset, part.node)),
                  "Check that mesh and its scale, and export it again");
  }
  if (has_triangle) return {};
  return refuse(asset, "it has no mesh to work on, or only an empty one", "Give a model with triangles");
}

}  // namespace sinew::rigging

namespace sinew {

std::vector<int> bones_of(const Asset& asset) {
  const std::vector<bool> flags = rigging::bone_flags(asset);
  std::vector<int> bones;
  for (size_t node = 0; node < flags.size(); ++node) {
    if (flags[node]) bones.push_back(static_cast<int>(node));
  }
  return bones;
}

Result<int> find_bone(const Asset& asset, std::string_view name) {
  const std::vector<int> bones = bones_of(asset);
  std::vector<int> found;
  std::vector<std::string> labels;
  for (const int bone : bones) {
    labels.push_back(node_label(asset, bone));
    if (labels.back() == name || name == fmt::format("#{}", bone)) found.push_back(bone);
  }
  if (found.size() == 1) return found.front();
  if (found.size() > 1) {
    return rigging::refuse(asset, fmt::format("{} are named \"{}\"", count_of(found.size(), "bone"), name),
                           fmt::format("Give one by its number, such as #{} or #{}", found[0], found[1]));
  }
  const HumanoidMap map = rigging::map_of(asset);
  for (const Bone bone : kAllBones) {
    if (map.has(bone) && to_lower(name_of(bone)) == to_lower(name)) return map[bone];
  }
  return rigging::refuse(asset, fmt::format("there is no bone named \"{}\"", name),
                         bones.empty() ? "Give it a skeleton with `sinew rig auto`"
                                       : fmt::format("`sinew rig bones` lists them: {}", list_in_words(labels, 4)),
                         ErrorCode::kNotFound);
}

}  // namespace sinew
