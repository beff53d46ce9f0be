#pragma once

#include <string>

namespace sinew {

/// YYYY-MM-DD in UTC: today, or the day of `SOURCE_DATE_EPOCH`.
std::string today();

}  // namespace sinew
