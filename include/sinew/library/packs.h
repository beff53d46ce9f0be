#pragma once

#include <string>
#include <string_view>

#include "sinew/asset/host.h"

namespace sinew {

/// Where an installed item lies, by the name that follows "pack:", such as "motion-kit/Walk_Loop".
/// A pack's name alone gives its folder.
Result<std::string> locate_in_pack(const Host& host, std::string_view name);

}  // namespace sinew
