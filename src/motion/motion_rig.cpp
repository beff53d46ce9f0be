#include "sinew/motion/motion_rig.h"

#include <ranges>

#include "motion/keys.h"
#include "sinew/humanoid/mapping.h"

namespace sinew {
namespace {

struct NodeUse {
  bool is_part = false;  ///< A joint, or animated.
  bool moves = false;
  bool slides = false;
  size_t parts_below = 0;  ///< Counting itself.
};

std::vector<NodeUse> node_uses(const Asset& asset, const Hierarchy& tree) {
  std::vector<NodeUse> uses(asset.nodes.size());
  for (const Skin& skin : asset.skins) {
    for (const int joint : skin.joints) uses[joint].is_part = true;
  }
  for (const Clip& clip : asset.clips) {
    for (const Track& track : clip.tracks) {
      if (track.path == TrackPath::kMorphWeights) continue;
      NodeUse& use = uses[track.node];
      use.is_part = true;
      if (use.slides || !keys::varies(track)) continue;
      use.moves = true;
      use.slides = track.path == TrackPath::kTranslation;
    }
  }
  for (const int node : std::views::reverse(tree.order())) {
    uses[node].parts_below += uses[node].is_part ? 1 : 0;
    if (tree.parent(node) != kNone) uses[tree.parent(node)].parts_below += uses[node].parts_below;
  }
  return uses;
}

std::vector<Affine> bind_or_rest(const Asset& asset, const Hierarchy& tree) {
  const std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  std::vector<Affine> matrices(asset.nodes.size());
  for (const int node : tree.order()) {
    const Affine above = tree.parent(node) == kNone ? Affine{} : matrices[tree.parent(node)];
    matrices[node] = binds[node].value_or(above * to_affine(asset.nodes[node].rest));
  }
  return matrices;
}

float half_extent_m(std::span<const Affine> matrices) {
  Bounds bounds;  // With the origin, so that a single part has a size too.
  for (const Affine& matrix : matrices) {
    bounds = {min_each(bounds.low, matrix.translation), max_each(bounds.high, matrix.translation)};
  }
  const Vec3 extent = bounds.high - bounds.low;
  const float longest_m = std::max({extent.x, extent.y, extent.z});
  return longest_m > 1e-4f ? longest_m / 2 : 1;
}

// Follows the trunk of the tree down, past holders and root bones, to where the creature begins.
int find_body(const MotionRig& rig, std::span<const NodeUse> uses) {
  const auto parts = [&](int node) { return static_cast<float>(uses[node].parts_below); };
  int node = *std::ranges::max_element(rig.tree.order(), {}, parts);
  while (!rig.tree.children(node).empty()) {
    const int trunk = *std::ranges::max_element(rig.tree.children(node), {}, parts);
    const bool is_off_origin = length(rig.reference[node].translation) > 0.1f * rig.size_m;
    const float least_share = uses[node].moves ? 0.7f : 0.5f;
    if ((uses[node].moves && is_off_origin) || parts(trunk) <= least_share * parts(node)) break;
    node = trunk;
  }
  return node;
}

void describe_creature(MotionRig& rig) {
  const std::vector<NodeUse> uses = node_uses(*rig.asset, rig.tree);
  rig.reference = bind_or_rest(*rig.asset, rig.tree);
  rig.size_m = half_extent_m(rig.reference);
  if (rig.body == kNone) rig.body = find_body(rig, uses);
  rig.model_from_body.translation = reject(rig.reference[rig.body].translation, kUp);
  rig.roams = false;
  for (int node = rig.body; node != kNone; node = rig.tree.parent(node)) rig.roams = rig.roams || uses[node].slides;
}

}  // namespace

Result<MotionRig> make_motion_rig(const Asset& asset, int body) {
  std::optional<HumanoidRig> humanoid;
  if (const std::optional<Mapping> mapping = find_humanoid(asset)) {
    SINEW_TRY(humanoid, make_rig(asset, mapping->map));
  }
  return make_motion_rig(asset, humanoid, body);
}

Result<MotionRig> make_motion_rig(const Asset& asset, const std::optional<HumanoidRig>& humanoid, int body) {
  if (asset.nodes.empty()) {
    return fail({.code = ErrorCode::kMismatch,
                 .file = asset.path,
                 .cause = "it has no nodes to animate",
                 .remedy = "Give a model or a clip file"});
  }
  MotionRig rig{.asset = &asset, .tree = Hierarchy(asset.nodes), .humanoid = humanoid, .body = body};
  if (!humanoid) {
    describe_creature(rig);
    return rig;
  }
  if (body == kNone) rig.body = humanoid->map[Bone::kHips];
  rig.reference = rig.tree.to_model(rig.humanoid->tpose);
  rig.model_from_body = rig.humanoid->model_from_body;
  rig.size_m = rig.humanoid->skeleton.leg_m();
  return rig;
}

}  // namespace sinew
