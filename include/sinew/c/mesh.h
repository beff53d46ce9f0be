// Morphing and skinning on the CPU. The rules for pointers are in sinew.h.
#pragma once

#include "sinew/c/base.h"

/// What a morph adds at full weight.
typedef struct sinew_morph_source {
  size_t weight_index;          ///< Into the morph weights.
  const sinew_vec3* positions;  ///< One for each vertex, or NULL.
  const sinew_vec3* normals;    ///< One for each vertex, or NULL.
} sinew_morph_source;

typedef struct sinew_mesh_source {
  size_t vertex_count;
  const sinew_vec3* positions;  ///< One for each vertex.
  const sinew_vec3* normals;    ///< One for each vertex, or NULL.
  size_t influences;            ///< How many `joints` and `weights` each vertex has.
  const uint32_t* joints;       ///< Into the palette.
  const float* weights;         ///< They need not sum to 1, but each vertex needs one above 0.
  const sinew_morph_source* morphs;
  size_t morph_count;
} sinew_mesh_source;

/// Vertices laid out for the skinning kernels.
typedef struct sinew_mesh sinew_mesh;

/// Copies what it needs of `source`.
SINEW_API sinew_result sinew_mesh_create(const sinew_mesh_source* source, sinew_mesh** out, sinew_error** error);
SINEW_API void sinew_mesh_free(sinew_mesh* mesh);

typedef struct sinew_skin_job {
  sinew_vec3* positions;       ///< Has room for every vertex of the mesh.
  sinew_vec3* normals;         ///< Likewise, or NULL.
  const float* morph_weights;  ///< A weight that is missing or not finite counts as 0.
  size_t morph_count;
  size_t begin;  ///< The first vertex to skin. Threads may share a mesh if their ranges do not overlap.
  size_t end;    ///< The one after the last. It is clamped, so SIZE_MAX gives all.
} sinew_skin_job;

/// Morphs, then skins by blending matrices. `count` must be above every joint that the mesh uses.
/// Does not allocate.
SINEW_API sinew_result sinew_mesh_skin_linear(const sinew_mesh* mesh, const sinew_matrix* palette, size_t count,
                                              const sinew_skin_job* job);

/// A skinning matrix as a stretch and then a rigid motion.
typedef struct sinew_dual_quat {
  sinew_quat real;
  sinew_quat dual;
  float stretch[3][3];
} sinew_dual_quat;

/// Reads `count` skinning matrices, and writes as many to `out`.
SINEW_API sinew_result sinew_palette_write_dual_quats(const sinew_matrix* palette, size_t count, sinew_dual_quat* out);

/// As `sinew_mesh_skin_linear`, but a twisted limb keeps its volume.
SINEW_API sinew_result sinew_mesh_skin_dual_quat(const sinew_mesh* mesh, const sinew_dual_quat* palette, size_t count,
                                                 const sinew_skin_job* job);
