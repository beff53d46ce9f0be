#include <algorithm>

#include "motion/packing/liveliness.h"
#include "motion/packing/skeleton.h"
#include "sinew/runtime/liveliness.h"

namespace sinew {
namespace {

using packing::Skeleton;

bool follows_joint(const Primitive& primitive, size_t influence, size_t skin_size) {
  const float weight = primitive.weights[influence];
  return weight > 0 && std::isfinite(weight) && primitive.joints[influence] < skin_size;
}

bool is_weightless(const Primitive& primitive, size_t vertex, size_t skin_size) {
  for (size_t i = vertex * primitive.influences; i < (vertex + 1) * primitive.influences; ++i) {
    if (follows_joint(primitive, i, skin_size)) return false;
  }
  return true;
}

size_t skin_size_of(const Asset& asset, const Node& node) {
  return node.skin == kNone ? 0 : asset.skins[node.skin].joints.size();
}

// Vertices with no skin, or with no weight in it, follow the node that holds the mesh.
bool has_rigid_vertices(const Asset& asset, const Node& node) {
  if (node.mesh == kNone) return false;
  for (const Primitive& primitive : asset.meshes[node.mesh].primitives) {
    for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
      if (is_weightless(primitive, vertex, skin_size_of(asset, node))) return true;
    }
  }
  return false;
}

SkinJoint rigid_entry(const Asset& asset, const Skeleton& skeleton, size_t index) {
  const Node& node = asset.nodes[index];
  if (const int joint = skeleton.joint_of_node[index]; joint != kNone) return {{}, static_cast<uint32_t>(joint)};
  if (node.parent != kNone && skeleton.joint_of_node[node.parent] != kNone) {
    return {to_rows(to_affine(node.rest)), static_cast<uint32_t>(skeleton.joint_of_node[node.parent])};
  }
  // No joint lies above it, so it rides on the first, which is a root.
  return {to_rows(inverse(to_affine(skeleton.character.joints.front().rest)) * to_affine(node.rest)), 0};
}

// Gives the palette entry for each node's rigid vertices.
std::vector<uint32_t> add_palette(const Asset& asset, Skeleton& skeleton) {
  std::vector<SkinJoint>& palette = skeleton.character.palette;
  for (const Skin& skin : asset.skins) {
    std::vector<SkinJoint> entries;
    entries.reserve(skin.joints.size());
    for (size_t i = 0; i < skin.joints.size(); ++i) {
      entries.push_back(
          {to_rows(skin.inverse_binds[i]), static_cast<uint32_t>(skeleton.joint_of_node[skin.joints[i]])});
    }
    // Exporters often repeat one skin for every mesh.
    const auto first = static_cast<size_t>(std::ranges::search(palette, entries).begin() - palette.begin());
    if (first == palette.size()) palette.insert(palette.end(), entries.begin(), entries.end());
    skeleton.character.skins.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(entries.size())});
  }
  std::vector<uint32_t> rigid_entries(asset.nodes.size());
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    if (!has_rigid_vertices(asset, asset.nodes[node])) continue;
    rigid_entries[node] = static_cast<uint32_t>(palette.size());
    palette.push_back(rigid_entry(asset, skeleton, node));
  }
  return rigid_entries;
}

Result<SkinnedMesh> pack_primitive(const Primitive& primitive, packed::PaletteRange skin, uint32_t rigid_entry,
                                   size_t first_morph) {
  const size_t influences = std::max<size_t>(primitive.influences, 1);
  std::vector<uint32_t> joints(primitive.positions.size() * influences, rigid_entry);
  std::vector<float> weights(joints.size());
  for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    if (is_weightless(primitive, vertex, skin.count)) {
      weights[vertex * influences] = 1;
      continue;
    }
    for (size_t i = vertex * influences; i < (vertex + 1) * influences; ++i) {
      if (!follows_joint(primitive, i, skin.count)) continue;
      joints[i] = skin.first + primitive.joints[i];
      weights[i] = primitive.weights[i];
    }
  }
  MeshSource source{primitive.positions, primitive.normals, influences, joints, weights};
  for (const MorphTarget& morph : primitive.morphs) {
    source.morphs.push_back({first_morph + source.morphs.size(), morph.positions, morph.normals});
  }
  return SkinnedMesh::make(source);
}

}  // namespace

Result<Bytes> pack_character(const Asset& asset, const CharacterPackOptions& options) {
  SINEW_TRY(Skeleton skeleton, packing::make_skeleton(asset, options.joints));
  add_palette(asset, skeleton);
  if (options.rig != nullptr) {
    SINEW_CHECK(packing::add_fit_table(asset, *options.rig, skeleton));
  }
  Bytes bytes = packed::write_character(skeleton.character);
  Result<PackedCharacter> loaded = PackedCharacter::load(bytes, asset.path);
  if (!loaded) {
    loaded.error().remedy = "Mend the model's skeleton, and export it again";
    return fail(std::move(loaded.error()));
  }
  if (!asset.liveliness) return bytes;
  return with_liveliness(*loaded, packing::on_skeleton(*asset.liveliness, skeleton));
}

Result<std::vector<PackedMesh>> pack_meshes(const Asset& asset, JointChoice joints) {
  SINEW_TRY(Skeleton skeleton, packing::make_skeleton(asset, joints));
  const std::vector<uint32_t> rigid_entries = add_palette(asset, skeleton);
  std::vector<PackedMesh> meshes;
  for (size_t index = 0; index < asset.nodes.size(); ++index) {
    const Node& node = asset.nodes[index];
    if (node.mesh == kNone) continue;
    const packed::PaletteRange skin = node.skin == kNone ? packed::PaletteRange{} : skeleton.character.skins[node.skin];
    const std::vector<Primitive>& primitives = asset.meshes[node.mesh].primitives;
    for (size_t i = 0; i < primitives.size(); ++i) {
      SINEW_TRY(SkinnedMesh vertices,
                pack_primitive(primitives[i], skin, rigid_entries[index], skeleton.first_morph_of_node[index]));
      meshes.push_back({static_cast<int>(index), i, std::move(vertices)});
    }
  }
  return meshes;
}

}  // namespace sinew
