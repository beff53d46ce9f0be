#include "sinew/rigging/auto_rig.h"

#include <fmt/format.h>

#include "core/text.h"
#include "rigging/nodes.h"
#include "rigging/reshape.h"
#include "rigging/skeleton.h"
#include "rigging/weights/skin_access.h"

namespace sinew::rigging {
namespace {

// Leaves each mesh that is to be weighted in model space, on a node at the top, with no skin.
void free_meshes(Asset& asset, const std::vector<bool>& chosen) {
  const std::vector<Affine> bound = bound_matrices(asset);
  const Hierarchy tree(asset.nodes);
  for (const int node : tree.order()) {
    if (chosen[node]) bake_mesh(asset, node, bound);
  }
  for (const int node : tree.order()) {
    const Affine parent = tree.parent(node) == kNone ? Affine{} : bound[tree.parent(node)];
    if (!asset.skins.empty()) asset.nodes[node].rest = to_transform(inverse(parent) * bound[node]);
  }
  for (const int node : tree.order()) {
    if (!chosen[node]) continue;
    for (const int child : tree.children(node)) set_parent(asset, child, kNone);
    asset.nodes[node].parent = kNone;
    asset.nodes[node].rest = {};
  }
}

// With no skin to name the bones, a chain that holds no humanoid bone may as well be a camera or a lamp.
std::vector<bool> old_bones(const Asset& asset, bool replace_rig) {
  std::vector<bool> old = bone_flags(asset);
  if (asset.skins.empty() && !replace_rig) {
    const Hierarchy tree(asset.nodes);
    const HumanoidMap map = map_of(asset);
    std::vector<bool> is_of_body(old.size());
    for (const int bone : map.nodes.values) {
      for (int node = bone; node != kNone && old[node]; node = tree.parent(node)) is_of_body[node] = true;
    }
    for (const int node : tree.order()) {
      if (tree.parent(node) != kNone && is_of_body[tree.parent(node)]) is_of_body[node] = true;
      old[node] = old[node] && is_of_body[node];
    }
  }
  for (size_t node = 0; node < old.size(); ++node) old[node] = old[node] && asset.nodes[node].mesh == kNone;
  return old;
}

std::string unused_name(const Asset& asset, std::string name, const std::vector<bool>& going) {
  const auto is_taken = [&] {
    const int node = find_node(asset, name);
    return node != kNone && (static_cast<size_t>(node) >= going.size() || !going[node]);
  };
  while (is_taken()) name += "_bone";
  return name;
}

HumanoidMap add_skeleton(Asset& asset, const FittedSkeleton& fitted, const std::vector<bool>& going, Skin& skin) {
  const int armature = append_node(asset, kNone, unused_name(asset, "Armature", going), {});
  HumanoidMap map;
  for (const Bone bone : kAllBones) {
    if (!fitted.bones[bone]) continue;
    const std::optional<Bone> parent = parent_among(bone, fitted.bones);
    const std::string name(name_of(bone));
    map[bone] = append_node(asset, parent ? map[*parent] : armature, unused_name(asset, name, going),
                            fitted.joints_model_m[bone]);
    skin.joints.push_back(map[bone]);
    skin.inverse_binds.push_back({.translation = -fitted.joints_model_m[bone]});
    if (const auto& tip = fitted.tips_model_m[bone])
      append_node(asset, map[bone], unused_name(asset, name + "_end", going), *tip);
  }
  return map;
}

// What hung from an old bone, such as a sword, goes to the new one of that kind, or else the nearest.
void remove_old_bones(Asset& asset, const std::vector<bool>& going, const HumanoidMap& old_map,
                      const HumanoidMap& map) {
  const std::vector<Affine> rest = rest_matrices(asset);
  const Hierarchy tree(asset.nodes);
  std::vector<int> heirs(asset.nodes.size(), kNone);
  for (const int node : tree.order()) {
    if (static_cast<size_t>(node) >= going.size()) continue;
    const int inherited = tree.parent(node) == kNone ? kNone : heirs[tree.parent(node)];
    if (!going[node]) {
      if (inherited != kNone) set_parent(asset, node, inherited);
      continue;
    }
    heirs[node] = std::ranges::min(map.nodes.values, {}, [&](int bone) {
      return bone == kNone ? INFINITY : distance(rest[bone].translation, rest[node].translation);
    });
    if (old_map.count() > 0 && inherited != kNone) heirs[node] = inherited;
    for (const Bone bone : kAllBones) {
      if (old_map[bone] == node && map.has(bone)) heirs[node] = map[bone];
    }
  }
  remove_nodes(asset, heirs);
}

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

Result<FittedSkeleton> auto_rig(Asset& asset, const AutoRigOptions& options) {
  using namespace rigging;
  const std::vector<bool> skinned = skinned_nodes(asset);
  if (!options.replace_rig && std::find(skinned.begin(), skinned.end(), true) != skinned.end()) {
    return refuse(asset, "it already has a rig",
                  "Give --replace to throw that away, or keep its bones and run `sinew rig weights`");
  }
  SINEW_TRY(FittedSkeleton fitted, fit_skeleton(asset, options.hints));
  Asset rigged = asset;
  const std::vector<bool> chosen = weightable_nodes(asset);
  const std::vector<bool> going = old_bones(asset, options.replace_rig);
  for (Clip& clip : rigged.clips) {
    if (std::erase_if(clip.tracks, [](const Track& track) { return track.path != TrackPath::kMorphWeights; }) > 0)
      clip.source_index = kNone;
  }
  if (const size_t lost = std::erase_if(rigged.clips, [](const Clip& clip) { return clip.tracks.empty(); }); lost > 0) {
    fitted.warnings.push_back({asset.path, "",
                               fmt::format("the new skeleton cannot play its {}, left out", count_of(lost, "clip")),
                               "Fit them to the result with `sinew retarget`"});
  }
  free_meshes(rigged, chosen);

  Skin skin{.name = "Armature"};
  const HumanoidMap map = add_skeleton(rigged, fitted, going, skin);
  rigged.skins.assign(std::max<size_t>(asset.skins.size(), 1), skin);  // A source's skins keep their places.
  for (size_t node = 0; node < chosen.size(); ++node) {
    if (!chosen[node]) continue;
    rigged.nodes[node].skin = 0;
    for (Primitive& primitive : rigged.meshes[rigged.nodes[node].mesh].primitives) primitive.influences = 0;
  }
  rigged.declared_map = map;
  rigged.map_fixes.clear();
  remove_old_bones(rigged, going, map_of(asset), map);
  SINEW_CHECK(auto_weights(rigged, options.weights));
  asset = std::move(rigged);
  return fitted;
}

}  // namespace sinew
