// Finds the nearest triangle at 16 samples a pixel, then shades each triangle once a pixel.
// It works a band of rows at a time, which keeps the samples in the cache at any size.
#include "preview/render.h"

#include <utility>

#include "preview/canvas.h"
#include "preview/color.h"
#include "preview/screen_triangle.h"

namespace sinew::preview {
namespace {

constexpr int kSamplesAcross = 4;
constexpr int kSamples = kSamplesAcross * kSamplesAcross;
constexpr int kBandRows = 8;
constexpr int kBandSamples = kBandRows * kSamplesAcross;
constexpr uint32_t kNoTriangle = UINT32_MAX;

struct Drawn {
  ScreenTriangle triangle;
  Facet facet;
  float uv_area;  ///< Under one pixel.
  bool is_back;
  uint32_t surface;
};

std::vector<Drawn> triangles_in_view(std::span<const Surface> surfaces, const Camera& camera) {
  std::vector<Drawn> all;
  std::vector<Vec3> corners;
  for (uint32_t index = 0; index < surfaces.size(); ++index) {
    const Surface& surface = surfaces[index];
    corners.resize(surface.positions_m.size());
    std::ranges::transform(surface.positions_m, corners.begin(),
                           [&](Vec3 point) { return camera.project(point) * Vec3{kSamplesAcross, kSamplesAcross, 1}; });
    for (size_t first = 0; first < surface.primitive->triangles.size(); first += 3) {
      const Facet facet(surface, first);
      const ScreenTriangle triangle(corners[facet.vertex(0)], corners[facet.vertex(1)], corners[facet.vertex(2)],
                                    camera.width * kSamplesAcross, camera.height * kSamplesAcross);
      const bool is_back = triangle.is_clockwise() != surface.is_mirrored;
      if (triangle.top() >= triangle.bottom() || (is_back && !surface.look->material.double_sided)) continue;
      all.push_back({triangle, facet, facet.uv_area() * kSamples / triangle.area(), is_back, index});
    }
  }
  return all;
}

// A surface that is half opaque covers half of a pixel's samples, so nothing needs sorting. Each
// surface ranks the samples differently, or one layer would hide the next.
float opacity_needed(int x, int y, uint32_t surface) {
  constexpr std::array<uint32_t, kSamples> kRanks{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  const uint32_t rank = kRanks[y % kSamplesAcross * kSamplesAcross + x % kSamplesAcross];
  return (static_cast<float>((rank * (2 * surface + 1) + 5 * surface) % kSamples) + 0.5f) / kSamples;
}

class Band {
 public:
  Band(std::span<const Drawn> all, int width)
      : all_(all), width_(width), pixels_(static_cast<size_t>(width) * kBandRows) {}

  void cover(uint32_t index, int top_row) {
    constexpr float kOverlayNearness = 1e4f;
    const Drawn& drawn = all_[index];
    const bool can_be_clear = drawn.facet.can_be_clear();
    const float scale = drawn.facet.surface().is_overlay ? kOverlayNearness : 1;
    const int top = top_row * kSamplesAcross;
    for (int y = std::max(top, drawn.triangle.top()); y < std::min(top + kBandSamples, drawn.triangle.bottom()); ++y) {
      const auto [left, right] = drawn.triangle.columns(y);
      Pixel* row = &pixels_[static_cast<size_t>((y - top) / kSamplesAcross) * width_];
      for (int x = left; x < right; ++x) {
        Pixel& pixel = row[x / kSamplesAcross];
        const int sample = y % kSamplesAcross * kSamplesAcross + x % kSamplesAcross;
        const float nearness = drawn.triangle.nearness(x + 0.5, y + 0.5) * scale;
        if (nearness < pixel.nearness[sample]) continue;
        if (can_be_clear && drawn.facet.opacity(drawn.triangle.weights(x + 0.5, y + 0.5), drawn.uv_area) <
                                opacity_needed(x, y, drawn.surface)) {
          continue;
        }
        pixel.nearness[sample] = nearness;
        pixel.triangles[sample] = index;
        pixel.is_covered = true;
      }
    }
  }

  /// Leaves the band empty.
  void shade(const Shader& shader, int top_row, Picture& picture) {
    const SrgbEncoder& encode = srgb_encoder();
    for (int y = top_row; y < std::min(top_row + kBandRows, picture.height); ++y) {
      for (int x = 0; x < width_; ++x) {
        Pixel& pixel = pixels_[static_cast<size_t>(y - top_row) * width_ + x];
        Vec3 color = shader.backdrop(x, y);
        if (pixel.is_covered) color = resolve(shader, std::exchange(pixel, {}), x, y, color);
        uint8_t* out = &picture.rgb[offset_of(picture, x, y)];
        for (int channel = 0; channel < 3; ++channel) out[channel] = encode(color[channel]);
      }
    }
  }

 private:
  struct Pixel {
    Pixel() { triangles.fill(kNoTriangle); }
    bool is_covered = false;
    std::array<float, kSamples> nearness{};
    std::array<uint32_t, kSamples> triangles;
  };

  // Each triangle is shaded at the middle of its samples, which lies inside it.
  Vec3 resolve(const Shader& shader, Pixel pixel, int x, int y, Vec3 backdrop) const {
    Vec3 sum = backdrop * kSamples;
    for (int first = 0; first < kSamples; ++first) {
      const uint32_t index = pixel.triangles[first];
      if (index == kNoTriangle) continue;
      int count = 0, across = 0, down = 0;
      for (int sample = first; sample < kSamples; ++sample) {
        if (pixel.triangles[sample] != index) continue;
        pixel.triangles[sample] = kNoTriangle;
        ++count;
        across += sample % kSamplesAcross;
        down += sample / kSamplesAcross;
      }
      const Drawn& drawn = all_[index];
      const Vec3 weights = drawn.triangle.weights(x * kSamplesAcross + 0.5 + static_cast<double>(across) / count,
                                                  y * kSamplesAcross + 0.5 + static_cast<double>(down) / count);
      const Vec3 color = shader.surface(drawn.facet, weights, drawn.uv_area, drawn.is_back, backdrop);
      sum += (min_each(color, {1, 1, 1}) - backdrop) * static_cast<float>(count);
    }
    return sum / kSamples;
  }

  std::span<const Drawn> all_;
  int width_;
  std::vector<Pixel> pixels_;
};

}  // namespace

Picture render(std::span<const Surface> surfaces, const Camera& camera, const Floor& floor) {
  const std::vector<Drawn> all = triangles_in_view(surfaces, camera);
  std::vector<std::vector<uint32_t>> in_band((camera.height + kBandRows - 1) / kBandRows);
  for (uint32_t index = 0; index < all.size(); ++index) {
    const ScreenTriangle& triangle = all[index].triangle;
    for (int band = triangle.top() / kBandSamples; band * kBandSamples < triangle.bottom(); ++band) {
      in_band[band].push_back(index);
    }
  }

  const Shader shader(surfaces, camera, floor);
  Picture picture = white_picture(camera.width, camera.height);
  Band band(all, camera.width);
  for (int top_row = 0; top_row < camera.height; top_row += kBandRows) {
    for (const uint32_t index : in_band[top_row / kBandRows]) band.cover(index, top_row);
    band.shade(shader, top_row, picture);
  }
  return picture;
}

}  // namespace sinew::preview
