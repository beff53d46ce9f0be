#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sinew/core/vector.h"

namespace sinew::fbx {

/// Appends `corners.size() - 2` triangles, as indices into `corners`, wound like the polygon. It
/// may be concave or bent. One that crosses itself still gets that many.
void triangulate(std::span<const Vec3> corners, std::vector<uint32_t>& triangles);

}  // namespace sinew::fbx
