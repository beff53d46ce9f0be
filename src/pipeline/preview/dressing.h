#pragma once

#include "pipeline/preview/cast.h"
#include "sinew/retarget/retarget.h"

namespace sinew {

/// Gives an actor what `wanted` lays over its clip, its own springs and expressions, its ground and
/// what it holds.
Status dress_actor(const Host& host, const PreviewCast& wanted, const Performer& model, Actor& actor, Cast& cast);

}  // namespace sinew
