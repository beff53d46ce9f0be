#include "formats/usd/usd_stage.h"

#include <algorithm>

#include "asset/paths.h"
#include "formats/skeleton_nodes.h"
#include "formats/unique_names.h"
#include "sinew/asset/sampling.h"

namespace sinew {
namespace {

bool has_triangles(const Asset& asset, const Node& node) {
  return node.mesh != kNone && std::ranges::any_of(asset.meshes[node.mesh].primitives,
                                                   [](const Primitive& part) { return !part.triangles.empty(); });
}

bool is_skinned(const Asset& asset, const Node& node) {
  return node.skin != kNone && !asset.skins[node.skin].joints.empty() &&
         std::ranges::any_of(asset.meshes[node.mesh].primitives,
                             [](const Primitive& part) { return part.influences > 0; });
}

bool needs_skeleton(const Asset& asset) {
  return !asset.skins.empty() || !asset.clips.empty() || asset.meshes.empty() ||
         std::ranges::any_of(asset.meshes, [](const Mesh& mesh) { return !mesh.morph_names.empty(); });
}

// USD inverts bind matrices, and a part may be hidden by a scale of zero.
Affined invertible(const Affined& matrix) {
  constexpr double kLeastVolume = 1e-18;
  return std::abs(determinant(matrix)) > kLeastVolume ? matrix : Affined{.translation = matrix.translation};
}

// Whether two placings of a mesh put all of it, which lies within `reach` of its origin, in one place.
bool place_alike(const Affined& a, const Affined& b, double reach) {
  constexpr double kToleranceM = 1e-4;
  const double axes = std::max({distance(a.x, b.x), distance(a.y, b.y), distance(a.z, b.z)});
  return distance(a.translation, b.translation) + axes * reach < kToleranceM;
}

double reach_of(const Mesh& mesh) {
  float reach = 0;
  for (const Primitive& part : mesh.primitives) {
    for (const Vec3 position : part.positions) reach = std::max(reach, length(position));
  }
  return reach;
}

class StagePlanner {
 public:
  explicit StagePlanner(UsdStage& stage)
      : stage_(stage), asset_(stage.asset), rest_(rest_matrices(asset_)), joint_of_node_(asset_.nodes.size(), kNone) {}

  void add_joints() {
    const Hierarchy hierarchy(asset_.nodes);
    std::vector<bool> wanted = skeleton_nodes(asset_, hierarchy);
    for (size_t i = hierarchy.size(); i-- > 0;) {
      const int node = hierarchy.order()[i];
      const Node& holder = asset_.nodes[node];
      if (has_triangles(asset_, holder) && !is_skinned(asset_, holder)) wanted[node] = true;
      if (wanted[node] && holder.parent != kNone) wanted[holder.parent] = true;
    }
    const std::vector<std::optional<Affine>> binds = bind_matrices(asset_);
    for (const int node : hierarchy.order()) {
      if (!wanted[node]) continue;
      const int parent = hierarchy.parent(node);
      const std::string& name = asset_.nodes[node].name;
      joint_of_node_[node] = add_joint({.node = node,
                                        .parent = parent == kNone ? kNone : joint_of_node_[parent],
                                        .name = name.empty() ? "node_" + std::to_string(node) : name,
                                        .model_from_bind = binds[node].value_or(rest_[node]).as<double>()});
    }
  }

  void add_meshes() {
    UniqueNames names;
    for (const char* reserved : {"Skeleton", "Animations", "Materials"}) names.claim(reserved);
    UniqueNames morph_tokens;
    for (int index = 0; index < static_cast<int>(asset_.nodes.size()); ++index) {
      const Node& node = asset_.nodes[index];
      if (!has_triangles(asset_, node)) continue;
      const Mesh& source = asset_.meshes[node.mesh];
      UsdMesh mesh{.node = index,
                   .name = names.claim(usd_identifier(node.name, usd_identifier(source.name, "Mesh"))),
                   .model_from_mesh = rest_[index].as<double>(),
                   .skinned = is_skinned(asset_, node)};
      if (mesh.skinned) {
        bind_skin(asset_.skins[node.skin], reach_of(source), mesh);
      } else if (!stage_.joints.empty()) {
        mesh.joints = {static_cast<size_t>(joint_of_node_[index])};
        mesh.model_from_mesh = stage_.joints[mesh.joints[0]].model_from_bind;
      }
      for (const std::string& morph : source.morph_names) {
        mesh.morph_tokens.push_back(morph_tokens.claim(usd_identifier(morph, "Shape")));
      }
      stage_.meshes.push_back(std::move(mesh));
    }
  }

 private:
  int add_joint(UsdJoint joint) {
    const std::string part = path_parts_.claim(usd_identifier(joint.name, "Joint"));
    joint.path = joint.parent == kNone ? part : stage_.joints[joint.parent].path + "/" + part;
    joint.name = joint_names_.claim(joint.name);
    joint.model_from_bind = invertible(joint.model_from_bind);
    stage_.joints.push_back(std::move(joint));
    return static_cast<int>(stage_.joints.size()) - 1;
  }

  // A skeleton has one bind matrix for each joint. A skin that was bound in another pose gets twins.
  void bind_skin(const Skin& skin, double reach, UsdMesh& mesh) {
    for (size_t i = 0; i < skin.joints.size(); ++i) {
      int joint = joint_of_node_[skin.joints[i]];
      const Affined bind_from_mesh = skin.inverse_binds[i].as<double>();
      const Affined placing = stage_.joints[joint].model_from_bind * bind_from_mesh;
      if (i == 0) mesh.model_from_mesh = invertible(placing);
      if (!place_alike(placing, mesh.model_from_mesh, reach)) {
        joint = add_joint({.parent = joint,
                           .name = stage_.joints[joint].name + "_" + mesh.name,
                           .model_from_bind = mesh.model_from_mesh * inverse(bind_from_mesh)});
      }
      mesh.joints.push_back(static_cast<size_t>(joint));
    }
  }

  UsdStage& stage_;
  const Asset& asset_;
  std::vector<Affine> rest_;
  std::vector<int> joint_of_node_;
  UniqueNames path_parts_;  // Over the whole skeleton: importers name a bone by the last part of its path.
  UniqueNames joint_names_;
};

}  // namespace

Affined UsdStage::to_stage(const Affined& model_from_local) const {
  Affined matrix = to_affine(Transformd{.rotation = space.stage_from_model}) * model_from_local;
  matrix.translation *= space.units_per_metre;
  return matrix;
}

Transformd UsdStage::local_transform(const UsdJoint& joint, std::span<const Transform> pose) const {
  if (joint.node == kNone) return {};
  Transformd local = pose[joint.node].as<double>();
  local.translation *= space.units_per_metre;
  if (joint.parent == kNone) {
    local.translation = space.stage_from_model * local.translation;
    local.rotation = space.stage_from_model * local.rotation;
  }
  local.rotation = normalize(local.rotation);
  return local;
}

double UsdStage::time_code(float time_s) const {
  constexpr double kStepsPerCode = 1000;  // Coarse enough that a float's rounding leaves frames whole.
  return std::round(time_s * time_codes_per_second * kStepsPerCode) / kStepsPerCode;
}

UsdStage plan_usd_stage(const Asset& asset, const WriteOptions& options) {
  UsdStage stage{.asset = asset, .root_name = usd_identifier(stem_of(options.path), "Model")};
  if (options.metres_per_unit > 0) stage.space.units_per_metre = 1 / options.metres_per_unit;
  if (options.up == UpAxis::kZ) stage.space.stage_from_model = normalize(Quatd{1, 0, 0, 1});
  StagePlanner planner(stage);
  if (needs_skeleton(asset)) planner.add_joints();
  planner.add_meshes();
  UniqueNames names;
  for (const Material& material : asset.materials) {
    stage.material_names.push_back(names.claim(usd_identifier(material.name, "Material")));
  }
  for (const Clip& clip : asset.clips) {
    stage.time_codes_per_second = std::max(stage.time_codes_per_second, std::clamp(frame_rate_of(clip), 24.0, 240.0));
  }
  return stage;
}

}  // namespace sinew
