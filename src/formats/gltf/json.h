#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "sinew/core/result.h"

namespace sinew::gltf {

/// A JSON tree that can be patched. Members keep their order and numbers their value, so what is
/// not touched is written as it was read. A clip library has some 200,000 values, which flat lists
/// hold in a fraction of the time and memory that maps take.
class Value {
 public:
  using Array = std::vector<Value>;
  using Member = std::pair<std::string, Value>;
  using Object = std::vector<Member>;

  Value();
  Value(bool truth);
  template <std::signed_integral T>
  Value(T number) : data_(static_cast<int64_t>(number)) {}
  template <std::unsigned_integral T>
  Value(T number) : data_(static_cast<uint64_t>(number)) {}
  Value(float number);  ///< Written with no more digits than a float has.
  Value(double number);
  Value(const char* text);
  Value(std::string_view text);
  Value(std::string text);
  Value(Array items);
  Value(Object members);

  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  template <typename T>
  const T* get() const {
    return std::get_if<T>(&data_);
  }
  bool is_null() const { return data_.index() == 0; }
  /// NaN for anything but a number.
  double number() const;

  /// Empty for a value of another kind.
  std::span<const Value> items() const;
  std::span<Value> items();
  std::span<const Member> members() const;
  std::span<Member> members();

  /// The last member of this name, or null.
  const Value* find(std::string_view key) const;
  Value* find(std::string_view key);
  /// The items of a member, without creating it.
  std::span<Value> list(std::string_view key);

  /// Creates a missing member, which moves the others. A value that is no object becomes one.
  Value& operator[](std::string_view key);
  void erase(std::string_view key);
  /// Sets a member, or erases it if `member` is null or empty, as glTF allows no empty list.
  void set(std::string_view key, Value member);
  /// Appends an item and gives its index. A value that is no array becomes one.
  int push(Value item);

  /// Appends compact JSON to `out`. Invalid UTF-8 is read as Latin-1, and NaN becomes null.
  void write(std::string& out) const;

 private:
  std::variant<std::monostate, bool, int64_t, uint64_t, float, double, std::string, Array, Object> data_;
};

using Array = Value::Array;
using Object = Value::Object;

Value array_of(std::span<const float> numbers);

/// Mends a byte order mark, padding, Latin-1 text and bare NaN, all of which exporters write.
/// `path` is for messages.
Result<Value> parse_json(std::string_view text, const std::string& path, uint32_t most_depth, Warnings& warnings);

}  // namespace sinew::gltf
