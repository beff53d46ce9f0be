#pragma once

#include "command.h"
#include "sinew/pipeline/posing.h"

namespace sinew::cli {

/// The options that `bake` and `preview` share.
void define_pose_options(Command& command, PoseRequest& pose);

}  // namespace sinew::cli
