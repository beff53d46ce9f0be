#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/field.h"
#include "sinew/body/liveliness.h"

// Springs, constraints, expressions and gaze, in VRM 0.x, VRM 1.0 and VRM Animation. A fault in
// them never refuses a model: the part is left out with a warning.
namespace sinew::gltf {

inline constexpr std::string_view kSpringExtension = "VRMC_springBone";
inline constexpr std::string_view kExtendedCollider = "VRMC_springBone_extended_collider";

/// Sets `asset.liveliness`, once nodes, meshes and materials have been read.
void read_liveliness(const Field& root, Asset& asset);

void read_springs(const Field& root, const Asset& asset, Liveliness& liveliness);
void read_expressions(const Field& root, const Asset& asset, Liveliness& liveliness);

/// A point of VRM 0.x, which is left in Unity's axes, in the file's own.
Vec3 unity_point(const Field& field, Vec3 fallback = {});

/// Whether VRM 1.0 defines an expression of this name.
bool is_preset_expression(std::string_view name);

/// Appends the springs that the document does not hold yet, in the form of its VRM version.
void write_added_springs(const Asset& asset, bool keeps_source, Document& document);

/// Of a VRM Animation, moves the tracks that stand for expressions and gaze to their clips' `face`.
void read_face_tracks(const Field& root, Asset& asset);

/// The reverse, for an asset with one clip: adds a node and a track for each part of its `face`.
/// Gives the members that the extension needs for them.
Value add_face_tracks(Asset& asset);

/// The form that any other glTF keeps in a clip's extras. Null for no keys.
Value to_value(const FaceKeys& face);
FaceKeys read_face_keys(const Field& field);

}  // namespace sinew::gltf
