#include <fmt/format.h>

#include <set>

#include "asset/limit_names.h"
#include "asset/paths.h"
#include "core/text.h"
#include "formats/zip/deflate.h"
#include "formats/zip/zip.h"

// The records are those of PKWARE's APPNOTE.TXT, section 4.3.
namespace sinew {
namespace {

class ZipReader {
 public:
  ZipReader(const SharedBytes& bytes, const std::string& path, const Limits& limits)
      : bytes_(bytes), text_(as_text(bytes.view())), path_(path), room_(limits.inflated_bytes) {}

  Result<std::vector<ZipEntry>> read() {
    constexpr size_t kEndSize = 22;
    const size_t end =
        text_.size() < kEndSize ? std::string_view::npos : text_.rfind("PK\5\6", text_.size() - kEndSize);
    if (end == std::string_view::npos) return damaged("", "it is no zip archive, or has been cut short");
    const size_t count = number(end + 10, 2);
    size_t at = number(end + 16, 4);
    if (count == 0xFFFF || at == 0xFFFF'FFFF) return unsupported("", "it is a zip64 archive");

    // Every entry is listed before any is unpacked, so that one that unpacks to too much costs nothing.
    std::vector<ZipEntry> entries;
    std::vector<size_t> places;
    std::set<std::string> taken;
    for (size_t i = 0; i < count; ++i) {
      if (!has_record(at, "PK\1\2", kListedSize)) return damaged("", "its list of files is damaged");
      const std::string name = decode_text(as_bytes(text_.substr(at + kListedSize, number(at + 28, 2))));
      if (!name.ends_with('/')) {
        const std::optional<std::string> inside = contained_path(name);
        if (!inside) return damaged(name, "this name leads out of the archive");
        if (!taken.insert(to_lower(*inside)).second) return damaged(name, "an earlier file has this name");
        // Entries may overlap, so stored ones count too.
        SINEW_CHECK(take_room(std::max(number(at + 20, 4), number(at + 24, 4)), name));
        entries.push_back({*inside});
        places.push_back(at);
      }
      at += kListedSize + number(at + 28, 2) + number(at + 30, 2) + number(at + 32, 2);
    }
    for (size_t i = 0; i < entries.size(); ++i) {
      SINEW_TRY(entries[i].bytes, read_content(places[i], entries[i].path));
    }
    return entries;
  }

 private:
  static constexpr size_t kListedSize = 46;
  static constexpr size_t kLocalSize = 30;

  bool holds(uint64_t at, uint64_t size) const { return at + size <= text_.size(); }
  bool has_record(size_t at, std::string_view mark, size_t size) const {
    return holds(at, size) && text_.substr(at).starts_with(mark);
  }

  size_t number(size_t at, size_t width) const {
    size_t value = 0;
    for (size_t i = width; i-- > 0;) value = value << 8U | bytes_.view()[at + i];
    return value;
  }

  Status take_room(uint64_t size, const std::string& name) {
    if (size > room_) {
      return fail({ErrorCode::kLimitExceeded, path_, name, "the archive unpacks to too many bytes",
                   or_raise(Limit::kInflatedSize, "Split it")});
    }
    room_ -= size;
    return {};
  }

  Result<SharedBytes> read_content(size_t listed, const std::string& name) {
    constexpr size_t kDeflated = 8;
    const size_t method = number(listed + 10, 2);
    const size_t stored_size = number(listed + 20, 4);
    const size_t size = number(listed + 24, 4);
    const size_t local = number(listed + 42, 4);
    if ((number(listed + 8, 2) & 1U) != 0) return unsupported(name, "it is encrypted");
    if (method != 0 && method != kDeflated)
      return unsupported(name, "it is compressed with something other than deflate");
    if (!has_record(local, "PK\3\4", kLocalSize)) return damaged(name, "its header is damaged");
    const size_t start = local + kLocalSize + number(local + 26, 2) + number(local + 28, 2);
    if (!holds(start, stored_size) || size > stored_size * kMostDeflateRatio) return damaged(name, "its size is wrong");

    SharedBytes content = bytes_.slice(start, stored_size);
    if (method == kDeflated) {
      Bytes inflated(size);
      if (size > 0 && !inflate_raw(bytes_.view().subspan(start), inflated)) return damaged(name, "it does not unpack");
      content = SharedBytes(std::move(inflated));
    }
    if (crc32(content.view()) != number(listed + 16, 4)) return damaged(name, "its checksum is wrong");
    return content;
  }

  tl::unexpected<Error> damaged(const std::string& place, const char* cause) const {
    return fail({ErrorCode::kMalformedFile, path_, place, cause, "Get another copy of the file"});
  }
  tl::unexpected<Error> unsupported(const std::string& place, const char* cause) const {
    return fail({ErrorCode::kUnsupported, path_, place, cause, "Pack it again as a plain zip of under 4 GiB"});
  }

  const SharedBytes& bytes_;
  std::string_view text_;
  const std::string& path_;
  uint64_t room_;
};

}  // namespace

Result<std::vector<ZipEntry>> read_zip(const SharedBytes& bytes, const std::string& path, const Limits& limits) {
  return ZipReader(bytes, path, limits).read();
}

}  // namespace sinew
