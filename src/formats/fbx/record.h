#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/core/bytes.h"

namespace sinew::fbx {

inline constexpr std::string_view kBinaryMagic{"Kaydara FBX Binary  \0\x1a", 22};

enum class Encoding : uint8_t { kText, kLittleEndian, kBigEndian };

/// A binary array as it lies in the file.
struct StoredArray {
  char type = 0;
  uint32_t count = 0;
  uint32_t compression = 0;
};

/// One value of a record. Exporters differ in the type that they give a field, so a number is
/// offered in both forms, and a bare letter counts as its character code.
struct Value {
  enum class Kind : uint8_t { kNumber, kString, kArray };
  Kind kind = Kind::kNumber;
  int64_t integer = 0;
  double real = 0;
  std::string_view bytes;  ///< Of a string or an array.
  StoredArray array;
};

/// Decodes a record's values one after another.
class ValueReader {
 public:
  ValueReader(std::string_view bytes, Encoding encoding) : rest_(bytes), encoding_(encoding) {}

  /// Nothing at the end, or at a value that cannot be read.
  std::optional<Value> next() { return encoding_ == Encoding::kText ? next_text() : next_binary(); }
  /// Whether `next` stopped before the end.
  bool stuck() const { return !rest_.empty(); }

 private:
  std::optional<Value> next_text();
  std::optional<Value> next_binary();

  std::string_view rest_;
  Encoding encoding_;
};

/// A node of the file's tree. It points into the file, and its values are decoded only when asked
/// for, so what Sinew has no use for costs neither time nor memory.
struct Record {
  std::string_view name;
  std::string_view stored_values;
  std::vector<Record> children;
  Encoding encoding = Encoding::kText;

  /// False for the stand-in that `operator[]` gives for a missing child.
  explicit operator bool() const { return !name.empty(); }
  /// The first child with this name, or an empty record.
  const Record& operator[](std::string_view child_name) const;

  ValueReader values() const { return {stored_values, encoding}; }
  std::optional<Value> value(size_t index) const;
  /// The bytes of a string value, or none.
  std::string_view string(size_t index = 0) const;
  int64_t integer(size_t index = 0, int64_t fallback = 0) const;
  double real(size_t index = 0, double fallback = 0) const;
};

/// Bytes per element of a binary array, or 0 for a letter that is no array type.
size_t element_size(char array_type);

/// An unsigned integer of as many bytes as are given, at most 8.
uint64_t load_unsigned(std::string_view bytes, Encoding encoding);

/// Rounds towards zero and saturates. NaN gives 0.
int64_t to_integer(double value);

/// The number that a string holds, as version 6100 stores its frame rate.
std::optional<Value> parse_number(std::string_view word);

/// A string value as UTF-8, with the text form's escapes undone.
std::string decode_string(std::string_view bytes, Encoding encoding);

}  // namespace sinew::fbx
