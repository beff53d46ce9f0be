#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew {

/// The fixes that a `.bonemap` file makes to the map of `asset`. `path` is for messages.
Result<std::vector<MapFix>> read_bonemap(const Asset& asset, ByteView bytes, const std::string& path,
                                         Warnings& warnings);

/// The text of a `.bonemap` that `read_bonemap` reads back as these fixes. The comments of an
/// `earlier` one stay, and so do its lines that still hold.
std::string write_bonemap(const Asset& asset, std::span<const MapFix> fixes, ByteView earlier = {});

/// One line of a `.bonemap`, such as "LeftUpperArm = UpperArm_L", or "LeftToes =" for no joint.
Result<MapFix> read_map_fix(const Asset& asset, std::string_view line);

/// Adds a fix in place of any earlier one for the same bone or the same node.
void set_map_fix(Asset& asset, MapFix fix);

}  // namespace sinew
