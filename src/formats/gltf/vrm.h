#pragma once

#include "formats/gltf/field.h"
#include "sinew/asset/asset.h"

namespace sinew::gltf {

/// `kVrm0`, `kVrm1` or `kVrma`, if the document has such an extension.
std::optional<FileFormat> vrm_format_of(const Field& root);

/// Notes an error for a version of VRM or VRM Animation that is later than 1.
void check_vrm_versions(const Field& root);

/// Sets the format, the declared map and the licence from the extension, if there is one.
void read_vrm(const Field& root, Asset& asset);

/// Makes the document a VRM Animation of these bones.
void write_vrm_animation(const HumanoidMap& map, Value& root);

}  // namespace sinew::gltf
