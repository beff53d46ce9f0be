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

constexpr bool kMatrixFitsVector = kLanes == 16;

// As many rows of `left * right` as `tag` has blocks. The rows of `right` lie `stride` apart.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> multiplied(Tag tag, hn::Vec<Tag> left, const float* right, size_t stride) {
  alignas(16) static constexpr std::array<uint32_t, 4> kLastLane{0, 0, 0, ~0U};
  auto sum = hn::And(left, hn::BitCast(tag, hn::LoadDup128(hn::RebindToUnsigned<Tag>(), kLastLane.data())));
  sum = hn::MulAdd(hn::Broadcast<0>(left), hn::LoadDup128(tag, right), sum);
  sum = hn::MulAdd(hn::Broadcast<1>(left), hn::LoadDup128(tag, right + stride), sum);
  return hn::MulAdd(hn::Broadcast<2>(left), hn::LoadDup128(tag, right + 2 * stride), sum);
}

HWY_INLINE Floats load_whole(const Matrix3x4& matrix) {
  return hn::MaskedLoad(hn::FirstN(kFloat, matrix.values.size()), kFloat, matrix.values.data());
}

HWY_INLINE void store_whole(Floats rows, Matrix3x4& matrix) {
  hn::BlendedStore(rows, hn::FirstN(kFloat, matrix.values.size()), kFloat, matrix.values.data());
}

HWY_INLINE void multiply(const Matrix3x4& left, const float* right, size_t stride, Matrix3x4& out) {
  if constexpr (kMatrixFitsVector) {
    store_whole(multiplied(kFloat, load_whole(left), right, stride), out);
  } else {
    const auto multiply_rows = [&](auto tag, size_t first) HWY_ATTR {
      hn::StoreU(multiplied(tag, hn::LoadU(tag, &left.values[first]), right, stride), tag, &out.values[first]);
    };
    multiply_rows(kFloat, 0);
    if constexpr (kLanes == 4) multiply_rows(kFloat, 4);
    multiply_rows(kFourFloats, 8);
  }
}

// The local matrices of a group of joints, transposed so that each joint's rows lie in one piece.
class GroupRows {
 public:
  static constexpr size_t kStride = 4 * kGroupSize;

  HWY_INLINE void fill(const float* planes, size_t count) {
    for (size_t lane = 0; lane < count; lane += kLanes) {
      const Matrices matrices = to_matrices(load_transforms(planes + lane));
      store_row(transposed(matrices.x), &rows_[4 * lane]);
      store_row(transposed(matrices.y), &rows_[4 * lane + kStride]);
      store_row(transposed(matrices.z), &rows_[4 * lane + 2 * kStride]);
    }
  }

  HWY_INLINE const float* of(size_t joint) const {
    const size_t lane = joint % kLanes;
    return &rows_[(joint - lane) * 4 + lane % 4 * kLanes + lane / 4 * 4];
  }

 private:
  alignas(Plane) std::array<float, 3 * kStride> rows_;
};

// Places joints by reading their parents from the results.
void place_from_results(const float* pose, const int32_t* parents, size_t first, size_t end, Matrix3x4* out) {
  GroupRows rows;
  for (; first < end; first += kGroupSize) {
    const size_t count = std::min(kGroupSize, end - first);
    rows.fill(pose + place_of(first), count);
    SINEW_UNROLL
    for (size_t i = 0; i < kGroupSize; ++i) {
      if (i == count) break;
      const int32_t parent = parents[first + i];
      multiply(HWY_LIKELY(parent != kNone) ? out[parent] : kIdentityMatrix, rows.of(i), GroupRows::kStride,
               out[first + i]);
    }
  }
}

// The matrices that have been placed, each in one vector. A child waits for its parent, so the last
// three, which hold the spine's and both legs', stay in registers. The others are read from copies,
// since a load cannot take its bytes from a masked store that is still under way.
class PlacedJoints {
 public:
  static constexpr size_t kMost = 256;
  using Copies = std::array<Floats, 1 + kMost>;

  explicit HWY_INLINE PlacedJoints(Copies& space)
      : copies_(&space[1]), last_(load_whole(kIdentityMatrix)), second_last_(last_), third_last_(last_) {
    copies_[kNone] = last_;
  }

  HWY_INLINE Floats place(size_t joint, int32_t parent, const float* rows) {
    const ptrdiff_t back = static_cast<ptrdiff_t>(joint) - parent;
    Floats above = last_;
    if (HWY_LIKELY(back > 3)) {
      above = copies_[parent];
    } else if (back == 3) {
      above = third_last_;
    } else if (back == 2) {
      above = second_last_;
    }
    third_last_ = second_last_;
    second_last_ = last_;
    last_ = multiplied(kFloat, above, rows, GroupRows::kStride);
    copies_[joint] = last_;
    return last_;
  }

 private:
  Floats* copies_;
  Floats last_, second_last_, third_last_;
};

// Near the root there are few joints side by side, and time to spare. It goes on making the next
// three groups ready.
[[maybe_unused]] HWY_INLINE void place_whole(const float* pose, const int32_t* parents, size_t count, Matrix3x4* out) {
  constexpr size_t kGroupsAhead = 3;
  constexpr size_t kJointsToAFill = kGroupSize / (1 + kGroupsAhead);
  PlacedJoints::Copies copies;
  PlacedJoints placed(copies);
  std::array<GroupRows, 1 + kGroupsAhead> rows;
  const auto fill = [&](size_t group) SINEW_INLINE_LAMBDA {
    if (group * kGroupSize < count) rows[group % rows.size()].fill(pose + group * kFloatsPerGroup, kGroupSize);
  };
  const auto place = [&](size_t group, size_t i) SINEW_INLINE_LAMBDA {
    const size_t joint = group * kGroupSize + i;
    store_whole(placed.place(joint, parents[joint], rows[group % rows.size()].of(i)), out[joint]);
  };
  SINEW_UNROLL
  for (size_t i = 0; i < kGroupSize; ++i) {
    if (i == count) return;
    if (i % kJointsToAFill == 0) fill(i / kJointsToAFill);
    place(0, i);
  }
  for (size_t group = 1; group * kGroupSize < count; ++group) {
    if (group > kGroupsAhead) fill(group);
    SINEW_UNROLL
    for (size_t i = 0; i < kGroupSize; ++i) {
      if (group * kGroupSize + i == count) return;
      place(group, i);
    }
  }
}

}  // namespace

void to_model_kernel(const float* pose, const int32_t* parents, size_t count, Matrix3x4* out) {
  constexpr size_t kWhole = kMatrixFitsVector ? PlacedJoints::kMost : 0;
  if constexpr (kMatrixFitsVector) place_whole(pose, parents, std::min(count, kWhole), out);
  if (count > kWhole) place_from_results(pose, parents, kWhole, count, out);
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
