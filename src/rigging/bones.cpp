#include "sinew/rigging/bones.h"

#include <fmt/format.h>

#include "core/text.h"
#include "humanoid/side_words.h"
#include "rigging/mirror_plane.h"
#include "rigging/nodes.h"
#include "rigging/reshape.h"
#include "rigging/skeleton.h"

namespace sinew::rigging {
namespace {

Status check_name(const Asset& asset, const std::string& name) {
  if (trim(name).empty())
    return refuse(asset, "a bone's name cannot be empty", "Give a name", ErrorCode::kInvalidArgument);
  if (find_node(asset, name) == kNone) return {};
  return refuse(asset, fmt::format("the name \"{}\" is in use", name), "Choose another, or rename that node first");
}

// `space` is the node in whose space the position will be stored.
Status check_position(const Asset& asset, int space, Vec3 position_model_m) {
  if (!(length(position_model_m) < 1e6f)) {
    return refuse(asset, "that position is not a place near the model", "Give three numbers, in metres",
                  ErrorCode::kInvalidArgument);
  }
  if (std::isnormal(determinant(rest_matrices(asset)[space]))) return {};
  return refuse(asset, fmt::format("\"{}\" is scaled to nothing", node_label(asset, space)),
                "Give it a scale, and export the model again");
}

// The bone above, or for one of several roots the nearest other.
Result<int> heir_of(const Asset& asset, int bone) {
  const std::vector<bool> is_bone = bone_flags(asset);
  const std::vector<Affine> rest = rest_matrices(asset);
  if (const int above = marked_ancestor(asset, bone, is_bone); above != kNone) return above;
  std::vector<int> roots = bones_of(asset);
  std::erase_if(roots, [&](int other) { return other == bone || marked_ancestor(asset, other, is_bone) != kNone; });
  if (roots.empty()) {
    return refuse(asset,
                  fmt::format("\"{}\" is the last root, which the other bones hang from", node_label(asset, bone)),
                  "Keep it, or make a new skeleton with `sinew rig auto --replace`");
  }
  return std::ranges::min(roots, {},
                          [&](int root) { return distance(rest[root].translation, rest[bone].translation); });
}

Result<HumanoidMap> map_without(const Asset& asset, int bone, Warnings& warnings) {
  HumanoidMap map = map_of(asset);
  const auto lost = std::ranges::find_if(kAllBones, [&](Bone part) { return map[part] == bone; });
  if (lost == kAllBones.end()) return map;
  const std::string what = fmt::format("\"{}\" is the humanoid's {}", node_label(asset, bone), name_of(*lost));
  map[*lost] = kNone;
  close_gaps(map);
  const bool is_vrm0_trunk = asset.format == FileFormat::kVrm0 && *lost <= Bone::kNeck;
  if (is_vrm0_trunk && *lost != Bone::kUpperChest &&
      (!map.has(*lost) || (*lost == Bone::kSpine && !map.has(Bone::kChest)))) {
    return refuse(asset, what + ", which VRM 0.x demands", "Keep it, or convert the model with `sinew rig vrm` first");
  }
  if (is_required(*lost) && !map.has(*lost)) {
    return refuse(asset, what + ", which no humanoid can do without",
                  "Give that role to another bone first, with `sinew rig map`");
  }
  warnings.push_back({asset.path, "", what + ", so the map has one bone fewer", "See it with `sinew rig map`"});
  return map;
}

// Moves one vertex's weights from `old_joints` to `joint`. Gives whether it had any.
bool pass_weights(Primitive& primitive, size_t vertex, const std::vector<bool>& old_joints, uint16_t joint) {
  const std::span joints = std::span(primitive.joints).subspan(vertex * primitive.influences, primitive.influences);
  const std::span weights = std::span(primitive.weights).subspan(vertex * primitive.influences, primitive.influences);
  bool had_any = false;
  std::optional<size_t> kept;
  for (size_t i = 0; i < joints.size(); ++i) {
    const bool is_old = joints[i] < old_joints.size() && old_joints[joints[i]];
    had_any = had_any || (is_old && weights[i] > 0);
    if (!is_old && joints[i] != joint) continue;
    joints[i] = joint;
    if (kept) weights[*kept] += std::exchange(weights[i], 0.0f);
    if (!kept) kept = i;
  }
  return had_any;
}

// Where the rest pose is not the bind pose, the heir would put a vertex elsewhere, so the vertex is
// stored where the heir brings it to the old place.
void pass_mesh_weights(Mesh& mesh, const std::vector<bool>& old_joints, uint16_t heir_joint,
                       std::span<const Affine> palette) {
  std::vector<uint16_t> new_joints;
  new_joints.reserve(old_joints.size());
  uint16_t count = 0;
  for (const bool is_old : old_joints) new_joints.push_back(is_old ? 0 : count++);
  for (Primitive& primitive : mesh.primitives) {
    for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
      const std::optional<Affine> before = skinning_at(primitive, vertex, palette);
      if (!pass_weights(primitive, vertex, old_joints, heir_joint)) continue;
      const Affined after = skinning_at(primitive, vertex, palette)->as<double>();
      transform_vertex(primitive, vertex, (inverse(after) * before->as<double>()).as<float>());
    }
    for (uint16_t& joint : primitive.joints) joint = joint < new_joints.size() ? new_joints[joint] : 0;
  }
}

void leave_skins(Asset& asset, int bone, int heir) {
  join_skins(asset, heir, bone);
  const std::vector<Affine> rest = rest_matrices(asset);
  for (int index = 0; index < std::ssize(asset.skins); ++index) {
    Skin& skin = asset.skins[index];
    if (std::ranges::count(skin.joints, bone) == 0) continue;
    std::vector<bool> is_old(skin.joints.size());
    for (size_t joint = 0; joint < is_old.size(); ++joint) is_old[joint] = skin.joints[joint] == bone;
    const auto heir_joint = static_cast<uint16_t>(std::ranges::find(skin.joints, heir) - skin.joints.begin());
    for (int node = 0; node < std::ssize(asset.nodes); ++node) {
      if (asset.nodes[node].skin != index || asset.nodes[node].mesh == kNone) continue;
      pass_mesh_weights(own_mesh(asset, node), is_old, heir_joint, palette_of(skin, rest));
    }
    for (auto joint = std::ssize(is_old); joint-- > 0;) {
      if (!is_old[joint]) continue;
      skin.joints.erase(skin.joints.begin() + joint);
      skin.inverse_binds.erase(skin.inverse_binds.begin() + joint);
    }
  }
}

// `bound` gains the new node.
int add_twin(Asset& asset, int bone, const MirrorPlane& plane, std::vector<Affine>& bound) {
  int parent = asset.nodes[bone].parent;
  if (parent != kNone && plane.twins[parent] != kNone) parent = plane.twins[parent];
  const Affine own = bound[bone];
  // Reflected, and with x turned round, the axes stay right-handed.
  bound.push_back({-plane.reflect_vector(own.x), plane.reflect_vector(own.y), plane.reflect_vector(own.z),
                   plane.reflect(own.translation)});
  const Affine local = parent == kNone ? bound.back() : inverse(bound[parent]) * bound.back();
  asset.nodes.push_back(
      {.name = swap_side_words(asset.nodes[bone].name), .parent = parent, .rest = to_transform(local)});
  const auto twin = static_cast<int>(asset.nodes.size() - 1);
  if (parent != kNone) join_skins(asset, twin, parent);
  join_skins(asset, twin, bone);
  return twin;
}

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

using namespace rigging;

Status rename_bone(Asset& asset, int bone, const std::string& name) {
  SINEW_CHECK(check_bone(asset, bone));
  if (asset.nodes[bone].name == name && !name.empty()) return {};
  SINEW_CHECK(check_name(asset, name));
  const HumanoidMap map = map_of(asset);
  asset.nodes[bone].name = name;
  keep_map(asset, map);
  return {};
}

Status move_bone(Asset& asset, int bone, Vec3 position_model_m) {
  SINEW_CHECK(check_bone(asset, bone));
  SINEW_CHECK(check_position(asset, bone, position_model_m));
  const HumanoidMap map = map_of(asset);
  move_origin(asset, bone, position_model_m);
  keep_map(asset, map);
  return {};
}

Result<int> add_bone(Asset& asset, int parent, const std::string& name, Vec3 position_model_m) {
  SINEW_CHECK(check_bone(asset, parent));
  SINEW_CHECK(check_name(asset, name));
  SINEW_CHECK(check_position(asset, parent, position_model_m));
  const HumanoidMap map = map_of(asset);
  const int bone = append_node(asset, parent, name, position_model_m);
  for (int above = parent; above != kNone; above = asset.nodes[above].parent) join_skins(asset, bone, above);
  keep_map(asset, map);
  return bone;
}

Result<Warnings> delete_bone(Asset& asset, int bone) {
  SINEW_CHECK(check_bone(asset, bone));
  if (asset.nodes[bone].mesh != kNone) {
    return refuse(asset, fmt::format("\"{}\" holds a mesh, which would go with it", node_label(asset, bone)),
                  "Keep this bone");
  }
  SINEW_TRY(const int heir, heir_of(asset, bone));
  SINEW_CHECK(check_position(asset, heir, {}));
  Warnings warnings;
  SINEW_TRY(HumanoidMap map, map_without(asset, bone, warnings));

  for (int child = 0; child < std::ssize(asset.nodes); ++child) {
    if (asset.nodes[child].parent == bone) set_parent(asset, child, asset.nodes[bone].parent);
  }
  leave_skins(asset, bone, heir);
  std::vector<int> heirs(asset.nodes.size(), kNone);
  heirs[bone] = heir;
  remove_nodes(asset, heirs);
  for (int& node : map.nodes.values) node -= node > bone ? 1 : 0;
  if (asset.declared_map && map.count() > 0) asset.declared_map = map;  // It may have relied on a fix.
  keep_map(asset, map);
  return warnings;
}

Result<MirroredBones> mirror_bones(Asset& asset, Side from) {
  // In the bind pose, as a model may rest in the middle of a stride.
  std::vector<Affine> bound = bound_matrices(asset);
  SINEW_TRY(MirrorPlane plane, find_mirror_plane(asset, bound, from));
  HumanoidMap map = map_of(asset);
  const Hierarchy tree(asset.nodes);
  MirroredBones mirrored;
  for (const int bone : tree.order()) {
    if (plane.sides[bone] != from) continue;
    int& twin = plane.twins[bone];
    if (twin == kNone) {
      if (find_node(asset, swap_side_words(asset.nodes[bone].name)) != kNone) continue;
      twin = add_twin(asset, bone, plane, bound);
      mirrored.added.push_back(twin);
      continue;
    }
    const Vec3 goal = plane.reflect(bound[bone].translation);
    if (distance(goal, bound[twin].translation) < 1e-5f * length(goal) || !check_position(asset, twin, goal)) continue;
    move_origin(asset, twin, rest_matrices(asset)[twin].point(inverse(bound[twin]).point(goal)));
    bound[twin].translation = goal;
    mirrored.moved.push_back(twin);
  }
  for (const Bone bone : kAllBones) {
    if (side_of(bone) != from || !map.has(bone) || map.has(mirror_of(bone))) continue;
    if (std::ranges::count(mirrored.added, plane.twins[map[bone]]) > 0) map[mirror_of(bone)] = plane.twins[map[bone]];
  }
  keep_map(asset, map);
  return mirrored;
}

}  // namespace sinew
