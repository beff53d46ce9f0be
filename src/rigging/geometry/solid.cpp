#include "rigging/geometry/solid.h"

namespace sinew::rigging {
namespace {

bool lies_within(const Bounds& bounds, Vec3 point) {
  return point == min_each(max_each(point, bounds.low), bounds.high);
}

// Samples rows of points across each triangle, near enough together to miss no cell that matters.
void draw_shell(const Surface& surface, const Bounds& bounds, Solid& solid) {
  constexpr float kMostSamples = 4096;
  const auto samples_for = [&](float span) {
    return static_cast<int>(std::min(kMostSamples, span / solid.cell * 2)) + 1;
  };
  for (const Triangle& corners : surface.triangles) {
    const std::array at{surface.points[corners[0]], surface.points[corners[1]], surface.points[corners[2]]};
    const Bounds own = bounds_of_points(at);
    if (const Vec3 low = max_each(own.low, bounds.low); !lies_within(own, low) || !lies_within(bounds, low)) continue;
    const int rows = samples_for(std::max(distance(at[0], at[1]), distance(at[0], at[2])));
    for (int row = 0; row <= rows; ++row) {
      const float down = static_cast<float>(row) / static_cast<float>(rows);
      const Vec3 from = lerp(at[0], at[1], down);
      const Vec3 to = lerp(at[0], at[2], down);
      const int columns = samples_for(distance(from, to));
      for (int column = 0; column <= columns; ++column) {
        const Vec3 point = lerp(from, to, static_cast<float>(column) / static_cast<float>(columns));
        if (lies_within(bounds, point)) solid.filled[solid.index_at(point)] = 1;
      }
    }
  }
}

// A cell is inside if the shell hides it from five of the six sides. That closes a hole, and
// leaves open the gap between two legs or under an arm.
void fill_inside(Solid& solid) {
  std::vector<uint8_t> hidden(solid.filled.size());
  const std::array strides{solid.index(1, 0, 0), solid.index(0, 1, 0), size_t{1}};
  for (size_t axis = 0; axis < 3; ++axis) {
    const size_t stride = strides[axis];
    const size_t span = stride * solid.size[axis];
    for (size_t block = 0; block < hidden.size(); block += span) {
      for (size_t start = block; start < block + stride; ++start) {
        uint8_t ahead = 0;
        uint8_t behind = 0;
        for (size_t step = 0; step < span; step += stride) {
          hidden[start + step] += ahead |= solid.filled[start + step];
          hidden[start + span - stride - step] += behind |= solid.filled[start + span - stride - step];
        }
      }
    }
  }
  for (size_t cell = 0; cell < hidden.size(); ++cell) solid.filled[cell] = hidden[cell] >= 5 ? 1 : 0;
}

// The border starts at no cost, so that nothing ever steps onto it.
std::vector<uint32_t> unreached_costs(const Solid& solid) {
  std::vector<uint32_t> costs(solid.filled.size());
  for (int x = 1; x + 1 < solid.size[0]; ++x) {
    for (int y = 1; y + 1 < solid.size[1]; ++y)
      std::fill_n(&costs[solid.index(x, y, 1)], solid.size[2] - 2, UINT32_MAX);
  }
  return costs;
}

}  // namespace

Vec3 Solid::centre_of(size_t index) const {
  const auto row = static_cast<int>(index / size[2]);
  return {middle_of(0, row / size[1]), middle_of(1, row % size[1]), middle_of(2, static_cast<int>(index % size[2]))};
}

bool Solid::contains(Vec3 point) const {
  const Vec3 steps = (point - origin) / cell;
  for (int axis = 0; axis < 3; ++axis) {
    if (!(steps[axis] >= 0 && steps[axis] < static_cast<float>(size[axis]))) return false;
  }
  return filled[index(static_cast<int>(steps.x), static_cast<int>(steps.y), static_cast<int>(steps.z))] != 0;
}

float Solid::depth_along(Vec3 from, Vec3 unit_direction) const {
  const int most = 2 * (size[0] + size[1] + size[2]);
  int halves = 0;
  while (halves < most && contains(from + unit_direction * (static_cast<float>(halves) * cell / 2))) ++halves;
  return static_cast<float>(halves) * cell / 2;
}

Solid make_solid(const Surface& surface, const Bounds& bounds, float cell) {
  constexpr double kMostCells = 3e6;
  const Vec3 extent = bounds.high - bounds.low;
  cell = std::max({cell, longest_side(bounds) / 1000, 1e-20f});
  const auto cells_along = [&](int axis) { return static_cast<int>(extent[axis] / cell) + 4; };
  while (static_cast<double>(cells_along(0)) * cells_along(1) * cells_along(2) > kMostCells) cell *= 1.1f;
  Solid solid{.cell = cell, .size = {cells_along(0), cells_along(1), cells_along(2)}};
  // Centred, so that a symmetric body gives a symmetric solid.
  for (int axis = 0; axis < 3; ++axis) {
    solid.origin[axis] = bounds.low[axis] + (extent[axis] - static_cast<float>(solid.size[axis]) * cell) / 2;
  }
  solid.filled.resize(solid.index(solid.size[0], 0, 0));
  draw_shell(surface, bounds, solid);
  fill_inside(solid);
  return solid;
}

std::vector<std::pair<ptrdiff_t, int>> steps_around(const Solid& solid) {
  constexpr std::array kTenths{0, 10, 14, 17};
  std::vector<std::pair<ptrdiff_t, int>> steps;
  for (const int x : {-1, 0, 1}) {
    for (const int y : {-1, 0, 1}) {
      for (const int z : {-1, 0, 1}) {
        const int tenths = kTenths[x * x + y * y + z * z];
        if (tenths > 0) steps.emplace_back((ptrdiff_t{x} * solid.size[1] + y) * solid.size[2] + z, tenths);
      }
    }
  }
  return steps;
}

// Dijkstra's search with whole costs, whose queue is a ring of buckets (Dial, 1969).
Flood flood(const Solid& solid, std::span<const Seed> seeds, int air_cost, float reach) {
  const std::vector<std::pair<ptrdiff_t, int>> steps = steps_around(solid);
  const float tenth = solid.cell / 10;
  Flood result{std::vector<float>(solid.filled.size(), INFINITY), std::vector<uint32_t>(solid.filled.size())};
  std::vector<uint32_t> costs = unreached_costs(solid);
  std::vector<std::vector<uint32_t>> ring(17 * static_cast<size_t>(air_cost) + 1);
  for (const Seed& seed : seeds) {
    if (std::exchange(costs[seed.cell], 0) == 0) continue;
    result.labels[seed.cell] = seed.label;
    ring[0].push_back(static_cast<uint32_t>(seed.cell));
  }
  size_t waiting = ring[0].size();
  auto unreached = std::ranges::count(solid.filled, 1);
  for (uint32_t cost = 0; waiting > 0 && unreached > 0 && static_cast<float>(cost) * tenth <= reach; ++cost) {
    std::vector<uint32_t>& bucket = ring[cost % ring.size()];
    for (const uint32_t cell : bucket) {
      if (costs[cell] != cost) continue;
      result.distances[cell] = static_cast<float>(cost) * tenth;
      unreached -= solid.filled[cell];
      for (const auto& [offset, tenths] : steps) {
        const auto next = static_cast<uint32_t>(cell + offset);
        const uint32_t total = cost + tenths * (solid.filled[next] != 0 ? 1 : air_cost);
        if (total >= costs[next]) continue;
        costs[next] = total;
        result.labels[next] = result.labels[cell];
        ring[total % ring.size()].push_back(next);
        ++waiting;
      }
    }
    waiting -= bucket.size();
    bucket.clear();
  }
  return result;
}

}  // namespace sinew::rigging
