#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sinew/core/bytes.h"

namespace sinew {

/// A text file as UTF-8, from UTF-8, UTF-16 or UTF-32 with or without a byte order mark. Bytes that
/// are not valid UTF-8 are read as Latin-1. Line ends stay as they are.
std::string decode_text(ByteView bytes);

/// Valid UTF-8 with control characters escaped, so that a name from a file cannot drive a terminal.
std::string printable(std::string_view text);

/// Changes ASCII letters only.
std::string to_lower(std::string_view text);

std::string_view trim(std::string_view text);

/// "a, b and c", or "a, b, c and 4 more" when there are over `most` items.
std::string list_in_words(std::span<const std::string> items, size_t most = 8);

/// "1 clip" or "3 clips".
std::string count_of(size_t count, std::string_view noun);

}  // namespace sinew
