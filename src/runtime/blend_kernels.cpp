// Sampling and blending, with lanes across the joints of one character.
#include "runtime/kernels.h"
#include "runtime/simd.h"
#include "sinew/runtime/blend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/blend_kernels.cpp"
#include <hwy/foreach_target.h>

#include "runtime/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sinew::packed::HWY_NAMESPACE {
namespace {

// The channels of one block that fall into one vector.
struct BlockSlice {
  const Block* block;
  size_t lanes;  // Of the block.
  size_t first_lane;

  HWY_INLINE const uint32_t* channels(size_t plane) const { return block->channels() + plane * lanes + first_lane; }
  HWY_INLINE Floats bases(size_t plane) const { return as_signed(hn::LoadU(kWord, channels(plane))); }
  HWY_INLINE bool is_keyed() const {
    return ((block->keyed_quads >> (first_lane / 4)) & ((1U << (kLanes / 4)) - 1)) != 0;
  }
};

HWY_INLINE KeyPair read_keys(const BlockSlice& slice, size_t plane, const FramePair& frames) {
  const uint32_t* first = slice.channels(plane);
  const Words channels = hn::LoadU(kWord, first);
  size_t word = slice.block->first_words[plane];
  Words relative = channels;
  if constexpr (kLanes < kGroupSize) {
    word += *first & channel::kWordMask;
    relative = hn::Sub(channels, hn::Set(kWord, *first));
  }
  const auto picks = hn::IndicesFromVec(kWord, hn::And(relative, hn::Set(kWord, kLanes - 1)));
  const Words shifts = channel_shifts(channels);
  const Floats from = as_signed(hn::Shl(hn::TableLookupLanes(hn::LoadU(kWord, frames.from + word), picks), shifts));
  const Floats to = as_signed(hn::Shl(hn::TableLookupLanes(hn::LoadU(kWord, frames.to + word), picks), shifts));
  const Floats scales = channel_scales(channels);
  return {hn::MulAdd(from, scales, as_signed(channels)), hn::Mul(hn::Sub(to, from), scales)};
}

HWY_INLINE Floats read_value(const BlockSlice& slice, size_t plane, const FramePair& frames) {
  const KeyPair keys = read_keys(slice, plane, frames);
  return hn::MulAdd(keys.change, all(frames.share), keys.from);
}

HWY_INLINE Quats read_rotations(const BlockSlice& slice, const FramePair& frames, const ArcCorrection<float>& arc,
                                const float* rest) {
  if (slice.block == nullptr) return load_quats(rest);
  if (!slice.is_keyed()) return {slice.bases(0), slice.bases(1), slice.bases(2), slice.bases(3)};
  return along_arc({read_keys(slice, 0, frames), read_keys(slice, 1, frames), read_keys(slice, 2, frames),
                    read_keys(slice, 3, frames)},
                   all(frames.share), all(arc.first), all(arc.second));
}

HWY_INLINE Vec3s read_vectors(const BlockSlice& slice, const FramePair& frames, const float* rest) {
  if (slice.block == nullptr) return load_vec3s(rest);
  const Vec3s offsets =
      slice.is_keyed() ? Vec3s{read_value(slice, 0, frames), read_value(slice, 1, frames), read_value(slice, 2, frames)}
                       : Vec3s{slice.bases(0), slice.bases(1), slice.bases(2)};
  return add_times(load_vec3s(rest), offsets, all(slice.block->unit));
}

HWY_INLINE Transforms overridden(const Transforms& pose, const Transforms& source, Floats inverse_size, Floats share) {
  const Floats towards = signed_towards(pose.rotation, source.rotation, hn::Mul(share, inverse_size));
  return {normalized(add_times(times(pose.rotation, hn::Sub(all(1), share)), source.rotation, towards)),
          add_times(pose.translation, minus(source.translation, pose.translation), share),
          add_times(pose.scale, minus(source.scale, pose.scale), share)};
}

// Scales multiply. Where the reference is 0 there is no ratio, and the scale stays.
HWY_INLINE Floats scale_with_ratio(Floats scale, Floats from, Floats to, Floats share) {
  const Floats growth = hn::IfThenElseZero(hn::Gt(hn::Abs(from), all(1e-12f)), hn::Div(hn::Sub(to, from), from));
  return hn::MulAdd(hn::Mul(growth, share), scale, scale);
}

HWY_INLINE Transforms with_difference(const Transforms& pose, const Transforms& from, const Transforms& to,
                                      Floats inverse_size, Floats share) {
  const Quats undone{from.rotation.x, from.rotation.y, from.rotation.z, hn::Neg(from.rotation.w)};
  const Quats change = compose(undone, to.rotation);
  Quats part = times(change, hn::CopySignToAbs(hn::Mul(share, inverse_size), change.w));
  part.w = hn::Add(part.w, hn::Sub(all(1), share));
  return {normalized(compose(pose.rotation, part)),
          add_times(pose.translation, minus(to.translation, from.translation), share),
          {scale_with_ratio(pose.scale.x, from.scale.x, to.scale.x, share),
           scale_with_ratio(pose.scale.y, from.scale.y, to.scale.y, share),
           scale_with_ratio(pose.scale.z, from.scale.z, to.scale.z, share)}};
}

// The source's rotations may have any length.
HWY_INLINE void merge_lanes(const Transforms& source, size_t joint, const MergeTarget& target) {
  float* place = target.pose + place_of(joint);
  const Floats inverse_size = inverse_length(source.rotation);
  if (target.merge == Merge::kReplace) {
    store({times(source.rotation, inverse_size), source.translation, source.scale}, place);
    return;
  }
  Floats weight = all(target.weight);
  if (target.mask != nullptr) weight = hn::Mul(weight, hn::LoadU(kFloat, target.mask + joint));
  if (target.merge == Merge::kStartSum) {
    store({times(source.rotation, hn::Mul(weight, inverse_size)), times(source.translation, weight),
           times(source.scale, weight)},
          place);
    hn::StoreU(weight, kFloat, target.totals + joint);
  } else if (target.merge == Merge::kAddToSum) {
    const Transforms sum = load_transforms(place);
    const Floats towards = signed_towards(sum.rotation, source.rotation, hn::Mul(weight, inverse_size));
    store({add_times(sum.rotation, source.rotation, towards), add_times(sum.translation, source.translation, weight),
           add_times(sum.scale, source.scale, weight)},
          place);
    hn::StoreU(hn::Add(hn::LoadU(kFloat, target.totals + joint), weight), kFloat, target.totals + joint);
  } else if (target.merge == Merge::kOverride) {
    store(overridden(load_transforms(place), source, inverse_size, weight), place);
  } else {
    const Transforms reference = load_transforms(target.reference + place_of(joint));
    store(with_difference(load_transforms(place), reference, source, inverse_size, weight), place);
  }
}

}  // namespace

void merge_clip_kernel(const ClipHeader& clip, float time_s, const float* rest, const MergeTarget& given) {
  const MergeTarget target = given;  // A copy, which the stores below cannot alias.
  const FramePair frames = frames_at(clip, time_s);
  const ArcCorrection arc(frames.share);
  BlockCursor cursor(clip, clip.joint_blocks);
  for (size_t group = 0; group < groups_for(target.joint_count); ++group) {
    const size_t lanes = lanes_of(group, clip.joint_count);
    const Block* rotations = cursor.take(group, Property::kRotation, lanes);
    const Block* translations = cursor.take(group, Property::kTranslation, lanes);
    const Block* scales = cursor.take(group, Property::kScale, lanes);
    const size_t wanted = lanes_of(group, target.joint_count);
    for (size_t lane = 0; lane < wanted; lane += kLanes) {
      const float* resting = rest + group * kFloatsPerGroup + lane;
      merge_lanes({read_rotations({rotations, lanes, lane}, frames, arc, resting),
                   read_vectors({translations, lanes, lane}, frames,
                                resting + first_plane(Property::kTranslation) * kGroupSize),
                   read_vectors({scales, lanes, lane}, frames, resting + first_plane(Property::kScale) * kGroupSize)},
                  group * kGroupSize + lane, target);
    }
  }
}

void merge_pose_kernel(const float* source, const MergeTarget& target) {
  for (size_t joint = 0; joint < target.joint_count; joint += kLanes) {
    merge_lanes(load_transforms(source + place_of(joint)), joint, target);
  }
}

void finish_sum_kernel(const MergeTarget& given) {
  const MergeTarget target = given;
  for (size_t joint = 0; joint < target.joint_count; joint += kLanes) {
    float* place = target.pose + place_of(joint);
    Transforms sum = load_transforms(place);
    Floats total = hn::LoadU(kFloat, target.totals + joint);
    const auto uncovered = hn::Eq(total, hn::Zero(kFloat));
    if (HWY_UNLIKELY(!hn::AllFalse(kFloat, uncovered))) {
      const Transforms rest = load_transforms(target.reference + place_of(joint));
      const Floats fill = hn::IfThenElseZero(uncovered, all(1));
      sum = {add_times(sum.rotation, rest.rotation, fill), add_times(sum.translation, rest.translation, fill),
             add_times(sum.scale, rest.scale, fill)};
      total = hn::Add(total, fill);
    }
    const Floats inverse_total = hn::Div(all(1), total);
    store({normalized(sum.rotation), times(sum.translation, inverse_total), times(sum.scale, inverse_total)}, place);
  }
}

void sandwich_rotations_kernel(const float* before, const float* after, size_t joint_count, float* pose) {
  for (size_t joint = 0; joint < joint_count; joint += kLanes) {
    float* place = pose + place_of(joint);
    const size_t side = rotation_place_of(joint);
    store(compose(compose(load_quats(before + side), load_quats(place)), load_quats(after + side)), place);
  }
}

void add_morph_offsets_kernel(const ClipHeader& clip, float time_s, float share, float* weights) {
  const FramePair frames = frames_at(clip, time_s);
  BlockCursor cursor(clip, clip.morph_blocks);
  for (size_t group = 0; cursor.next != cursor.end; ++group) {
    const size_t lanes = lanes_of(group, clip.morph_count);
    const Block* block = cursor.take(group, Property::kMorph, lanes);
    for (size_t lane = 0; block != nullptr && lane < lanes; lane += kLanes) {
      float* place = weights + group * kGroupSize + lane;
      const Floats offsets =
          hn::IfThenElseZero(hn::FirstN(kFloat, lanes - lane), read_value({block, lanes, lane}, 0, frames));
      hn::StoreU(hn::MulAdd(offsets, all(share * block->unit), hn::LoadU(kFloat, place)), kFloat, place);
    }
  }
}

const char* target_name_kernel() { return hwy::TargetName(HWY_TARGET); }

}  // namespace sinew::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::packed {

HWY_EXPORT(merge_clip_kernel);
HWY_EXPORT(merge_pose_kernel);
HWY_EXPORT(finish_sum_kernel);
HWY_EXPORT(sandwich_rotations_kernel);
HWY_EXPORT(add_morph_offsets_kernel);
HWY_EXPORT(target_name_kernel);

void merge_clip(const ClipHeader& clip, float time_s, const float* rest, const MergeTarget& target) noexcept {
  HWY_DYNAMIC_DISPATCH(merge_clip_kernel)(clip, time_s, rest, target);
}

void merge_pose(const float* source, const MergeTarget& target) noexcept {
  HWY_DYNAMIC_DISPATCH(merge_pose_kernel)(source, target);
}

void finish_sum(const MergeTarget& target) noexcept { HWY_DYNAMIC_DISPATCH(finish_sum_kernel)(target); }

void sandwich_rotations(const float* before, const float* after, size_t joint_count, float* pose) noexcept {
  HWY_DYNAMIC_DISPATCH(sandwich_rotations_kernel)(before, after, joint_count, pose);
}

void add_morph_offsets(const ClipHeader& clip, float time_s, float share, float* weights) noexcept {
  HWY_DYNAMIC_DISPATCH(add_morph_offsets_kernel)(clip, time_s, share, weights);
}

}  // namespace sinew::packed

std::string_view sinew::simd_target_name() noexcept {
  using namespace packed;
  return HWY_DYNAMIC_DISPATCH(target_name_kernel)();
}
#endif
