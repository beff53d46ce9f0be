#pragma once

#include "formats/gltf/document.h"

// Writing an asset whose bones were moved or deleted. Patching needs the source's node indices, so
// the deleted nodes are put back as empty leaves for that, and taken out of the finished document.
namespace sinew::gltf {

bool has_deleted_nodes(const Asset& asset);

Asset with_deleted_nodes(Asset asset);

/// In a copy of the source: keeps colliders where they were, and takes deleted nodes out of springs
/// and constraints.
void follow_source_nodes(std::span<const SourceNode> nodes, const GltfSource& source, Document& document);

/// They stay, with a warning, if an extension that Sinew does not know may refer to nodes.
void drop_deleted_nodes(std::span<const SourceNode> nodes, Document& document);

}  // namespace sinew::gltf
