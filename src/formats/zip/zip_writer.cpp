#include <fmt/format.h>

#include <set>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/zip/deflate.h"
#include "formats/zip/zip.h"

// The records are those of PKWARE's APPNOTE.TXT, section 4.3.
namespace sinew {
namespace {

constexpr size_t kLocalHeaderSize = 30;
constexpr size_t kMostIn16Bits = 0xFFFE;  // All ones stands for a zip64 record.
constexpr size_t kMostIn32Bits = 0xFFFF'FFFE;
constexpr unsigned kZipVersion = 20;

struct EntryHeader {
  std::string name;
  bool deflated = false;
  uint32_t crc = 0;
  size_t stored_size = 0;
  size_t size = 0;
  size_t offset = 0;
};

void put16(Bytes& out, size_t value) {
  out.push_back(static_cast<uint8_t>(value));
  out.push_back(static_cast<uint8_t>(value >> 8U));
}

void put32(Bytes& out, size_t value) {
  put16(out, value);
  put16(out, value >> 16U);
}

void put(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

// The fields that the local header and the central directory have in common.
void put_description(Bytes& out, const EntryHeader& header, size_t extra_size) {
  constexpr unsigned kNameIsUtf8 = 0x800;
  constexpr unsigned kDeflated = 8;
  constexpr unsigned kFirstDayOf1980 = 0x21;
  put16(out, kZipVersion);
  put16(out, kNameIsUtf8);
  put16(out, header.deflated ? kDeflated : 0);
  put16(out, 0);  // Midnight.
  put16(out, kFirstDayOf1980);
  put32(out, header.crc);
  put32(out, header.stored_size);
  put32(out, header.size);
  put16(out, header.name.size());
  put16(out, extra_size);
}

// An extra field of zeros that moves data from `offset` to the next multiple of 64.
Bytes alignment_field(size_t offset) {
  constexpr size_t kAlignment = 64;
  constexpr size_t kFieldHeaderSize = 4;
  constexpr unsigned kOpenUsdPadding = 0x1986;
  size_t gap = (kAlignment - offset % kAlignment) % kAlignment;
  if (gap == 0) return {};
  if (gap < kFieldHeaderSize) gap += kAlignment;
  Bytes field;
  put16(field, kOpenUsdPadding);
  put16(field, gap - kFieldHeaderSize);
  field.resize(gap);
  return field;
}

EntryHeader put_entry(Bytes& out, const std::string& name, ByteView bytes, ZipLayout layout) {
  const Bytes packed = layout == ZipLayout::kCompressed ? deflate_raw(bytes) : Bytes{};
  const bool deflated = !packed.empty() && packed.size() < bytes.size();
  const ByteView stored = deflated ? ByteView(packed) : bytes;
  EntryHeader header{name, deflated, crc32(bytes), stored.size(), bytes.size(), out.size()};
  const Bytes extra =
      layout == ZipLayout::kAligned ? alignment_field(out.size() + kLocalHeaderSize + name.size()) : Bytes{};
  put(out, as_bytes("PK\3\4"));
  put_description(out, header, extra.size());
  put(out, as_bytes(name));
  put(out, extra);
  put(out, stored);
  return header;
}

void put_directory(Bytes& out, std::span<const EntryHeader> headers) {
  // Info-ZIP takes the names of an archive made on DOS for a code page, whatever its flags say.
  constexpr unsigned kMadeOnUnix = 0x300;
  constexpr size_t kPlainFileMode = 0100644;
  const size_t start = out.size();
  for (const EntryHeader& header : headers) {
    put(out, as_bytes("PK\1\2"));
    put16(out, kMadeOnUnix + kZipVersion);
    put_description(out, header, 0);
    out.resize(out.size() + 6);  // No comment, the first disk, no internal attributes.
    put32(out, kPlainFileMode << 16U);
    put32(out, header.offset);
    put(out, as_bytes(header.name));
  }
  const size_t size = out.size() - start;
  put(out, as_bytes("PK\5\6"));
  put32(out, 0);  // One disk.
  put16(out, headers.size());
  put16(out, headers.size());
  put32(out, size);
  put32(out, start);
  put16(out, 0);  // No comment.
}

}  // namespace

Result<Bytes> write_zip(std::span<const ZipEntry> entries, const std::string& path, ZipLayout layout) {
  const Error too_large{.code = ErrorCode::kLimitExceeded,
                        .file = path,
                        .cause = "a zip archive holds at most 4 GiB in 65,534 files",
                        .remedy = "Write fewer files to each archive"};
  if (entries.size() > kMostIn16Bits) return fail(too_large);
  Bytes out;
  std::vector<EntryHeader> headers;
  std::set<std::string> taken;  // In lower case, as Windows and macOS compare names.
  for (const ZipEntry& entry : entries) {
    const std::optional<std::string> name = contained_path(entry.path);
    const bool legal = name && name->size() <= kMostIn16Bits;
    if (!legal || !taken.insert(to_lower(*name)).second) {
      return fail({.code = ErrorCode::kInvalidArgument,
                   .file = path,
                   .cause = fmt::format("the entry \"{}\" {}", entry.path,
                                        legal ? "has the name of an earlier one" : "is no path inside the archive"),
                   .remedy = "Give it another name"});
    }
    if (entry.bytes.size() > kMostIn32Bits) return fail(too_large);
    headers.push_back(put_entry(out, *name, entry.bytes.view(), layout));
  }
  put_directory(out, headers);
  if (out.size() > kMostIn32Bits) return fail(too_large);
  return out;
}

}  // namespace sinew
