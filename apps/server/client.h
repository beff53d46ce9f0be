#pragma once

#include <string>

#include "scene/shell/jobs.h"

namespace sinew::server {

/// The way to the scene at a link that `serve` has printed. Nothing is connected yet.
Result<DialHub> dialler_for(const std::string& link);

}  // namespace sinew::server
