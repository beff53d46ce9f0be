#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "sinew/core/trig.h"

namespace sinew {

struct Vec2 {
  float x = 0, y = 0;
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

struct Vec4 {
  float x = 0, y = 0, z = 0, w = 0;
  friend constexpr bool operator==(Vec4, Vec4) = default;
};

template <typename T>
struct BasicVec3 {
  T x = 0, y = 0, z = 0;

  constexpr T operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  constexpr T& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }

  /// The same vector in another precision.
  template <typename U>
  constexpr BasicVec3<U> as() const {
    return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
  }

  friend constexpr bool operator==(BasicVec3, BasicVec3) = default;
  friend constexpr BasicVec3 operator-(BasicVec3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr BasicVec3 operator+(BasicVec3 a, BasicVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr BasicVec3 operator-(BasicVec3 a, BasicVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  /// Component by component.
  friend constexpr BasicVec3 operator*(BasicVec3 a, BasicVec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend constexpr BasicVec3 operator*(BasicVec3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend constexpr BasicVec3 operator*(T s, BasicVec3 a) { return a * s; }
  friend constexpr BasicVec3 operator/(BasicVec3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  constexpr BasicVec3& operator+=(BasicVec3 b) { return *this = *this + b; }
  constexpr BasicVec3& operator-=(BasicVec3 b) { return *this = *this - b; }
  constexpr BasicVec3& operator*=(T s) { return *this = *this * s; }
};

using Vec3 = BasicVec3<float>;
using Vec3d = BasicVec3<double>;

/// A character's own directions in Sinew's space: metres, right-handed.
inline constexpr Vec3 kLeft{1, 0, 0};
inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kForward{0, 0, 1};

template <typename T>
constexpr T dot(BasicVec3<T> a, BasicVec3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <typename T>
constexpr BasicVec3<T> cross(BasicVec3<T> a, BasicVec3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <typename T>
T length(BasicVec3<T> a) {
  return std::sqrt(dot(a, a));
}

template <typename T>
T distance(BasicVec3<T> a, BasicVec3<T> b) {
  return length(a - b);
}

/// Gives `fallback` for a vector that has no direction.
template <typename T>
BasicVec3<T> normalize(BasicVec3<T> a, BasicVec3<T> fallback = {}) {
  const T size = length(a);
  return size > static_cast<T>(1e-18) ? a / size : fallback;
}

template <typename T>
constexpr BasicVec3<T> lerp(BasicVec3<T> from, BasicVec3<T> to, std::type_identity_t<T> share) {
  return from + (to - from) * share;
}

/// The part of `a` that is at right angles to `unit_axis`.
template <typename T>
constexpr BasicVec3<T> reject(BasicVec3<T> a, BasicVec3<T> unit_axis) {
  return a - unit_axis * dot(a, unit_axis);
}

/// Some unit vector at right angles to `a`.
template <typename T>
BasicVec3<T> perpendicular(BasicVec3<T> a) {
  using V = BasicVec3<T>;
  return normalize(std::abs(a.x) > std::abs(a.z) ? V{-a.y, a.x, 0} : V{0, -a.z, a.y}, V{1, 0, 0});
}

/// In radians, from 0 to pi. The vectors need not be of unit length.
template <typename T>
T angle_between(BasicVec3<T> a, BasicVec3<T> b) {
  return static_cast<T>(strict::atan2(length(cross(a, b)), dot(a, b)));
}

template <typename T>
constexpr BasicVec3<T> min_each(BasicVec3<T> a, BasicVec3<T> b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <typename T>
constexpr BasicVec3<T> max_each(BasicVec3<T> a, BasicVec3<T> b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

template <typename T>
bool is_finite(BasicVec3<T> a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// Eases from 0 at `from` to 1 at `to`, flat at both ends. `from` may be the greater.
constexpr float smoothstep(float from, float to, float value) {
  const float share = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
  return share * share * (3 - 2 * share);
}

}  // namespace sinew
