#pragma once

#include <string>
#include <vector>

#include "sinew/library/packs.h"
#include "sinew/pipeline/report.h"

namespace sinew {

struct PackJob {
  std::vector<std::string> packs;  ///< Names, or recipes' `.json` files.
  PackOptions options;
};

/// Shows every pack in brief, or the named ones with their items.
Result<Report> run_pack_list(const Host& host, const PackJob& job);

/// One pack that fails is reported, and the rest are installed.
Result<Report> run_pack_install(const Host& host, const PackJob& job);

/// Checks the licences of the named packs, or of all.
Result<Report> run_pack_lint(const Host& host, const PackJob& job);

}  // namespace sinew
