#pragma once

#include "sinew/asset/storage.h"

namespace sinew {

/// The disk of `native_host`, with every write flushed to the medium.
std::shared_ptr<Storage> native_storage();

/// 128 bits from the system's generator as hexadecimal, for a token or a peer's identity.
std::string random_token();

}  // namespace sinew
