#pragma once

#include <span>
#include <string>

#include "sinew/core/bytes.h"
#include "sinew/core/limits.h"
#include "sinew/core/result.h"

namespace sinew {

struct ZipEntry {
  std::string path;  ///< Relative, in UTF-8.
  SharedBytes bytes;
};

enum class ZipLayout : uint8_t {
  kCompressed,  ///< Deflates each entry that gets smaller by it.
  kAligned,     ///< Stores each entry as it is, at a multiple of 64 bytes, as a `.usdz` must.
};

/// An archive of the entries in the order given. It holds no date, so equal entries give equal bytes.
/// Refuses a path that would unpack outside its folder or onto another entry, and over 4 GiB in all.
/// `path` is for messages.
Result<Bytes> write_zip(std::span<const ZipEntry> entries, const std::string& path,
                        ZipLayout layout = ZipLayout::kCompressed);

/// The files of an archive, stored or deflated, with their checksums checked. Refuses a path that
/// leads outside or is there twice, and more than `limits.inflated_bytes` in all.
Result<std::vector<ZipEntry>> read_zip(const SharedBytes& bytes, const std::string& path, const Limits& limits = {});

}  // namespace sinew
