#pragma once

#include "sinew/asset/pose.h"

// Moving the vertices that a mesh stores, with their normals, tangents and morphs.
namespace sinew::rigging {

/// The node's mesh, copied first if another node has it too.
Mesh& own_mesh(Asset& asset, int node);

void transform_vertex(Primitive& primitive, size_t vertex, const Affine& new_from_old);

/// A mirror also turns the triangles over, so that they keep facing out.
void transform_mesh(Mesh& mesh, const Affine& new_from_old);

/// `model_from_mesh` for each joint of a skin.
std::vector<Affine> palette_of(const Skin& skin, std::span<const Affine> model_from_node);

/// `model_from_mesh` at one vertex. Nothing for a vertex with no weight.
std::optional<Affine> skinning_at(const Primitive& primitive, size_t vertex, std::span<const Affine> palette);

/// Stores a node's mesh in model space, as it lies in this pose.
void bake_mesh(Asset& asset, int node, std::span<const Affine> model_from_node);

}  // namespace sinew::rigging
