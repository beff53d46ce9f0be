#pragma once

#include "scene/schema.h"
#include "sinew/core/bytes.h"

// What a hub and its peers have in common. docs/sharing.md describes the messages.
namespace sinew::scenes {

inline constexpr uint64_t kProtocol = 1;
inline constexpr size_t kPieceBytes = size_t{256} << 10U;

/// `fields` is an object, or null for none.
std::string make_message(std::string_view type, Value fields = {});
Result<Request> read_message(std::string_view message, int deepest);

/// How many of a peer's allowed messages one counts for. Those that ask for the whole scene are dear.
double cost_of_message(std::string_view type, double messages_per_s);

/// A part of a file. The receiver asks for each in turn, so none is sent twice and none piles up.
struct Piece {
  std::string_view hash;
  uint64_t size = 0;  ///< Of the whole file.
  uint64_t from = 0;
  ByteView bytes;
};

inline bool is_piece(std::string_view message) { return message.starts_with('F'); }
std::string make_piece(const std::string& hash, ByteView file, uint64_t from);
Result<Piece> read_piece(std::string_view message);
std::string make_want(const std::string& hash, uint64_t from);

/// Adds the next piece to what has arrived. Gives the file once it is whole and its hash holds.
Result<std::optional<SharedBytes>> add_piece(const Piece& piece, Bytes& arrived);

tl::unexpected<Error> breach(std::string cause);

}  // namespace sinew::scenes
