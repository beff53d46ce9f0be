#include <algorithm>
#include <array>

#include "formats/fbx/layer_element.h"
#include "formats/fbx/polygons.h"
#include "formats/fbx/writer.h"

namespace sinew::fbx {
namespace {

void append_vector(std::vector<double>& numbers, Vec3d v) { numbers.insert(numbers.end(), {v.x, v.y, v.z}); }

// The primitives of a mesh as one geometry, with a control point for each vertex that a triangle uses.
class GeometryWriter {
 public:
  GeometryWriter(Export& file, int model)
      : file_(file),
        model_(file.layout.models()[model]),
        ids_(file.ids[model]),
        node_(file.asset.nodes[model_.mesh_node]),
        mesh_(file.asset.meshes[node_.mesh]),
        placement_(model_.model_from_mesh) {}

  void write(std::span<const int64_t> material_ids) {
    for (const Primitive& primitive : mesh_.primitives) {
      add_triangles(primitive, primitive.material == kNone ? material_ids.back() : material_ids[primitive.material]);
    }
    const NewObject geometry = file_.scene.add("Geometry", mesh_.name.empty() ? model_.name : mesh_.name, "Mesh");
    geometry_id_ = geometry.id;
    file_.scene.connect(geometry.id, ids_.model);
    for (const int64_t material : materials_) file_.scene.connect(material, ids_.model);
    write_polygons(geometry.record);
    write_layer(geometry.record);
    if (!mesh_.morph_names.empty()) write_shapes();
    if (node_.skin != kNone) write_skin(file_.asset.skins[node_.skin]);
  }

 private:
  struct Point {
    const Primitive* primitive;
    size_t vertex;
  };

  void add_triangles(const Primitive& primitive, int64_t material) {
    const auto slot = std::ranges::find(materials_, material) - materials_.begin();
    if (slot == std::ssize(materials_)) materials_.push_back(material);
    std::vector<int32_t> point_of(primitive.positions.size(), kNone);
    for (const uint32_t vertex : primitive.triangles) point_of[vertex] = 0;
    for (size_t vertex = 0; vertex < point_of.size(); ++vertex) {
      if (point_of[vertex] == kNone) continue;
      point_of[vertex] = static_cast<int32_t>(points_.size());
      points_.push_back({&primitive, vertex});
    }
    for (size_t i = 0; i + 2 < primitive.triangles.size(); i += 3) {
      std::array corners{point_of[primitive.triangles[i]], point_of[primitive.triangles[i + 1]],
                         point_of[primitive.triangles[i + 2]]};
      if (placement_.mirrors) std::swap(corners[1], corners[2]);
      corners_.insert(corners_.end(), corners.begin(), corners.end());
      slots_.push_back(static_cast<int32_t>(slot));
    }
  }

  Vec3d position_of(const Point& point) const {
    return placement_.points.point(point.primitive->positions[point.vertex].as<double>());
  }

  void write_polygons(NewRecord& geometry) const {
    std::vector<double> positions;
    for (const Point& point : points_) append_vector(positions, position_of(point));
    std::vector<int32_t> polygons = corners_;
    for (size_t last = 2; last < polygons.size(); last += 3) polygons[last] = ~polygons[last];
    geometry.add("GeometryVersion", 124);
    geometry.add("Vertices", positions);
    geometry.add("PolygonVertexIndex", polygons);
  }

  // One for each corner, which is all that some engines take. A primitive with none is flat, as in glTF.
  std::vector<double> corner_normals() const {
    std::vector<float> normals;  // Widened apart: GCC 12's vectoriser drops a rounding that is at once undone.
    for (size_t corner = 0; corner < corners_.size(); ++corner) {
      const auto [primitive, vertex] = points_[corners_[corner]];
      const auto at = [&](size_t i) { return position_of(points_[corners_[corner - corner % 3 + i]]); };
      const Vec3d normal = primitive->normals.empty()
                               ? cross(at(1) - at(0), at(2) - at(0))
                               : placement_.normals.vector(primitive->normals[vertex].as<double>());
      const Vec3 unit = normalize(normal, {0, 1, 0}).as<float>();
      normals.insert(normals.end(), {unit.x, unit.y, unit.z});
    }
    return {normals.begin(), normals.end()};
  }

  std::vector<double> point_uvs() const {
    std::vector<double> uvs;
    for (const auto [primitive, vertex] : points_) {
      const Vec2 uv = primitive->uvs.empty() ? Vec2{} : primitive->uvs[vertex];
      uvs.insert(uvs.end(), {uv.x, 1 - uv.y});
    }
    return uvs;
  }

  std::vector<double> point_colors() const {
    std::vector<double> colors;
    for (const auto [primitive, vertex] : points_) {
      const Vec4 c = primitive->colors.empty() ? Vec4{1, 1, 1, 1} : primitive->colors[vertex];
      colors.insert(colors.end(), {srgb_from_linear(c.x), srgb_from_linear(c.y), srgb_from_linear(c.z), c.w});
    }
    return colors;
  }

  void write_layer(NewRecord& geometry) const {
    std::vector<std::string_view> types;
    const auto add_element = [&](std::string_view type, std::string_view name, std::string_view mapping,
                                 std::string_view reference) -> NewRecord& {
      types.push_back(type);
      NewRecord& element = geometry.add(type, 0);
      element.add("Version", 101);
      element.add("Name", name);
      element.add("MappingInformationType", mapping);
      element.add("ReferenceInformationType", reference);
      return element;
    };
    add_element("LayerElementNormal", "", "ByPolygonVertex", "Direct").add("Normals", corner_normals());
    if (std::ranges::any_of(mesh_.primitives, [](const Primitive& part) { return !part.colors.empty(); })) {
      NewRecord& element = add_element("LayerElementColor", "Color", "ByPolygonVertex", "IndexToDirect");
      element.add("Colors", point_colors());
      element.add("ColorIndex", corners_);
    }
    if (std::ranges::any_of(mesh_.primitives, [](const Primitive& part) { return !part.uvs.empty(); })) {
      NewRecord& element = add_element("LayerElementUV", kWrittenUvSet, "ByPolygonVertex", "IndexToDirect");
      element.add("UV", point_uvs());
      element.add("UVIndex", corners_);
    }
    const bool is_uniform = materials_.size() <= 1;
    add_element("LayerElementMaterial", "", is_uniform ? "AllSame" : "ByPolygon", "IndexToDirect")
        .add("Materials", is_uniform ? std::vector<int32_t>{0} : slots_);

    NewRecord& layer = geometry.add("Layer", 0);
    layer.add("Version", 100);
    for (const std::string_view type : types) {
      NewRecord& entry = layer.add("LayerElement");
      entry.add("Type", type);
      entry.add("TypedIndex", 0);
    }
  }

  int64_t write_shape(size_t morph, const std::string& name) {
    std::vector<int32_t> indices;
    std::vector<double> positions;
    std::vector<double> normals;
    for (size_t i = 0; i < points_.size(); ++i) {
      const auto [primitive, vertex] = points_[i];
      const MorphTarget& target = primitive->morphs[morph];
      const Vec3 position = target.positions.empty() ? Vec3{} : target.positions[vertex];
      const Vec3 normal = target.normals.empty() ? Vec3{} : target.normals[vertex];
      // A shape keeps one point even if nothing moves, or importers drop it.
      const bool is_last_chance = indices.empty() && i + 1 == points_.size();
      if (position == Vec3{} && normal == Vec3{} && !is_last_chance) continue;
      indices.push_back(static_cast<int32_t>(i));
      append_vector(positions, placement_.points.vector(position.as<double>()));
      append_vector(normals, placement_.normals.vector(normal.as<double>()));
    }
    const NewObject shape = file_.scene.add("Geometry", name, "Shape");
    shape.record.add("Version", 100);
    shape.record.add("Indexes", indices);
    shape.record.add("Vertices", positions);
    shape.record.add("Normals", normals);
    return shape.id;
  }

  void write_shapes() {
    const NewObject deformer = file_.scene.add("Deformer", model_.name, "BlendShape");
    deformer.record.add("Version", 100);
    file_.scene.connect(deformer.id, geometry_id_);
    const std::vector<float>& weights = node_.morph_weights.empty() ? mesh_.morph_weights : node_.morph_weights;
    const std::vector<std::string> names = distinct_names(mesh_.morph_names, "shape");
    for (size_t morph = 0; morph < names.size(); ++morph) {
      const double percent = morph < weights.size() ? 100.0 * weights[morph] : 0;
      const NewObject channel = file_.scene.add("Deformer", names[morph], "BlendShapeChannel");
      channel.record.add("Version", 100);
      NewProperties(channel.record).animatable("DeformPercent", percent);
      channel.record.add("DeformPercent", percent);
      channel.record.add("FullWeights", std::vector{100.0});
      file_.scene.connect(channel.id, deformer.id);
      file_.scene.connect(write_shape(morph, names[morph]), channel.id);
      ids_.shape_channels.push_back(channel.id);
    }
  }

  struct JointWeights {
    std::vector<int32_t> points;
    std::vector<double> weights;
  };

  std::vector<JointWeights> weights_by_joint(size_t joint_count) const {
    std::vector<JointWeights> by_joint(joint_count);
    for (int32_t point = 0; point < std::ssize(points_); ++point) {
      const auto [primitive, vertex] = points_[point];
      const auto joints = std::span(primitive->joints).subspan(vertex * primitive->influences, primitive->influences);
      const auto weights = std::span(primitive->weights).subspan(vertex * primitive->influences, primitive->influences);
      const auto counts = [&](size_t i) { return weights[i] > 0 && joints[i] < joint_count; };
      double sum = 0;
      for (size_t i = 0; i < joints.size(); ++i) sum += counts(i) ? weights[i] : 0;
      for (size_t i = 0; i < joints.size(); ++i) {
        if (!counts(i)) continue;
        JointWeights& list = by_joint[joints[i]];
        if (list.points.empty() || list.points.back() != point) {
          list.points.push_back(point);
          list.weights.push_back(0);
        }
        list.weights.back() += weights[i] / sum;
      }
    }
    return by_joint;
  }

  // Blender makes an armature of the model above the bones, and misplaces the mesh unless it is told where that was.
  Affined armature_bind(int bone) const {
    const std::vector<PlannedModel>& models = file_.layout.models();
    int above = bone;
    while (above != kNone && models[above].kind == ModelKind::kBone) above = models[above].parent;
    return above == kNone ? Affined{} : models[above].bind;
  }

  void write_skin(const Skin& skin) {
    const NewObject deformer = file_.scene.add("Deformer", skin.name.empty() ? model_.name : skin.name, "Skin");
    deformer.record.add("Version", 101);
    deformer.record.add("Link_DeformAcuracy", 50.0);
    file_.scene.connect(deformer.id, geometry_id_);
    const std::vector<JointWeights> by_joint = weights_by_joint(skin.joints.size());
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
      const int bone = skin.joints[joint];
      const NewObject cluster = file_.scene.add("Deformer", file_.layout.models()[bone].name, "Cluster");
      cluster.record.add("Version", 100);
      cluster.record.add("UserData", "", "");
      if (!by_joint[joint].points.empty()) {
        cluster.record.add("Indexes", by_joint[joint].points);
        cluster.record.add("Weights", by_joint[joint].weights);
      }
      // The mesh's model is the world, so each of the two matrices is the other's inverse.
      const Affined bone_from_world =
          file_.layout.file_from_node(bone) * skin.inverse_binds[joint].as<double>() * inverse(model_.model_from_mesh);
      cluster.record.add("Transform", matrix_numbers(bone_from_world));
      cluster.record.add("TransformLink", matrix_numbers(inverse(bone_from_world)));
      cluster.record.add("TransformAssociateModel", matrix_numbers(armature_bind(bone)));
      file_.scene.connect(cluster.id, deformer.id);
      file_.scene.connect(file_.ids[bone].model, cluster.id);
    }
  }

  Export& file_;
  const PlannedModel& model_;
  ModelIds& ids_;
  const Node& node_;
  const Mesh& mesh_;
  Placement placement_;
  int64_t geometry_id_ = 0;
  std::vector<Point> points_;
  std::vector<int32_t> corners_;
  std::vector<int32_t> slots_;
  std::vector<int64_t> materials_;
};

}  // namespace

void write_mesh(Export& file, int model, std::span<const int64_t> material_ids) {
  GeometryWriter(file, model).write(material_ids);
}

}  // namespace sinew::fbx
