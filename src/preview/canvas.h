#pragma once

#include <algorithm>

#include "sinew/preview/picture.h"

namespace sinew::preview {

inline Picture white_picture(int width, int height) {
  return {width, height, Bytes(static_cast<size_t>(width) * height * 3, 255)};
}

/// Where a pixel's red byte is in `Picture::rgb`.
inline size_t offset_of(const Picture& picture, int x, int y) {
  return (static_cast<size_t>(y) * picture.width + x) * 3;
}

/// `part` must fit.
inline void paste(const Picture& part, int left, int top, Picture& whole) {
  for (int y = 0; y < part.height; ++y) {
    std::copy_n(&part.rgb[offset_of(part, 0, y)], part.width * 3, &whole.rgb[offset_of(whole, left, top + y)]);
  }
}

}  // namespace sinew::preview
