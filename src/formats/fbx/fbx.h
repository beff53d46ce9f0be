#pragma once

#include "sinew/formats/formats.h"

namespace sinew {

/// Binary or ASCII. Looks at the first bytes only.
bool looks_like_fbx(ByteView bytes);

Result<Asset> read_fbx(const SharedBytes& bytes, const ReadOptions& options);

Result<WrittenAsset> write_fbx(const Asset& asset, const WriteOptions& options);

}  // namespace sinew
