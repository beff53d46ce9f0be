#include "sinew/preview/picture.h"

#include <stb_image_write.h>

#include <algorithm>

#include "preview/canvas.h"

namespace sinew {
namespace {

void append_to_bytes(void* bytes, void* data, int size) {
  Bytes& out = *static_cast<Bytes*>(bytes);
  const auto* first = static_cast<const uint8_t*>(data);
  out.insert(out.end(), first, first + size);
}

}  // namespace

Picture contact_sheet(std::span<const Picture> pictures, int columns) {
  constexpr int kGap = 2;
  const int count = static_cast<int>(pictures.size());
  columns = std::clamp(columns, 1, count);
  const int rows = (count + columns - 1) / columns;
  const int step_x = pictures.front().width + kGap;
  const int step_y = pictures.front().height + kGap;
  Picture sheet = preview::white_picture(columns * step_x - kGap, rows * step_y - kGap);
  for (int i = 0; i < count; ++i) preview::paste(pictures[i], i % columns * step_x, i / columns * step_y, sheet);
  return sheet;
}

Bytes encode_png(const Picture& picture) {
  Bytes bytes;
  stbi_write_png_to_func(append_to_bytes, &bytes, picture.width, picture.height, 3, picture.rgb.data(), 0);
  return bytes;
}

Bytes encode_jpeg(const Picture& picture) {
  constexpr int kQuality = 88;
  Bytes bytes;
  stbi_write_jpg_to_func(append_to_bytes, &bytes, picture.width, picture.height, 3, picture.rgb.data(), kQuality);
  return bytes;
}

}  // namespace sinew
