#include "motion/ground_path.h"

#include <algorithm>
#include <functional>

namespace sinew {
namespace {

constexpr float kSmoothingS = 0.25f;  // Evens out the sway of steps, and follows a start or a stop.
constexpr float kEvenShare = 0.15f;
constexpr float kEvenRad = radians(25.0f);
constexpr float kNearOriginShare = 0.5f;

Vec3 on_chord(std::span<const Vec3> points, size_t i) {
  return lerp(points.front(), points.back(),
              static_cast<float>(i) / static_cast<float>(std::max<size_t>(points.size(), 2) - 1));
}

// Takes a point of a loop to the cycle after (1) or before (-1).
using CycleStep = std::function<Vec3(Vec3 point, float direction)>;

// A Gaussian filter. Beyond its ends a loop repeats, and any other clip is reflected through them,
// which keeps them in place.
std::vector<Vec3> smooth_points(std::span<const Vec3> points, float step_s, const CycleStep& repeat) {
  const auto last = static_cast<ptrdiff_t>(points.size()) - 1;
  const auto point = [&](ptrdiff_t i) {
    if (i < 0) return repeat ? repeat(points[i + last], -1) : points[0] * 2 - points[-i];
    if (i > last) return repeat ? repeat(points[i - last], 1) : points[last] * 2 - points[2 * last - i];
    return points[i];
  };
  const double sigma = std::min<double>(kSmoothingS / step_s, static_cast<double>(last) / 3);
  const auto reach = static_cast<ptrdiff_t>(3 * sigma);
  std::vector<float> weights;
  float total = 0;
  for (ptrdiff_t k = -reach; k <= reach; ++k) {
    total += weights.emplace_back(static_cast<float>(strict::exp(-static_cast<double>(k * k) / (2 * sigma * sigma))));
  }
  std::vector<Vec3> smooth(points.begin(), points.end());
  for (ptrdiff_t i = 0; i <= last; ++i) {
    for (ptrdiff_t k = -reach; k <= reach; ++k) smooth[i] += (point(i + k) - points[i]) * (weights[k + reach] / total);
  }
  return smooth;
}

// A line, or a standstill, where the points only sway about one. Otherwise a smooth curve.
std::vector<Vec3> without_sway(std::span<const Vec3> points, float sway, float wander, float step_s,
                               const CycleStep& repeat) {
  if (!is_even(points, wander)) return smooth_points(points, step_s, repeat);
  std::vector<Vec3> line(points.size(), points.front());
  if (distance(points.front(), points.back()) < sway) return line;
  for (size_t i = 0; i < line.size(); ++i) line[i] = on_chord(points, i);
  return line;
}

std::vector<Vec3> ground_points(std::span<const Affine> trace) {
  std::vector<Vec3> points;
  for (const Affine& matrix : trace) points.push_back(reject(matrix.translation, kUp));
  return points;
}

std::vector<float> steady_turns(std::span<const float> headings, float step_s, bool loop) {
  std::vector<Vec3> points;
  for (const float heading : headings) points.push_back(kLeft * heading);
  const CycleStep repeat = [&](Vec3 point, float direction) {
    return point + (points.back() - points.front()) * direction;
  };
  const std::vector<Vec3> steady = without_sway(points, kSwayRad, kEvenRad, step_s, loop ? repeat : nullptr);
  std::vector<float> turns;
  turns.reserve(steady.size());
  for (const Vec3 point : steady) turns.push_back(point.x - steady.front().x);
  return turns;
}

// Nothing if there is no root bone that moves, or if the body travels or turns away from it.
std::optional<GroundPath> path_of_root(const MotionRig& rig, const Clip& clip, std::span<const float> times_s,
                                       std::span<const Affine> body, bool turn) {
  const int root = floor_node_of(rig);
  if (root == kNone) return std::nullopt;
  const std::vector<Affine> trace = trace_node(rig, clip, root, times_s);
  const std::vector<Vec3> points = ground_points(trace);
  const std::vector<float> headings = headings_of(rig, root, trace);
  const std::vector<float> body_headings = headings_of(rig, rig.body, body);
  GroundPath path{.times_s = {times_s.begin(), times_s.end()}, .even = is_even(points, kEvenShare * rig.size_m)};
  bool moves = false;
  for (size_t i = 0; i < trace.size(); ++i) {
    if (length(reject(body[i].translation - points[i], kUp)) > 1.5f * rig.size_m) return std::nullopt;
    moves = moves || distance(points[i], points[0]) > 0.01f * rig.size_m || std::abs(headings[i] - headings[0]) > 0.01f;
    path.placements.push_back(Placement::taking(rig.reference[root].translation, points[i], turn ? headings[i] : 0));
  }
  const float unshared_rad =
      wrap_angle(body_headings.back() - body_headings.front() - headings.back() + headings.front());
  return moves && (!turn || std::abs(unshared_rad) < 3 * kSwayRad) ? std::optional(std::move(path)) : std::nullopt;
}

}  // namespace

bool is_even(std::span<const Vec3> points, float tolerance) {
  for (size_t i = 0; i < points.size(); ++i) {
    if (distance(points[i], on_chord(points, i)) > tolerance) return false;
  }
  return true;
}

GroundPath find_ground_path(const MotionRig& rig, const Clip& clip, bool turn) {
  const FrameGrid grid = baking_grid(clip);
  GroundPath path{.times_s = grid.times_s()};
  const std::vector<Affine> body = trace_node(rig, clip, rig.body, path.times_s);
  if (std::optional<GroundPath> authored = path_of_root(rig, clip, path.times_s, body, turn)) return *authored;

  const std::vector<Vec3> points = ground_points(body);
  const std::vector<float> turns = steady_turns(headings_of(rig, rig.body, body), grid.step_s(), clip.info.loop);
  const CycleStep repeat = [&](Vec3 point, float direction) {
    const auto [from, to] =
        direction > 0 ? std::pair(points.front(), points.back()) : std::pair(points.back(), points.front());
    return Placement::taking(from, to, direction * turns.back()).apply(point);
  };
  path.even = is_even(points, kEvenShare * rig.size_m);
  const std::vector<Vec3> steady = without_sway(points, kSwayShare * rig.size_m, kEvenShare * rig.size_m, grid.step_s(),
                                                clip.info.loop ? repeat : nullptr);

  // A clip that starts near the resting place was posed there on purpose. Any other is a capture.
  const Vec3 home = reject(rig.reference[rig.body].translation, kUp);
  const Vec3 anchor = distance(steady.front(), home) < kNearOriginShare * rig.size_m ? steady.front() : home;
  for (size_t i = 0; i < steady.size(); ++i)
    path.placements.push_back(Placement::taking(anchor, steady[i], turn ? turns[i] : 0));
  return path;
}

}  // namespace sinew
