#include "runtime/container.h"

#include <algorithm>
#include <cmath>

namespace sinew::packed {
namespace {

constexpr std::array<uint32_t, 256> kCrcTable = [] {
  constexpr uint32_t kReversedPolynomial = 0xEDB8'8320;
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < table.size(); ++byte) {
    uint32_t rest = byte;
    for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1U) ^ ((rest & 1U) != 0 ? kReversedPolynomial : 0);
    table[byte] = rest;
  }
  return table;
}();

tl::unexpected<Error> refuse(ErrorCode code, std::string_view file, std::string cause, std::string remedy) {
  return fail({.code = code, .file = std::string(file), .cause = std::move(cause), .remedy = std::move(remedy)});
}

tl::unexpected<Error> wrong_kind(std::string_view magic, ByteView bytes, std::string_view file) {
  const bool wants_clips = magic == kClipsMagic;
  const bool is_other = as_text(bytes).starts_with(wants_clips ? kCharacterMagic : kClipsMagic);
  const std::string wanted = wants_clips ? "packed clips" : "a packed character";
  const std::string other = wants_clips ? "a packed character" : "packed clips";
  return refuse(ErrorCode::kMalformedFile, file,
                is_other ? "this holds " + other + ", not " + wanted : "this does not hold " + wanted,
                wants_clips ? "Make the file with `sinew clip pack`" : "Make the file with `sinew rig pack`");
}

}  // namespace

uint32_t checksum_of(ByteView bytes) noexcept {
  uint32_t crc = ~0U;
  for (const uint8_t byte : bytes) crc = kCrcTable[(crc ^ byte) & 0xFFU] ^ (crc >> 8U);
  return ~crc;
}

Bytes seal(std::string_view magic, ByteView content) {
  Bytes bytes(sizeof(FileHeader) + content.size() + kTailBytes);
  std::ranges::copy(content, bytes.begin() + sizeof(FileHeader));
  FileHeader header{.size = static_cast<uint32_t>(bytes.size()),
                    .checksum = checksum_of(ByteView(bytes).subspan(sizeof(FileHeader)))};
  std::ranges::copy(magic, header.magic.begin());
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Result<ByteView> unseal(std::string_view magic, ByteView bytes, std::string_view file) {
  constexpr const char* kCopyAgain = "Copy or pack the file again";
  if (!as_text(bytes).starts_with(magic)) return wrong_kind(magic, bytes, file);
  if (bytes.size() < sizeof(FileHeader) + kTailBytes) {
    return refuse(ErrorCode::kMalformedFile, file, "the file is cut short", kCopyAgain);
  }
  if (reinterpret_cast<uintptr_t>(bytes.data()) % alignof(FileHeader) != 0) {
    return refuse(ErrorCode::kInvalidArgument, file, "the bytes do not start at a multiple of 4 in memory",
                  "Load them into a buffer of their own");
  }
  const auto& header = *reinterpret_cast<const FileHeader*>(bytes.data());
  if (header.version != kFormatVersion) {
    return refuse(ErrorCode::kUnsupported, file,
                  "the file has format version " + std::to_string(header.version) +
                      ", and this runtime reads version " + std::to_string(kFormatVersion),
                  "Pack it with the release of Sinew that the runtime comes from");
  }
  if (header.size != bytes.size()) {
    return refuse(
        ErrorCode::kMalformedFile, file,
        "the file has " + std::to_string(bytes.size()) + " bytes, but its header says " + std::to_string(header.size),
        kCopyAgain);
  }
  const ByteView checked = bytes.subspan(sizeof(FileHeader));
  if (checksum_of(checked) != header.checksum) {
    return refuse(ErrorCode::kMalformedFile, file, "the checksum is wrong, so the file is damaged", kCopyAgain);
  }
  return checked.first(checked.size() - kTailBytes);
}

tl::unexpected<Error> malformed(std::string_view file, std::string place, std::string cause) {
  return fail({.code = ErrorCode::kMalformedFile,
               .file = std::string(file),
               .place = std::move(place),
               .cause = std::move(cause),
               .remedy = "Pack the file again"});
}

bool all_finite(std::span<const float> values) noexcept {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

}  // namespace sinew::packed
