#pragma once

#include "sinew/core/vector.h"

namespace sinew {

/// A rotation. In `a * b`, `b` acts first.
template <typename T>
struct BasicQuat {
  T x = 0, y = 0, z = 0, w = 1;

  constexpr BasicVec3<T> xyz() const { return {x, y, z}; }

  /// The same rotation in another precision.
  template <typename U>
  constexpr BasicQuat<U> as() const {
    return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z), static_cast<U>(w)};
  }

  friend constexpr bool operator==(BasicQuat, BasicQuat) = default;
  friend constexpr BasicQuat operator-(BasicQuat a) { return {-a.x, -a.y, -a.z, -a.w}; }
  friend constexpr BasicQuat operator+(BasicQuat a, BasicQuat b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  }
  friend constexpr BasicQuat operator*(BasicQuat a, T s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }
  friend constexpr BasicQuat operator*(BasicQuat a, BasicQuat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
  }
  /// Rotates a vector.
  friend constexpr BasicVec3<T> operator*(BasicQuat q, BasicVec3<T> v) {
    const BasicVec3<T> twice = cross(q.xyz(), v) * 2;
    return v + twice * q.w + cross(q.xyz(), twice);
  }
};

using Quat = BasicQuat<float>;
using Quatd = BasicQuat<double>;

template <typename T>
constexpr T dot(BasicQuat<T> a, BasicQuat<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// For a quaternion of unit length.
template <typename T>
constexpr BasicQuat<T> inverse(BasicQuat<T> q) {
  return {-q.x, -q.y, -q.z, q.w};
}

/// Gives no rotation for a quaternion of zero length.
template <typename T>
BasicQuat<T> normalize(BasicQuat<T> q) {
  const T size = std::sqrt(dot(q, q));
  return size > static_cast<T>(1e-18) ? q * (1 / size) : BasicQuat<T>{};
}

/// `q` or `-q`, whichever lies nearer to `neighbour`. Both are the same rotation.
template <typename T>
constexpr BasicQuat<T> same_hemisphere(BasicQuat<T> q, BasicQuat<T> neighbour) {
  return dot(q, neighbour) < 0 ? -q : q;
}

template <typename T>
BasicQuat<T> axis_angle(BasicVec3<T> unit_axis, std::type_identity_t<T> angle_rad) {
  const BasicVec3<T> v = unit_axis * static_cast<T>(strict::sin(angle_rad / 2));
  return {v.x, v.y, v.z, static_cast<T>(strict::cos(angle_rad / 2))};
}

/// How far `q` turns, in radians from 0 to pi.
template <typename T>
T angle_of(BasicQuat<T> q) {
  return static_cast<T>(2 * strict::atan2(length(q.xyz()), std::abs(q.w)));
}

template <typename T>
T angle_between(BasicQuat<T> a, BasicQuat<T> b) {
  return angle_of(a * inverse(b));
}

/// The axis times the angle in radians, the short way round.
template <typename T>
BasicVec3<T> to_rotation_vector(BasicQuat<T> q) {
  return normalize(q.w < 0 ? -q.xyz() : q.xyz()) * angle_of(q);
}

template <typename T>
BasicQuat<T> from_rotation_vector(BasicVec3<T> v) {
  return axis_angle(normalize(v), length(v));
}

/// The shortest rotation that takes the direction of `from` to that of `to`; none if either is zero.
template <typename T>
BasicQuat<T> shortest_arc(BasicVec3<T> from, BasicVec3<T> to) {
  const BasicVec3<T> a = normalize(from);
  const BasicVec3<T> b = normalize(to);
  const BasicVec3<T> sum = a + b;
  if (dot(a, b) < 0 && dot(sum, sum) < static_cast<T>(1e-10)) {
    const BasicVec3<T> axis = perpendicular(a);
    return {axis.x, axis.y, axis.z, 0};
  }
  const BasicVec3<T> axis = cross(a, sum);  // Equals a x b, and keeps its digits near a half turn.
  return normalize(BasicQuat<T>{axis.x, axis.y, axis.z, dot(sum, sum) / 2});
}

/// Blends the short way round, at a speed that is only nearly even.
template <typename T>
BasicQuat<T> nlerp(BasicQuat<T> from, BasicQuat<T> to, std::type_identity_t<T> share) {
  return normalize(from * (1 - share) + same_hemisphere(to, from) * share);
}

/// Blends the short way round, at an even speed.
template <typename T>
BasicQuat<T> slerp(BasicQuat<T> from, BasicQuat<T> to, std::type_identity_t<T> share) {
  constexpr double kNlerpIsExact = std::is_same_v<T, float> ? 1 - 2e-4 : 1 - 1e-10;
  const double cosine = std::abs(dot(from, to));
  if (cosine > kNlerpIsExact) return nlerp(from, to, share);
  const double angle = strict::acos(cosine);
  return normalize(from * static_cast<T>(strict::sin((1 - share) * angle)) +
                   same_hemisphere(to, from) * static_cast<T>(strict::sin(share * angle)));
}

/// The part of `q` that turns about `unit_axis`, such that `q = swing * twist`.
template <typename T>
BasicQuat<T> twist_about(BasicQuat<T> q, BasicVec3<T> unit_axis) {
  const BasicVec3<T> along = unit_axis * dot(q.xyz(), unit_axis);
  return normalize(BasicQuat<T>{along.x, along.y, along.z, q.w});
}

/// The angle of `twist_about`, in radians from -pi to pi.
template <typename T>
T twist_angle(BasicQuat<T> q, BasicVec3<T> unit_axis) {
  const T along = dot(q.xyz(), unit_axis);
  return static_cast<T>(2 * strict::atan2(q.w < 0 ? -along : along, std::abs(q.w)));
}

/// The rotation that takes +X, +Y and +Z to three orthonormal, right-handed axes.
template <typename T>
BasicQuat<T> from_axes(BasicVec3<T> x, BasicVec3<T> y, BasicVec3<T> z) {
  // Each row is the answer times one of its own components. The largest loses the fewest digits.
  using Q = BasicQuat<T>;
  if (x.x + y.y + z.z > 0) return normalize(Q{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
  if (x.x >= y.y && x.x >= z.z) return normalize(Q{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
  if (y.y >= z.z) return normalize(Q{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
  return normalize(Q{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/// The rotation that takes `from` exactly onto `to`, and `from_side` as near to `to_side` as it can.
template <typename T>
BasicQuat<T> align(BasicVec3<T> from, BasicVec3<T> from_side, BasicVec3<T> to, BasicVec3<T> to_side) {
  const BasicQuat<T> swing = shortest_arc(from, to);
  const BasicVec3<T> axis = normalize(to);
  const BasicVec3<T> have = reject(swing * from_side, axis);
  const BasicVec3<T> want = reject(to_side, axis);
  const auto roll = static_cast<T>(strict::atan2(dot(cross(have, want), axis), dot(have, want)));
  return axis_angle(axis, roll) * swing;
}

template <typename T>
bool is_finite(BasicQuat<T> q) {
  return is_finite(q.xyz()) && std::isfinite(q.w);
}

}  // namespace sinew
