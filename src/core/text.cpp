#include "core/text.h"

#include <algorithm>
#include <array>

namespace sinew {
namespace {

void append_utf8(std::string& text, uint32_t code) {
  const auto put = [&](uint32_t byte) { text.push_back(static_cast<char>(byte)); };
  if (code < 0x80) {
    put(code);
    return;
  }
  const uint32_t trailing = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  put((0xFF80U >> trailing) | (code >> (6 * trailing)));
  for (uint32_t i = trailing; i-- > 0;) put(0x80U | ((code >> (6 * i)) & 0x3FU));
}

// The length of the well-formed UTF-8 sequence that `bytes` starts with, or 0 (Unicode, table 3-7).
size_t sequence_length(ByteView bytes) {
  const uint8_t lead = bytes[0];
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t size = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (bytes.size() < size) return 0;
  const uint8_t lowest = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80);
  const uint8_t highest = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF);
  if (bytes[1] < lowest || bytes[1] > highest) return 0;
  for (size_t i = 2; i < size; ++i) {
    if ((bytes[i] & 0xC0U) != 0x80) return 0;
  }
  return size;
}

std::string repair_utf8(ByteView bytes) {
  std::string text;
  text.reserve(bytes.size());
  size_t start = 0;
  for (size_t at = 0; at < bytes.size();) {
    const size_t size = sequence_length(bytes.subspan(at));
    at += size;
    if (size > 0) continue;
    text += as_text(bytes.subspan(start, at - start));
    append_utf8(text, bytes[at]);
    start = ++at;
  }
  return text += as_text(bytes.subspan(start));
}

std::string from_utf16(ByteView bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> uint32_t {
    if (at + 1 >= bytes.size()) return 0;
    return big_endian ? bytes[at] * 256U + bytes[at + 1] : bytes[at + 1] * 256U + bytes[at];
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    uint32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    } else if ((code & 0xF800U) == 0xD800) {
      code = 0xFFFD;
    }
    append_utf8(text, code);
  }
  return text;
}

std::string from_utf32(ByteView bytes, bool big_endian) {
  std::string text;
  for (size_t at = 0; at + 3 < bytes.size(); at += 4) {
    uint32_t code = 0;
    for (size_t i = 0; i < 4; ++i) code = code << 8U | bytes[at + (big_endian ? i : 3 - i)];
    const bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    append_utf8(text, is_character ? code : 0xFFFD);
  }
  return text;
}

}  // namespace

std::string decode_text(ByteView bytes) {
  using namespace std::string_view_literals;
  const std::string_view start = as_text(bytes);
  if (start.starts_with("\xEF\xBB\xBF")) return repair_utf8(bytes.subspan(3));
  if (start.starts_with("\xFF\xFE\0\0"sv)) return from_utf32(bytes.subspan(4), false);
  if (start.starts_with("\0\0\xFE\xFF"sv)) return from_utf32(bytes.subspan(4), true);
  if (start.starts_with("\xFF\xFE")) return from_utf16(bytes.subspan(2), false);
  if (start.starts_with("\xFE\xFF")) return from_utf16(bytes.subspan(2), true);
  // With no mark, UTF-32 and UTF-16 show in the zero bytes of their first ASCII characters.
  if (bytes.size() >= 4 && bytes[1] == 0 && bytes[2] == 0 && (bytes[0] == 0) != (bytes[3] == 0)) {
    return from_utf32(bytes, bytes[0] == 0);
  }
  if (bytes.size() >= 4 && bytes[1] == 0 && bytes[3] == 0 && bytes[0] != 0) return from_utf16(bytes, false);
  if (bytes.size() >= 4 && bytes[0] == 0 && bytes[2] == 0 && bytes[1] != 0) return from_utf16(bytes, true);
  return repair_utf8(bytes);
}

std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const std::string valid = repair_utf8(as_bytes(text));
  const ByteView bytes = as_bytes(valid);
  std::string shown;
  for (size_t at = 0; at < bytes.size(); ++at) {
    const bool high_control = bytes[at] == 0xC2 && bytes[at + 1] < 0xA0;
    if (high_control) ++at;
    if (high_control || bytes[at] < 0x20 || bytes[at] == 0x7F) {
      shown += {'\\', 'x', kDigits[bytes[at] / 16], kDigits[bytes[at] % 16]};
    } else {
      shown += valid[at];
    }
  }
  return shown;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  // The last two come with text from web pages and from Japanese keyboards.
  constexpr std::array<std::string_view, 8> kBlanks{" ", "\t", "\r", "\n", "\f", "\v", "\xC2\xA0", "\xE3\x80\x80"};
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      while (text.starts_with(blank)) text.remove_prefix(blank.size());
      while (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string list_in_words(std::span<const std::string> items, size_t most) {
  const size_t shown = std::min(items.size(), most);
  std::string text;
  for (size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += " and " + std::to_string(items.size() - shown) + " more";
  return text;
}

std::string count_of(size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace sinew
