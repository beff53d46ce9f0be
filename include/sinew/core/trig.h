#pragma once

/// Functions that give the same bits on every platform, which the C library's do not.
/// Whatever is saved or sent to a peer is computed with these. They are good to about 1e-15.
namespace sinew::strict {

double sin(double angle_rad) noexcept;
double cos(double angle_rad) noexcept;
double atan2(double y, double x) noexcept;
/// The argument is clamped to [-1, 1], so rounding in a dot product gives no NaN.
double asin(double sine) noexcept;
/// The argument is clamped to [-1, 1].
double acos(double cosine) noexcept;
double exp(double power) noexcept;
double log(double value) noexcept;

}  // namespace sinew::strict

namespace sinew {

inline constexpr double kPi = 3.14159265358979323846;

template <typename T>
constexpr T radians(T angle_deg) noexcept {
  return angle_deg * static_cast<T>(kPi / 180);
}

template <typename T>
constexpr T degrees(T angle_rad) noexcept {
  return angle_rad * static_cast<T>(180 / kPi);
}

}  // namespace sinew
