#include "pipeline/posing/mesh_ground.h"

#include "sinew/asset/pose.h"

namespace sinew::posing {

Result<MeshGround> MeshGround::make(const Asset& asset) {
  MeshGround ground;
  for (const PosedPrimitive& posed : pose_meshes(asset, rest_matrices(asset))) {
    const std::vector<uint32_t>& corners = posed.primitive->triangles;
    const std::vector<Vec3>& points = posed.positions_model_m;
    for (size_t i = 0; i < corners.size(); i += 3) {
      ground.triangles_.push_back({points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]});
    }
  }
  if (!ground.triangles_.empty()) return ground;
  return fail({.code = ErrorCode::kMismatch,
               .file = asset.path,
               .cause = "it has no triangles to stand on",
               .remedy = "Choose a model with a mesh as the ground"});
}

std::optional<GroundHit> MeshGround::below(Vec3 point_m, float depth_m) const noexcept {
  std::optional<GroundHit> highest;
  for (const auto& [a, b, c] : triangles_) {
    if (point_m.x < std::min({a.x, b.x, c.x}) || point_m.x > std::max({a.x, b.x, c.x})) continue;
    const Vec3 normal = cross(b - a, c - a);
    if (!(std::abs(normal.y) > 1e-3f * length(normal))) continue;  // A wall.
    const auto is_inside = [&](Vec3 from, Vec3 to) { return cross(to - from, point_m - from).y / normal.y >= -1e-5f; };
    if (!is_inside(a, b) || !is_inside(b, c) || !is_inside(c, a)) continue;
    const float drop_m = dot(point_m - a, normal) / normal.y;
    if (drop_m < 0 || drop_m > depth_m) continue;
    depth_m = drop_m;
    highest = {point_m.y - drop_m, normalize(normal.y < 0 ? -normal : normal)};
  }
  was_hit_ = was_hit_ || highest;
  return highest;
}

}  // namespace sinew::posing
