#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/clip.h"
#include "sinew/asset/mesh.h"
#include "sinew/core/result.h"

namespace sinew {

enum class FileFormat : uint8_t { kGenerated, kGltf, kGlb, kVrm0, kVrm1, kVrma, kTpanim, kBvh, kFbx, kUsda, kUsdz };

struct Node {
  std::string name;    ///< May be empty, and need not be unique.
  int parent = kNone;  ///< May be a later node. There are no cycles.
  Transform rest;      ///< Relative to the parent, when no clip plays. It need not be the bind pose.
  int mesh = kNone;
  int skin = kNone;                  ///< With a skin, the node's own transform does not move its mesh.
  std::vector<float> morph_weights;  ///< Replaces the mesh's defaults unless it is empty.
};

/// A user's choice for one bone, as a line of a `.bonemap` gives it.
struct MapFix {
  Bone bone = Bone::kHips;
  int node = kNone;  ///< `kNone` leaves the bone unmapped.
  friend bool operator==(const MapFix&, const MapFix&) = default;
};

/// The JSON and buffers of the glTF that an asset was read from. Only the glTF writer looks inside.
struct GltfSource;

/// Springs, constraints, expressions and gaze. See `sinew/body/liveliness.h`.
struct Liveliness;

/// What bone edits have made of one node of a `GltfSource`.
struct SourceNode {
  int node = kNone;  ///< Its index now. For a deleted node, that of the one that took its place, if any.
  bool deleted = false;
  Affine node_from_source;  ///< Keeps in place what the file has fixed to it, such as a collider.
};

/// A model, its clips, or both: in metres, +Y up, right-handed. Every index in it is in range.
struct Asset {
  std::string path;  ///< Where it came from, for messages.
  FileFormat format = FileFormat::kGenerated;
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Skin> skins;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Clip> clips;
  std::optional<HumanoidMap> declared_map;  ///< The map that the file itself brings, as a VRM does.
  std::vector<MapFix> map_fixes;
  Licence licence;
  std::vector<ProvenanceStep> provenance;  ///< Oldest first.
  Warnings warnings;                       ///< What the reader repaired or left out.
  /// Writing glTF patches this, so that whatever Sinew does not model survives.
  std::shared_ptr<const GltfSource> source;
  /// By index in `source`, and perhaps longer. Empty until a bone is moved or deleted.
  std::vector<SourceNode> source_nodes;
  std::shared_ptr<const Liveliness> liveliness;  ///< Null for a model that has none.
  std::string graph;  ///< The character's animation graph as the JSON of a graph file, or empty.
};

/// Such as "VRM 0.x".
std::string_view name_of(FileFormat format);

/// The first node with this name, or `kNone`.
int find_node(const Asset& asset, std::string_view name);

/// The node's name, or "#12" for node 12 if it has none.
std::string node_label(const Asset& asset, int node);

/// The last clip with this name; failing that, the only one that differs from it in letter case
/// or by a prefix such as "Armature|". The error lists the clips that there are.
Result<const Clip*> find_clip(const Asset& asset, std::string_view name);

/// The clip's own licence, or else its model's.
const Licence& licence_of(const Asset& asset, const Clip& clip);

/// The nodes of `asset` with its map, licence and provenance: no meshes, skins, clips or source.
Asset skeleton_of(const Asset& asset);

}  // namespace sinew
