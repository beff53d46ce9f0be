#pragma once

#include <vector>

#include "preview/figure.h"

namespace sinew::preview {

/// `body_from_node` for each node. A time past the clip's end gives its last pose.
std::vector<Affine> nodes_at(const Actor& actor, float time_s);

/// The actor's meshes, morphed and skinned.
std::vector<Surface> meshes_at(const Actor& actor, float time_s);

}  // namespace sinew::preview
