// From a local pose to model and skinning matrices, for one character.
#include "runtime/format.h"
#include "runtime/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/matrix_kernels.cpp"
#include <hwy/foreach_target.h>

#include "runtime/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sinew::packed::HWY_NAMESPACE {
namespace {

// As many rows of `left * right` as `tag` has blocks. The rows of `right` lie `stride` apart.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> multiplied(Tag tag, hn::Vec<Tag> left, const float* right, size_t stride) {
  alignas(16) static constexpr std::array<uint32_t, 4> kLastLane{0, 0, 0, ~0U};
  auto sum = hn::And(left, hn::BitCast(tag, hn::LoadDup128(hn::RebindToUnsigned<Tag>(), kLastLane.data())));
  sum = hn::MulAdd(hn::Broadcast<0>(left), hn::LoadDup128(tag, right), sum);
  sum = hn::MulAdd(hn::Broadcast<1>(left), hn::LoadDup128(tag, right + stride), sum);
  return hn::MulAdd(hn::Broadcast<2>(left), hn::LoadDup128(tag, right + 2 * stride), sum);
}

template <typename Tag>
HWY_INLINE void multiply_rows(Tag tag, const float* left, const float* right, size_t stride, float* out) {
  hn::StoreU(multiplied(tag, hn::LoadU(tag, left), right, stride), tag, out);
}

HWY_INLINE void multiply(const Matrix3x4& left, const float* right, size_t stride, Matrix3x4& out) {
  const float* from = left.values.data();
  float* to = out.values.data();
  if constexpr (kLanes == 16) {
    const auto twelve = hn::FirstN(kFloat, 12);
    hn::BlendedStore(multiplied(kFloat, hn::MaskedLoad(twelve, kFloat, from), right, stride), twelve, kFloat, to);
    return;
  } else if constexpr (kLanes == 8) {
    multiply_rows(kFloat, from, right, stride, to);
  } else {
    multiply_rows(kFourFloats, from, right, stride, to);
    multiply_rows(kFourFloats, from + 4, right, stride, to + 4);
  }
  multiply_rows(kFourFloats, from + 8, right, stride, to + 8);
}

// Joints are turned into matrices a chunk at a time, and then walked down the hierarchy.
constexpr size_t kChunk = 64;

// Where transposing leaves each joint's row.
constexpr std::array<uint8_t, kChunk> kRowPlaces = [] {
  std::array<uint8_t, kChunk> places{};
  for (size_t joint = 0; joint < kChunk; ++joint) {
    const size_t lane = joint % kLanes;
    places[joint] = static_cast<uint8_t>((joint - lane) * 4 + lane % 4 * kLanes + lane / 4 * 4);
  }
  return places;
}();

constexpr size_t kRowStride = 4 * kChunk;

// With a whole matrix in one vector. A load cannot take its bytes from a masked store that is still
// under way, so parents are read from copies. The chunk must be the first.
HWY_INLINE void walk_with_copies(const float* rows, const int32_t* parents, size_t count, Matrix3x4* out) {
  alignas(Plane) std::array<float, (kChunk + 1) * kLanes> space;
  float* copies = &space[kLanes];
  const auto twelve = hn::FirstN(kFloat, 12);
  hn::Store(hn::MaskedLoad(twelve, kFloat, kIdentityMatrix.values.data()), kFloat, space.data());
  _Pragma("GCC unroll 4") for (size_t joint = 0; joint < count; ++joint) {
    const Floats parent = hn::Load(kFloat, copies + parents[joint] * static_cast<ptrdiff_t>(kLanes));
    const Floats model = multiplied(kFloat, parent, rows + kRowPlaces[joint], kRowStride);
    hn::Store(model, kFloat, copies + joint * kLanes);
    hn::BlendedStore(model, twelve, kFloat, out[joint].values.data());
  }
}

}  // namespace

void to_model_kernel(const float* pose, const int32_t* parents, size_t count, Matrix3x4* out) {
  alignas(Plane) std::array<float, 3 * kRowStride> rows;
  for (size_t first = 0; first < count; first += kChunk) {
    const size_t size = std::min(kChunk, count - first);
    for (size_t joint = 0; joint < size; joint += kLanes) {
      const Matrices matrices = to_matrices(load_transforms(pose + place_of(first + joint)));
      store_row(transposed(matrices.x), &rows[4 * joint]);
      store_row(transposed(matrices.y), &rows[4 * joint + kRowStride]);
      store_row(transposed(matrices.z), &rows[4 * joint + 2 * kRowStride]);
    }
    if (kLanes == 16 && first == 0) {
      walk_with_copies(rows.data(), parents, size, out);
      continue;
    }
    for (size_t joint = 0; joint < size; ++joint) {
      const int32_t parent = parents[first + joint];
      multiply(parent == kNone ? kIdentityMatrix : out[parent], &rows[kRowPlaces[joint]], kRowStride,
               out[first + joint]);
    }
  }
}

void to_skinning_kernel(std::span<const Matrix3x4> models, std::span<const SkinJoint> skin, Matrix3x4* out) {
  for (const SkinJoint& entry : skin) {
    multiply(HWY_LIKELY(entry.joint < models.size()) ? models[entry.joint] : kIdentityMatrix,
             entry.inverse_bind.values.data(), 4, *out++);
  }
}

}  // namespace sinew::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::packed {
HWY_EXPORT(to_model_kernel);
HWY_EXPORT(to_skinning_kernel);
}  // namespace sinew::packed

void sinew::to_model(const LocalPose& pose, std::span<Matrix3x4> out) noexcept {
  using namespace packed;
  const CharacterHeader& header = pose.character().header();
  const std::span<const int32_t> parents = header.parents.in(&header);
  HWY_DYNAMIC_DISPATCH(to_model_kernel)(pose.planes(), parents.data(), std::min(parents.size(), out.size()),
                                        out.data());
}

void sinew::to_skinning(std::span<const Matrix3x4> model_from_joint, std::span<const SkinJoint> skin,
                        std::span<Matrix3x4> out) noexcept {
  using namespace packed;
  HWY_DYNAMIC_DISPATCH(to_skinning_kernel)(model_from_joint, skin.first(std::min(skin.size(), out.size())), out.data());
}
#endif
