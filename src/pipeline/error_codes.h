#pragma once

#include <array>
#include <string_view>

namespace sinew {

/// What JSON and scripts call each `ErrorCode`, in its order.
inline constexpr std::array<std::string_view, 9> kErrorCodeNames{"malformed_file", "unsupported", "limit_exceeded",
                                                                 "not_found",      "mismatch",    "invalid_argument",
                                                                 "input_output",   "cancelled",   "not_arrived"};

}  // namespace sinew
