#pragma once

#include "sinew/core/quaternion.h"

namespace sinew {

/// Scales, then rotates, then translates.
template <typename T>
struct BasicTransform {
  BasicVec3<T> translation;
  BasicQuat<T> rotation;
  BasicVec3<T> scale{1, 1, 1};

  template <typename U>
  constexpr BasicTransform<U> as() const {
    return {translation.template as<U>(), rotation.template as<U>(), scale.template as<U>()};
  }

  friend constexpr bool operator==(const BasicTransform&, const BasicTransform&) = default;
};

/// The columns of a 4x4 matrix whose last row is 0 0 0 1. In `a * b`, `b` acts first.
template <typename T>
struct BasicAffine {
  BasicVec3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, translation;

  constexpr BasicVec3<T> vector(BasicVec3<T> v) const { return x * v.x + y * v.y + z * v.z; }
  constexpr BasicVec3<T> point(BasicVec3<T> p) const { return vector(p) + translation; }

  template <typename U>
  constexpr BasicAffine<U> as() const {
    return {x.template as<U>(), y.template as<U>(), z.template as<U>(), translation.template as<U>()};
  }

  friend constexpr bool operator==(const BasicAffine&, const BasicAffine&) = default;
  friend constexpr BasicAffine operator*(const BasicAffine& a, const BasicAffine& b) {
    return {a.vector(b.x), a.vector(b.y), a.vector(b.z), a.point(b.translation)};
  }
};

using Transform = BasicTransform<float>;
using Transformd = BasicTransform<double>;
using Affine = BasicAffine<float>;
using Affined = BasicAffine<double>;

template <typename T>
constexpr BasicAffine<T> to_affine(const BasicTransform<T>& t) {
  using V = BasicVec3<T>;
  const auto [x, y, z, w] = t.rotation;
  return {V{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} * t.scale.x,
          V{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} * t.scale.y,
          V{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} * t.scale.z, t.translation};
}

template <typename T>
constexpr T determinant(const BasicAffine<T>& m) {
  return dot(m.x, cross(m.y, m.z));
}

/// A matrix that flattens space has no inverse; only its translation is undone.
template <typename T>
BasicAffine<T> inverse(const BasicAffine<T>& m) {
  const T volume = determinant(m);
  if (!std::isnormal(volume)) return {.translation = -m.translation};
  const BasicVec3<T> a = cross(m.y, m.z) / volume;
  const BasicVec3<T> b = cross(m.z, m.x) / volume;
  const BasicVec3<T> c = cross(m.x, m.y) / volume;
  BasicAffine<T> result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
  result.translation = -result.vector(m.translation);
  return result;
}

/// The rotation in a matrix. A mirror counts as a negative scale along x.
template <typename T>
BasicQuat<T> rotation_of(const BasicAffine<T>& m) {
  const BasicVec3<T> x = normalize(determinant(m) < 0 ? -m.x : m.x);
  const BasicVec3<T> y = normalize(m.y);
  const BasicVec3<T> z = normalize(m.z);
  // An axis that is scaled to nothing is restored from the other two.
  return from_axes(normalize(x, cross(y, z)), normalize(y, cross(z, x)), normalize(z, cross(x, y)));
}

/// Shear is lost. A mirror becomes a negative scale along x.
template <typename T>
BasicTransform<T> to_transform(const BasicAffine<T>& m) {
  const T mirror = determinant(m) < 0 ? -1 : 1;
  return {m.translation, rotation_of(m), {mirror * length(m.x), length(m.y), length(m.z)}};
}

template <typename T>
BasicTransform<T> lerp(const BasicTransform<T>& from, const BasicTransform<T>& to, std::type_identity_t<T> share) {
  return {lerp(from.translation, to.translation, share), slerp(from.rotation, to.rotation, share),
          lerp(from.scale, to.scale, share)};
}

}  // namespace sinew
