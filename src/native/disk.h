#pragma once

#include <system_error>

#include "sinew/asset/host.h"

namespace sinew {

std::shared_ptr<FileSystem> make_disk();

/// "it cannot be DONE", with the system's reason and a remedy for it.
tl::unexpected<Error> disk_error(const std::string& path, std::string_view done, std::error_code code);

}  // namespace sinew
