#include <algorithm>
#include <set>

#include "formats/gltf/writer.h"

namespace sinew::gltf {
namespace {

int topmost(const std::vector<Node>& nodes, int node) {
  while (nodes[node].parent != kNone) node = nodes[node].parent;
  return node;
}

bool lies_at_or_below(const std::vector<Node>& nodes, int node, int ancestor) {
  while (node != kNone && node != ancestor) node = nodes[node].parent;
  return node != kNone;
}

// A node that always lies where `node` does.
int add_follower(std::vector<Node>& nodes, int node) {
  nodes.push_back({.name = nodes[node].name + "_joint", .parent = node});
  return static_cast<int>(nodes.size() - 1);
}

bool has_unweighted_vertex(const Primitive& primitive) {
  for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    const auto weights = std::span(primitive.weights).subspan(vertex * primitive.influences, primitive.influences);
    if (std::ranges::none_of(weights, [](float weight) { return weight > 0; })) return true;
  }
  return false;
}

// In an asset, a vertex with no weight stays with its mesh's node. glTF needs a joint for that.
void bind_meshes(Writer& writer) {
  const Asset& asset = writer.asset;
  writer.bindings.resize(asset.meshes.size());
  for (size_t index = 0; index < asset.nodes.size(); ++index) {
    const Node& node = asset.nodes[index];
    if (node.mesh == kNone || node.skin == kNone) continue;
    Skin& skin = writer.skins[node.skin];
    MeshBinding& binding = writer.bindings[node.mesh];
    if (binding.joint_count > 0) {
      binding.joint_count = std::clamp<size_t>(skin.joints.size(), 1, binding.joint_count);
      if (binding.spare_joint >= binding.joint_count) binding.spare_joint = 0;
      continue;
    }
    if (!skin.joints.empty() && !is_unchanged(asset.meshes, node.mesh, writer.source.mesh_prints) &&
        std::ranges::any_of(asset.meshes[node.mesh].primitives, has_unweighted_vertex)) {
      binding.spare_joint = static_cast<uint16_t>(skin.joints.size());
      skin.joints.push_back(add_follower(writer.nodes, static_cast<int>(index)));
      skin.inverse_binds.emplace_back();
    }
    binding.joint_count = skin.joints.size();
  }
}

// FBX may bind one bone twice, and may have several top bones. glTF allows neither.
void mend_joints(Skin& skin, std::vector<Node>& nodes) {
  std::set<int> seen;
  std::set<int> tops;
  for (int& joint : skin.joints) {
    if (!seen.insert(joint).second) joint = add_follower(nodes, joint);
    tops.insert(topmost(nodes, joint));
  }
  if (tops.size() < 2) return;
  for (const int top : tops) nodes[top].parent = static_cast<int>(nodes.size());
  nodes.push_back({.name = "Armature"});
}

int add_inverse_binds(Document& document, const Skin& skin) {
  std::vector<Vec4> columns;
  for (const Affine& m : skin.inverse_binds) {
    for (const Vec3 axis : {m.x, m.y, m.z}) columns.push_back({axis.x, axis.y, axis.z, 0});
    columns.push_back({m.translation.x, m.translation.y, m.translation.z, 1});
  }
  return document.add_accessor(make_accessor(document.add_view(bytes_of(columns)), kFloat, skin.joints.size(), 16));
}

int write_skin(Writer& writer, size_t index) {
  const Skin& skin = writer.skins[index];
  const int slot = slot_for(index, writer.source.skin_prints.size());
  Value value = slot == kNone ? Value() : writer.document.json.list("skins")[slot];
  if (!is_unchanged(writer.skins, index, writer.source.skin_prints)) {
    if (skin.joints.empty()) return kNone;
    value.set("name", skin.name);
    value["joints"] = Array(skin.joints.begin(), skin.joints.end());
    value["inverseBindMatrices"] = add_inverse_binds(writer.document, skin);
  }
  const int skeleton = Field(value)["skeleton"].index(writer.nodes.size());
  const auto is_outside = [&](int joint) { return !lies_at_or_below(writer.nodes, joint, skeleton); };
  if (skeleton != kNone && std::ranges::any_of(skin.joints, is_outside)) value.erase("skeleton");
  return writer.document.put("skins", slot, std::move(value));
}

}  // namespace

void plan_skins(Writer& writer) {
  writer.nodes = writer.asset.nodes;
  writer.skins = writer.asset.skins;
  bind_meshes(writer);
  const std::vector<Node>& before = writer.source.nodes;
  const bool same_tree = std::ranges::equal(before, writer.nodes, {}, &Node::parent, &Node::parent);
  for (size_t index = 0; index < writer.skins.size(); ++index) {
    if (same_tree && is_unchanged(writer.skins, index, writer.source.skin_prints)) continue;
    mend_joints(writer.skins[index], writer.nodes);
  }
}

void write_skins(Writer& writer) {
  for (size_t index = 0; index < writer.skins.size(); ++index) writer.skin_indices.push_back(write_skin(writer, index));
}

}  // namespace sinew::gltf
