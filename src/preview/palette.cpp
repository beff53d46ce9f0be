#include "preview/palette.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "sinew/core/vector.h"

namespace sinew::preview {
namespace {

// Distances are taken after this scaling, as the eye sees green best and blue worst.
constexpr Vec3 kChannelWeights{1.5f, 2, 1.25f};

PackedColor color_at(const Bytes& rgb, size_t offset) {
  return PackedColor{rgb[offset]} << 16U | PackedColor{rgb[offset + 1]} << 8U | rgb[offset + 2];
}

Vec3 to_point(PackedColor color) {
  return BasicVec3<uint32_t>{color >> 16U, color >> 8U & 255U, color & 255U}.as<float>() * kChannelWeights;
}

PackedColor from_point(Vec3d point) {
  const auto channel = [&](int axis) {
    return static_cast<uint32_t>(std::lround(point[axis] / kChannelWeights[axis]));
  };
  return channel(0) << 16U | channel(1) << 8U | channel(2);
}

struct Swatch {
  Vec3 point;
  double weight = 0;
};

std::vector<Swatch> swatches_of(std::span<const Picture> pictures) {
  std::unordered_map<PackedColor, size_t> counts;
  for (const Picture& picture : pictures) {
    for (size_t i = 0; i < picture.rgb.size(); i += 3) ++counts[color_at(picture.rgb, i)];
  }
  std::vector<std::pair<PackedColor, size_t>> sorted(counts.begin(), counts.end());
  std::ranges::sort(sorted);
  std::vector<Swatch> swatches;
  swatches.reserve(sorted.size());
  for (const auto& [color, count] : sorted) swatches.push_back({to_point(color), static_cast<double>(count)});
  return swatches;
}

struct Cluster {
  std::span<Swatch> swatches;
  Vec3d mean;
  int widest_axis = 0;
  double error = 0;  ///< The weighted sum of squared distances from the mean.
};

Cluster cluster_of(std::span<Swatch> swatches) {
  Cluster cluster{swatches};
  double total = 0;
  for (const Swatch& swatch : swatches) {
    cluster.mean += swatch.point.as<double>() * swatch.weight;
    total += swatch.weight;
  }
  cluster.mean = cluster.mean / total;
  Vec3d spread;
  for (const Swatch& swatch : swatches) {
    const Vec3d apart = swatch.point.as<double>() - cluster.mean;
    spread += apart * apart * swatch.weight;
  }
  for (const int axis : {1, 2}) {
    if (spread[axis] > spread[cluster.widest_axis]) cluster.widest_axis = axis;
  }
  cluster.error = swatches.size() > 1 ? spread.x + spread.y + spread.z : 0;
  return cluster;
}

uint8_t nearest_index(Vec3 point, std::span<const Vec3> points) {
  size_t best = 0;
  float least = INFINITY;
  for (size_t i = 0; i < points.size(); ++i) {
    const float squared = dot(points[i] - point, points[i] - point);
    if (squared < least) {
      least = squared;
      best = i;
    }
  }
  return static_cast<uint8_t>(best);
}

}  // namespace

// Splits the cluster with the greatest error at its mean, again and again.
std::vector<PackedColor> choose_palette(std::span<const Picture> pictures, size_t most) {
  std::vector<Swatch> swatches = swatches_of(pictures);
  std::vector<Cluster> clusters{cluster_of(swatches)};
  while (clusters.size() < most) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    if (worst.error == 0) break;
    const std::span<Swatch> all = worst.swatches;
    const auto is_low = [&](const Swatch& swatch) {
      return swatch.point[worst.widest_axis] < worst.mean[worst.widest_axis];
    };
    const auto low_count = static_cast<size_t>(std::stable_partition(all.begin(), all.end(), is_low) - all.begin());
    worst = cluster_of(all.first(low_count));
    clusters.push_back(cluster_of(all.subspan(low_count)));
  }
  std::vector<PackedColor> palette;
  palette.reserve(clusters.size());
  for (const Cluster& cluster : clusters) palette.push_back(from_point(cluster.mean));
  return palette;
}

Bytes to_indices(const Picture& picture, std::span<const PackedColor> palette) {
  std::vector<Vec3> points(palette.size());
  std::ranges::transform(palette, points.begin(), to_point);

  struct Remembered {
    PackedColor color = UINT32_MAX;
    uint8_t index = 0;
  };
  std::vector<Remembered> cache(size_t{1} << 14U);
  Bytes indices(picture.rgb.size() / 3);
  for (size_t i = 0; i < indices.size(); ++i) {
    const PackedColor color = color_at(picture.rgb, i * 3);
    Remembered& slot = cache[color * 2654435761U >> 18U];
    if (slot.color != color) slot = {color, nearest_index(to_point(color), points)};
    indices[i] = slot.index;
  }
  return indices;
}

}  // namespace sinew::preview
