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
  rotation = add_times(rotation, q, signed_towards(rotation, q, hn::Mul(weight, inverse_length(q))));
  sum.total = hn::Add(sum.total, weight);
}

/// A reader gives what a clip `has`: its `rotations`, and `offsets` from rest in their `unit`.
template <typename Reader>
HWY_INLINE Vec3s add_offsets(const Vec3s& to, const Reader& reader, Property property, Floats weight) {
  return reader.has(property) ? add_times(to, reader.offsets(property), hn::Mul(weight, reader.unit(property))) : to;
}

template <typename Reader>
HWY_INLINE Transforms read_transforms(const Reader& reader, const Transforms& rest) {
  return {reader.has(Property::kRotation) ? reader.rotations() : rest.rotation,
          add_offsets(rest.translation, reader, Property::kTranslation, all(1)),
          add_offsets(rest.scale, reader, Property::kScale, all(1))};
}

template <typename Reader>
HWY_INLINE void add_to_sum(const Reader& reader, Floats weight, WeightedSum& sum) {
  add_rotations(reader.has(Property::kRotation) ? reader.rotations() : reader.resting_rotations(), weight, sum);
  sum.sums.translation = add_offsets(sum.sums.translation, reader, Property::kTranslation, weight);
  sum.sums.scale = add_offsets(sum.sums.scale, reader, Property::kScale, weight);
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
  const Floats towards =
      signed_towards(pose.rotation, source.rotation, hn::Mul(share, inverse_length(source.rotation)));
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
  Quats part = times(change, hn::CopySignToAbs(hn::Mul(share, inverse_length(to.rotation)), change.w));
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
