#pragma once

#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

namespace sinew {

struct ConvertJob {
  std::string input;
  std::string output;              ///< Its extension chooses the format.
  std::vector<std::string> clips;  ///< The clips to keep, or all if empty.
  std::string licence;             ///< For an input that states none.
};

/// Writes a model or a clip in another format.
Result<Report> run_convert(const Host& host, const ConvertJob& job);

}  // namespace sinew
