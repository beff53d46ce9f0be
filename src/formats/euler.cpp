#include "formats/euler.h"

#include <array>

namespace sinew {
namespace {

struct EulerAxes {
  int first, second, third;
};

EulerAxes axes_of(RotationOrder order) {
  constexpr std::array<EulerAxes, 6> kAxes{{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  return kAxes[static_cast<size_t>(order)];
}

Quatd turn_about(int axis, double angle_rad) {
  if (angle_rad == 0) return {};
  Vec3d unit;
  unit[axis] = 1;
  return axis_angle(unit, angle_rad);
}

Vec3d unwound(Vec3d angles_rad, Vec3d previous_rad) {
  for (int axis = 0; axis < 3; ++axis) {
    angles_rad[axis] += 2 * kPi * std::round((previous_rad[axis] - angles_rad[axis]) / (2 * kPi));
  }
  return angles_rad;
}

}  // namespace

Quatd from_euler(Vec3d angles_rad, RotationOrder order) {
  const auto [i, j, k] = axes_of(order);
  return turn_about(k, angles_rad[k]) * turn_about(j, angles_rad[j]) * turn_about(i, angles_rad[i]);
}

// After Bernardes and Viollet, "Quaternion to Euler angles conversion" (2022): the quaternion gives
// the half sum and half difference of the outer angles directly, and stays exact at gimbal lock.
Vec3d to_euler(Quatd rotation, RotationOrder order, Vec3d previous_rad) {
  if (rotation.xyz() == Vec3d{}) return unwound({}, previous_rad);
  const auto [i, j, k] = axes_of(order);
  const double parity = (i + 1) % 3 == j ? 1 : -1;
  const Vec3d v = rotation.xyz();
  const double sum_cos = rotation.w - v[j];
  const double sum_sin = parity * v[k] + v[i];
  const double difference_cos = rotation.w + v[j];
  const double difference_sin = parity * v[k] - v[i];
  const double sum_size = std::sqrt(sum_cos * sum_cos + sum_sin * sum_sin);
  const double difference_size = std::sqrt(difference_cos * difference_cos + difference_sin * difference_sin);

  // At gimbal lock one of the two is only a float's rounding noise, and keeps its previous value.
  constexpr double kLocked = 5e-7;
  const double half_sum =
      sum_size < kLocked ? (parity * previous_rad[k] + previous_rad[i]) / 2 : strict::atan2(sum_sin, sum_cos);
  const double half_difference = difference_size < kLocked ? (parity * previous_rad[k] - previous_rad[i]) / 2
                                                           : strict::atan2(difference_sin, difference_cos);
  Vec3d direct;
  direct[i] = half_sum - half_difference;
  direct[j] = 2 * strict::atan2(difference_size, sum_size) - kPi / 2;
  direct[k] = parity * (half_sum + half_difference);

  Vec3d flipped = direct + Vec3d{kPi, kPi, kPi};
  flipped[j] = kPi - direct[j];
  direct = unwound(direct, previous_rad);
  flipped = unwound(flipped, previous_rad);
  return distance(flipped, previous_rad) < distance(direct, previous_rad) ? flipped : direct;
}

}  // namespace sinew
