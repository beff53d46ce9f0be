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

constexpr Matrix3x4 kIdentity;

// As many rows of `left * right` as `tag` has blocks. The rows of `right` lie `stride` apart.
template <typename Tag>
HWY_INLINE void multiply_rows(Tag tag, const float* left, const float* right, size_t stride, float* out) {
  alignas(16) static constexpr std::array<uint32_t, 4> kLastLane{0, 0, 0, ~0U};
  const auto rows = hn::LoadU(tag, left);
  auto sum = hn::And(rows, hn::BitCast(tag, hn::LoadDup128(hn::RebindToUnsigned<Tag>(), kLastLane.data())));
  sum = hn::MulAdd(hn::Broadcast<0>(rows), hn::LoadDup128(tag, right), sum);
  sum = hn::MulAdd(hn::Broadcast<1>(rows), hn::LoadDup128(tag, right + stride), sum);
  hn::StoreU(hn::MulAdd(hn::Broadcast<2>(rows), hn::LoadDup128(tag, right + 2 * stride), sum), tag, out);
}

HWY_INLINE void multiply(const Matrix3x4& left, const float* right, size_t stride, Matrix3x4& out) {
  const float* from = left.values.data();
  float* to = out.values.data();
  if constexpr (kLanes >= 8) {
    multiply_rows(hn::CappedTag<float, 8>(), from, right, stride, to);
  } else {
    multiply_rows(kFourFloats, from, right, stride, to);
    multiply_rows(kFourFloats, from + 4, right, stride, to + 4);
  }
  multiply_rows(kFourFloats, from + 8, right, stride, to + 8);
}

// One row of the matrices of a vector of joints. `kRowPlaces` says where each lands.
HWY_INLINE void store_rows(const Rows& rows, float* out) {
  const Rows by_joint = transposed(rows);
  hn::Store(by_joint.x, kFloat, out);
  hn::Store(by_joint.y, kFloat, out + kLanes);
  hn::Store(by_joint.z, kFloat, out + 2 * kLanes);
  hn::Store(by_joint.translation, kFloat, out + 3 * kLanes);
}

// Joints are turned into matrices a chunk at a time, and then walked down the hierarchy.
constexpr size_t kChunk = 64;

constexpr std::array<uint8_t, kChunk> kRowPlaces = [] {
  std::array<uint8_t, kChunk> places{};
  for (size_t joint = 0; joint < kChunk; ++joint) {
    const size_t lane = joint % kLanes;
    places[joint] = static_cast<uint8_t>((joint - lane) * 4 + lane % 4 * kLanes + lane / 4 * 4);
  }
  return places;
}();

}  // namespace

void to_model_kernel(const float* pose, const int32_t* parents, size_t count, Matrix3x4* out) {
  constexpr size_t kStride = 4 * kChunk;
  alignas(Plane) std::array<float, 3 * kStride> rows;
  for (size_t first = 0; first < count; first += kChunk) {
    const size_t size = std::min(kChunk, count - first);
    for (size_t joint = 0; joint < size; joint += kLanes) {
      const Transforms local = load_transforms(pose + place_of(first + joint));
      const Matrices matrices = scaled(to_matrices(local.rotation, all(2), local.translation), local.scale);
      store_rows(matrices.x, &rows[4 * joint]);
      store_rows(matrices.y, &rows[4 * joint + kStride]);
      store_rows(matrices.z, &rows[4 * joint + 2 * kStride]);
    }
    for (size_t joint = 0; joint < size; ++joint) {
      const int32_t parent = parents[first + joint];
      multiply(parent == kNone ? kIdentity : out[parent], &rows[kRowPlaces[joint]], kStride, out[first + joint]);
    }
  }
}

void to_skinning_kernel(std::span<const Matrix3x4> models, std::span<const SkinJoint> skin, Matrix3x4* out) {
  for (const SkinJoint& entry : skin) {
    multiply(HWY_LIKELY(entry.joint < models.size()) ? models[entry.joint] : kIdentity,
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
