#pragma once

#include <string>
#include <vector>

#include "sinew/formats/formats.h"

namespace sinew::fbx {

enum class ModelKind : uint8_t { kNull, kBone, kMesh };

/// A `Model` of the file that is being written.
struct PlannedModel {
  std::string name;
  ModelKind kind = ModelKind::kNull;
  int parent = kNone;
  Transformd rest;        ///< In the file's units and axes.
  Affined bind;           ///< Its world matrix in the file when the skins were bound.
  int mesh_node = kNone;  ///< The node whose mesh it shows.
  Affined model_from_mesh;
  bool follows_node = true;  ///< Whether the tracks of the node with its index move it.
};

/// How an asset's nodes become the models of a file.
///
/// The first models are the nodes, in order. A bone cannot hold a mesh, and a skinned mesh has to
/// stand still at the top, so such a mesh gets a further model where its node has other work.
/// A scale of 100 or 0.01 that only converts units is folded into the translations and vertices below it.
class Layout {
 public:
  Layout(const Asset& asset, const WriteOptions& options);

  const std::vector<PlannedModel>& models() const { return models_; }
  /// The model that shows a node's mesh.
  int mesh_model(int node) const { return mesh_models_[node]; }
  double metres_per_unit() const { return metres_per_unit_; }

  /// A node's local transform in the file's units and axes.
  Transformd to_file(int node, const Transformd& local) const;
  /// From a node's own space to its model's. `kNone` stands for the world.
  Affined file_from_node(int node) const;

 private:
  double units_per_metre(int node) const { return node == kNone ? 1 / metres_per_unit_ : units_[node]; }
  void place_meshes(const std::vector<Affined>& skin_placings);

  const Asset& asset_;
  double metres_per_unit_;
  Quatd upright_;
  std::vector<double> units_;
  std::vector<PlannedModel> models_;
  std::vector<int> mesh_models_;
};

}  // namespace sinew::fbx
