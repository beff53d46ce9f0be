#pragma once

#include <span>
#include <vector>

#include "preview/camera.h"
#include "sinew/preview/film.h"

namespace sinew::preview {

/// A camera for each actor and frame. Each holds its direction and distance through the shot, stands
/// still unless its actor travels, and keeps all that is to be shown inside the picture.
std::vector<std::vector<Camera>> plan_cameras(std::span<const Actor> actors, const Shot& shot);

}  // namespace sinew::preview
