#pragma once

#include <cstdint>

namespace sinew {

/// The most that a reader accepts from one file. The defaults lie well above real use.
struct Limits {
  uint64_t file_bytes = uint64_t{4} << 30U;
  uint64_t inflated_bytes = uint64_t{8} << 30U;  ///< Everything decompressed or filled in, together.
  uint32_t depth = 512;                          ///< Nesting of a document or of a node hierarchy.
  uint32_t nodes = 1'000'000;
  uint64_t vertices = 100'000'000;
  uint64_t keys = 1'000'000'000;  ///< Over all tracks of all clips.
  double duration_s = 6 * 3600;   ///< Of one clip.
};

}  // namespace sinew
