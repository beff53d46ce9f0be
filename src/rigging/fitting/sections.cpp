#include "rigging/fitting/figure.h"

namespace sinew::rigging {

const Section& Rings::at(float along) const {
  return sections[static_cast<size_t>(std::clamp(along / step, 0.0f, static_cast<float>(sections.size() - 1)))];
}

Segment Rings::line(float from, float to) const {
  constexpr int kSamples = 12;
  std::array<Vec3, 2> means;
  for (int i = 0; i < kSamples; ++i) {
    const float along = from + (to - from) * (static_cast<float>(i) + 0.5f) / kSamples;
    means[i * 2 / kSamples] += at(along).centre * (2.0f / kSamples);
  }
  return {means[0], means[1]};
}

Rings rings_from(const Solid& body, size_t tip, float reach) {
  constexpr int kAirCost = 4;  // Bridges the joints of a doll, but not the gap to the trunk.
  const Flood spread = flood(body, std::array{Seed{tip}}, kAirCost, reach);
  Rings rings{.step = 1.5f * body.cell};
  for (size_t cell = 0; cell < body.filled.size(); ++cell) {
    if (body.filled[cell] == 0 || !(spread.distances[cell] <= reach)) continue;
    const auto ring = static_cast<size_t>(spread.distances[cell] / rings.step);
    if (ring >= rings.sections.size()) rings.sections.resize(ring + 1);
    rings.sections[ring].centre += body.centre_of(cell);
    ++rings.sections[ring].area;
  }
  for (size_t ring = 0; ring < rings.sections.size(); ++ring) {
    Section& section = rings.sections[ring];
    section = section.area > 0 ? Section{section.centre / section.area, section.area * body.cell * body.cell / 1.5f}
                               : rings.sections[ring - 1];
  }
  return rings;
}

float thickness_at(const Solid& body, int x, int y) {
  const auto column = std::span(body.filled).subspan(body.index(x, y, 0), body.size[2]);
  return static_cast<float>(std::ranges::count(column, 1)) * body.cell;
}

Section level_section(const Solid& body, Vec3 around, float radius, float side) {
  const int y = body.step_at(1, around.y);
  Vec3 sum;
  float count = 0;
  for (int x = body.step_at(0, around.x - radius); x <= body.step_at(0, around.x + radius); ++x) {
    for (int z = body.step_at(2, around.z - radius); z <= body.step_at(2, around.z + radius); ++z) {
      const Vec3 centre{body.middle_of(0, x), around.y, body.middle_of(2, z)};
      if (body.filled[body.index(x, y, z)] == 0 || centre.x * side < 0 || distance(centre, around) > radius) continue;
      sum += centre;
      ++count;
    }
  }
  return {count > 0 ? sum / count : around, count * body.cell * body.cell};
}

}  // namespace sinew::rigging
