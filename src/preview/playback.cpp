#include "preview/playback.h"

#include "sinew/asset/sampling.h"

namespace sinew::preview {

std::vector<Affine> nodes_at(const Actor& actor, float time_s) {
  const Asset& asset = *actor.figure->asset;
  NodePose pose = rest_pose(asset);
  if (actor.clip != nullptr) sample_clip(*actor.clip, time_s, pose);
  std::vector<Affine> matrices = Hierarchy(asset.nodes).to_model(pose);
  Affine body_from_model = actor.figure->body_from_model;
  body_from_model.translation.y -= actor.floor_m;
  for (Affine& matrix : matrices) matrix = body_from_model * matrix;
  return matrices;
}

std::vector<Surface> meshes_at(const Actor& actor, float time_s) {
  const Figure& figure = *actor.figure;
  const std::vector<Affine> matrices = nodes_at(actor, time_s);
  std::vector<Surface> surfaces;
  for (PosedPrimitive& posed : pose_meshes(*figure.asset, matrices)) {
    const Primitive& primitive = *posed.primitive;
    Surface surface{&primitive, primitive.material == kNone ? &figure.looks.back() : &figure.looks[primitive.material],
                    std::move(posed.positions_model_m)};
    surface.is_mirrored = determinant(matrices[posed.node]) < 0;
    surface.normals.resize(surface.positions_m.size());
    for (size_t first = 0; first < primitive.triangles.size(); first += 3) {
      const uint32_t* v = &primitive.triangles[first];
      const std::vector<Vec3>& p = surface.positions_m;
      const Vec3 normal = cross(p[v[1]] - p[v[0]], p[v[2]] - p[v[0]]);
      for (int corner = 0; corner < 3; ++corner) surface.normals[v[corner]] += surface.is_mirrored ? -normal : normal;
    }
    surfaces.push_back(std::move(surface));
  }
  return surfaces;
}

}  // namespace sinew::preview
