#pragma once

#include <span>
#include <string>
#include <vector>

#include "sinew/formats/formats.h"

namespace sinew {

/// Reads a file, "builtin:NAME" or "pack:PACK/NAME". A `.bonemap` beside a file gives `map_fixes`.
Result<Asset> load_asset(const Host& host, const std::string& name);

/// Writes the format that the extension names, all or nothing. Gives what that format could not hold.
Result<Warnings> save_asset(const Host& host, const Asset& asset, const std::string& path, WriteOptions options = {});

/// `names`, with each folder or whole pack replaced by the models and clips in and below it.
Result<std::vector<std::string>> expand_folders(const Host& host, std::span<const std::string> names);

/// The file that holds the map fixes of the model at `path`.
std::string bonemap_path_for(const std::string& path);

}  // namespace sinew
