#pragma once

#include <array>
#include <string_view>

namespace sinew::gltf {

/// In the order of `TrackPath`.
inline constexpr std::array<std::string_view, 4> kPathNames{"translation", "rotation", "scale", "weights"};

/// In the order of `Interpolation`.
inline constexpr std::array<std::string_view, 3> kInterpolationNames{"LINEAR", "STEP", "CUBICSPLINE"};

}  // namespace sinew::gltf
