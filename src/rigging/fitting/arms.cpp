#include "rigging/fitting/figure.h"

namespace sinew::rigging {
namespace {

constexpr float kLowestHand = 0.22f;

// The filled cell that lies farthest out, with a liking for the low end of a slanting arm.
std::optional<size_t> farthest_cell(const Solid& body, float side) {
  std::optional<size_t> best;
  float most = 0;
  for (size_t cell = 0; cell < body.filled.size(); ++cell) {
    if (body.filled[cell] == 0) continue;
    const Vec3 at = body.centre_of(cell);
    const float out = at.x * side + 0.15f * (1 - at.y);
    if (at.y < kLowestHand || at.x * side <= 0 || out <= most) continue;
    most = out;
    best = cell;
  }
  return best;
}

// In the front view, the deepest corner of the air under the arm. What is thin, such as a cape or
// a strap, counts as air. `arm` runs towards the body.
Vec3 find_armpit(const Solid& body, const Segment& arm, Vec3 tip, float side) {
  constexpr float kThin = 0.035f;
  const Vec3 inwards = normalize(Vec3{arm.to.x - arm.from.x, arm.to.y - arm.from.y, 0}, {-side, 0, 0});
  const Vec3 below = Vec3{-inwards.y, inwards.x, 0} * side;
  const Vec3 deeper = normalize(inwards + kUp);
  const auto place = [&](int x, int y) { return Vec3{body.middle_of(0, x), body.middle_of(1, y), arm.to.z}; };
  std::vector<bool> seen(static_cast<size_t>(body.size[0]) * body.size[1]);
  std::vector<std::array<int, 2>> open;
  const auto visit = [&](int x, int y) {
    if (x < 0 || y < 0 || x >= body.size[0] || y >= body.size[1] || seen[x * body.size[1] + y]) return;
    seen[x * body.size[1] + y] = true;
    const Vec3 at = place(x, y);
    const bool is_under = dot(at - arm.from, below) > 0 && at.x * side > 0 && at.y > 0.5f * tip.y;
    if (is_under && thickness_at(body, x, y) < kThin) open.push_back({x, y});
  };
  for (int y = 0; y < body.size[1]; ++y) visit(body.step_at(0, tip.x) + static_cast<int>(side), y);
  Vec3 armpit = tip;
  for (size_t i = 0; i < open.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
    const auto [x, y] = open[i];
    if (dot(place(x, y) - armpit, deeper) > 0) armpit = place(x, y);
    for (const int step : {-1, 1}) {
      visit(x + step, y);
      visit(x, y + step);
    }
  }
  return armpit;
}

// How far from the tip the rings come level with the armpit.
float distance_to_armpit(const Rings& rings, const Segment& arm, Vec3 armpit) {
  const auto passed = std::ranges::find_if(
      rings.sections, [&](const Section& ring) { return arm.share_at(ring.centre) >= arm.share_at(armpit); });
  return static_cast<float>(passed - rings.sections.begin()) * rings.step;
}

// The arm narrows just beyond the bulge of the hand, about a quarter of the way up.
float distance_to_wrist(const Rings& rings, float arm_length) {
  const float usual = 0.27f * arm_length;
  float best = usual;
  float least = INFINITY;
  float widest = 0;
  for (int step = -15; step <= 12; ++step) {
    const float off = static_cast<float>(step) / 10;
    const float along = usual * (1 + 0.45f * off);
    const float area = rings.at(along - rings.step).area + rings.at(along).area + rings.at(along + rings.step).area;
    widest = std::max(widest, area);
    if (const float cost = area / widest + 0.2f * off * off; cost < least) {
      least = cost;
      best = along;
    }
  }
  return best;
}

}  // namespace

std::optional<Arm> find_arm(const Solid& body, float side) {
  constexpr float kShortestArm = 0.1f;
  const std::optional<size_t> tip_cell = farthest_cell(body, side);
  if (!tip_cell) return std::nullopt;
  const Vec3 tip = body.centre_of(*tip_cell);
  const Rings rings = rings_from(body, *tip_cell, 1.6f * std::abs(tip.x));
  Segment line = rings.line(0.1f * std::abs(tip.x), 0.55f * std::abs(tip.x));
  Arm arm{.tip = tip};
  float free_length = 0;
  for (int pass = 0; pass < 2; ++pass) {
    arm.armpit = find_armpit(body, line, tip, side);
    free_length = distance_to_armpit(rings, line, arm.armpit);
    if (free_length < kShortestArm) return std::nullopt;
    line = rings.line(0.3f * free_length, 0.92f * free_length);
  }
  const Vec3 inwards = normalize(line.to - line.from);
  const float radius = rings.at(0.6f * free_length).radius();
  if (inwards.x * side > -0.15f || inwards.y < -0.5f || radius > 0.55f * free_length) return std::nullopt;

  // The joint lies on the arm's line, above the armpit.
  const Vec3 beside_armpit = lerp(line.from, line.to, line.share_at(arm.armpit));
  const float to_above = (arm.armpit.x - beside_armpit.x) / inwards.x;
  const float beyond = std::clamp(to_above, 0.0f, 2 * radius) + 0.3f * radius;
  arm.shoulder = beside_armpit + inwards * beyond;
  const float arm_length = free_length + beyond;
  const float wrist_along = distance_to_wrist(rings, arm_length);
  arm.wrist = rings.at(wrist_along).centre;
  const Vec3 halfway = lerp(arm.wrist, arm.shoulder, 0.49f);
  const Vec3 ring = rings.at(wrist_along + 0.49f * (arm_length - wrist_along)).centre;
  arm.elbow = halfway + reject(ring - halfway, inwards);
  return arm;
}

}  // namespace sinew::rigging
