#include "formats/fbx/layout.h"

#include <algorithm>
#include <optional>

#include "formats/fbx/models.h"
#include "formats/fbx/new_scene.h"
#include "sinew/asset/pose.h"

namespace sinew::fbx {
namespace {

constexpr double kUsualMetresPerUnit = 0.01;

// Joints, the nodes between them, and the empty ones that hang from them. A file of clips alone may
// have no skin to name its joints, and then every node that is part of a tree is one.
std::vector<bool> find_bones(const Asset& asset, const Hierarchy& tree) {
  std::vector<bool> is_joint(tree.size());
  for (const Skin& skin : asset.skins) {
    for (const int joint : skin.joints) is_joint[joint] = true;
  }
  if (asset.skins.empty() && asset.meshes.empty()) {
    for (const int node : tree.order()) is_joint[node] = tree.parent(node) != kNone || !tree.children(node).empty();
  }
  std::vector<bool> leads_to_joint = is_joint;
  for (size_t i = tree.size(); i-- > 0;) {
    const int node = tree.order()[i];
    if (leads_to_joint[node] && tree.parent(node) != kNone) leads_to_joint[tree.parent(node)] = true;
  }
  std::vector<bool> is_bone = is_joint;
  for (const int node : tree.order()) {
    const bool hangs_from_bone = tree.parent(node) != kNone && is_bone[tree.parent(node)];
    if (hangs_from_bone && (leads_to_joint[node] || asset.nodes[node].mesh == kNone)) is_bone[node] = true;
  }
  return is_bone;
}

double distance_from_rest(const Skin& skin, const Affine& placing, std::span<const Affine> rest) {
  double sum_m = 0;
  for (size_t i = 0; i < skin.joints.size(); ++i) {
    sum_m += distance(placing.point(inverse(skin.inverse_binds[i]).translation), rest[skin.joints[i]].translation);
  }
  return sum_m;
}

// `bind_matrices` hangs the bind pose from one joint of the rest pose, which tilts it where the rest
// is a frame of a clip. If the mesh fits about as well where it stands, that is where it was bound.
std::vector<std::optional<Affine>> upright_binds(const Asset& asset, std::span<const Affine> rest) {
  std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  const auto size_of = [&](const Node& node) { return node.skin == kNone ? 0 : asset.skins[node.skin].joints.size(); };
  const auto holder = std::ranges::max_element(asset.nodes, {}, size_of);
  if (holder == asset.nodes.end() || size_of(*holder) == 0) return binds;
  const Skin& skin = asset.skins[holder->skin];
  const Affine found = *binds[skin.joints.front()] * skin.inverse_binds.front();
  for (const Affine& placing : {rest[holder - asset.nodes.begin()], Affine{}}) {
    if (distance_from_rest(skin, placing, rest) >= 2 * distance_from_rest(skin, found, rest)) continue;
    for (std::optional<Affine>& bind : binds) {
      if (bind) bind = placing * inverse(found) * *bind;
    }
    break;
  }
  return binds;
}

}  // namespace

Layout::Layout(const Asset& asset, const WriteOptions& options)
    : asset_(asset),
      metres_per_unit_(options.metres_per_unit > 0 ? options.metres_per_unit : kUsualMetresPerUnit),
      upright_(options.up == UpAxis::kZ ? axis_angle(Vec3d{1, 0, 0}, kPi / 2) : Quatd{}),
      units_(asset.nodes.size()),
      models_(asset.nodes.size()),
      mesh_models_(asset.nodes.size(), kNone) {
  const Hierarchy tree(asset.nodes);
  const std::vector<bool> is_bone = find_bones(asset, tree);
  const std::vector<std::optional<Affine>> binds = upright_binds(asset, rest_matrices(asset));
  for (const int index : tree.order()) {
    const Node& node = asset.nodes[index];
    const Transformd rest = node.rest.as<double>();
    units_[index] = units_per_metre(node.parent) * unit_factor_of(rest.scale);
    PlannedModel& model = models_[index];
    model = {.name = node.name,
             .kind = is_bone[index] ? ModelKind::kBone : ModelKind::kNull,
             .parent = node.parent,
             .rest = to_file(index, rest)};
    model.bind = binds[index] ? file_from_node(kNone) * binds[index]->as<double>() * inverse(file_from_node(index))
                              : (node.parent == kNone ? Affined{} : models_[node.parent].bind) * to_affine(model.rest);
  }
  std::vector<Affined> skin_placings(asset.skins.size());
  std::ranges::transform(asset.skins, skin_placings.begin(), [&](const Skin& skin) {
    return skin.joints.empty() ? Affined{}
                               : binds[skin.joints.front()]->as<double>() * skin.inverse_binds.front().as<double>();
  });
  place_meshes(skin_placings);

  std::vector<std::string> names(models_.size());
  std::ranges::transform(models_, names.begin(), &PlannedModel::name);
  names = distinct_names(std::move(names), "node");
  for (size_t i = 0; i < names.size(); ++i) models_[i].name = std::move(names[i]);
}

void Layout::place_meshes(const std::vector<Affined>& skin_placings) {
  const Hierarchy tree(asset_.nodes);
  for (int index = 0; index < static_cast<int>(tree.size()); ++index) {
    const Node& node = asset_.nodes[index];
    if (node.mesh == kNone) continue;
    const bool is_skinned = node.skin != kNone;
    PlannedModel model = models_[index];
    const bool needs_own_model = model.kind == ModelKind::kBone || (is_skinned && !tree.children(index).empty());
    if (needs_own_model) model = {.name = node.name + "_mesh", .parent = index, .bind = model.bind};
    if (is_skinned) model = {.name = model.name, .follows_node = false};
    model.kind = ModelKind::kMesh;
    model.mesh_node = index;
    model.model_from_mesh = is_skinned ? file_from_node(kNone) * skin_placings[node.skin] : file_from_node(index);
    mesh_models_[index] = needs_own_model ? static_cast<int>(models_.size()) : index;
    (needs_own_model ? models_.emplace_back() : models_[index]) = std::move(model);
  }
}

Transformd Layout::to_file(int node, const Transformd& local) const {
  const int parent = asset_.nodes[node].parent;
  const Quatd turn = parent == kNone ? upright_ : Quatd{};
  return {turn * local.translation * units_per_metre(parent), normalize(turn * local.rotation),
          local.scale * (units_per_metre(parent) / units_per_metre(node))};
}

Affined Layout::file_from_node(int node) const {
  return to_affine(
      Transformd{.rotation = node == kNone ? upright_ : Quatd{}, .scale = Vec3d{1, 1, 1} * units_per_metre(node)});
}

}  // namespace sinew::fbx
