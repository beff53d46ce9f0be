#pragma once

#include "sinew/formats/formats.h"

namespace sinew {

/// Looks at the first bytes only.
bool looks_like_gltf(ByteView bytes);

/// Any glTF or GLB, VRM, VRMA and `.tpanim` among them.
Result<Asset> read_gltf(const SharedBytes& bytes, const ReadOptions& options);

/// `format` is `kGltf`, `kGlb`, `kVrm0` or `kVrm1`.
Result<WrittenAsset> write_gltf(const Asset& asset, FileFormat format, const WriteOptions& options);

}  // namespace sinew
