#pragma once

#include "sinew/formats/formats.h"

namespace sinew {

/// Looks at the first bytes only.
bool looks_like_bvh(ByteView bytes);

Result<Asset> read_bvh(const SharedBytes& bytes, const ReadOptions& options);

/// The asset has exactly one clip.
Result<WrittenAsset> write_bvh(const Asset& asset, const WriteOptions& options);

}  // namespace sinew
