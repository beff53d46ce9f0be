#pragma once

#include <string>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

namespace sinew {

struct InspectJob {
  std::string input;
  bool detect = false;  ///< Ignores the map that the file brings, and its fixes.
};

/// Describes a model or a clip file: its rig, meshes, clips, licence and provenance.
Result<Report> run_inspect(const Host& host, const InspectJob& job);

}  // namespace sinew
