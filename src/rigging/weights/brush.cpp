#include "sinew/rigging/brush.h"

#include <numeric>
#include <queue>

#include "rigging/geometry/triangle_tree.h"
#include "rigging/skeleton.h"
#include "rigging/weights/skin_access.h"

namespace sinew {

using namespace rigging;

class WeightBrush::Canvas {
 public:
  Canvas(Asset& asset, WeldedMesh mesh)
      : asset_(asset),
        is_bone_(bone_flags(asset)),
        surface_(std::move(mesh.surface)),
        bounds_(bounds_of_points(surface_.points)),
        neighbours_(neighbours_of(surface_)),
        tree_(surface_),
        writer_(asset),
        distances_(surface_.points.size(), INFINITY),
        is_in_stroke_(surface_.points.size()) {
    starts_.resize(surface_.points.size() + 1);
    for (const WeldedPart& part : mesh.parts) {
      if (part.primitive == 0) writer_.prepare(part.node);
      for (const uint32_t point : part.points) ++starts_[point];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    copies_.resize(starts_.back());
    for (const WeldedPart& part : mesh.parts) {
      for (uint32_t vertex = 0; vertex < part.points.size(); ++vertex) {
        const VertexIndex index{asset.nodes[part.node].mesh, static_cast<uint32_t>(part.primitive), vertex};
        copies_[--starts_[part.points[vertex]]] = {part.node, index};
      }
    }
  }

  Result<std::span<const VertexIndex>> dab(const Dab& dab) {
    if (dab.bone < 0 || dab.bone >= std::ssize(is_bone_) || !is_bone_[dab.bone]) {
      return fail(check_bone(asset_, dab.bone).error());
    }
    if (!is_finite(dab.centre_model_m) || !std::isnormal(dab.radius_m) || dab.radius_m < 0 ||
        !(dab.strength >= 0 && dab.strength <= 1)) {
      return refuse(asset_, "the brush has no place, radius or strength that it can use",
                    "Give a radius above 0 and a strength from 0 to 1", ErrorCode::kInvalidArgument);
    }
    SINEW_CHECK(check_near(asset_, bounds_, dab.centre_model_m, "the dab"));
    changed_.clear();
    for (const uint32_t point : reach(dab)) {
      paint(point, dab, dab.strength * smoothstep(dab.radius_m, 0, std::exchange(distances_[point], INFINITY)));
    }
    return changed_;
  }

  Stroke end_stroke() {
    for (const uint32_t point : stroke_points_) is_in_stroke_[point] = false;
    stroke_points_.clear();
    return std::exchange(stroke_, {});
  }

 private:
  struct Copy {
    int node = kNone;
    VertexIndex index;
  };

  Primitive& primitive_of(const Copy& copy) { return asset_.meshes[copy.index.mesh].primitives[copy.index.primitive]; }

  // The points within the radius, by paths along edges. Their `distances_` are left set.
  std::vector<uint32_t> reach(const Dab& dab) {
    using Entry = std::pair<float, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::vector<uint32_t> reached;
    const auto offer = [&](uint32_t point, float path_m) {
      if (path_m >= std::min(dab.radius_m, distances_[point])) return;
      if (distances_[point] == INFINITY) reached.push_back(point);
      distances_[point] = path_m;
      open.emplace(path_m, point);
    };
    if (const std::optional<SurfacePoint> start = tree_.nearest(surface_, dab.centre_model_m)) {
      for (const uint32_t corner : start->corners) offer(corner, distance(surface_.points[corner], start->position));
    }
    while (!open.empty()) {
      const auto [path_m, point] = open.top();
      open.pop();
      if (path_m > distances_[point]) continue;
      for (const uint32_t next : neighbours_[point])
        offer(next, path_m + distance(surface_.points[point], surface_.points[next]));
    }
    return reached;
  }

  Blend painted(const Blend& before, const Dab& dab, float amount) const {
    const float had = before.weight_of(dab.bone);
    // An eraser takes a share of what is there, and so would never take the last of it.
    constexpr float kTrace = 0.02f;
    const float left = had * (1 - amount) < kTrace ? 0 : had * (1 - amount);
    const float has = dab.erase ? left : had + (1 - had) * amount;
    Blend others;
    for (const Influence& item : before.items()) {
      if (item.node != dab.bone) others.add(item.node, item.weight);
    }
    if (const int parent = marked_ancestor(asset_, dab.bone, is_bone_);
        others.empty() && dab.erase && parent != kNone) {
      others.add(parent, 1);
    }
    others.limit(kMostInfluences - 1);  // So that a light touch still tells on a full vertex.
    Blend after;
    after.add(others, 1 - has);
    after.add(dab.bone, has);
    after.limit();
    return after;
  }

  void paint(uint32_t point, const Dab& dab, float amount) {
    const std::span<const Copy> copies =
        std::span(copies_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
    Blend before;
    for (const Copy& copy : copies) {
      before.add(read_blend(primitive_of(copy), copy.index.vertex, asset_.skins[asset_.nodes[copy.node].skin]), 1);
    }
    before.limit(SIZE_MAX);
    if (amount == 0 || (dab.erase && before.weight_of(dab.bone) == 0)) return;
    const Blend after = painted(before, dab, amount);
    if (after.empty()) return;
    for (const Copy& copy : copies) {
      if (!is_in_stroke_[point]) remember(copy);
      writer_.write(copy.node, primitive_of(copy), copy.index.vertex, after);
      changed_.push_back(copy.index);
    }
    if (!is_in_stroke_[point]) stroke_points_.push_back(point);
    is_in_stroke_[point] = true;
  }

  void remember(const Copy& copy) {
    const Primitive& primitive = primitive_of(copy);
    stroke_.vertices.push_back(copy.index);
    for (size_t i = 0; i < primitive.influences; ++i) {
      stroke_.joints.push_back(primitive.joints[copy.index.vertex * primitive.influences + i]);
      stroke_.weights.push_back(primitive.weights[copy.index.vertex * primitive.influences + i]);
    }
  }

  Asset& asset_;
  std::vector<bool> is_bone_;
  Surface surface_;
  Bounds bounds_;
  PointLists neighbours_;
  TriangleTree tree_;
  BlendWriter writer_;
  std::vector<uint32_t> starts_;  // Of each point's vertices in `copies_`.
  std::vector<Copy> copies_;
  std::vector<float> distances_;  // Infinite between dabs.
  std::vector<VertexIndex> changed_;
  std::vector<bool> is_in_stroke_;
  std::vector<uint32_t> stroke_points_;
  Stroke stroke_;
};

Result<WeightBrush> WeightBrush::make(Asset& asset) {
  SINEW_TRY(WeldedMesh mesh, weld_skinned(asset, rest_matrices(asset)));
  return WeightBrush(std::make_unique<Canvas>(asset, std::move(mesh)));
}

WeightBrush::WeightBrush(std::unique_ptr<Canvas> canvas) : canvas_(std::move(canvas)) {}
WeightBrush::WeightBrush(WeightBrush&& other) noexcept = default;
WeightBrush& WeightBrush::operator=(WeightBrush&& other) noexcept = default;
WeightBrush::~WeightBrush() = default;

Result<std::span<const VertexIndex>> WeightBrush::dab(const Dab& dab) { return canvas_->dab(dab); }

Stroke WeightBrush::end_stroke() { return canvas_->end_stroke(); }

void swap_stroke(Asset& asset, Stroke& stroke) {
  size_t slot = 0;
  for (const VertexIndex& index : stroke.vertices) {
    Primitive& primitive = asset.meshes[index.mesh].primitives[index.primitive];
    for (size_t i = 0; i < primitive.influences; ++i, ++slot) {
      std::swap(primitive.joints[index.vertex * primitive.influences + i], stroke.joints[slot]);
      std::swap(primitive.weights[index.vertex * primitive.influences + i], stroke.weights[slot]);
    }
  }
}

}  // namespace sinew
