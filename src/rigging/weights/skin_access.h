#pragma once

#include <string_view>

#include "rigging/geometry/surface.h"
#include "rigging/weights/blend.h"

// Between an asset's skins and a blend for each point of its welded surface.
namespace sinew::rigging {

/// For each node, whether it holds a mesh with a skin.
std::vector<bool> skinned_nodes(const Asset& asset);

/// Those, and the nodes of meshes that no bone moves yet.
std::vector<bool> weightable_nodes(const Asset& asset);

/// The meshes of the chosen nodes in a pose. Fails if they are empty.
Result<WeldedMesh> weld_nodes(const Asset& asset, const std::vector<bool>& chosen, std::span<const Affine> pose);

/// The skinned meshes in a pose. Fails if there are none.
Result<WeldedMesh> weld_skinned(const Asset& asset, std::span<const Affine> pose);

/// Fails for a point far outside the bounds, as one in another unit is.
Status check_near(const Asset& asset, const Bounds& bounds, Vec3 point_model_m, std::string_view what);

/// The mean over each point's vertices.
std::vector<Blend> read_blends(const Asset& asset, const WeldedMesh& mesh);

/// Writes blends into primitives, adding to a skin the bones that it lacks.
class BlendWriter {
 public:
  explicit BlendWriter(Asset& asset);

  /// Gives the node a skin if it has none, and a mesh of its own with room for four weights.
  void prepare(int node);
  /// `blend` has been limited.
  void write(int node, Primitive& primitive, size_t vertex, const Blend& blend);

 private:
  uint16_t joint_for(int skin, int bone);

  Asset& asset_;
  std::vector<Affine> bound_;
  std::vector<std::vector<int>> joints_;  // By skin, then by node.
  std::vector<Affine> bound_from_mesh_;   // By skin.
};

/// A point with an empty blend keeps its weights.
void write_blends(Asset& asset, const WeldedMesh& mesh, std::span<const Blend> blends);

}  // namespace sinew::rigging
