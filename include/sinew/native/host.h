#pragma once

#include "sinew/asset/host.h"

namespace sinew {

/// The disk, every core, the mesh decoders, the network and today's date (or that of
/// `SOURCE_DATE_EPOCH`). Packs go to `$SINEW_HOME`, else `$XDG_DATA_HOME/sinew`, else
/// `~/.local/share/sinew`.
Host native_host();

}  // namespace sinew
