#pragma once

#include <string_view>

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"

// A history starts with the step that brought the work in. These add that "import" step, from the
// asset's path, wherever a history is still empty. Only file names are recorded, never folders.
namespace sinew {

/// Appends what Sinew has done to a model, such as "convert" or "rig map". `source` is the file
/// that the step drew on, or empty for the model's own. Of a file that holds only clips, it goes
/// into their histories too.
void record_step(Asset& asset, const Host& host, std::string_view tool, std::string_view source = {});

/// Appends what Sinew has done to a clip that came from `origin`, such as "retarget" or "loop".
/// The clip takes the licence and history of `origin` unless it has its own, so that it never
/// passes for the work of another model that it is put on.
void record_step(ClipInfo& clip, const Asset& origin, const Host& host, std::string_view tool);

}  // namespace sinew
