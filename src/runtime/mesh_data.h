#pragma once

#include <vector>

#include "runtime/format.h"
#include "sinew/runtime/skinning.h"

// A mesh is cut into batches of 16 vertices in a row. Such neighbours use few joints between them,
// so a batch lists those with a weight for every vertex, and the kernels need no gathering.
namespace sinew::packed {

/// Positions xyz, then normals xyz.
using VertexPlanes = std::array<Plane, 6>;

/// Where a batch's influences and morphs start. They end where the next batch's do.
struct VertexBatch {
  size_t first_influence = 0;
  size_t first_morph = 0;
};

struct MeshData {
  size_t vertex_count = 0;
  size_t palette_size = 0;
  bool has_normals = false;
  std::vector<VertexBatch> batches;  ///< With one more at the end.
  std::vector<VertexPlanes> vertices;
  std::vector<uint32_t> joints;  ///< For each influence; a batch's heaviest comes first.
  std::vector<Plane> weights;
  std::vector<size_t> morph_indices;  ///< For each morph that moves a batch.
  std::vector<VertexPlanes> morph_offsets;
};

}  // namespace sinew::packed
