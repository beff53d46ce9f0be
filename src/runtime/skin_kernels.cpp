// Morphing and skinning, with lanes across vertices.
#include <cassert>
#include <cmath>

#include "runtime/mesh_data.h"
#include "runtime/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/skin_kernels.cpp"
#include <hwy/foreach_target.h>

#include "runtime/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sinew::packed::HWY_NAMESPACE {
namespace {

struct Vertices {
  Vec3s positions, normals;
};

// The joints that move a vector of vertices, and their weights, which lie a plane apart.
struct Influences {
  std::span<const uint32_t> joints;
  const float* weights;

  HWY_INLINE Floats weight(size_t index) const { return hn::Load(kFloat, weights + index * kGroupSize); }
};

HWY_INLINE Vertices load_vertices(const VertexPlanes& planes, size_t lane) {
  return {load_vec3s(&planes[0].lanes[lane]), load_vec3s(&planes[3].lanes[lane])};
}

HWY_INLINE Vertices morphed(const MeshData& mesh, size_t batch, size_t lane, std::span<const float> weights) {
  Vertices sum = load_vertices(mesh.vertices[batch], lane);
  for (size_t i = mesh.batches[batch].first_morph; i < mesh.batches[batch + 1].first_morph; ++i) {
    const size_t index = mesh.morph_indices[i];
    if (index >= weights.size() || !std::isnormal(weights[index])) continue;
    const Vertices offsets = load_vertices(mesh.morph_offsets[i], lane);
    sum = {add_times(sum.positions, offsets.positions, all(weights[index])),
           add_times(sum.normals, offsets.normals, all(weights[index]))};
  }
  return sum;
}

HWY_INLINE Rows weighted_row(const float* row, Floats weight) {
  return {hn::Mul(all(row[0]), weight), hn::Mul(all(row[1]), weight), hn::Mul(all(row[2]), weight),
          hn::Mul(all(row[3]), weight)};
}

HWY_INLINE Rows add_row(const Rows& sum, const float* row, Floats weight) {
  return {hn::MulAdd(all(row[0]), weight, sum.x), hn::MulAdd(all(row[1]), weight, sum.y),
          hn::MulAdd(all(row[2]), weight, sum.z), hn::MulAdd(all(row[3]), weight, sum.translation)};
}

HWY_INLINE Vertices transformed(const Matrices& m, const Vertices& in) {
  const Floats zero = hn::Zero(kFloat);
  return {{row_times(m.x, in.positions, m.x.translation), row_times(m.y, in.positions, m.y.translation),
           row_times(m.z, in.positions, m.z.translation)},
          {row_times(m.x, in.normals, zero), row_times(m.y, in.normals, zero), row_times(m.z, in.normals, zero)}};
}

HWY_INLINE Vertices skinned(const Vertices& in, const Influences& influences, const Matrix3x4* palette) {
  const float* rows = palette[influences.joints[0]].values.data();
  Floats weight = influences.weight(0);
  Matrices sum{weighted_row(rows, weight), weighted_row(rows + 4, weight), weighted_row(rows + 8, weight)};
  for (size_t i = 1; i < influences.joints.size(); ++i) {
    rows = palette[influences.joints[i]].values.data();
    weight = influences.weight(i);
    sum = {add_row(sum.x, rows, weight), add_row(sum.y, rows + 4, weight), add_row(sum.z, rows + 8, weight)};
  }
  return transformed(sum, in);
}

HWY_INLINE Quats all_quats(const std::array<float, 4>& q) { return {all(q[0]), all(q[1]), all(q[2]), all(q[3])}; }

HWY_INLINE Vec3s all_vec3s(const float* v) { return {all(v[0]), all(v[1]), all(v[2])}; }

// Kavan et al., "Geometric Skinning with Approximate Dual Quaternion Blending" (2008), in two phases:
// the stretches are blended linearly, and the rigid motions as dual quaternions.
HWY_INLINE Vertices skinned(const Vertices& in, const Influences& influences, const DualQuatJoint* palette) {
  const Floats zero = hn::Zero(kFloat);
  Quats real{zero, zero, zero, zero};
  Quats dual = real;
  Vec3s x{zero, zero, zero};
  Vec3s y = x;
  Vec3s z = x;
  for (size_t i = 0; i < influences.joints.size(); ++i) {
    const DualQuatJoint& joint = palette[influences.joints[i]];
    const Floats weight = influences.weight(i);
    const Floats towards = signed_towards(real, all_quats(joint.real), weight);
    real = add_times(real, all_quats(joint.real), towards);
    dual = add_times(dual, all_quats(joint.dual), towards);
    x = add_times(x, all_vec3s(joint.stretch.data()), weight);
    y = add_times(y, all_vec3s(&joint.stretch[3]), weight);
    z = add_times(z, all_vec3s(&joint.stretch[6]), weight);
  }
  const Floats twice = hn::Div(all(2), squared_length(real));
  const Vec3s real_axis{real.x, real.y, real.z};
  const Vec3s dual_axis{dual.x, dual.y, dual.z};
  const Vec3s half_translation =
      add_times(add_times(cross(real_axis, dual_axis), dual_axis, real.w), real_axis, hn::Neg(dual.w));
  const Matrices stretch{{x.x, x.y, x.z, zero}, {y.x, y.y, y.z, zero}, {z.x, z.y, z.z, zero}};
  return transformed(to_matrices(real, twice, times(half_translation, twice)), transformed(stretch, in));
}

// Stores the lanes that fall within `wanted`. The first lane is vertex `first`.
HWY_INLINE void store_vertices(const Vec3s& v, size_t first, Range wanted, Vec3* out) {
  if (HWY_LIKELY(first >= wanted.begin && first + kLanes <= wanted.end)) {
    hn::StoreInterleaved3(v.x, v.y, v.z, kFloat, &out[first].x);
    return;
  }
  std::array<float, 3 * kGroupSize> planes;
  store(v, planes.data());
  for (size_t vertex = std::max(first, wanted.begin); vertex < std::min(first + kLanes, wanted.end); ++vertex) {
    const size_t lane = vertex - first;
    out[vertex] = {planes[lane], planes[kGroupSize + lane], planes[2 * kGroupSize + lane]};
  }
}

template <typename Joint>
HWY_INLINE void skin_range(const MeshData& mesh, const Joint* palette, const SkinJob& given) {
  const SkinJob job = given;  // A copy, which the stores below cannot alias.
  const Range wanted{job.vertices.begin, std::min({job.vertices.end, mesh.vertex_count, job.positions.size()})};
  const bool with_normals = mesh.has_normals && job.normals.size() >= job.positions.size();
  for (size_t first = wanted.begin / kLanes * kLanes; first < wanted.end; first += kLanes) {
    const size_t batch = first / kGroupSize;
    const size_t lane = first % kGroupSize;
    const size_t start = mesh.batches[batch].first_influence;
    const Influences influences{{&mesh.joints[start], mesh.batches[batch + 1].first_influence - start},
                                &mesh.weights[start].lanes[lane]};
    const Vertices done = skinned(morphed(mesh, batch, lane, job.morph_weights), influences, palette);
    store_vertices(done.positions, first, wanted, job.positions.data());
    if (with_normals) store_vertices(normalized(done.normals), first, wanted, job.normals.data());
  }
}

}  // namespace

void skin_linear_kernel(const MeshData& mesh, const Matrix3x4* palette, const SkinJob& job) {
  skin_range(mesh, palette, job);
}

void skin_dual_quat_kernel(const MeshData& mesh, const DualQuatJoint* palette, const SkinJob& job) {
  skin_range(mesh, palette, job);
}

}  // namespace sinew::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::packed {
HWY_EXPORT(skin_linear_kernel);
HWY_EXPORT(skin_dual_quat_kernel);
}  // namespace sinew::packed

void sinew::skin_linear(const SkinnedMesh& mesh, std::span<const Matrix3x4> palette, const SkinJob& job) noexcept {
  using namespace packed;
  assert(palette.size() >= mesh.palette_size());
  if (palette.size() < mesh.palette_size()) return;
  HWY_DYNAMIC_DISPATCH(skin_linear_kernel)(mesh.data(), palette.data(), job);
}

void sinew::skin_dual_quat(const SkinnedMesh& mesh, std::span<const DualQuatJoint> palette,
                           const SkinJob& job) noexcept {
  using namespace packed;
  assert(palette.size() >= mesh.palette_size());
  if (palette.size() < mesh.palette_size()) return;
  HWY_DYNAMIC_DISPATCH(skin_dual_quat_kernel)(mesh.data(), palette.data(), job);
}
#endif
