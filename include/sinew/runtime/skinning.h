#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sinew/core/result.h"
#include "sinew/runtime/matrix.h"

namespace sinew {

namespace packed {
struct MeshData;
}

/// Items from `begin` up to `end`. Work on ranges that do not overlap may run on several threads.
struct Range {
  size_t begin = 0;
  size_t end = SIZE_MAX;  ///< Clamped to the number of items.
};

/// What a morph adds at full weight. Each list is empty or has an entry for every vertex.
struct MorphSource {
  size_t weight_index = 0;  ///< Into the morph weights.
  std::span<const Vec3> positions;
  std::span<const Vec3> normals;
};

struct MeshSource {
  std::span<const Vec3> positions;
  std::span<const Vec3> normals;     ///< May be empty.
  size_t influences = 0;             ///< Entries of `joints` and `weights` for each vertex; any number.
  std::span<const uint32_t> joints;  ///< Into the skinning matrices.
  std::span<const float> weights;    ///< They need not sum to 1, but each vertex needs one above 0.
  std::vector<MorphSource> morphs;
};

/// Vertices laid out for the skinning kernels, in their own order. Copies share the data.
class SkinnedMesh {
 public:
  static Result<SkinnedMesh> make(const MeshSource& source);

  size_t vertex_count() const noexcept;
  /// How many skinning matrices it needs.
  size_t palette_size() const noexcept;

  const packed::MeshData& data() const noexcept { return *data_; }

 private:
  explicit SkinnedMesh(std::shared_ptr<const packed::MeshData> data) : data_(std::move(data)) {}

  std::shared_ptr<const packed::MeshData> data_;
};

/// A skinning matrix as a stretch, which may scale, mirror or shear, and then a rigid motion.
struct DualQuatJoint {
  std::array<float, 4> real{0, 0, 0, 1};                    ///< The rotation, xyzw.
  std::array<float, 4> dual{};                              ///< Half the translation, times the rotation.
  std::array<float, 9> stretch{1, 0, 0, 0, 1, 0, 0, 0, 1};  ///< Row by row.
};

/// Converts as many as `out` has room for.
void to_dual_quats(std::span<const Matrix3x4> skinning, std::span<DualQuatJoint> out) noexcept;

/// Both lists are indexed by vertex. Vertices that `positions` has no room for are skipped.
struct SkinJob {
  std::span<Vec3> positions;
  std::span<Vec3> normals;  ///< Of unit length. Left alone if shorter than `positions`, or if the mesh has none.
  std::span<const float> morph_weights;  ///< One that is missing or not finite counts as 0.
  Range vertices;                        ///< Fastest in multiples of 16.
};

/// Morphs, then skins by blending matrices. `palette` must have `mesh.palette_size()` entries.
void skin_linear(const SkinnedMesh& mesh, std::span<const Matrix3x4> palette, const SkinJob& job) noexcept;

/// The same by blending dual quaternions, which keeps the volume of a twisted limb.
void skin_dual_quat(const SkinnedMesh& mesh, std::span<const DualQuatJoint> palette, const SkinJob& job) noexcept;

}  // namespace sinew
