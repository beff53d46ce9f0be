#include "sinew/c/mesh.h"

#include "bindings/c/runtime/call.h"
#include "sinew/runtime/skinning.h"

using namespace sinew;
using namespace sinew::c;

struct sinew_mesh {
  SkinnedMesh value;
};

namespace {

Result<MeshSource> to_mesh_source(const sinew_mesh_source& given) {
  const size_t count = given.vertex_count;
  if (count > 0) {
    SINEW_CHECK(require({{"source->positions", given.positions},
                         {"source->joints", given.joints},
                         {"source->weights", given.weights}}));
  }
  if (given.morph_count > 0) SINEW_CHECK(require({{"source->morphs", given.morphs}}));
  MeshSource source{.positions = span_of<const Vec3>(given.positions, count),
                    .normals = span_of<const Vec3>(given.normals, count),
                    .influences = given.influences,
                    .joints = {given.joints, count * given.influences},
                    .weights = {given.weights, count * given.influences}};
  for (const sinew_morph_source& morph : std::span(given.morphs, given.morph_count)) {
    source.morphs.push_back(
        {morph.weight_index, span_of<const Vec3>(morph.positions, count), span_of<const Vec3>(morph.normals, count)});
  }
  return source;
}

template <typename Entry, typename Skin>
sinew_result skin_mesh(const sinew_mesh* mesh, std::span<const Entry> palette, const sinew_skin_job* job, Skin skin) {
  if (!mesh || !job || palette.size() < mesh->value.palette_size()) return SINEW_INVALID_ARGUMENT;
  const size_t count = mesh->value.vertex_count();
  if (is_missing(job->positions, count) || is_missing(job->morph_weights, job->morph_count))
    return SINEW_INVALID_ARGUMENT;
  skin(mesh->value, palette,
       SkinJob{.positions = span_of<Vec3>(job->positions, count),
               .normals = span_of<Vec3>(job->normals, count),
               .morph_weights = {job->morph_weights, job->morph_count},
               .vertices = {job->begin, job->end}});
  return SINEW_OK;
}

}  // namespace

sinew_result sinew_mesh_create(const sinew_mesh_source* source, sinew_mesh** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_mesh> {
    SINEW_CHECK(require({{"source", source}}));
    SINEW_TRY(const MeshSource vertices, to_mesh_source(*source));
    SINEW_TRY(SkinnedMesh mesh, SkinnedMesh::make(vertices));
    return sinew_mesh{std::move(mesh)};
  });
}

void sinew_mesh_free(sinew_mesh* mesh) { delete mesh; }

sinew_result sinew_mesh_skin_linear(const sinew_mesh* mesh, const sinew_matrix* palette, size_t count,
                                    const sinew_skin_job* job) {
  return skin_mesh(mesh, span_of<const Matrix3x4>(palette, count), job, skin_linear);
}

sinew_result sinew_palette_write_dual_quats(const sinew_matrix* palette, size_t count, sinew_dual_quat* out) {
  if (is_missing(palette, count) || is_missing(out, count)) return SINEW_INVALID_ARGUMENT;
  to_dual_quats(span_of<const Matrix3x4>(palette, count), span_of<DualQuatJoint>(out, count));
  return SINEW_OK;
}

sinew_result sinew_mesh_skin_dual_quat(const sinew_mesh* mesh, const sinew_dual_quat* palette, size_t count,
                                       const sinew_skin_job* job) {
  return skin_mesh(mesh, span_of<const DualQuatJoint>(palette, count), job, skin_dual_quat);
}
