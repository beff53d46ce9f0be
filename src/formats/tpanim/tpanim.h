#pragma once

#include "sinew/formats/formats.h"

namespace sinew {

/// `format` is `kTpanim` or `kVrma`. The asset has exactly one clip.
Result<WrittenAsset> write_clip_file(const Asset& asset, FileFormat format, const WriteOptions& options);

}  // namespace sinew
