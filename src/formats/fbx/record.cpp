#include "formats/fbx/record.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/text.h"

namespace sinew::fbx {
namespace {

Value integer_value(int64_t integer) { return {.integer = integer, .real = static_cast<double>(integer)}; }

Value real_value(double real) { return {.integer = to_integer(real), .real = real}; }

size_t scalar_size(char type) {
  switch (type) {
    case 'B':
    case 'C':
    case 'Z':
      return 1;
    case 'Y':
      return 2;
    case 'F':
    case 'I':
      return 4;
    case 'D':
    case 'L':
      return 8;
    default:
      return 0;
  }
}

Value scalar_value(char type, uint64_t bits) {
  switch (type) {
    case 'Z':
      return integer_value(static_cast<int8_t>(bits));
    case 'Y':
      return integer_value(static_cast<int16_t>(bits));
    case 'I':
      return integer_value(static_cast<int32_t>(bits));
    case 'F':
      return real_value(std::bit_cast<float>(static_cast<uint32_t>(bits)));
    case 'D':
      return real_value(std::bit_cast<double>(bits));
    default:
      return integer_value(static_cast<int64_t>(bits));
  }
}

bool separates_values(char c) { return c == ',' || static_cast<uint8_t>(c) <= ' '; }

// C runtimes spell these in many ways: "1.#INF", "-1.#IND", "1.#QNAN", "-nan(ind)".
bool spells_no_number(std::string_view word) {
  return word.find(".#") != std::string_view::npos || to_lower(word).find("nan") != std::string::npos;
}

}  // namespace

size_t element_size(char array_type) {
  return array_type >= 'b' && array_type <= 'l' ? scalar_size(static_cast<char>(array_type - 'a' + 'A')) : 0;
}

uint64_t load_unsigned(std::string_view bytes, Encoding encoding) {
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8U | static_cast<uint8_t>(bytes[encoding == Encoding::kBigEndian ? i : bytes.size() - 1 - i]);
  }
  return value;
}

int64_t to_integer(double value) {
  constexpr double kLargest = 9.2e18;
  return std::isnan(value) ? 0 : static_cast<int64_t>(std::clamp(value, -kLargest, kLargest));
}

std::optional<Value> parse_number(std::string_view word) {
  // An array's count is written as "*12".
  if (word.starts_with('+') || word.starts_with('*')) word.remove_prefix(1);
  const char* const start = word.data();
  const char* const end = start + word.size();
  // Ids and times need all 64 bits, which a double does not have.
  int64_t integer = 0;
  if (const auto [stop, fault] = std::from_chars(start, end, integer); fault == std::errc{} && stop == end) {
    return integer_value(integer);
  }
  double real = 0;
  if (!word.empty() && fast_float::from_chars(start, end, real).ptr == end) return real_value(real);
  if (spells_no_number(word)) return real_value(std::numeric_limits<double>::quiet_NaN());
  return std::nullopt;
}

std::optional<Value> ValueReader::next_text() {
  while (!rest_.empty() && (separates_values(rest_.front()) || rest_.front() == ';')) {
    rest_.remove_prefix(rest_.front() == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
  }
  if (rest_.empty()) return std::nullopt;
  if (rest_.front() == '"') {
    const size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) return std::nullopt;
    const Value value{.kind = Value::Kind::kString, .bytes = rest_.substr(1, close - 1)};
    rest_.remove_prefix(close + 1);
    return value;
  }
  size_t length = 0;
  while (length < rest_.size() && !separates_values(rest_[length]) && rest_[length] != ';') ++length;
  const bool is_letter = length == 1 && rest_.front() >= 'A';
  const std::optional<Value> value = is_letter ? integer_value(rest_.front()) : parse_number(rest_.substr(0, length));
  if (value) rest_.remove_prefix(length);
  return value;
}

std::optional<Value> ValueReader::next_binary() {
  if (rest_.empty()) return std::nullopt;
  const char type = rest_.front();
  const std::string_view body = rest_.substr(1);
  if (const size_t size = scalar_size(type)) {
    if (body.size() < size) return std::nullopt;
    rest_ = body.substr(size);
    return scalar_value(type, load_unsigned(body.substr(0, size), encoding_));
  }
  const bool is_string = type == 'S' || type == 'R';
  const size_t header = is_string ? 4 : 12;
  if ((!is_string && element_size(type) == 0) || body.size() < header) return std::nullopt;
  const auto word_at = [&](size_t at) { return static_cast<uint32_t>(load_unsigned(body.substr(at, 4), encoding_)); };
  const uint32_t length = word_at(header - 4);
  if (length > body.size() - header) return std::nullopt;
  Value value{.kind = is_string ? Value::Kind::kString : Value::Kind::kArray, .bytes = body.substr(header, length)};
  if (!is_string) value.array = {.type = type, .count = word_at(0), .compression = word_at(4)};
  rest_ = body.substr(header + length);
  return value;
}

const Record& Record::operator[](std::string_view child_name) const {
  static const Record missing;
  const auto found = std::ranges::find(children, child_name, &Record::name);
  return found == children.end() ? missing : *found;
}

std::optional<Value> Record::value(size_t index) const {
  ValueReader reader = values();
  for (size_t skipped = 0; skipped < index; ++skipped) reader.next();
  return reader.next();
}

std::string_view Record::string(size_t index) const {
  const std::optional<Value> found = value(index);
  return found && found->kind == Value::Kind::kString ? found->bytes : std::string_view{};
}

int64_t Record::integer(size_t index, int64_t fallback) const {
  const std::optional<Value> found = value(index);
  return found && found->kind == Value::Kind::kNumber ? found->integer : fallback;
}

double Record::real(size_t index, double fallback) const {
  const std::optional<Value> found = value(index);
  return found && found->kind == Value::Kind::kNumber && std::isfinite(found->real) ? found->real : fallback;
}

std::string decode_string(std::string_view bytes, Encoding encoding) {
  constexpr std::array<std::pair<std::string_view, char>, 3> kEscapes{
      {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}}};
  bytes = bytes.substr(0, bytes.find('\0'));
  std::string text;
  while (!bytes.empty()) {
    std::pair step{bytes.substr(0, 1), bytes.front()};
    for (const auto& escape : kEscapes) {
      if (encoding == Encoding::kText && bytes.starts_with(escape.first)) step = escape;
    }
    text += step.second;
    bytes.remove_prefix(step.first.size());
  }
  return decode_text(as_bytes(text));
}

}  // namespace sinew::fbx
