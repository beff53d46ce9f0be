#pragma once

#include <string>
#include <string_view>

#include "sinew/body/bone.h"

namespace sinew {

/// The name with its sides swapped: "hand.L" gives "hand.R", and "eyeBlinkRight" "eyeBlinkLeft".
std::string swap_side_words(std::string_view name);

/// The side that the first such word names.
Side side_in_name(std::string_view name);

}  // namespace sinew
