#include "rigging/reshape.h"

namespace sinew::rigging {
namespace {

// The inverse transpose, up to a positive factor.
Affine for_normals(const Affine& m) {
  const float sign = determinant(m) < 0 ? -1 : 1;
  const Vec3 x = m.x / std::max(length(m.x), 1e-18f);
  const float size = std::max(length(m.x), 1e-18f);
  const Vec3 y = m.y / size;
  const Vec3 z = m.z / size;
  return {cross(y, z) * sign, cross(z, x) * sign, cross(x, y) * sign, {}};
}

void transform_normals(Primitive& primitive, size_t vertex, const Affine& new_from_old) {
  if (primitive.normals.empty()) return;
  const Affine turn = for_normals(new_from_old);
  const Vec3 normal = turn.vector(primitive.normals[vertex]);
  if (!(length(normal) > 0)) return;
  primitive.normals[vertex] = normal / length(normal);
  for (MorphTarget& morph : primitive.morphs) {
    if (!morph.normals.empty()) morph.normals[vertex] = turn.vector(morph.normals[vertex]) / length(normal);
  }
}

void transform_tangents(Primitive& primitive, size_t vertex, const Affine& new_from_old) {
  float stretch = 1;  // The tangent comes before its morphs.
  for (CarriedAttribute& attribute : primitive.carried) {
    if (attribute.name != "TANGENT" || attribute.width < 3) continue;
    const std::span<float> values = std::span(attribute.values).subspan(vertex * attribute.width, attribute.width);
    const Vec3 turned = new_from_old.vector({values[0], values[1], values[2]});
    if (attribute.morph == kNone) stretch = length(turned);
    if (!(stretch > 0)) return;
    for (int axis = 0; axis < 3; ++axis) values[axis] = turned[axis] / stretch;
    if (attribute.width == 4 && determinant(new_from_old) < 0) values[3] = -values[3];
  }
}

}  // namespace

Mesh& own_mesh(Asset& asset, int node) {
  int& mesh = asset.nodes[node].mesh;
  if (std::ranges::count(asset.nodes, mesh, &Node::mesh) > 1) {
    asset.meshes.push_back(Mesh(asset.meshes[mesh]));
    mesh = static_cast<int>(asset.meshes.size() - 1);
  }
  return asset.meshes[mesh];
}

void transform_vertex(Primitive& primitive, size_t vertex, const Affine& new_from_old) {
  primitive.positions[vertex] = new_from_old.point(primitive.positions[vertex]);
  for (MorphTarget& morph : primitive.morphs) {
    if (!morph.positions.empty()) morph.positions[vertex] = new_from_old.vector(morph.positions[vertex]);
  }
  transform_normals(primitive, vertex, new_from_old);
  transform_tangents(primitive, vertex, new_from_old);
}

void transform_mesh(Mesh& mesh, const Affine& new_from_old) {
  for (Primitive& primitive : mesh.primitives) {
    for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex)
      transform_vertex(primitive, vertex, new_from_old);
    if (determinant(new_from_old) >= 0) continue;
    std::vector<uint32_t>& corners = primitive.triangles;
    for (size_t i = 0; i + 2 < corners.size(); i += 3) std::swap(corners[i + 1], corners[i + 2]);
  }
}

std::vector<Affine> palette_of(const Skin& skin, std::span<const Affine> model_from_node) {
  std::vector<Affine> palette;
  palette.reserve(skin.joints.size());
  for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
    palette.push_back(model_from_node[skin.joints[joint]] * skin.inverse_binds[joint]);
  }
  return palette;
}

std::optional<Affine> skinning_at(const Primitive& primitive, size_t vertex, std::span<const Affine> palette) {
  Affine sum{{}, {}, {}, {}};
  float total = 0;
  for (size_t slot = vertex * primitive.influences; slot < (vertex + 1) * primitive.influences; ++slot) {
    const float weight = primitive.weights[slot];
    if (!(weight > 0) || primitive.joints[slot] >= palette.size()) continue;
    const Affine& m = palette[primitive.joints[slot]];
    sum = {sum.x + m.x * weight, sum.y + m.y * weight, sum.z + m.z * weight, sum.translation + m.translation * weight};
    total += weight;
  }
  if (!(total > 0)) return std::nullopt;
  return Affine{sum.x / total, sum.y / total, sum.z / total, sum.translation / total};
}

void bake_mesh(Asset& asset, int node, std::span<const Affine> model_from_node) {
  const int skin = asset.nodes[node].skin;
  if (skin == kNone) {
    if (model_from_node[node] != Affine{}) transform_mesh(own_mesh(asset, node), model_from_node[node]);
    return;
  }
  const std::vector<Affine> palette = palette_of(asset.skins[skin], model_from_node);
  for (Primitive& primitive : own_mesh(asset, node).primitives) {
    for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
      // A vertex with no weight follows the node, and so stays in the node's space.
      if (const auto skinning = skinning_at(primitive, vertex, palette)) transform_vertex(primitive, vertex, *skinning);
    }
  }
}

}  // namespace sinew::rigging
