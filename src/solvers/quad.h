#pragma once

#include <array>
#include <bit>
#include <cmath>

#include "sinew/core/transform.h"

// One vector or quaternion in one register, for work that goes joint by joint and so cannot use the
// runtime's wide kernels. Every operation is exact, so each platform gives the same bits.
namespace sinew::solvers {

#if defined(__GNUC__)
using Quad = float __attribute__((vector_size(16)));
#else
struct Quad {
  std::array<float, 4> lanes;

  float operator[](size_t lane) const { return lanes[lane]; }
  friend Quad operator+(Quad a, Quad b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]}; }
  friend Quad operator-(Quad a, Quad b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]}; }
  friend Quad operator*(Quad a, Quad b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}; }
  friend Quad operator/(Quad a, Quad b) { return {a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]}; }
};
#endif

namespace quad {

inline Quad of(Vec3 v, float w = 0) { return Quad{v.x, v.y, v.z, w}; }
inline Quad of(Quat q) { return Quad{q.x, q.y, q.z, q.w}; }
inline Quad all(float value) { return Quad{value, value, value, value}; }
inline Vec3 to_vec3(Quad q) { return {q[0], q[1], q[2]}; }
inline Quat to_quat(Quad q) { return {q[0], q[1], q[2], q[3]}; }

template <int A, int B, int C, int D>
Quad pick(Quad q) {
#if defined(__GNUC__)
  // SSE2 shuffles whole numbers without first copying the register.
  using Words = int __attribute__((vector_size(16)));
  const auto words = std::bit_cast<Words>(q);
  return std::bit_cast<Quad>(Words{words[A], words[B], words[C], words[D]});
#else
  return Quad{q[A], q[B], q[C], q[D]};
#endif
}

/// Over all four lanes. A vector's fourth is 0.
inline float dot(Quad a, Quad b) {
  const Quad products = a * b;
  const Quad pairs = products + pick<2, 3, 2, 3>(products);
  return pairs[0] + pairs[1];
}

/// The fourth lane is 0.
inline Quad cross(Quad a, Quad b) {
  return pick<1, 2, 0, 3>(a) * pick<2, 0, 1, 3>(b) - pick<2, 0, 1, 3>(a) * pick<1, 2, 0, 3>(b);
}

inline Quad lerp(Quad from, Quad to, float share) { return from + (to - from) * all(share); }

inline Quad inverse(Quad q) { return q * Quad{-1, -1, -1, 1}; }

/// The product of two quaternions.
inline Quad compose(Quad a, Quad b) {
  const Quad sum = pick<0, 1, 2, 0>(a) * pick<3, 3, 3, 0>(b) + pick<1, 2, 0, 1>(a) * pick<2, 0, 1, 1>(b);
  return pick<3, 3, 3, 3>(a) * b - pick<2, 0, 1, 2>(a) * pick<1, 2, 0, 2>(b) + sum * Quad{1, 1, 1, -1};
}

inline Quad rotate(Quad q, Quad v) {
  const Quad twice = cross(q, v + v);
  return v + twice * pick<3, 3, 3, 3>(q) + cross(q, twice);
}

inline Quad nlerp(Quad from, Quad to, float share) {
  const Quad sum = from * all(1 - share) + to * all(std::copysign(1.0f, dot(from, to)) * share);
  return sum / all(std::sqrt(dot(sum, sum)));
}

}  // namespace quad
}  // namespace sinew::solvers
