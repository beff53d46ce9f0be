#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/field.h"
#include "sinew/asset/asset.h"
#include "sinew/body/liveliness.h"

// Springs, constraints, expressions and gaze, in VRM 0.x and VRM 1.0. A fault in them
// never refuses a model: the part is left out with a warning.
namespace sinew::gltf {

inline constexpr std::string_view kSpringExtension = "VRMC_springBone";
inline constexpr std::string_view kExtendedCollider = "VRMC_springBone_extended_collider";
inline constexpr std::string_view kConstraintExtension = "VRMC_node_constraint";

/// Sets `asset.liveliness`, once nodes, meshes and materials have been read.
void read_liveliness(const Field& root, Asset& asset);

void read_springs(const Field& root, const Asset& asset, Liveliness& liveliness);
void read_expressions(const Field& root, const Asset& asset, Liveliness& liveliness);

/// A point of VRM 0.x, which is left in Unity's axes, in the file's own.
Vec3 unity_point(const Field& field, Vec3 fallback = {});

/// Whether VRM 1.0 defines an expression of this name.
bool is_preset_expression(std::string_view name);

/// Appends the springs of `asset.liveliness` that the document does not hold yet, in the form of its VRM version.
void write_added_springs(const Asset& asset, bool keeps_source, Document& document);

}  // namespace sinew::gltf
