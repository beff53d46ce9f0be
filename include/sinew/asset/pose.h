#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew {

/// A transform for each node of an asset, relative to its parent.
using NodePose = std::vector<Transform>;

NodePose rest_pose(const Asset& asset);

/// The shape of an asset's node tree.
class Hierarchy {
 public:
  explicit Hierarchy(std::span<const Node> nodes);

  size_t size() const { return parents_.size(); }
  int parent(int node) const { return parents_[node]; }
  std::span<const int> children(int node) const { return children_[node]; }
  /// Every node, each after its parent.
  std::span<const int> order() const { return order_; }
  /// False for the node itself.
  bool is_below(int node, int ancestor) const;

  /// `model_from_node` for every node. `out` has `size()` entries.
  void to_model(std::span<const Transform> pose, std::span<Affine> out) const;
  std::vector<Affine> to_model(std::span<const Transform> pose) const;

 private:
  std::vector<int> parents_;
  std::vector<std::vector<int>> children_;
  std::vector<int> order_;
};

/// `model_from_node` for every node at rest.
std::vector<Affine> rest_matrices(const Asset& asset);

/// Where each skinned joint stood when it was bound; nothing for other nodes. The inverse binds fix
/// that only up to the placing of the whole mesh, so each skin is laid over the rest pose.
std::vector<std::optional<Affine>> bind_matrices(const Asset& asset);

/// One primitive of one node, posed.
struct PosedPrimitive {
  int node = kNone;
  const Primitive* primitive = nullptr;
  std::vector<Vec3> positions_model_m;
};

/// Every mesh with its default morph weights, skinned or placed by `model_from_node`. This is the
/// exact, plain way for tools; `sinew/runtime` has the fast one. The result points into `asset`.
std::vector<PosedPrimitive> pose_meshes(const Asset& asset, std::span<const Affine> model_from_node);

/// The node that moves a vertex most: its heaviest joint, or else the node that holds the mesh.
int strongest_node(const Asset& asset, const PosedPrimitive& posed, size_t vertex);

struct Bounds {
  Vec3 low;
  Vec3 high;
};

/// Nothing if there is no vertex.
std::optional<Bounds> bounds_of(std::span<const PosedPrimitive> posed);

}  // namespace sinew
