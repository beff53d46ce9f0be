#include "graph/blend_space.h"

#include <algorithm>
#include <cmath>

namespace sinew::graphs {
namespace {

using Points = std::span<const BlendPoint>;

double cross_of(const BlendPoint& a, const BlendPoint& b) { return a.x * b.y - a.y * b.x; }

bool scale_to_one(std::span<float> weights) {
  float total = 0;
  for (const float weight : weights) total += weight;
  if (!(total > 0)) return false;
  for (float& weight : weights) weight /= total;
  return true;
}

// Out of a standstill, stride and pace each grow as the square root of the speed.
double ease_between_gaits(const BlendPoint& low, const BlendPoint& high, double share) {
  if (low.x == 0) return std::sqrt(share);
  return high.x == 0 ? 1 - std::sqrt(1 - share) : share;
}

// Thresholds may come in any order. Of equal ones, the first counts.
void weigh_on_line(Points points, double x, bool by_speed, std::span<float> weights) {
  const BlendPoint* low = nullptr;
  const BlendPoint* high = nullptr;
  for (const BlendPoint& point : points) {
    if (point.x <= x) {
      if (low == nullptr || point.x > low->x) low = &point;
    } else if (high == nullptr || point.x < high->x) {
      high = &point;
    }
  }
  double share = low == nullptr ? 1 : 0;
  if (low != nullptr && high != nullptr) {
    share = (x - low->x) / (high->x - low->x);
    if (by_speed) share = ease_between_gaits(*low, *high, share);
  }
  for (size_t i = 0; i < points.size(); ++i) {
    weights[i] = static_cast<float>(&points[i] == low ? 1 - share : (&points[i] == high ? share : 0));
  }
}

// Gives the two children on either side of the input their weights, and returns what is left.
double weigh_sector(Points points, const BlendPoint& input, std::span<float> weights) {
  const auto nearness = [&](const BlendPoint& point) { return (point.x * input.x + point.y * input.y) / point.radius; };
  const BlendPoint* before = nullptr;
  const BlendPoint* after = nullptr;
  for (const BlendPoint& point : points) {
    const BlendPoint*& best = cross_of(point, input) > 0 ? before : after;
    if (point.radius > 0 && (best == nullptr || nearness(point) > nearness(*best))) best = &point;
  }
  if (before == nullptr || after == nullptr || cross_of(*before, *after) <= 0) return 1;
  const double a = cross_of(input, *after) / cross_of(*before, *after);
  const double b = cross_of(*before, input) / cross_of(*before, *after);
  const double total = std::max(1.0, a + b);
  weights[before - points.data()] = static_cast<float>(a / total);
  weights[after - points.data()] = static_cast<float>(b / total);
  return total - (a + b);
}

void weigh_simple(Points points, const BlendPoint& input, std::span<float> weights) {
  std::ranges::fill(weights, 0.0f);
  const auto left_over = static_cast<float>(weigh_sector(points, input, weights));
  if (const auto centre = std::ranges::find(points, 0.0, &BlendPoint::radius); centre != points.end()) {
    weights[centre - points.begin()] = left_over;
    return;
  }
  for (float& weight : weights) weight += left_over / static_cast<float>(weights.size());
}

// The two functions below say how far the input has come on the way from one child to another:
// the gradient bands of Johansen, "Automated Semi-Procedural Animation for Character Locomotion", 6.3.
double progress_along(double dx, double dy, double ex, double ey) {
  const double span = ex * ex + ey * ey;
  return span > 0 ? (dx * ex + dy * ey) / span : 0;
}

double cartesian_progress(const BlendPoint& from, const BlendPoint& to, const BlendPoint& input) {
  return progress_along(input.x - from.x, input.y - from.y, to.x - from.x, to.y - from.y);
}

double signed_angle(const BlendPoint& from, const BlendPoint& to) {
  if (from.radius == 0 || to.radius == 0) return 0;
  const double angle = to.angle_rad - from.angle_rad;
  return angle > kPi ? angle - 2 * kPi : (angle < -kPi ? angle + 2 * kPi : angle);
}

// Straight behind a child the signed angle leaps from pi to -pi, and its weight could leap too.
// Close to there, the angle is led over to the side that `spread` lies on.
double without_leap(double angle, double spread) {
  constexpr double kSeamRad = 0.1 * kPi;
  const double gap = kPi - std::abs(angle);
  return angle * spread < 0 && gap < kSeamRad ? angle * (2 * gap / kSeamRad - 1) : angle;
}

double polar_progress(const BlendPoint& from, const BlendPoint& to, const BlendPoint& input) {
  constexpr double kAngleWeight = 2;
  constexpr double kOppositeRad = 0.99 * kPi;
  const double mean_radius = (from.radius + to.radius) / 2;

  double spread = signed_angle(from, to);
  double angle = signed_angle(from, input);
  double scale = kAngleWeight;
  if (from.radius == 0) {
    spread = signed_angle(to, input);
    scale = 1;
  } else if (to.radius == 0) {
    spread = angle;
    scale = 1;
  } else if (input.radius == 0) {
    angle = spread;
  } else if (std::abs(spread) >= kOppositeRad) {
    spread = std::abs(spread);
    angle = std::abs(angle);
  } else {
    angle = without_leap(angle, spread);
  }
  scale *= mean_radius;
  return progress_along(input.radius - from.radius, scale * angle, to.radius - from.radius, scale * spread);
}

template <auto progress>
void weigh_bands(Points points, const BlendPoint& input, std::span<float> weights) {
  for (size_t i = 0; i < points.size(); ++i) {
    double influence = 1;
    for (size_t j = 0; j < points.size() && influence > 0; ++j) {
      if (j != i) influence = std::min(influence, 1 - progress(points[i], points[j], input));
    }
    weights[i] = static_cast<float>(std::max(influence, 0.0));
  }
  if (scale_to_one(weights)) return;
  const auto nearest = std::ranges::min_element(points, {}, [&](const BlendPoint& point) {
    return (point.x - input.x) * (point.x - input.x) + (point.y - input.y) * (point.y - input.y);
  });
  weights[nearest - points.begin()] = 1;
}

}  // namespace

BlendPoint BlendPoint::at(Vec2 position) noexcept {
  const double x = position.x;
  const double y = position.y;
  return {x, y, std::sqrt(x * x + y * y), strict::atan2(y, x)};
}

void weigh(BlendType type, Points points, Vec2 input, std::span<float> weights) noexcept {
  switch (points.size() < 2 ? BlendType::k1d : type) {
    case BlendType::kSimpleDirectional:
      return weigh_simple(points, {input.x, input.y}, weights);
    case BlendType::kFreeformDirectional:
      return weigh_bands<polar_progress>(points, BlendPoint::at(input), weights);
    case BlendType::kFreeformCartesian:
      return weigh_bands<cartesian_progress>(points, {input.x, input.y}, weights);
    default:
      return weigh_on_line(points, input.x, type == BlendType::kSpeed, weights);
  }
}

void weigh_directly(bool normalise, std::span<float> weights) noexcept {
  for (float& weight : weights) weight = std::max(0.0f, weight);
  if (normalise) scale_to_one(weights);
}

void cut_small_weights(std::span<float> weights) noexcept {
  constexpr float kLeastShare = 0.01f;
  const auto is_small = [](float weight) { return weight > 0 && weight < kLeastShare; };
  if (std::ranges::none_of(weights, is_small) || std::ranges::max(weights) < kLeastShare) return;
  std::ranges::replace_if(weights, is_small, 0.0f);
  scale_to_one(weights);
}

}  // namespace sinew::graphs
