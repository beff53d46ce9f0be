#pragma once

#include <chrono>

#include "sinew/asset/host.h"

namespace sinew {

struct DownloadPatience {
  std::chrono::seconds to_connect{30};
  std::chrono::seconds while_stalled{60};  ///< With under a kilobyte a second arriving.
  int attempts = 3;
  std::chrono::milliseconds first_pause{500};  ///< Between attempts. Each pause is twice the last.
};

/// Fetches an http or https address with libcurl, following redirects. It tries again after a
/// failure that may pass, such as a cut reply or a busy server.
Result<Bytes> download(const DownloadRequest& request, const DownloadPatience& patience = {});

}  // namespace sinew
