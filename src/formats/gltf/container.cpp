#include "formats/gltf/container.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <limits>

#include "asset/paths.h"
#include "formats/gltf/gltf.h"

namespace sinew::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

constexpr std::string_view kMagic = "glTF";
constexpr std::string_view kJsonChunk = "JSON";
constexpr std::string_view kBinaryChunk{"BIN\0", 4};
constexpr size_t kHeaderSize = 12;
constexpr size_t kChunkHeaderSize = 8;
constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

uint32_t word_at(ByteView bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

void append_word(Bytes& out, uint64_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) out.push_back(static_cast<uint8_t>(word >> shift));
}

uint64_t padded(uint64_t size) { return (size + 3) / 4 * 4; }

void append_chunk(Bytes& out, std::string_view type, ByteView content, uint8_t padding) {
  append_word(out, padded(content.size()));
  out.insert(out.end(), type.begin(), type.end());
  out.insert(out.end(), content.begin(), content.end());
  out.resize(padded(out.size()), padding);
}

Error cut_short(const std::string& path, size_t offset, uint64_t needed, size_t present) {
  return {.file = path,
          .place = fmt::format("byte {}", offset),
          .cause = fmt::format("the file is cut short: it has {} bytes and needs {}", present, needed),
          .remedy = "Copy, download or export it again"};
}

std::optional<Bytes> decode_base64(std::string_view text) {
  static constexpr std::array<int8_t, 256> kDigits = [] {
    std::array<int8_t, 256> digits{};
    digits.fill(-1);
    for (size_t i = 0; i < kBase64.size(); ++i) digits[static_cast<uint8_t>(kBase64[i])] = static_cast<int8_t>(i);
    digits['-'] = digits['+'];
    digits['_'] = digits['/'];
    return digits;
  }();
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  uint32_t bits = 0;
  unsigned held = 0;
  for (const char letter : text) {
    const int8_t digit = kDigits[static_cast<uint8_t>(letter)];
    if (digit < 0) {
      if (std::string_view("= \r\n").find(letter) == std::string_view::npos) return std::nullopt;
      continue;
    }
    bits = bits << 6U | static_cast<uint8_t>(digit);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes.push_back(static_cast<uint8_t>(bits >> held));
  }
  return bytes;
}

std::string decode_percents(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t code = 0;
    const char* digits = text.data() + i + 1;
    const bool escaped =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(code) : text[i];
    if (escaped) i += 2;
  }
  return plain;
}

Result<SharedBytes> read_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma != std::string_view::npos) {
    const std::string_view data = uri.substr(comma + 1);
    if (!uri.substr(0, comma).ends_with(";base64")) return SharedBytes(to_bytes(decode_percents(data)));
    if (std::optional<Bytes> bytes = decode_base64(data)) return SharedBytes(std::move(*bytes));
  }
  return fail({.cause = "this data URI is not valid base64", .remedy = "Export the file again"});
}

// For a file that is not in the model's folder. "../textures/a.png" keeps its tail, so one copy of a folder serves.
std::string how_to_bring_in(std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::string_view tail = name;
  while (tail.starts_with("../")) tail.remove_prefix(3);
  const bool is_address = name.find("://") != std::string::npos;
  const std::string inside = contained_path(is_address ? "" : tail).value_or(file_name_of(name));
  return fmt::format(
      R"(Copy it into this file's folder as "{0}" and change its "uri" to "{0}", or export a single .glb)", inside);
}

// Why a file that `name` stands for was not read.
Error unread_neighbour(const std::string& name, const Error& fault) {
  const std::optional<std::string> inside = contained_path(name);
  if (!inside) {
    return {.code = fault.code,
            .cause = fmt::format("\"{}\" lies outside this file's folder, and Sinew follows no path out of it", name),
            .remedy = how_to_bring_in(name)};
  }
  const std::string place = folder_of(*inside) == "."
                                ? "beside this one"
                                : fmt::format("in \"{}\" beside this one", folder_of(*inside) + "/");
  return {
      .code = fault.code,
      .cause = fmt::format("the file \"{}\" cannot be read{}{}", name, fault.cause.empty() ? "" : ": ", fault.cause),
      .remedy = fmt::format("Keep that file {}, or export a single .glb", place)};
}

}  // namespace

Result<Container> open_container(const SharedBytes& bytes, const std::string& path) {
  const ByteView file = bytes.view();
  const std::string_view text = as_text(file);
  if (!text.starts_with(kMagic)) return Container{.json = text};
  if (file.size() < kHeaderSize + kChunkHeaderSize) {
    return fail(cut_short(path, 0, kHeaderSize + kChunkHeaderSize, file.size()));
  }
  if (const uint32_t version = word_at(file, 4); version != 2) {
    return fail({.code = ErrorCode::kUnsupported,
                 .file = path,
                 .place = "byte 4",
                 .cause = fmt::format("this is GLB version {}, and Sinew reads version 2", version),
                 .remedy = "Export it as glTF 2.0"});
  }
  // The total length in the header is often wrong, so only the chunks' own lengths count.
  Container container{.is_glb = true};
  for (size_t offset = kHeaderSize; offset + kChunkHeaderSize <= file.size();) {
    const size_t start = offset + kChunkHeaderSize;
    const uint64_t size = word_at(file, offset);
    const std::string_view type = text.substr(offset + 4, 4);
    if (offset == kHeaderSize && type != kJsonChunk) {
      return fail({.file = path,
                   .place = "byte 16",
                   .cause = "the first chunk is not JSON",
                   .remedy = "Copy, download or export the file again"});
    }
    if (size > file.size() - start) {
      if (type != kJsonChunk && type != kBinaryChunk) break;
      return fail(cut_short(path, offset, start + size, file.size()));
    }
    if (offset == kHeaderSize) container.json = text.substr(start, size);
    if (type == kBinaryChunk && container.binary.empty()) container.binary = bytes.slice(start, size);
    offset = start + size;
  }
  return container;
}

Result<Bytes> pack_glb(std::string_view json, ByteView binary, const std::string& path) {
  const uint64_t size = kHeaderSize + kChunkHeaderSize + padded(json.size()) +
                        (binary.empty() ? 0 : kChunkHeaderSize + padded(binary.size()));
  if (size > std::numeric_limits<uint32_t>::max()) {
    return fail({.code = ErrorCode::kLimitExceeded,
                 .file = path,
                 .cause = fmt::format("it would take {} bytes, and a GLB holds 4 GiB", size),
                 .remedy = "Write fewer clips to one file"});
  }
  Bytes out = to_bytes(kMagic);
  out.reserve(size);
  append_word(out, 2);
  append_word(out, size);
  append_chunk(out, kJsonChunk, as_bytes(json), ' ');
  if (!binary.empty()) append_chunk(out, kBinaryChunk, binary, 0);
  return out;
}

Result<SharedBytes> read_uri(std::string_view uri, const ReadOptions& options) {
  if (uri.starts_with("data:")) return read_data_uri(uri);
  const std::string name = decode_percents(uri);
  if (uri.find("://") != std::string_view::npos) {
    return fail({.code = ErrorCode::kNotFound,
                 .cause = fmt::format("\"{}\" is an address, and Sinew fetches nothing that a file names", uri),
                 .remedy = how_to_bring_in(name)});
  }
  if (!options.read_neighbour) return fail(unread_neighbour(name, {.code = ErrorCode::kNotFound}));
  Result<SharedBytes> bytes = options.read_neighbour(name);
  if (!bytes && name != uri) bytes = options.read_neighbour(uri);  // Not every exporter escapes a "%".
  if (bytes) return bytes;
  return fail(unread_neighbour(name, bytes.error()));
}

std::string to_data_uri(ByteView bytes) {
  std::string uri = "data:application/octet-stream;base64,";
  uri.reserve(uri.size() + bytes.size() / 3 * 4 + 4);
  for (size_t i = 0; i < bytes.size(); i += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - i);
    uint32_t bits = 0;
    for (size_t k = 0; k < 3; ++k) bits = bits << 8U | (k < count ? bytes[i + k] : 0U);
    for (size_t k = 0; k < 4; ++k) uri += k <= count ? kBase64[bits >> (18 - 6 * k) & 63U] : '=';
  }
  return uri;
}

std::string_view image_type_of(ByteView bytes) {
  const std::string_view start = as_text(bytes);
  if (start.starts_with("\x89PNG")) return "image/png";
  if (start.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (start.starts_with("\xABKTX 20")) return "image/ktx2";
  if (start.size() > 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP") return "image/webp";
  return {};
}

}  // namespace sinew::gltf

namespace sinew {

bool looks_like_gltf(ByteView bytes) {
  const std::string_view text = as_text(bytes);
  // White space, and what byte order marks and UTF-16 put before the first letter.
  const size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFE\xFF\0", 10));
  return text.starts_with(gltf::kMagic) || (first != std::string_view::npos && text[first] == '{');
}

}  // namespace sinew
