#include "scene/peers/protocol.h"

#include <charconv>

#include "library/packs/sha256.h"

namespace sinew::scenes {
namespace {

constexpr size_t kHashDigits = 64;
constexpr size_t kNumberDigits = 16;
constexpr size_t kPieceHeaderSize = 1 + kHashDigits + 2 * kNumberDigits;

bool read_hex(std::string_view digits, uint64_t& number) {
  return std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr == digits.data() + digits.size();
}

}  // namespace

std::string make_message(std::string_view type, Value fields) {
  fields["type"] = type;
  return dump(fields);
}

Result<Request> read_message(std::string_view message, int deepest) {
  SINEW_TRY(Value value, parse(message, {}, deepest));
  return read_request(std::move(value), "messages", "type");
}

double cost_of_message(std::string_view type, double messages_per_s) { return type == "sync" ? messages_per_s / 4 : 1; }

std::string make_piece(const std::string& hash, ByteView file, uint64_t from) {
  const auto start = static_cast<size_t>(std::min<uint64_t>(from, file.size()));
  return fmt::format("F{}{:016x}{:016x}", hash, file.size(), start).append(as_text(file).substr(start, kPieceBytes));
}

Result<Piece> read_piece(std::string_view message) {
  Piece piece;
  if (message.size() < kPieceHeaderSize || !read_hex(message.substr(1 + kHashDigits, kNumberDigits), piece.size) ||
      !read_hex(message.substr(1 + kHashDigits + kNumberDigits, kNumberDigits), piece.from)) {
    return breach("a piece of a file has no header");
  }
  piece.hash = message.substr(1, kHashDigits);
  piece.bytes = as_bytes(message.substr(kPieceHeaderSize));
  return piece;
}

std::string make_want(const std::string& hash, uint64_t from) {
  Value fields;
  fields["file"] = hash;
  fields["from"] = from;
  return make_message("want", std::move(fields));
}

Result<std::optional<SharedBytes>> add_piece(const Piece& piece, Bytes& arrived) {
  if (piece.from != arrived.size() || piece.from + piece.bytes.size() > piece.size)
    return breach("a piece of a file is out of place");
  arrived.insert(arrived.end(), piece.bytes.begin(), piece.bytes.end());
  if (arrived.size() < piece.size) return std::nullopt;
  SharedBytes whole(std::exchange(arrived, {}));
  if (sha256_of(whole.view()) != piece.hash) return breach("a file's bytes do not have its hash");
  return whole;
}

tl::unexpected<Error> breach(std::string cause) {
  return refuse(std::move(cause), "Connect again", ErrorCode::kMalformedFile);
}

}  // namespace sinew::scenes
