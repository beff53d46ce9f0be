#include <algorithm>
#include <map>

#include "formats/unique_names.h"
#include "formats/usd/usd_stage.h"

// All the primitives of a mesh become one Mesh prim, with a subset of faces for each material.
namespace sinew {
namespace {

using Parts = std::span<const Primitive>;

constexpr std::string_view kPerVertex = R"(interpolation = "vertex")";

// `value(part, vertex)` for every vertex of every part.
template <typename Function>
auto each_vertex(Parts parts, Function value) {
  std::vector<decltype(value(parts.front(), size_t{}))> values;
  for (const Primitive& part : parts) {
    for (size_t vertex = 0; vertex < part.positions.size(); ++vertex) values.push_back(value(part, vertex));
  }
  return values;
}

bool all_have_normals(Parts parts) {
  return std::ranges::all_of(parts, [](const Primitive& part) { return part.normals.size() == part.positions.size(); });
}

void write_surface(Parts parts, float units_per_metre, UsdaText& out) {
  const std::vector<Vec3> points = each_vertex(
      parts, [&](const Primitive& part, size_t vertex) { return part.positions[vertex] * units_per_metre; });
  std::vector<Vec3> extent(2, points.front());
  for (const Vec3 point : points) {
    extent[0] = min_each(extent[0], point);
    extent[1] = max_each(extent[1], point);
  }
  std::vector<size_t> corners;
  size_t first_vertex = 0;
  for (const Primitive& part : parts) {
    for (const uint32_t corner : part.triangles) corners.push_back(first_vertex + corner);
    first_vertex += part.positions.size();
  }
  out.set("uniform token subdivisionScheme", "\"none\"");
  out.set("float3[] extent", usd_array(extent));
  out.set("int[] faceVertexCounts", usd_array(std::vector<size_t>(corners.size() / 3, 3)));
  out.set("int[] faceVertexIndices", usd_array(corners));
  out.set("point3f[] points", usd_array(points));
  if (all_have_normals(parts)) {
    const auto normal = [](const Primitive& part, size_t vertex) { return part.normals[vertex]; };
    out.set("normal3f[] normals", usd_array(each_vertex(parts, normal)), kPerVertex);
  }
}

void write_uvs_and_colors(const Asset& asset, Parts parts, UsdaText& out) {
  if (std::ranges::any_of(parts, [](const Primitive& part) { return !part.uvs.empty(); })) {
    const auto uv = [](const Primitive& part, size_t vertex) {
      return part.uvs.empty() ? Vec2{} : Vec2{part.uvs[vertex].x, 1 - part.uvs[vertex].y};
    };
    out.set("texCoord2f[] primvars:st", usd_array(each_vertex(parts, uv)), kPerVertex);
  }
  if (std::ranges::any_of(parts, [](const Primitive& part) { return !part.colors.empty(); })) {
    // A preview surface cannot multiply two inputs, so the material's colour is multiplied in here.
    const auto color = [&](const Primitive& part, size_t vertex) {
      const Vec4 own = part.colors.empty() ? Vec4{1, 1, 1, 1} : part.colors[vertex];
      const Vec4 base = part.material == kNone ? Vec4{1, 1, 1, 1} : asset.materials[part.material].base_color;
      return Vec3{own.x * base.x, own.y * base.y, own.z * base.z};
    };
    out.set("color3f[] primvars:displayColor", usd_array(each_vertex(parts, color)), kPerVertex);
  }
}

struct Influences {
  size_t per_vertex = 1;
  std::vector<size_t> joints;
  std::vector<float> weights;
};

// USD does not normalise weights. A vertex with none follows the skin's first joint.
Influences skin_influences(Parts parts, std::span<const size_t> skeleton_joints) {
  Influences all{.per_vertex = std::ranges::max_element(parts, {}, &Primitive::influences)->influences};
  for (const Primitive& part : parts) {
    for (size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
      const size_t start = all.weights.size();
      float sum = 0;
      for (size_t i = vertex * part.influences; i < (vertex + 1) * part.influences; ++i) {
        if (!(part.weights[i] > 0) || part.joints[i] >= skeleton_joints.size()) continue;
        all.joints.push_back(skeleton_joints[part.joints[i]]);
        all.weights.push_back(part.weights[i]);
        sum += part.weights[i];
      }
      for (float& weight : std::span(all.weights).subspan(start)) weight /= sum;
      if (sum == 0) {
        all.joints.push_back(skeleton_joints.front());
        all.weights.push_back(1);
      }
      all.joints.resize(start + all.per_vertex);
      all.weights.resize(start + all.per_vertex);
    }
  }
  return all;
}

void write_binding(const UsdStage& stage, const UsdMesh& mesh, Parts parts, UsdaText& out) {
  const Influences influences = mesh.skinned ? skin_influences(parts, mesh.joints) : Influences{1, mesh.joints, {1}};
  const std::string layout = "elementSize = " + usd_value(influences.per_vertex) +
                             "; interpolation = " + (mesh.skinned ? "\"vertex\"" : "\"constant\"");
  out.set("rel skel:skeleton", stage.path_to("Skeleton"));
  out.set("matrix4d primvars:skel:geomBindTransform", usd_value(stage.to_stage(mesh.model_from_mesh)));
  out.set("int[] primvars:skel:jointIndices", usd_array(influences.joints), layout);
  out.set("float[] primvars:skel:jointWeights", usd_array(influences.weights), layout);
}

void write_blend_shape(Parts parts, size_t morph, float units_per_metre, UsdaText& out) {
  std::vector<size_t> moved;
  std::vector<Vec3> offsets, normal_offsets;
  size_t point = 0;
  for (const Primitive& part : parts) {
    const MorphTarget& target = part.morphs[morph];
    for (size_t vertex = 0; vertex < part.positions.size(); ++vertex, ++point) {
      const Vec3 offset = target.positions.empty() ? Vec3{} : target.positions[vertex];
      const Vec3 normal_offset = target.normals.empty() ? Vec3{} : target.normals[vertex];
      // The first point is always listed: with no indices, the offsets would have to cover every point.
      if (point > 0 && offset == Vec3{} && normal_offset == Vec3{}) continue;
      moved.push_back(point);
      offsets.push_back(offset * units_per_metre);
      normal_offsets.push_back(normal_offset);
    }
  }
  out.set("uniform int[] pointIndices", usd_array(moved));
  out.set("uniform vector3f[] offsets", usd_array(offsets));
  out.set("uniform vector3f[] normalOffsets", usd_array(normal_offsets));
}

void write_blend_shapes(const UsdStage& stage, const UsdMesh& mesh, Parts parts, UsdaText& out) {
  std::string targets;
  for (const std::string& token : mesh.morph_tokens) {
    targets += (targets.empty() ? "" : ", ") + stage.path_to(mesh.name + "/" + token);
  }
  out.set("uniform token[] skel:blendShapes", usd_array(mesh.morph_tokens));
  out.set("rel skel:blendShapeTargets", "[" + targets + "]");
  for (size_t morph = 0; morph < mesh.morph_tokens.size(); ++morph) {
    out.open_prim("BlendShape", mesh.morph_tokens[morph]);
    write_blend_shape(parts, morph, static_cast<float>(stage.space.units_per_metre), out);
    out.close();
  }
}

void write_material_bindings(const UsdStage& stage, const UsdMesh& mesh, Parts parts, UsdaText& out) {
  std::map<int, std::vector<size_t>> faces_of_material;
  size_t face = 0;
  for (const Primitive& part : parts) {
    for (size_t i = 0; i < part.triangles.size() / 3; ++i) faces_of_material[part.material].push_back(face++);
  }
  if (faces_of_material.size() == 1) {
    const int only = faces_of_material.begin()->first;
    if (only != kNone) out.set("rel material:binding", stage.material_path(only));
    return;
  }
  faces_of_material.erase(kNone);
  out.set("uniform token subsetFamily:materialBind:familyType", "\"nonOverlapping\"");
  UniqueNames names;
  for (const std::string& token : mesh.morph_tokens) names.claim(token);
  for (const auto& [material, faces] : faces_of_material) {
    out.open_prim("GeomSubset", names.claim(stage.material_names[material]),
                  R"(prepend apiSchemas = ["MaterialBindingAPI"])");
    out.set("uniform token elementType", "\"face\"");
    out.set("uniform token familyName", "\"materialBind\"");
    out.set("int[] indices", usd_array(faces));
    out.set("rel material:binding", stage.material_path(material));
    out.close();
  }
}

// Renderers differ on whether a mirroring joint turns a rigid part inside out.
bool is_double_sided(const Asset& asset, const UsdMesh& mesh, Parts parts) {
  return (!mesh.skinned && determinant(mesh.model_from_mesh) < 0) ||
         std::ranges::any_of(parts, [&](const Primitive& part) {
           return part.material != kNone && asset.materials[part.material].double_sided;
         });
}

}  // namespace

void write_usd_mesh(const UsdStage& stage, const UsdMesh& mesh, UsdaText& out) {
  const Asset& asset = stage.asset;
  const Parts parts = asset.meshes[asset.nodes[mesh.node].mesh].primitives;
  const bool bound = !mesh.joints.empty();
  out.open_prim("Mesh", mesh.name,
                bound ? R"(prepend apiSchemas = ["MaterialBindingAPI", "SkelBindingAPI"])"
                      : R"(prepend apiSchemas = ["MaterialBindingAPI"])");
  // Skinning ignores this, but a viewer that does not skin then shows the bind pose.
  out.set("matrix4d xformOp:transform", usd_value(stage.to_stage(mesh.model_from_mesh)));
  out.set("uniform token[] xformOpOrder", "[\"xformOp:transform\"]");
  if (is_double_sided(asset, mesh, parts)) out.set("uniform bool doubleSided", "1");
  write_surface(parts, static_cast<float>(stage.space.units_per_metre), out);
  write_uvs_and_colors(asset, parts, out);
  if (bound) write_binding(stage, mesh, parts, out);
  write_material_bindings(stage, mesh, parts, out);
  if (!mesh.morph_tokens.empty()) write_blend_shapes(stage, mesh, parts, out);
  out.close();
}

}  // namespace sinew
