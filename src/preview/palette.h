#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sinew/preview/picture.h"

namespace sinew::preview {

/// 0xRRGGBB.
using PackedColor = uint32_t;

/// At most `most` colours that stand for those of the pictures, and exactly those if they are so few.
std::vector<PackedColor> choose_palette(std::span<const Picture> pictures, size_t most);

/// The index of the nearest colour for each pixel. There is no dithering, whose noise would make
/// every frame differ from the last.
Bytes to_indices(const Picture& picture, std::span<const PackedColor> palette);

}  // namespace sinew::preview
