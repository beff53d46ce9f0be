#include "rigging/geometry/coarse_surface.h"

#include <numeric>

namespace sinew::rigging {
namespace {

// Each point that no earlier seed is within `radius` of becomes a seed, and each point joins its nearest.
CoarseSurface cluster_within(const Surface& dense, const PointLists& neighbours, float radius) {
  CoarseSurface coarse{.clusters = std::vector<uint32_t>(dense.points.size())};
  std::vector<float> gaps(dense.points.size(), radius);
  std::vector<uint32_t> open;
  for (uint32_t seed = 0; seed < dense.points.size(); ++seed) {
    if (gaps[seed] < radius) continue;
    const auto cluster = static_cast<uint32_t>(coarse.surface.points.size());
    coarse.surface.points.push_back(dense.points[seed]);
    coarse.clusters[seed] = cluster;
    gaps[seed] = 0;
    open = {seed};
    for (size_t i = 0; i < open.size(); ++i) {
      for (const uint32_t next : neighbours[open[i]]) {
        const float gap = distance(dense.points[next], dense.points[seed]);
        if (gap >= gaps[next]) continue;
        gaps[next] = gap;
        coarse.clusters[next] = cluster;
        open.push_back(next);
      }
    }
  }
  return coarse;
}

}  // namespace

CoarseSurface coarsen(const Surface& dense, size_t most_points) {
  CoarseSurface coarse;
  if (dense.points.size() <= most_points) {
    coarse = {dense, std::vector<uint32_t>(dense.points.size())};
    std::iota(coarse.clusters.begin(), coarse.clusters.end(), 0U);
    return coarse;
  }
  double area = 0;
  for (const Triangle& corners : dense.triangles) area += length(dense.area_of(corners));
  const auto radius = static_cast<float>(std::sqrt(area / static_cast<double>(most_points)));
  coarse = cluster_within(dense, neighbours_of(dense), radius);
  coarse.surface.triangles = dense.triangles;
  for (Triangle& corners : coarse.surface.triangles) {
    for (uint32_t& corner : corners) corner = coarse.clusters[corner];
  }
  drop_doubled(coarse.surface.triangles);
  return coarse;
}

}  // namespace sinew::rigging
