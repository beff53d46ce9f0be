#include "sinew/core/trig.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

// Only operations that IEEE 754 rounds exactly are used here. Each function brings its argument
// into a small range, where a Taylor series converges to double precision.
namespace sinew::strict {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kLog2 = 0.69314718055994530942;

// The coefficients sign^k / (first + k * step)!.
template <size_t Count>
constexpr std::array<double, Count> factorial_series(int first, int step, double sign) {
  std::array<double, Count> terms{};
  double term = 1;
  int order = first;
  for (double& slot : terms) {
    slot = term;
    for (int i = 0; i < step; ++i) term /= ++order;
    term *= sign;
  }
  return terms;
}

// The coefficients sign^k / (2k + 1).
template <size_t Count>
constexpr std::array<double, Count> odd_series(double sign) {
  std::array<double, Count> terms{};
  double numerator = 1;
  for (size_t k = 0; k < Count; ++k) {
    terms[k] = numerator / static_cast<double>(2 * k + 1);
    numerator *= sign;
  }
  return terms;
}

constexpr auto kSine = factorial_series<8>(1, 2, -1);
constexpr auto kCosine = factorial_series<9>(0, 2, -1);
constexpr auto kExponential = factorial_series<14>(0, 1, 1);
constexpr auto kArcTangent = odd_series<12>(-1);
constexpr auto kAreaTangent = odd_series<11>(1);

template <size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms.back();
  for (size_t k = Count - 1; k-- > 0;) sum = sum * x + terms[k];
  return sum;
}

// sin(angle + extra_quarters * pi / 2).
double shifted_sine(double angle_rad, int extra_quarters) {
  if (!std::isfinite(angle_rad)) return kNan;
  // The head has 33 significant bits, so its product with a count below 2^20 is exact.
  constexpr double kQuarterHead = 1.57079632673412561417;
  constexpr double kQuarterTail = 6.07710050650619224932e-11;
  constexpr double kExactUpTo = 1e6;
  const double angle = std::abs(angle_rad) < kExactUpTo ? angle_rad : std::fmod(angle_rad, 2 * kPi);
  const double quarters = std::floor(angle * (2 / kPi) + 0.5);
  const double x = (angle - quarters * kQuarterHead) - quarters * kQuarterTail;
  const unsigned quadrant = static_cast<unsigned>(static_cast<int>(quarters) + extra_quarters) % 4;
  const double value = quadrant % 2 == 0 ? x * polynomial(kSine, x * x) : polynomial(kCosine, x * x);
  return quadrant < 2 ? value : -value;
}

// For a tangent in [0, 1]: steps back by 0, 22.5 or 45 degrees, whichever is nearest.
double small_arc_tangent(double tangent) {
  constexpr double kTanEighthPi = 0.41421356237309504880;
  double base = 0;
  double x = tangent;
  if (tangent > 0.668) {
    base = kPi / 4;
    x = (tangent - 1) / (1 + tangent);
  } else if (tangent > 0.199) {
    base = kPi / 8;
    x = (tangent - kTanEighthPi) / (1 + tangent * kTanEighthPi);
  }
  return base + x * polynomial(kArcTangent, x * x);
}

}  // namespace

double sin(double angle_rad) noexcept { return shifted_sine(angle_rad, 0); }

double cos(double angle_rad) noexcept { return shifted_sine(angle_rad, 1); }

double atan2(double y, double x) noexcept {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  if (rise == 0 && run == 0) return 0;
  double angle = rise > run ? kPi / 2 - small_arc_tangent(run / rise) : small_arc_tangent(rise / run);
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

double asin(double sine) noexcept {
  const double s = std::clamp(sine, -1.0, 1.0);
  return atan2(s, std::sqrt((1 - s) * (1 + s)));
}

double acos(double cosine) noexcept {
  const double c = std::clamp(cosine, -1.0, 1.0);
  return atan2(std::sqrt((1 - c) * (1 + c)), c);
}

double exp(double power) noexcept {
  if (std::isnan(power)) return kNan;
  const double bounded = std::clamp(power, -800.0, 800.0);  // Beyond this, ldexp gives 0 or infinity.
  const double doublings = std::floor(bounded / kLog2 + 0.5);
  // log 2 in two parts, the first so short that its multiples are exact.
  constexpr double kLog2Head = 355.0 / 512;
  constexpr double kLog2Tail = -2.1219444005469058277e-4;
  const double rest = (bounded - doublings * kLog2Head) - doublings * kLog2Tail;
  return std::ldexp(polynomial(kExponential, rest), static_cast<int>(doublings));
}

double log(double value) noexcept {
  if (value == 0) return -std::numeric_limits<double>::infinity();
  if (!(value > 0)) return kNan;
  if (std::isinf(value)) return value;
  int doublings = 0;
  double fraction = std::frexp(value, &doublings);
  if (fraction * fraction < 0.5) {
    fraction *= 2;
    --doublings;
  }
  const double x = (fraction - 1) / (fraction + 1);
  return doublings * kLog2 + 2 * x * polynomial(kAreaTangent, x * x);
}

}  // namespace sinew::strict
