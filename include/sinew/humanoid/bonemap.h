#pragma once

#include <string>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew {

/// The fixes that a `.bonemap` file makes to the map of `asset`. `path` is for messages.
Result<std::vector<MapFix>> read_bonemap(const Asset& asset, ByteView bytes, const std::string& path,
                                         Warnings& warnings);

}  // namespace sinew
