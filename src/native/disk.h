#pragma once

#include "sinew/asset/host.h"

namespace sinew {

std::shared_ptr<FileSystem> make_disk();

}  // namespace sinew
