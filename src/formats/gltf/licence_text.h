#pragma once

#include <string_view>

#include "sinew/asset/provenance.h"

namespace sinew {

/// The name for a VRM 1.0 whose terms let people profit from it, but not companies.
inline constexpr std::string_view kVrmPersonalProfit = "VRM Public License 1.0, personal profit";

/// The Creative Commons licence that free text or a link names, with its SPDX name, link and terms.
/// Empty if there is none.
Licence licence_mentioned_in(std::string_view text);

/// The licence that a field or a flag names. One that Sinew does not know keeps `name` as it is,
/// with no terms.
Licence licence_named(std::string_view name);

}  // namespace sinew
