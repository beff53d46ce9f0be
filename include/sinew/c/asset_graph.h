// Giving a character a graph, which is then saved and packed with it. The rules for pointers are in sinew.h.
#pragma once

#include "sinew/c/asset.h"

/// Builds the Locomotion preset from the character's clips. A humanoid gains those that it lacks.
SINEW_API sinew_result sinew_asset_add_locomotion(sinew_asset* character, sinew_error** error);
/// `json` is a graph file, which is checked against the character's clips.
SINEW_API sinew_result sinew_asset_set_graph(sinew_asset* character, const char* json, sinew_error** error);
/// The JSON of its graph, or empty. It lives until the graph is next changed.
SINEW_API const char* sinew_asset_get_graph(const sinew_asset* character);
