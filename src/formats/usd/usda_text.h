#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "sinew/asset/mesh.h"

namespace sinew {

/// Any text as the name of a prim or a joint: ASCII letters, digits and underscores.
std::string usd_identifier(std::string_view text, std::string_view fallback);

/// Any text as a string or token, with its quotes.
std::string usd_quoted(std::string_view text);

void append_value(std::string& text, size_t value);
void append_value(std::string& text, float value);
void append_value(std::string& text, double value);
void append_value(std::string& text, Vec2 value);
void append_value(std::string& text, Vec3 value);
void append_value(std::string& text, Vec4 value);
void append_value(std::string& text, Quat value);
void append_value(std::string& text, const Affined& value);
void append_value(std::string& text, const std::string& value);

template <typename Value>
std::string usd_value(const Value& value) {
  std::string text;
  append_value(text, value);
  return text;
}

template <typename Range>
std::string usd_array(const Range& values) {
  std::string text = "[";
  for (const auto& value : values) {
    if (text.size() > 1) text += ", ";
    append_value(text, value);
  }
  return text += ']';
}

/// The indented lines of a `.usda` file.
class UsdaText {
 public:
  /// A line made of these parts.
  void line(std::initializer_list<std::string_view> parts);
  /// `declaration = value`, with any metadata after it.
  void set(std::string_view declaration, std::string_view value, std::string_view metadata = {});
  /// Starts a prim. `metadata` has one entry a line.
  void open_prim(std::string_view type, const std::string& name, std::string_view metadata = {});
  /// Starts any other block in braces.
  void open(std::string_view heading);
  void close();

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace sinew
