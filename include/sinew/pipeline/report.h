#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "sinew/core/result.h"

namespace sinew {

/// A JSON value to be written. It keeps the JSON library out of the public headers.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;
  using Value = std::variant<std::nullptr_t, bool, int64_t, double, std::string, Array, Object>;

  Json();
  Json(const char* text);
  Json(std::string text);
  Json(std::string_view text);
  Json(float number);  ///< Written with no more digits than a float has.
  Json(double number);
  Json(bool truth);
  template <std::integral T>
  Json(T number) : value_(static_cast<int64_t>(number)) {}
  Json(Array items);
  Json(Object members);
  Json(const std::vector<std::string>& texts);

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  /// Adds a member. A value that is no object becomes one.
  Json& add(std::string key, Json member);

  const Value& value() const { return value_; }

 private:
  Value value_;
};

/// Indented, with members in the order given. Invalid UTF-8 is replaced, and NaN becomes null.
std::string to_string(const Json& json);

Json to_json(const Error& error);
Json to_json(const Warning& warning);

/// The outcome of a job, ready to be shown by any shell.
struct Report {
  std::string text;  ///< For people: whole lines, with names from files made `printable`.
  Json json;         ///< An object with the same facts.
  Warnings warnings;
  std::vector<Error> errors;  ///< Inputs that were refused while the rest were done.
  bool failed = false;        ///< A check did not pass.
};

/// `report.json` with the members "warnings" and "errors".
Json to_json(const Report& report);

}  // namespace sinew
