#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/gltf/json.h"
#include "sinew/core/bytes.h"

// Unity's YAML as trees in which every scalar is text, so that no id passes through a double.
namespace sinew::unity {

using gltf::Value;

/// One document. `first_line` is where it starts in its file, from 1.
Result<Value> parse_yaml(const std::string& text, const std::string& path, size_t first_line = 1);

/// A place in such a tree. One that is missing, or of another kind, gives the fallback.
class Entry {
 public:
  Entry() = default;
  explicit Entry(const Value* value) : value_(value) {}

  explicit operator bool() const { return value_ != nullptr; }
  Entry operator[](std::string_view key) const { return Entry(value_ != nullptr ? value_->find(key) : nullptr); }
  std::vector<Entry> items() const;
  std::span<const Value::Member> members() const;

  std::string text() const;
  int64_t whole(int64_t fallback = 0) const;
  bool flag(bool fallback = false) const { return whole(fallback ? 1 : 0) != 0; }
  /// NaN for text that is no number.
  float number(float fallback = 0) const;

 private:
  const Value* value_ = nullptr;
};

struct Document {
  int class_id = 0;
  Value content;  ///< What stands below the class's name.
};

/// The documents of an asset file, by their file ids.
using Documents = std::map<int64_t, Document>;

Result<Documents> read_documents(ByteView bytes, const std::string& path);

}  // namespace sinew::unity
