// How layers combine, whether the lanes are joints or characters. A source's rotations may have any
// length. Compiled once for each Highway target.
#if defined(SINEW_RUNTIME_MERGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_RUNTIME_MERGE_INL_H
#undef SINEW_RUNTIME_MERGE_INL_H
#else
#define SINEW_RUNTIME_MERGE_INL_H
#endif

#include "runtime/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sinew::packed::HWY_NAMESPACE {

/// Translations and scales are summed as distances from rest, so a clip that leaves them costs nothing.
struct WeightedSum {
  Transforms sums;
  Floats total;
};

HWY_INLINE WeightedSum empty_sum() {
  const Floats zero = hn::Zero(kFloat);
  return {{{zero, zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}}, zero};
}

HWY_INLINE void add_rotations(const Quats& q, Floats weight, WeightedSum& sum) {
  Quats& rotation = sum.sums.rotation;
  rotation = add_times(rotation, q, signed_towards(rotation, q, over_length(weight, q)));
  sum.total = hn::Add(sum.total, weight);
}

/// A reader gives what a clip `has`: its `rotations`, and `offsets` from rest in their `unit`.
template <typename Reader>
HWY_INLINE void add_offsets(const Reader& reader, Floats weight, Transforms& to) {
  if (constexpr Property kMoved = Property::kTranslation; reader.has(kMoved)) {
    to.translation = add_times(to.translation, reader.offsets(kMoved), hn::Mul(weight, reader.unit(kMoved)));
  }
  if (constexpr Property kScaled = Property::kScale; reader.has(kScaled)) {
    to.scale = add_times(to.scale, reader.offsets(kScaled), hn::Mul(weight, reader.unit(kScaled)));
  }
}

template <typename Reader>
HWY_INLINE Transforms read_transforms(const Reader& reader, const Transforms& rest) {
  Transforms local{reader.has(Property::kRotation) ? reader.rotations() : rest.rotation, rest.translation, rest.scale};
  add_offsets(reader, all(1), local);
  return local;
}

template <typename Reader>
HWY_INLINE void add_to_sum(const Reader& reader, Floats weight, WeightedSum& sum) {
  add_rotations(reader.has(Property::kRotation) ? reader.rotations() : reader.resting_rotations(), weight, sum);
  add_offsets(reader, weight, sum.sums);
}

/// A lane with no weight rests.
HWY_INLINE Transforms mean_of(const WeightedSum& sum, const Transforms& rest) {
  const Floats fill = hn::IfThenElseZero(hn::Eq(sum.total, hn::Zero(kFloat)), all(1));
  const Floats inverse_total = hn::Div(all(1), hn::Add(sum.total, fill));
  return {normalized(add_times(sum.sums.rotation, rest.rotation, fill)),
          add_times(rest.translation, sum.sums.translation, inverse_total),
          add_times(rest.scale, sum.sums.scale, inverse_total)};
}

HWY_INLINE Transforms overridden(const Transforms& pose, const Transforms& source, Floats share) {
  const Floats towards = signed_towards(pose.rotation, source.rotation, over_length(share, source.rotation));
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
                                      Floats share) {
  const Quats undone{from.rotation.x, from.rotation.y, from.rotation.z, hn::Neg(from.rotation.w)};
  const Quats change = compose(undone, to.rotation);
  Quats part = times(change, hn::CopySignToAbs(over_length(share, to.rotation), change.w));
  part.w = hn::Add(part.w, hn::Sub(all(1), share));
  return {normalized(compose(pose.rotation, part)),
          add_times(pose.translation, minus(to.translation, from.translation), share),
          {scale_with_ratio(pose.scale.x, from.scale.x, to.scale.x, share),
           scale_with_ratio(pose.scale.y, from.scale.y, to.scale.y, share),
           scale_with_ratio(pose.scale.z, from.scale.z, to.scale.z, share)}};
}

}  // namespace sinew::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
