// Making clips of poses and parts. These need Sinew::Sinew. The rules for pointers are in sinew.h.
// Each appends one clip to the asset; a name that is taken gains a number.
#pragma once

#include "sinew/c/asset.h"

/// As `sinew bake`: the asset's clip `clip`, or its rest pose if that is NULL, with its springs,
/// constraints and expressions as plain keys. `pose_json` is the text of a pose file, or NULL.
SINEW_API sinew_result sinew_asset_bake(sinew_asset* asset, const char* clip, const char* pose_json, float fps,
                                        sinew_error** error);

/// As `sinew clip parts`, with the text of its file.
SINEW_API sinew_result sinew_asset_animate_parts(sinew_asset* asset, const char* spec_json, sinew_error** error);
