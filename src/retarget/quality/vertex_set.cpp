#include "retarget/quality/vertex_set.h"

#include "humanoid/poser.h"

namespace sinew::quality {
namespace {

bool is_mirrored(const Asset& asset, int node, std::span<const Affine> body_from_node) {
  const int skin = asset.nodes[node].skin;
  if (skin == kNone || asset.skins[skin].joints.empty()) return determinant(body_from_node[node]) < 0;
  return determinant(body_from_node[asset.skins[skin].joints.front()] * asset.skins[skin].inverse_binds.front()) < 0;
}

}  // namespace

StandingMesh::StandingMesh(const Asset& character, const HumanoidRig& rig) : asset(character) {
  const Hierarchy hierarchy(asset.nodes);
  const Affine body_from_model = inverse(to_affine(rig.model_from_body));
  body_from_node = hierarchy.to_model(rig.standing);
  for (Affine& matrix : body_from_node) matrix = body_from_model * matrix;
  parts = pose_meshes(asset, body_from_node);

  const std::vector<std::optional<Bone>> carriers = carrying_bones(hierarchy, rig.map);
  for (const PosedPrimitive& part : parts) {
    const std::vector<uint32_t>& corners = part.primitive->triangles;
    // Primitives may share one list of vertices, of which each uses a few.
    std::vector<uint32_t> numbers(part.positions_model_m.size(), UINT32_MAX);
    const auto number_of = [&](uint32_t index) {
      if (numbers[index] != UINT32_MAX) return numbers[index];
      vertices.push_back({&part, index, part.positions_model_m[index], carriers[strongest_node(asset, part, index)]});
      if (!is_finite(vertices.back().place_m)) vertices.back().carrier.reset();
      return numbers[index] = static_cast<uint32_t>(vertices.size() - 1);
    };
    const size_t second = is_mirrored(asset, part.node, body_from_node) ? 2 : 1;
    for (size_t i = 0; i < corners.size(); i += 3) {
      triangles.push_back({number_of(corners[i]), number_of(corners[i + second]), number_of(corners[i + 3 - second])});
    }
  }
}

void VertexSet::add(const Asset& asset, const StandingVertex& vertex) {
  const Primitive& primitive = *vertex.part->primitive;
  const Vec3 position = primitive.positions[vertex.index];
  const size_t first = pulls_.size();
  float total = 0;
  if (const int skin_index = asset.nodes[vertex.part->node].skin; skin_index != kNone) {
    const Skin& skin = asset.skins[skin_index];
    for (size_t i = vertex.index * primitive.influences; i < (vertex.index + 1) * primitive.influences; ++i) {
      const size_t joint = primitive.joints[i];
      if (!(primitive.weights[i] > 0) || joint >= skin.joints.size()) continue;
      pulls_.push_back({skin.joints[joint], primitive.weights[i], skin.inverse_binds[joint].point(position)});
      total += primitive.weights[i];
    }
  }
  if (total == 0) {
    add_rigid(vertex.part->node, position);
    return;
  }
  for (Pull& pull : std::span(pulls_).subspan(first)) pull.weight /= total;
  ends_.push_back(static_cast<uint32_t>(pulls_.size()));
}

void VertexSet::add_rigid(int node, Vec3 offset) {
  pulls_.push_back({node, 1, offset});
  ends_.push_back(static_cast<uint32_t>(pulls_.size()));
}

void VertexSet::mark_nodes(std::vector<bool>& flags) const {
  for (const Pull& pull : pulls_) flags[pull.node] = true;
}

void VertexSet::pose(std::span<const Affine> body_from_node, std::vector<Vec3>& places_m) const {
  places_m.resize(size());
  size_t next = 0;
  for (size_t point = 0; point < size(); ++point) {
    Vec3 sum;
    for (; next < ends_[point]; ++next) {
      sum += body_from_node[pulls_[next].node].point(pulls_[next].offset) * pulls_[next].weight;
    }
    places_m[point] = sum;
  }
}

}  // namespace sinew::quality
