#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formats/gltf/accessors.h"
#include "formats/gltf/json.h"
#include "sinew/formats/formats.h"

namespace sinew::gltf {

/// A glTF file in the making. All of its bytes lie in one buffer.
struct Document {
  std::string path;  ///< For messages.
  Value json;
  Bytes binary;
  Warnings warnings;

  /// Appends at a multiple of four bytes, and gives that offset.
  size_t append(ByteView bytes);
  /// A buffer view over bytes that have been appended. `target` is 0 for none.
  int add_view(size_t offset, size_t size, int target = 0);
  int add_view(ByteView bytes, int target = 0) { return add_view(append(bytes), bytes.size(), target); }
  int add_accessor(Value accessor) { return json["accessors"].push(std::move(accessor)); }
  /// Puts `item` in a top-level list: at `index`, or at the end if that is `kNone`. Gives its index.
  int put(std::string_view list, int index, Value item);
  /// Adds the name to `list` unless it is there.
  void list_extension(std::string_view name, std::string_view list = "extensionsUsed");
  void warn(std::string place, std::string cause, std::string remedy);
};

/// Starts from a file that was read, with its buffers joined end to end.
Document copy_document(const GltfSource& source, const std::string& path);

/// A GLB, or JSON with the buffer in a data URI.
Result<WrittenAsset> finish(Document document, bool as_glb);

/// An accessor with no data yet. `view` may be `kNone`.
Value make_accessor(int view, ComponentType type, size_t count, size_t width);

/// Sets `min` and `max`, which glTF demands of positions and of key times.
void set_bounds(Value& accessor, std::span<const float> values, size_t width);

template <typename T>
ByteView bytes_of(const std::vector<T>& items) {
  return {reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(T)};
}

}  // namespace sinew::gltf
