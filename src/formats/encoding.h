#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sinew/core/result.h"

namespace sinew {

/// Whether the bytes are in no form of Unicode, so that `decode_text` has to take them for Latin-1.
bool is_in_code_page(std::string_view bytes);

/// For a text file that has such bytes. `names` are those that hold any, as decoded, if they are known.
Warning code_page_warning(const std::string& path, std::span<const std::string> names);

}  // namespace sinew
