#pragma once

#include <span>
#include <string>

#include "sinew/asset/host.h"

namespace sinew {

/// Fails if writing `output` would destroy one of `inputs`, by whatever name or link.
Status check_is_no_input(const Host& host, const std::string& output, std::span<const std::string> inputs);

}  // namespace sinew
