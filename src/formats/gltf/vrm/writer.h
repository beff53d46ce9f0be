#pragma once

#include "formats/gltf/writer.h"

namespace sinew::gltf {

/// Gives an asset whose format is `kVrm1` that extension, in place of a VRM 0.x's, and brings a VRM's
/// bones and names up to date. Gives the map that the document then declares.
std::optional<HumanoidMap> write_vrm(Writer& writer);

/// Rewrites the `materialProperties` of a VRM 0.x as extensions of the materials.
void convert_vrm0_materials(const Field& properties, Document& document);

}  // namespace sinew::gltf
