#include "rigging/fitting/figure.h"

namespace sinew::rigging {
namespace {

// The middle of a row of the front view is hollow where the legs part, even if they touch.
bool legs_part_at(const Solid& body, int y) {
  constexpr float kWidestStance = 0.2f;
  float middle = INFINITY;
  std::array<float, 2> sides{};
  for (int x = body.step_at(0, -kWidestStance); x <= body.step_at(0, kWidestStance); ++x) {
    const float thickness = thickness_at(body, x, y);
    const float offset = body.middle_of(0, x);
    if (std::abs(offset) < 1.2f * body.cell) middle = std::min(middle, thickness);
    float& thickest = sides[offset > 0 ? 0 : 1];
    thickest = std::max(thickest, thickness);
  }
  return middle < 0.5f * std::min(sides[0], sides[1]);
}

// Settles on the limb near `guess`, whatever else is at that height.
Section limb_section(const Solid& body, Section guess, float y, float side) {
  guess.centre.y = y;
  for (int pass = 0; pass < 3; ++pass) {
    const Section found = level_section(body, guess.centre, 1.4f * guess.radius() + 2 * body.cell, side);
    if (found.area > 0) guess = found;
  }
  return guess;
}

// One for each row of cells from the floor up.
std::vector<Section> trace_leg(const Solid& body, float top_y, float side) {
  const auto rows = static_cast<int>(top_y / body.cell) + 1;
  const auto height_of = [&](int row) { return (static_cast<float>(row) + 0.5f) * body.cell; };
  Section section = level_section(body, {0, std::min(0.03f, top_y), 0}, 1, side);
  std::vector<Section> sections;
  for (int row = 0; row < rows && section.area > 0; ++row) {
    if (height_of(row) > 0.03f) section = limb_section(body, section, height_of(row), side);
    sections.push_back(section);
    sections.back().centre.y = height_of(row);
  }
  return sections;
}

float front_of(const Solid& body, Vec3 inside) { return inside.z + body.depth_along(inside, kForward); }

}  // namespace

Stance find_stance(const Solid& body, float shoulder_y) {
  Stance stance{.hip_y = 0.62f * shoulder_y};
  int run = 0;
  for (int y = 1; y < body.step_at(1, 0.72f * shoulder_y); ++y) {
    run = legs_part_at(body, y) ? run + 1 : 0;
    if (run >= 3) stance.crotch_y = body.middle_of(1, y) + body.cell;
  }
  if (!stance.crotch_y) return stance;
  const float above_crotch = *stance.crotch_y + 0.13f * (shoulder_y - *stance.crotch_y);
  // Short legs go with a large head. On a figure with a small one, a low crotch is made by clothes.
  const float lowest = shoulder_y * (0.4f + 0.2f * smoothstep(0.55f, 0.8f, shoulder_y));
  stance.hip_y = std::max(above_crotch, lowest);
  return stance;
}

std::optional<Leg> find_leg(const Solid& body, const Stance& stance, float side) {
  const float free_y = std::min(stance.crotch_y.value_or(1), 0.85f * stance.hip_y);
  const std::vector<Section> sections = trace_leg(body, free_y, side);
  if (sections.empty()) return std::nullopt;
  const auto centre_at = [&](float y) {
    const Vec3 centre = sections[std::min(static_cast<size_t>(y / body.cell), sections.size() - 1)].centre;
    return Vec3{centre.x, y, centre.z};
  };
  Leg leg;
  const Vec3 thigh = centre_at(0.88f * free_y);
  const Vec3 pelvis = level_section(body, {0, stance.hip_y, thigh.z}, 2.5f * std::abs(thigh.x)).centre;
  leg.hip = {thigh.x, stance.hip_y, (thigh.z + pelvis.z) / 2};

  // The foot's own middle lies ahead of the ankle, so that is put under the shin.
  const float ankle_y = 0.04f + 0.02f * stance.hip_y;
  leg.ankle = centre_at(ankle_y + 0.04f);
  leg.ankle.y = ankle_y;
  const float knee_y = ankle_y + 0.5f * (stance.hip_y - ankle_y);
  leg.knee = knee_y < 0.9f * free_y ? centre_at(knee_y) : lerp(leg.ankle, leg.hip, 0.5f);

  const Vec3 sole = level_section(body, {leg.ankle.x, 0.3f * ankle_y, leg.ankle.z}, 0.2f, side).centre;
  leg.toe_tip = {sole.x, sole.y, std::max(front_of(body, sole), leg.ankle.z + body.cell)};
  leg.ball = {sole.x, sole.y, leg.ankle.z + 0.65f * (leg.toe_tip.z - leg.ankle.z)};
  return leg;
}

float toe_lead(const Solid& body) {
  constexpr float kSoleY = 0.025f;
  float lead = 0;
  for (const float side : {1.0f, -1.0f}) {
    const std::vector<Section> sections = trace_leg(body, 0.1f, side);
    if (sections.empty()) continue;
    const Vec3 shin = lerp(sections[sections.size() * 6 / 10].centre, sections.back().centre, 0.5f);
    float heel = INFINITY;
    float toe = -INFINITY;
    for (size_t cell = 0; cell < body.filled.size(); ++cell) {
      if (body.filled[cell] == 0) continue;
      const Vec3 at = body.centre_of(cell);
      if (at.y > kSoleY || at.x * side < 0 || std::abs(at.x - shin.x) > 0.06f) continue;
      heel = std::min(heel, at.z);
      toe = std::max(toe, at.z);
    }
    if (heel <= toe) lead += ((heel + toe) / 2 - shin.z) / 2;
  }
  return lead;
}

float find_throat(const Solid& body, float shoulder_y) {
  const float usual = shoulder_y + 0.05f;
  float best = usual;
  float least = INFINITY;
  const float highest = shoulder_y + std::min(0.16f, 0.55f * (1 - shoulder_y));
  for (int row = body.step_at(1, shoulder_y + 0.015f); row <= body.step_at(1, highest); ++row) {
    const float y = body.middle_of(1, row);
    const float off = (y - usual) / 0.1f;
    const float cost = level_section(body, {0, y, 0}, 0.35f).area * (1 + off * off);
    if (cost < least) {
      least = cost;
      best = y;
    }
  }
  return best;
}

}  // namespace sinew::rigging
