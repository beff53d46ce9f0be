#include "formats/fbx/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/text.h"
#include "formats/fbx/syntax.h"
#include "formats/zip/deflate.h"

namespace sinew::fbx {
namespace {

constexpr std::string_view kGetItAgain = "Download or export the file again";

template <typename T, typename From>
T convert_number(From value) {
  if constexpr (std::is_integral_v<T> && std::is_floating_point_v<From>) {
    return static_cast<T>(to_integer(value));
  } else {
    return static_cast<T>(value);
  }
}

template <typename Stored, typename T>
void convert_elements(ByteView bytes, std::vector<T>& out) {
  for (size_t i = 0; i < out.size(); ++i) {
    Stored element;
    std::memcpy(&element, bytes.data() + i * sizeof(Stored), sizeof(Stored));
    out[i] = convert_number<T>(element);
  }
}

void append_base64(std::string_view text, Bytes& out) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int8_t, 256> digit_of{};
  digit_of.fill(-1);
  for (size_t i = 0; i < kDigits.size(); ++i) digit_of[static_cast<uint8_t>(kDigits[i])] = static_cast<int8_t>(i);
  uint32_t bits = 0;
  uint32_t bit_count = 0;
  for (const char c : text) {
    const int8_t digit = digit_of[static_cast<uint8_t>(c)];
    if (digit < 0) continue;
    bits = bits << 6U | static_cast<uint8_t>(digit);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    out.push_back(static_cast<uint8_t>(bits >> bit_count));
  }
}

// Of the arrays in and below a record. One that claims more than its bytes can hold is left for its reader to refuse.
uint64_t unpacked_size(const Record& record) {
  uint64_t size = 0;
  if (const std::optional<Value> value = record.value(0); value && value->kind == Value::Kind::kArray) {
    const uint64_t claimed = uint64_t{value->array.count} * element_size(value->array.type);
    if (claimed <= value->bytes.size() * kMostDeflateRatio) size = claimed;
  }
  for (const Record& child : record.children) size += unpacked_size(child);
  return size;
}

}  // namespace

Result<Document> Document::parse(const SharedBytes& bytes, const ReadOptions& options) {
  const std::string_view start = as_text(bytes.view()).substr(0, 4);
  const bool is_binary = start == kBinaryMagic.substr(0, 4);
  const bool is_wide = start.find('\0') != std::string_view::npos;
  Document document(is_wide ? SharedBytes(to_bytes(decode_text(bytes.view()))) : bytes, options);
  const std::string_view file = as_text(document.bytes_.view());
  auto tree = is_binary ? parse_binary(file, options.limits.depth) : parse_text(file, options.limits.depth);
  if (!tree) {
    const SyntaxFault& fault = tree.error();
    document.root_.encoding = is_binary ? Encoding::kLittleEndian : Encoding::kText;
    return fail(document.error_at(file.substr(fault.offset),
                                  fault.too_deep ? ErrorCode::kLimitExceeded : ErrorCode::kMalformedFile, fault.cause,
                                  fault.too_deep ? or_raise(Limit::kNesting, kGetItAgain) : std::string(kGetItAgain)));
  }
  document.root_ = std::move(tree->root);
  // Before anything is unpacked, so that a small file that would unpack to too much costs nothing.
  if (const uint64_t size = is_binary ? unpacked_size(document.root_) : 0; size > options.limits.inflated_bytes) {
    SINEW_CHECK(document.charge(document.root_["Objects"], size));
  }
  document.version_ = tree->version;
  return document;
}

template <typename T>
Result<std::vector<T>> Document::stored_numbers(const Record& record, const Value& value) {
  const auto [type, count, compression] = value.array;
  const size_t width = element_size(type);
  const uint64_t size = uint64_t{count} * width;
  if (size == 0) return {};
  if (compression > 1) return fail(damaged(record, fmt::format("{} is compressed in an unknown way", record.name)));
  if (size > value.bytes.size() * (compression == 0 ? 1 : kMostDeflateRatio)) {
    return fail(damaged(
        record, fmt::format("{} claims {} numbers, but has only {} bytes", record.name, count, value.bytes.size())));
  }
  SINEW_CHECK(charge(record, size));
  Bytes plain(size);
  if (compression == 0) {
    std::memcpy(plain.data(), value.bytes.data(), plain.size());
  } else if (!inflate_zlib(as_bytes(value.bytes), plain)) {
    return fail(damaged(record, fmt::format("the compressed data of {} is damaged", record.name)));
  }
  if ((record.encoding == Encoding::kBigEndian) != (std::endian::native == std::endian::big)) {
    for (size_t at = 0; at < plain.size(); at += width) std::ranges::reverse(std::span(plain).subspan(at, width));
  }
  std::vector<T> out(count);
  if (type == 'd') convert_elements<double>(plain, out);
  if (type == 'f') convert_elements<float>(plain, out);
  if (type == 'l') convert_elements<int64_t>(plain, out);
  if (type == 'i') convert_elements<int32_t>(plain, out);
  if (width == 1) convert_elements<uint8_t>(plain, out);
  return out;
}

template <typename T>
Result<std::vector<T>> Document::unchecked_numbers(const Record& record) {
  const Record& list = record["a"] ? record["a"] : record;
  if (&list == &record && trim(record.stored_values).starts_with('*') && record.encoding == Encoding::kText) return {};
  std::vector<T> out;
  ValueReader reader = list.values();
  while (const std::optional<Value> value = reader.next()) {
    if (value->kind == Value::Kind::kArray) return stored_numbers<T>(record, *value);
    // Old binary files store a letter as a string.
    const bool is_letter = value->kind == Value::Kind::kString && !value->bytes.empty();
    if constexpr (std::is_integral_v<T>) {
      out.push_back(static_cast<T>(is_letter ? value->bytes.front() : value->integer));
    } else {
      out.push_back(static_cast<T>(is_letter ? value->bytes.front() : value->real));
    }
  }
  if (reader.stuck()) {
    return fail(damaged(record, fmt::format("entry {} of {} is not a number", out.size() + 1, record.name)));
  }
  if (&list != &record && record.integer() != static_cast<int64_t>(out.size())) {
    warn(record, fmt::format("{} does not have as many numbers as it states", record.name), std::string(kGetItAgain));
  }
  return out;
}

template <typename T>
Result<std::vector<T>> Document::numbers(const Record& record) {
  SINEW_TRY(std::vector<T> out, unchecked_numbers<T>(record));
  if constexpr (std::is_floating_point_v<T>) {
    const auto is_unusable = [](T number) { return !(std::abs(number) <= std::numeric_limits<float>::max()); };
    if (std::ranges::any_of(out, is_unusable)) {
      std::ranges::replace_if(out, is_unusable, 0);
      warn(record, fmt::format("{} has entries that are not finite numbers; they are read as 0", record.name),
           "Look for broken geometry or keys in the program that made the file");
    }
  }
  return out;
}

template Result<std::vector<int32_t>> Document::numbers(const Record&);
template Result<std::vector<int64_t>> Document::numbers(const Record&);
template Result<std::vector<float>> Document::numbers(const Record&);
template Result<std::vector<double>> Document::numbers(const Record&);

Result<std::vector<float>> Document::float_bits(const Record& record) {
  constexpr int64_t kFirstVersionToPrintBits = 7200;
  if (record.encoding != Encoding::kText || version_ < kFirstVersionToPrintBits)
    return unchecked_numbers<float>(record);
  SINEW_TRY(const std::vector<double> printed, unchecked_numbers<double>(record));
  std::vector<float> out(printed.size());
  std::ranges::transform(printed, out.begin(), [](double number) {
    return number == std::floor(number) ? std::bit_cast<float>(static_cast<uint32_t>(to_integer(number)))
                                        : static_cast<float>(number);
  });
  return out;
}

Result<SharedBytes> Document::content(const Record& record) const {
  Bytes joined;
  ValueReader reader = record.values();
  while (const std::optional<Value> value = reader.next()) {
    const ByteView part = as_bytes(value->bytes);
    if (record.encoding == Encoding::kText) {
      append_base64(value->bytes, joined);
    } else {
      joined.insert(joined.end(), part.begin(), part.end());
    }
  }
  if (reader.stuck()) return fail(damaged(record, "this embedded file is damaged"));
  return SharedBytes(std::move(joined));
}

Status Document::charge(const Record& at, uint64_t bytes) {
  const uint64_t most = options_->limits.inflated_bytes;
  if (bytes > most - charged_bytes_)
    return fail(too_large(at, Limit::kInflatedSize, fmt::format("it unpacks to over {} bytes", most)));
  charged_bytes_ += bytes;
  return {};
}

std::string Document::place_of(std::string_view part) const {
  if (part.data() == nullptr) return {};
  const std::string_view file = as_text(bytes_.view());
  const std::string_view before = file.substr(0, static_cast<size_t>(part.data() - file.data()));
  if (root_.encoding != Encoding::kText) return fmt::format("byte {}", before.size());
  return fmt::format("line {}", std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')) + 1);
}

Error Document::error_at(std::string_view part, ErrorCode code, std::string cause, std::string remedy) const {
  return {.code = code,
          .file = options_->path,
          .place = place_of(part),
          .cause = std::move(cause),
          .remedy = std::move(remedy)};
}

Error Document::damaged(const Record& at, std::string cause) const {
  return error_at(at.name, ErrorCode::kMalformedFile, std::move(cause), std::string(kGetItAgain));
}

Error Document::too_large(const Record& at, Limit limit, std::string cause) const {
  return error_at(at.name, ErrorCode::kLimitExceeded, std::move(cause), or_raise(limit, "Export it in smaller parts"));
}

void Document::warn(const Record& at, std::string cause, std::string remedy) {
  constexpr size_t kMostWarnings = 40;
  if (warnings_.size() == kMostWarnings || std::ranges::count(warnings_, cause, &Warning::cause) > 0) return;
  warnings_.push_back(
      {.file = options_->path, .place = place_of(at.name), .cause = std::move(cause), .remedy = std::move(remedy)});
}

}  // namespace sinew::fbx
