#include "rigging/fitting/upright.h"

#include "rigging/fitting/figure.h"

namespace sinew::rigging {
namespace {

constexpr float kFigureCells = 160;

// The level direction in which the surface spreads most. Nothing if that is near an axis.
std::optional<Vec3> widest_way(const Surface& surface, Vec3 up) {
  const Vec3 other = cross(kLeft, up);
  std::array<double, 6> sums{};  // Of 1, a, b, aa, ab and bb, by area.
  for (const Triangle& corners : surface.triangles) {
    const Vec3 centre = point_at(surface, corners, Vec3{1, 1, 1} / 3) - surface.points.front();
    const double a = centre.x;
    const double b = dot(centre, other);
    const std::array terms{1.0, a, b, a * a, a * b, b * b};
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += terms[i] * length(surface.area_of(corners));
  }
  const auto [area, a, b, aa, ab, bb] = sums;
  const double angle = strict::atan2(2 * (ab * area - a * b), (aa * area - a * a) - (bb * area - b * b)) / 2;
  if (std::abs(angle) < radians(5.0) || std::abs(angle) > radians(85.0)) return std::nullopt;
  return kLeft * static_cast<float>(strict::cos(angle)) + other * static_cast<float>(strict::sin(angle));
}

// The line about which the front view is most nearly symmetric.
float middle_line(const Solid& solid) {
  const int width = solid.size[0];
  std::vector<float> front;
  for (int x = 0; x < width; ++x) {
    for (int y = 0; y < solid.size[1]; ++y) front.push_back(thickness_at(solid, x, y));
  }
  int best = width - 1;
  float most = 0;
  for (int twice = width / 2; twice < width * 3 / 2; ++twice) {
    float shared = 0;
    for (int x = std::max(0, twice - width + 1); 2 * x <= twice; ++x) {
      for (int y = 0; y < solid.size[1]; ++y) {
        shared += std::min(front[x * solid.size[1] + y], front[(twice - x) * solid.size[1] + y]) *
                  (2 * x == twice ? 0.5f : 1);
      }
    }
    if (shared > most) {
      most = shared;
      best = twice;
    }
  }
  return solid.origin.x + (static_cast<float>(best) / 2 + 0.5f) * solid.cell;
}

// Nothing if the mesh has no height that way up.
std::optional<Upright> stand_facing(const Surface& surface, Vec3 up, Vec3 forward) {
  const Quat model_from_body = from_axes(cross(up, forward), up, forward);
  Upright upright{.surface = surface};
  std::vector<Vec3>& points = upright.surface.points;
  for (Vec3& point : points) point = inverse(model_from_body) * point;
  const Bounds bounds = bounds_of_points(points);
  const float height = bounds.high.y - bounds.low.y;
  if (!(height > 0.2f * longest_side(bounds))) return std::nullopt;
  Vec3 origin{(bounds.low.x + bounds.high.x) / 2, bounds.low.y, (bounds.low.z + bounds.high.z) / 2};
  for (Vec3& point : points) point = (point - origin) / height;
  upright.solid = make_solid(upright.surface, bounds_of_points(points), 1 / kFigureCells);

  const Vec3 middle{middle_line(upright.solid), 0, level_section(upright.solid, {0, 0.5f, 0}, 10).centre.z};
  for (Vec3& point : points) point -= middle;
  upright.solid.origin -= middle;
  origin += middle * height;
  upright.model_from_body = to_affine(Transform{model_from_body * origin, model_from_body, Vec3{1, 1, 1} * height});
  const auto volume_of = [](const Solid& solid) { return static_cast<float>(std::ranges::count(solid.filled, 1)); };
  upright.symmetry = volume_of(symmetric_part(upright.solid)) / std::max(volume_of(upright.solid), 1.0f);
  return upright;
}

}  // namespace

std::vector<Upright> stand_up(const Surface& surface, Vec3 up, std::optional<Vec3> facing_model) {
  std::vector<Vec3> forwards{cross(kLeft, up), kLeft};
  if (const std::optional<Vec3> widest = widest_way(surface, up)) forwards.push_back(cross(*widest, up));
  if (facing_model) forwards = {reject(normalize(*facing_model), up)};
  std::vector<Upright> ways;
  for (const Vec3 forward : forwards) {
    if (length(forward) < 0.5f) continue;
    if (std::optional<Upright> upright = stand_facing(surface, up, normalize(forward)))
      ways.push_back(std::move(*upright));
  }
  std::ranges::stable_sort(ways, std::greater(), &Upright::symmetry);
  // From the side, a fox has a head and a tail that would pass for arms.
  while (!ways.empty() && ways.back().symmetry < ways.front().symmetry - 0.25f) ways.pop_back();
  return ways;
}

void turn_round(Upright& upright) {
  constexpr Vec3 kHalfTurn{-1, 1, -1};
  upright.model_from_body.x = -upright.model_from_body.x;
  upright.model_from_body.z = -upright.model_from_body.z;
  for (Vec3& point : upright.surface.points) point = point * kHalfTurn;
  const Solid before = upright.solid;
  Solid& solid = upright.solid;
  for (const int axis : {0, 2})
    solid.origin[axis] = -before.origin[axis] - static_cast<float>(before.size[axis]) * before.cell;
  for (size_t cell = 0; cell < solid.filled.size(); ++cell)
    solid.filled[cell] = before.contains(solid.centre_of(cell) * kHalfTurn) ? 1 : 0;
}

Solid symmetric_part(const Solid& solid) {
  Solid both = solid;
  for (size_t cell = 0; cell < both.filled.size(); ++cell) {
    if (both.filled[cell] != 0 && !solid.contains(solid.centre_of(cell) * Vec3{-1, 1, 1})) both.filled[cell] = 0;
  }
  return both;
}

}  // namespace sinew::rigging
