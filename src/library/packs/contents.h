#pragma once

#include <map>
#include <string>
#include <vector>

#include "sinew/formats/formats.h"
#include "sinew/library/packs.h"

namespace sinew {

/// The bytes of a recipe's sources, by `PackSource::file`. Their checksums have been verified.
using SourceFiles = std::map<std::string, SharedBytes>;

Result<SourceFiles> gather_sources(const Host& host, const PackRecipe& recipe, const PackOptions& options);

/// Every file of the installed pack.
Result<std::vector<SideFile>> make_pack_files(const Host& host, const PackRecipe& recipe, const SourceFiles& sources,
                                              const Progress& progress);

/// An error if `progress` cancels the work on `file`.
Status tell_progress(const Progress& progress, uint64_t done, uint64_t total, const std::string& file);

}  // namespace sinew
