#pragma once

#include <optional>

#include "formats/fbx/models.h"
#include "formats/fbx/polygons.h"

namespace sinew::fbx {

/// Weights the mesh of a model by its geometry's skin. Nothing if no vertex has a weight.
/// Vertices that have none follow the model, which then becomes a joint itself.
Result<std::optional<Skin>> read_skin(Document& document, const ModelTree& tree, int model, const Object& geometry,
                                      SplitMesh& split);

/// What clusters and bind poses say of where the bones were bound, as a skin for no mesh. In a file
/// of clips alone, whose default pose is often just some frame, this is all that tells the true rest.
Result<std::optional<Skin>> read_bind_pose(Document& document, const ObjectGraph& graph, const ModelTree& tree);

}  // namespace sinew::fbx
