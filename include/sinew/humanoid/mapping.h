#pragma once

#include <optional>
#include <string>

#include "sinew/asset/asset.h"

namespace sinew {

enum class MapOrigin : uint8_t { kUnmapped, kDetected, kDeclared, kFixed };

/// A humanoid map and where it came from. The map has the hips, the head, and the three main
/// bones of each limb; no node serves twice. A bone need not hang from its humanoid parent: some
/// rigs hang their feet, or every limb, from the root.
struct Mapping {
  HumanoidMap map;
  std::string family;  ///< The naming style, such as "Mixamo".
  PerBone<MapOrigin> origins;
  PerBone<float> confidence;  ///< From 0 to 1.
  Warnings warnings;          ///< What was overruled: entries of a declared map, or sides in names.
};

struct MappingOptions {
  bool detect_only = false;  ///< Ignores the map that the file declares, and the fixes.
};

/// The file's own map, or else one detected from names, hierarchy and shape, with the asset's
/// `map_fixes` laid over it. Detection assumes no up axis, facing or unit. The error says why the
/// asset is no humanoid.
Result<Mapping> require_humanoid(const Asset& asset, const MappingOptions& options = {});

/// As `require_humanoid`, with nothing for an asset that is no humanoid.
std::optional<Mapping> find_humanoid(const Asset& asset, const MappingOptions& options = {});

/// Such as "detected".
std::string_view name_of(MapOrigin origin);

}  // namespace sinew
