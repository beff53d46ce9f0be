#pragma once

#include "formats/gltf/field.h"
#include "sinew/asset/asset.h"

// What an avatar says of its maker and its terms.
namespace sinew::gltf {

Licence read_vrm0_meta(const Field& meta);
Licence read_vrm1_meta(const Field& meta);

}  // namespace sinew::gltf
