#pragma once

#include "preview/shading.h"
#include "sinew/preview/picture.h"

namespace sinew::preview {

Picture render(std::span<const Surface> surfaces, const Camera& camera, const Floor& floor);

}  // namespace sinew::preview
