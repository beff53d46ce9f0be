#pragma once

#include "sinew/asset/host.h"

namespace sinew {

/// Decoders from the meshoptimizer and Draco libraries.
MeshCodecs native_codecs();

}  // namespace sinew
