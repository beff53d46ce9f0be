#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/core/bytes.h"

namespace sinew::fbx {

inline constexpr int32_t kWrittenVersion = 7400;

/// A record that is being written. Readers insist on each value's type, which follows from its C++ type.
class NewRecord {
 public:
  explicit NewRecord(std::string_view name = {}) : name_(name) {}

  /// The child stays where it is when more are added.
  template <typename... Values>
  NewRecord& add(std::string_view name, const Values&... values) {
    NewRecord& child = children_.emplace_back(name);
    (child.append(values), ...);
    return child;
  }
  /// Moves the children of `other` to the end of this record's.
  void adopt_children(NewRecord& other) { children_.splice(children_.end(), other.children_); }

  /// A binary file with this record's children at its top level. Nothing if it would pass 4 GiB.
  std::optional<Bytes> to_file() const;

 private:
  void append(char letter);
  void append(int32_t number);
  void append(int64_t number);
  void append(double number);
  void append(std::string_view text);
  void append(ByteView raw);
  void append(const std::vector<int32_t>& numbers);
  void append(const std::vector<int64_t>& numbers);
  void append(const std::vector<float>& numbers);
  void append(const std::vector<double>& numbers);
  template <typename T>
  void append_array(char type, const std::vector<T>& numbers);
  void begin_value(char type);
  void write_children(Bytes& out) const;

  std::string name_;
  uint32_t value_count_ = 0;
  Bytes values_;
  std::list<NewRecord> children_;
};

/// `FileId` and `CreationTime`, which the Autodesk SDK checks against each other and against the footer.
void add_file_identity(NewRecord& root);

}  // namespace sinew::fbx
