#include "sinew/motion/root_motion.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "motion/ground_path.h"
#include "motion/keys.h"

namespace sinew {
namespace {

bool is_skin_joint(const Asset& asset, int node) {
  return std::ranges::any_of(asset.skins,
                             [node](const Skin& skin) { return std::ranges::count(skin.joints, node) > 0; });
}

std::string unused_root_name(const Asset& asset) {
  std::string name = "root";
  for (int number = 2; find_node(asset, name) != kNone; ++number) name = "root_" + std::to_string(number);
  return name;
}

// The node that a new root bone goes above: the body, or whatever holds it up off the floor.
int top_of_skeleton(const MotionRig& rig) {
  int top = rig.body;
  for (int above = rig.tree.parent(top); above != kNone; above = rig.tree.parent(top)) {
    if (is_on_floor(rig, above) && !is_skin_joint(*rig.asset, above)) break;
    top = above;
  }
  return top;
}

// Engines count as bones only the joints of a skin.
void add_root_to_skins(Asset& asset, int root) {
  const Hierarchy tree(asset.nodes);
  const Affine root_from_model = inverse(rest_matrices(asset)[root]);
  const std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  for (Skin& skin : asset.skins) {
    if (skin.joints.empty() || !tree.is_below(skin.joints.front(), root)) continue;
    const Affine model_from_mesh = *binds[skin.joints.front()] * skin.inverse_binds.front();
    skin.joints.push_back(root);
    skin.inverse_binds.push_back(root_from_model * model_from_mesh);
  }
}

}  // namespace

int find_root_bone(const MotionRig& rig) {
  const Asset& asset = *rig.asset;
  int root = kNone;
  for (int node = rig.tree.parent(rig.body); node != kNone; node = rig.tree.parent(node)) {
    if (!is_on_floor(rig, node)) continue;
    // A file with no skin does not say which nodes are bones, and its holder may be a "RootNode".
    const std::string name = to_lower(asset.nodes[node].name);
    const bool is_named = asset.skins.empty() && root == kNone && (name.ends_with("root") || name.starts_with("root_"));
    if (is_named || is_skin_joint(asset, node)) root = node;
  }
  return root;
}

Result<int> ensure_root_bone(Asset& asset, int body) {
  SINEW_TRY(const MotionRig rig, make_motion_rig(asset, body));
  if (const int existing = find_root_bone(rig); existing != kNone) return existing;

  const int top = top_of_skeleton(rig);
  const int holder = rig.tree.parent(top);
  const auto root = static_cast<int>(asset.nodes.size());
  for (int node = 0; node < root; ++node) {
    if (node == top || (rig.tree.parent(node) == holder && is_skin_joint(asset, node))) asset.nodes[node].parent = root;
  }
  asset.nodes.push_back({.name = unused_root_name(asset), .parent = holder});
  add_root_to_skins(asset, root);
  return root;
}

Clip move_travel_to_root(const MotionRig& rig, const Clip& clip, int root, bool turn) {
  const GroundPath path = find_ground_path(rig, clip, turn);
  const std::vector<int> carriers = carriers_of(rig, std::array{&clip}, root);

  // The root and all above it come to rest, and then the root alone takes the path.
  Clip rested = keys::editable_copy(clip);
  std::erase_if(rested.tracks, [&](const Track& track) {
    return track.path <= TrackPath::kRotation && (track.node == root || rig.tree.is_below(root, track.node)) &&
           keys::varies(track);
  });
  Clip moved = place_clip(rig, rested, std::array{root}, path.times_s, path.placements);

  for (const int node : carriers) {
    const std::vector<Affine> before = trace_node(rig, clip, rig.tree.parent(node), path.times_s);
    std::vector<Affine> changes = trace_node(rig, moved, rig.tree.parent(node), path.times_s);
    if (changes == before) continue;
    for (size_t i = 0; i < changes.size(); ++i) changes[i] = inverse(changes[i]) * before[i];
    premultiply_node(rig, moved, node, path.times_s, changes);
  }
  keys::hold_to_end(moved);
  return moved;
}

}  // namespace sinew
