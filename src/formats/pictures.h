#pragma once

#include "sinew/core/bytes.h"

namespace sinew {

/// A PNG or a JPEG as it is, and a TGA, BMP, PSD or GIF as a PNG. Empty if it cannot be decoded.
SharedBytes as_png_or_jpeg(const SharedBytes& picture);

}  // namespace sinew
