#include "formats/usd/usda_text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.h"

namespace sinew {
namespace {

constexpr size_t kIndent = 4;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter_or_digit(char c) { return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// The fewest digits that read back as the same number. Rounding noise about zero is left out.
template <typename Number>
void append_shortest(std::string& text, Number value) {
  std::array<char, 32> digits{};
  const Number shown = std::abs(static_cast<double>(value)) < 1e-12 ? 0 : value;
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), shown).ptr);
}

template <typename Number>
void append_tuple(std::string& text, std::initializer_list<Number> numbers) {
  text += '(';
  for (const Number& number : numbers) {
    if (&number != numbers.begin()) text += ", ";
    append_shortest(text, number);
  }
  text += ')';
}

}  // namespace

std::string usd_identifier(std::string_view text, std::string_view fallback) {
  if (std::ranges::none_of(text, is_letter_or_digit)) return std::string(fallback);
  std::string name = is_digit(text.front()) ? "_" : "";
  for (const char c : text) {
    const bool continues_character = (static_cast<uint8_t>(c) & 0xC0U) == 0x80;
    if (!continues_character) name += is_letter_or_digit(c) ? c : '_';
  }
  return name;
}

std::string usd_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted += '"';
}

void append_value(std::string& text, size_t value) { append_shortest(text, value); }
void append_value(std::string& text, float value) { append_shortest(text, value); }
void append_value(std::string& text, double value) { append_shortest(text, value); }
void append_value(std::string& text, Vec2 value) { append_tuple(text, {value.x, value.y}); }
void append_value(std::string& text, Vec3 value) { append_tuple(text, {value.x, value.y, value.z}); }
void append_value(std::string& text, Vec4 value) { append_tuple(text, {value.x, value.y, value.z, value.w}); }
void append_value(std::string& text, Quat value) { append_tuple(text, {value.w, value.x, value.y, value.z}); }
void append_value(std::string& text, const std::string& value) { text += usd_quoted(value); }

// USD's matrices act on row vectors, so each of our columns is a row.
void append_value(std::string& text, const Affined& value) {
  text += '(';
  for (const Vec3d axis : {value.x, value.y, value.z}) {
    append_tuple(text, {axis.x, axis.y, axis.z, 0.0});
    text += ", ";
  }
  append_tuple(text, {value.translation.x, value.translation.y, value.translation.z, 1.0});
  text += ')';
}

void UsdaText::line(std::initializer_list<std::string_view> parts) {
  text_.append(depth_ * kIndent, ' ');
  for (const std::string_view part : parts) text_ += part;
  text_ += '\n';
}

void UsdaText::set(std::string_view declaration, std::string_view value, std::string_view metadata) {
  line({declaration, " = ", value, metadata.empty() ? "" : " (", metadata, metadata.empty() ? "" : ")"});
}

void UsdaText::open_prim(std::string_view type, const std::string& name, std::string_view metadata) {
  if (!text_.ends_with("{\n")) text_ += '\n';
  line({"def ", type, " \"", name, metadata.empty() ? "\"" : "\" ("});
  for (size_t start = 0; start < metadata.size();) {
    const size_t end = std::min(metadata.find('\n', start), metadata.size());
    line({std::string(kIndent, ' '), metadata.substr(start, end - start)});
    start = end + 1;
  }
  if (!metadata.empty()) line({")"});
  open("");
}

void UsdaText::open(std::string_view heading) {
  line({heading, heading.empty() ? "{" : " {"});
  ++depth_;
}

void UsdaText::close() {
  --depth_;
  line({"}"});
}

}  // namespace sinew
