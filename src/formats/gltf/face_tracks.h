#pragma once

#include "formats/gltf/field.h"
#include "sinew/asset/asset.h"

// A clip's expressions and gaze.
namespace sinew::gltf {

/// Of a VRM Animation, moves the tracks that stand for expressions and gaze to their clips' `face`.
void read_face_tracks(const Field& root, Asset& asset);

/// The reverse, for an asset with one clip: adds a node and a track for each part of its `face`.
/// Gives the members that the extension needs for them.
Value add_face_tracks(Asset& asset);

/// The form that any other glTF keeps in a clip's extras. Null for no keys.
Value to_value(const FaceKeys& face);
FaceKeys read_face_keys(const Field& field);

}  // namespace sinew::gltf
