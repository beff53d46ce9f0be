#pragma once

#include <functional>
#include <span>

#include "sinew/core/bytes.h"
#include "sinew/core/progress.h"
#include "sinew/core/result.h"

namespace sinew {

struct Picture {
  int width = 0;
  int height = 0;
  Bytes rgb;  ///< Three sRGB bytes a pixel, in rows from the top.
};

/// Lays out one or more pictures of one size in reading order, with a thin line between them.
Picture contact_sheet(std::span<const Picture> pictures, int columns);

Bytes encode_png(const Picture& picture);

/// A quarter of the size of a PNG, for pictures inside a page.
Bytes encode_jpeg(const Picture& picture);

struct Animation {
  size_t frame_count = 1;
  double duration_s = 0;  ///< Browsers slow down frames that are shorter than a fiftieth of a second.
  /// Gives pictures of one size. It may be called from several threads, and twice for one frame.
  std::function<Picture(size_t frame)> draw;
};

/// A GIF that repeats, with one palette. Only a few frames are in memory at a time.
Result<Bytes> encode_gif(const Animation& animation, const ParallelFor& parallel_for = serial_for,
                         const Progress& progress = {});

}  // namespace sinew
