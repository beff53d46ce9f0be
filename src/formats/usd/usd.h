#pragma once

#include "sinew/formats/formats.h"

namespace sinew {

/// `format` is `kUsda` or `kUsdz`.
Result<WrittenAsset> write_usd(const Asset& asset, FileFormat format, const WriteOptions& options);

}  // namespace sinew
