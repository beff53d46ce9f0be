#pragma once

#include <string>

#include "sinew/library/avatars.h"
#include "sinew/pipeline/report.h"

namespace sinew {

struct AvatarsJob {
  AvatarQuery query;
  std::string avatar;  ///< The name or id of the one to add.
  std::string output;  ///< Where to write it. Empty makes it "pack:avatars/NAME".
};

Result<Report> run_avatars_list(const Host& host, const AvatarsJob& job);
Result<Report> run_avatars_add(const Host& host, const AvatarsJob& job);

}  // namespace sinew
