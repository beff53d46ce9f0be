#include "sinew/runtime/skinning.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "runtime/mesh_data.h"

namespace sinew {
namespace {

using packed::kGroupSize;
using packed::MeshData;

struct Influence {
  uint32_t joint = 0;
  float total = 0;
  Plane weights;
};

tl::unexpected<Error> bad_mesh(std::string place, std::string cause, std::string remedy) {
  return fail({.code = ErrorCode::kInvalidArgument,
               .place = std::move(place),
               .cause = std::move(cause),
               .remedy = std::move(remedy)});
}

bool mesh_lists_agree(const MeshSource& source) {
  const size_t count = source.positions.size();
  const auto is_whole = [count](std::span<const Vec3> list) { return list.empty() || list.size() == count; };
  return is_whole(source.normals) && source.joints.size() == count * source.influences &&
         source.weights.size() == source.joints.size() &&
         std::ranges::all_of(source.morphs, [&](const MorphSource& morph) {
           return is_whole(morph.positions) && is_whole(morph.normals);
         });
}

packed::VertexPlanes planes_of(std::span<const Vec3> positions, std::span<const Vec3> normals, Range vertices) {
  packed::VertexPlanes planes;
  for (size_t vertex = vertices.begin; vertex < vertices.end; ++vertex) {
    for (int axis = 0; axis < 3; ++axis) {
      if (!positions.empty()) planes[axis].lanes[vertex % kGroupSize] = positions[vertex][axis];
      if (!normals.empty()) planes[3 + axis].lanes[vertex % kGroupSize] = normals[vertex][axis];
    }
  }
  return planes;
}

bool counts_as_weight(float weight) { return weight > 0 && std::isfinite(weight); }

Status add_influences(const MeshSource& source, Range vertices, MeshData& mesh) {
  std::vector<Influence> influences;
  for (size_t vertex = vertices.begin; vertex < vertices.end; ++vertex) {
    const std::span<const float> weights = source.weights.subspan(vertex * source.influences, source.influences);
    double total = 0;
    for (const float weight : weights) total += counts_as_weight(weight) ? weight : 0;
    if (total == 0) {
      return bad_mesh("vertex " + std::to_string(vertex), "the vertex has no weight", "Give it a joint to follow");
    }
    for (size_t i = 0; i < weights.size(); ++i) {
      if (!counts_as_weight(weights[i])) continue;
      const uint32_t joint = source.joints[vertex * source.influences + i];
      auto influence = std::ranges::find(influences, joint, &Influence::joint);
      if (influence == influences.end()) influence = influences.insert(influence, {.joint = joint});
      const auto share = static_cast<float>(weights[i] / total);
      influence->weights.lanes[vertex % kGroupSize] += share;
      influence->total += share;
    }
  }
  std::ranges::sort(influences, {}, [](const Influence& one) { return std::pair(-one.total, one.joint); });
  for (const Influence& influence : influences) {
    mesh.joints.push_back(influence.joint);
    mesh.weights.push_back(influence.weights);
    mesh.palette_size = std::max<size_t>(mesh.palette_size, std::min(influence.joint, UINT32_MAX - 1) + size_t{1});
  }
  return {};
}

void add_morphs(const MeshSource& source, Range vertices, MeshData& mesh) {
  const auto moves = [](const Plane& plane) { return plane.lanes != Plane{}.lanes; };
  for (const MorphSource& morph : source.morphs) {
    const packed::VertexPlanes offsets = planes_of(morph.positions, morph.normals, vertices);
    if (std::ranges::none_of(offsets, moves)) continue;
    mesh.morph_indices.push_back(morph.weight_index);
    mesh.morph_offsets.push_back(offsets);
  }
}

}  // namespace

Result<SkinnedMesh> SkinnedMesh::make(const MeshSource& source) {
  if (!mesh_lists_agree(source)) {
    return bad_mesh({}, "the lists of a mesh differ in length", "Give each list its entries for every vertex");
  }
  MeshData mesh{.vertex_count = source.positions.size(), .has_normals = !source.normals.empty(), .batches = {{}}};
  for (size_t first = 0; first < mesh.vertex_count; first += kGroupSize) {
    const Range vertices{first, std::min(first + kGroupSize, mesh.vertex_count)};
    mesh.vertices.push_back(planes_of(source.positions, source.normals, vertices));
    SINEW_CHECK(add_influences(source, vertices, mesh));
    add_morphs(source, vertices, mesh);
    mesh.batches.push_back({mesh.joints.size(), mesh.morph_indices.size()});
  }
  return SkinnedMesh(std::make_shared<const MeshData>(std::move(mesh)));
}

size_t SkinnedMesh::vertex_count() const noexcept { return data_->vertex_count; }

size_t SkinnedMesh::palette_size() const noexcept { return data_->palette_size; }

void to_dual_quats(std::span<const Matrix3x4> skinning, std::span<DualQuatJoint> out) noexcept {
  for (size_t i = 0; i < std::min(skinning.size(), out.size()); ++i) {
    const Affine matrix = to_affine(skinning[i]);
    const Quat real = rotation_of(matrix);
    const Quat dual = Quat{matrix.translation.x, matrix.translation.y, matrix.translation.z, 0} * real * 0.5f;
    const Vec3 x = inverse(real) * matrix.x;
    const Vec3 y = inverse(real) * matrix.y;
    const Vec3 z = inverse(real) * matrix.z;
    out[i] = {{real.x, real.y, real.z, real.w},
              {dual.x, dual.y, dual.z, dual.w},
              {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z}};
  }
}

}  // namespace sinew
