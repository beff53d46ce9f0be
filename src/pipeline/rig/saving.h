#pragma once

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

namespace sinew {

/// Fails for a name whose format cannot hold a model.
Result<FileFormat> model_format_for(const std::string& output);

/// Writes an edited model, and adds that and the model's warnings to the report.
Status save_edited(const Host& host, const Asset& asset, const std::string& output, Report& report);

}  // namespace sinew
