#pragma once

#include <cstring>
#include <string>

#include "runtime/format.h"

// What character files and clip files share: the header, the checksum and lists inside bounds.
namespace sinew::packed {

uint32_t checksum_of(ByteView bytes) noexcept;

/// A whole file around `content`, whose size is a multiple of 4.
Bytes seal(std::string_view magic, ByteView content);

/// The content of a file whose magic, version, size and checksum are right.
Result<ByteView> unseal(std::string_view magic, ByteView bytes, std::string_view file);

/// For a file that passes its checksum and yet breaks the format.
tl::unexpected<Error> malformed(std::string_view file, std::string place, std::string cause);

/// Whether a list lies in the `size` bytes that start at its header.
template <typename T>
bool fits(List<T> list, size_t size) {
  return list.offset % alignof(T) == 0 && list.offset + uint64_t{list.count} * sizeof(T) <= size;
}

bool all_finite(std::span<const float> values) noexcept;

/// Lays lists out after a header.
template <typename Header>
class ListWriter {
 public:
  ListWriter() = default;
  /// Goes on after a header and its lists.
  explicit ListWriter(ByteView written) : bytes_(written.begin(), written.end()) {}

  /// Puts the next list at a multiple of `step` from the start of the file.
  void align_in_file(size_t step) {
    bytes_.resize((sizeof(FileHeader) + bytes_.size() + step - 1) / step * step - sizeof(FileHeader));
  }

  template <typename T>
  List<T> add(std::span<const T> items) {
    bytes_.resize((bytes_.size() + alignof(T) - 1) / alignof(T) * alignof(T));
    const List<T> list{static_cast<uint32_t>(bytes_.size()), static_cast<uint32_t>(items.size())};
    const auto* first = reinterpret_cast<const uint8_t*>(items.data());
    bytes_.insert(bytes_.end(), first, first + items.size_bytes());
    return list;
  }

  /// The size that `finish` will give.
  uint32_t size() const { return static_cast<uint32_t>((bytes_.size() + 3) / 4 * 4); }

  Bytes finish(const Header& header) {
    bytes_.resize(size());
    std::memcpy(bytes_.data(), &header, sizeof header);
    return std::move(bytes_);
  }

 private:
  Bytes bytes_ = Bytes(sizeof(Header));
};

}  // namespace sinew::packed
