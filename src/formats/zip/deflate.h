#pragma once

#include <cstdint>
#include <span>

#include "sinew/core/bytes.h"

namespace sinew {

/// No deflate stream grows by more than this factor. Check a declared size against it before allocating.
inline constexpr uint64_t kMostDeflateRatio = 1032;

/// Inflates a zlib stream (RFC 1950). False unless it fills `out` exactly and its checksum holds.
[[nodiscard]] bool inflate_zlib(ByteView stream, std::span<uint8_t> out);

/// The same, as the WebAssembly build does it.
[[nodiscard]] bool inflate_zlib_with_beast(ByteView stream, std::span<uint8_t> out);

/// Inflates the bare deflate stream that `bytes` start with. At least four more bytes must follow it.
[[nodiscard]] bool inflate_raw(ByteView bytes, std::span<uint8_t> out);

/// A zlib stream, as FBX and PNG hold one. `level` runs from 1, the fastest, to 9, the smallest.
Bytes deflate_zlib(ByteView bytes, int level = 6);

/// A bare deflate stream (RFC 1951), as a zip holds one.
Bytes deflate_raw(ByteView bytes, int level = 6);

/// The checksum of zip and PNG.
uint32_t crc32(ByteView bytes);

}  // namespace sinew
