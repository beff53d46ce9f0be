#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace sinew {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

/// Read-only bytes that are cheap to copy. A slice keeps the whole alive.
class SharedBytes {
 public:
  SharedBytes() = default;
  explicit SharedBytes(Bytes bytes) : owner_(std::make_shared<const Bytes>(std::move(bytes))), view_(*owner_) {}

  ByteView view() const { return view_; }
  size_t size() const { return view_.size(); }
  bool empty() const { return view_.empty(); }

  /// The range must lie inside these bytes.
  SharedBytes slice(size_t offset, size_t size) const {
    SharedBytes part = *this;
    part.view_ = view_.subspan(offset, size);
    return part;
  }

 private:
  std::shared_ptr<const Bytes> owner_;
  ByteView view_;
};

inline std::string_view as_text(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

inline ByteView as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace sinew
