#pragma once

#include "formats/gltf/field.h"
#include "sinew/asset/asset.h"

// What any glTF is asked about VRM, and the bones that clip files share with avatars. The rest is in vrm/, which a
// browser fetches once it is called, and so is called only for files that need it.
namespace sinew::gltf {

/// `kVrm0`, `kVrm1` or `kVrma`, if the document has such an extension.
std::optional<FileFormat> vrm_format_of(const Field& root);

/// Whether it has an extension that can hold springs, constraints or expressions.
bool has_liveliness(const Field& root);

/// Notes an error for a version of VRM or VRM Animation that is later than 1.
void check_vrm_versions(const Field& root);

/// Sets the format, the declared map and the licence from the extension, if there is one.
void read_vrm(const Field& root, Asset& asset);

/// Makes the document a VRM Animation of these bones.
void write_vrm_animation(const HumanoidMap& map, Value& root);

}  // namespace sinew::gltf
