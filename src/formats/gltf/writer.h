#pragma once

#include <vector>

#include "formats/gltf/document.h"
#include "formats/gltf/source.h"

// The writer's steps, in the order in which they run. Each leaves alone what is as it was read,
// and writes what is new or changed. An asset with no source is all new.
namespace sinew::gltf {

/// What the skins that use a mesh allow its vertices.
struct MeshBinding {
  size_t joint_count = 0;    ///< 0 for a mesh that no skin moves.
  uint16_t spare_joint = 0;  ///< Takes the vertices that have no weight.
};

struct Writer {
  const Asset& asset;
  const GltfSource& source;
  Document document;

  /// The asset's, with the nodes and joints that glTF's rules call for appended.
  std::vector<Node> nodes;
  std::vector<Skin> skins;
  std::vector<MeshBinding> bindings;
  /// Where each item of the asset went. `kNone` for one that glTF cannot hold, such as an empty mesh.
  std::vector<int> mesh_indices;
  std::vector<int> skin_indices;
};

void plan_skins(Writer& writer);
void write_materials(Writer& writer);
void write_meshes(Writer& writer);
void write_skins(Writer& writer);
void write_nodes(Writer& writer);
void write_clips(Writer& writer);

/// Removes the data that only removed or rewritten items used, if nothing unknown can refer to it.
void drop_dead_data(const Value& source, Document& document);

/// All the steps, and the extras.
Document make_document(const Asset& asset, const std::string& path);

/// Whether the item at `index` is as it was read.
template <typename T>
bool is_unchanged(const std::vector<T>& items, size_t index, const std::vector<uint64_t>& prints) {
  return index < prints.size() && fingerprint(items[index]) == prints[index];
}

/// The index for `Document::put`: the item's own if it was read, else `kNone`.
inline int slot_for(size_t index, size_t read_count) { return index < read_count ? static_cast<int>(index) : kNone; }

}  // namespace sinew::gltf
