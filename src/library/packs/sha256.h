#pragma once

#include <string>

#include "sinew/core/bytes.h"

namespace sinew {

/// SHA-256 (FIPS 180-4), in lower-case hexadecimal.
std::string sha256_of(ByteView bytes);

}  // namespace sinew
