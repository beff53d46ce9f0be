#pragma once

#include <optional>
#include <string>

#include "sinew/asset/asset.h"

namespace sinew {

enum class MapOrigin : uint8_t { kUnmapped, kDetected, kDeclared, kFixed };

/// A humanoid map and where it came from. The map has the hips, the head, and the three main
/// bones of each limb; no node serves twice.
struct Mapping {
  HumanoidMap map;
  std::string family;  ///< The naming style, such as "Mixamo".
  PerBone<MapOrigin> origins;
  PerBone<float> confidence;  ///< From 0 to 1.
};

struct MappingOptions {
  bool detect_only = false;  ///< Ignores the map that the file declares, and the fixes.
};

/// The file's own map, or else one detected from names, hierarchy and shape, with the asset's
/// `map_fixes` laid over it. Nothing if the asset is no humanoid.
std::optional<Mapping> find_humanoid(const Asset& asset, const MappingOptions& options = {});

}  // namespace sinew
