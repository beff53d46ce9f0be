#include "formats/gltf/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/text.h"

namespace sinew::gltf {
namespace {

template <typename T>
void write_number(T number, std::string& out) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void write_escaped(std::string_view text, std::string& out) {
  constexpr std::string_view kHex = "0123456789abcdef";
  for (const char letter : text) {
    const auto code = static_cast<uint8_t>(letter);
    if (code < 0x20) {
      out += {'\\', 'u', '0', '0', kHex[code / 16], kHex[code % 16]};
      continue;
    }
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
  }
}

void write_string(std::string_view text, std::string& out) {
  const auto is_ascii = [](uint8_t code) { return code < 0x80; };
  const auto is_plain = [](uint8_t code) { return code >= 0x20 && code < 0x80 && code != '"' && code != '\\'; };
  out += '"';
  if (std::ranges::all_of(text, is_plain)) {
    out += text;
  } else if (std::ranges::all_of(text, is_ascii)) {
    write_escaped(text, out);
  } else {
    write_escaped(decode_text(as_bytes(text)), out);
  }
  out += '"';
}

struct ValueWriter {
  std::string& out;

  void operator()(std::monostate /*null*/) const { out += "null"; }
  void operator()(bool truth) const { out += truth ? "true" : "false"; }
  void operator()(std::integral auto number) const { write_number(number, out); }
  void operator()(std::floating_point auto number) const {
    if (!std::isfinite(number)) return (*this)(std::monostate{});
    write_number(number == 0 ? 0 : number, out);  // "-0" would be read back as an integer.
  }
  void operator()(const std::string& text) const { write_string(text, out); }

  void operator()(const Array& items) const {
    out += '[';
    for (const Value& item : items) {
      if (&item != items.data()) out += ',';
      item.write(out);
    }
    out += ']';
  }

  void operator()(const Object& members) const {
    out += '{';
    for (const Value::Member& member : members) {
      if (&member != members.data()) out += ',';
      write_string(member.first, out);
      out += ':';
      member.second.write(out);
    }
    out += '}';
  }
};

template <typename List, typename Variant>
auto span_of(Variant& data) {
  auto* list = std::get_if<List>(&data);
  using Span = decltype(std::span(*list));
  return list != nullptr ? Span(*list) : Span();
}

}  // namespace

Value::Value() = default;
Value::Value(bool truth) : data_(truth) {}
Value::Value(float number) : data_(number) {}
Value::Value(double number) : data_(number) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(Array items) : data_(std::move(items)) {}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

double Value::number() const {
  if (const auto* whole = get<uint64_t>()) return static_cast<double>(*whole);
  if (const auto* real = get<double>()) return *real;
  if (const auto* whole = get<int64_t>()) return static_cast<double>(*whole);
  if (const auto* real = get<float>()) return *real;
  return std::numeric_limits<double>::quiet_NaN();
}

std::span<const Value> Value::items() const { return span_of<Array>(data_); }
std::span<Value> Value::items() { return span_of<Array>(data_); }
std::span<const Value::Member> Value::members() const { return span_of<Object>(data_); }
std::span<Value::Member> Value::members() { return span_of<Object>(data_); }

const Value* Value::find(std::string_view key) const {
  const std::span<const Member> all = members();
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Member& member) { return member.first == key; });
  return found != all.rend() ? &found->second : nullptr;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

std::span<Value> Value::list(std::string_view key) {
  Value* member = find(key);
  return member != nullptr ? member->items() : std::span<Value>();
}

Value& Value::operator[](std::string_view key) {
  if (Value* member = find(key)) return *member;
  if (get<Object>() == nullptr) data_ = Object();
  return std::get<Object>(data_).emplace_back(key, Value()).second;
}

void Value::erase(std::string_view key) {
  if (auto* all = std::get_if<Object>(&data_)) {
    std::erase_if(*all, [&](const Member& member) { return member.first == key; });
  }
}

void Value::set(std::string_view key, Value member) {
  const auto is_empty = [](const auto* list) { return list != nullptr && list->empty(); };
  if (member.is_null() || is_empty(member.get<Array>()) || is_empty(member.get<Object>()) ||
      is_empty(member.get<std::string>())) {
    erase(key);
  } else {
    (*this)[key] = std::move(member);
  }
}

int Value::push(Value item) {
  if (get<Array>() == nullptr) data_ = Array();
  auto& all = std::get<Array>(data_);
  all.push_back(std::move(item));
  return static_cast<int>(all.size() - 1);
}

void Value::write(std::string& out) const { std::visit(ValueWriter{out}, data_); }

Value array_of(std::span<const float> numbers) { return Array(numbers.begin(), numbers.end()); }

}  // namespace sinew::gltf
