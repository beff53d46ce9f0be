#pragma once

#include <array>
#include <span>

#include "sinew/core/vector.h"

namespace sinew::test {

using Triangle = std::array<Vec3, 3>;

/// The least distance from the corners of `part` to `surface`. Where `part` goes through the
/// surface, it is minus the depth of its deepest corner.
float gap_between(std::span<const Triangle> part, std::span<const Triangle> surface);

}  // namespace sinew::test
