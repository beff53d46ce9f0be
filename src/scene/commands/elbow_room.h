#pragma once

#include "scene/commands/edit.h"

namespace sinew::scenes {

/// The first position along +X at which `copy` is clear of `original` and of the objects around it, as they
/// rest. One that has the original wholly within its outline, such as a floor or a room, is not in the way.
Vec3 position_beside(Edit& edit, const Value& original, const Value& copy);

}  // namespace sinew::scenes
