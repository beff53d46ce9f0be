#pragma once

#include <memory>
#include <vector>

#include "pipeline/retarget/inputs.h"
#include "sinew/pipeline/export.h"

namespace sinew {

/// The models of an export, each with the clips that were chosen for it.
struct ExportCast {
  std::vector<std::unique_ptr<LoadedModel>> models;
  std::vector<std::string> inputs;  ///< Every file that was read.
  Warnings warnings;
};

/// Reads the models, drops their clips that are not wanted, and fits the sources' that are.
Result<ExportCast> gather_cast(const Host& host, const ExportJob& job, const Progress& progress);

}  // namespace sinew
