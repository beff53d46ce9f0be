#pragma once

#include <string>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"
#include "sinew/rigging/weights.h"

// Automatic weights and skeletons beside those that a character's artist made.
namespace sinew::bench {

/// Writes a model's skinned meshes and bones for `blender_weights.py`.
Status write_scene(const Host& host, const Asset& asset, const std::string& path);

/// How far the vertices land from where the artist's weights put them, in percent of the model's
/// height, with Sinew's weights, Blender's and the nearest bone's. A humanoid plays the walk, crouch
/// and dance of `motions`; any other model plays its own clips, or has its joints bent.
Result<Json> judge_weights(const Host& host, const Asset& asset, const Asset& motions, const std::string& blender_file);

/// How far the fitted joints lie from the artist's, in percent of height.
Result<Json> judge_skeleton(const Asset& asset);

/// The meshes of a humanoid as it stands, with no skeleton, and without the props that hang from it.
Result<Asset> strip_skeleton(const Asset& asset);

}  // namespace sinew::bench
