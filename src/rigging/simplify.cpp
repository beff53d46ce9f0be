#include "sinew/rigging/simplify.h"

#include <fmt/format.h>

#include <numeric>

#include "core/text.h"
#include "rigging/geometry/surface.h"
#include "rigging/skeleton.h"

namespace sinew::rigging {
namespace {

// What the simplifier may disturb. Each is tried only where the one before cannot reach the budget.
enum class Freedom : uint8_t { kNothing, kCreases, kSeams, kTopology };

// One primitive of one mesh, whose vertices the simplifier numbers from `first`.
struct Batch {
  Primitive* primitive = nullptr;
  size_t instances = 1;
  uint32_t first = 0;
  std::vector<uint32_t> points;     // Equal for vertices at one place.
  std::vector<uint32_t> triangles;  // What is left.
};

template <typename T>
void keep_rows(std::vector<T>& values, std::span<const uint32_t> rows, size_t width = 1) {
  if (values.empty()) return;
  std::vector<T> kept;
  kept.reserve(rows.size() * width);
  for (const uint32_t row : rows)
    kept.insert(kept.end(), values.data() + row * width, values.data() + (row + 1) * width);
  values = std::move(kept);
}

void keep_triangles(Primitive& primitive, std::vector<uint32_t> triangles) {
  std::vector<uint32_t> rows;
  std::vector<uint32_t> new_rows(primitive.positions.size(), UINT32_MAX);
  for (uint32_t& corner : triangles) {
    if (new_rows[corner] == UINT32_MAX) {
      new_rows[corner] = static_cast<uint32_t>(rows.size());
      rows.push_back(corner);
    }
    corner = new_rows[corner];
  }
  primitive.triangles = std::move(triangles);
  keep_rows(primitive.positions, rows);
  keep_rows(primitive.normals, rows);
  keep_rows(primitive.uvs, rows);
  keep_rows(primitive.colors, rows);
  keep_rows(primitive.joints, rows, primitive.influences);
  keep_rows(primitive.weights, rows, primitive.influences);
  for (MorphTarget& morph : primitive.morphs) {
    keep_rows(morph.positions, rows);
    keep_rows(morph.normals, rows);
  }
  for (CarriedAttribute& attribute : primitive.carried) keep_rows(attribute.values, rows, attribute.width);
}

// The simplifier keeps what gives shape. It is shown the model with its joints bent and its morphs
// half on, so that it keeps the rings of an elbow and the lids of an eye too.
std::vector<PosedPrimitive> in_action(Asset& shown) {
  for (Mesh& mesh : shown.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      std::vector<Vec3> largest(primitive.positions.size());
      for (const MorphTarget& morph : primitive.morphs) {
        for (size_t v = 0; v < morph.positions.size(); ++v) {
          if (length(morph.positions[v]) > length(largest[v])) largest[v] = morph.positions[v];
        }
      }
      for (size_t v = 0; v < largest.size(); ++v) primitive.positions[v] += largest[v] / 2;
    }
  }
  return pose_meshes(shown, Hierarchy(shown.nodes).to_model(bent_pose(shown, 30)));
}

// The vertices of a batch in groups that the simplifier is to take for one.
class VertexGroups {
 public:
  VertexGroups(const Batch& batch, Freedom freedom)
      : primitive_(*batch.primitive), order_(batch.points.size()), starts_(order_.size()) {
    const auto key = [&](uint32_t v) {
      const Vec3 n = freedom < Freedom::kCreases && !primitive_.normals.empty() ? primitive_.normals[v] : Vec3{};
      const Vec2 uv = freedom < Freedom::kSeams && !primitive_.uvs.empty() ? primitive_.uvs[v] : Vec2{};
      const Vec4 c = freedom < Freedom::kSeams && !primitive_.colors.empty() ? primitive_.colors[v] : Vec4{};
      return std::pair(batch.points[v], std::array{n.x, n.y, n.z, uv.x, uv.y, c.x, c.y, c.z});
    };
    std::iota(order_.begin(), order_.end(), 0U);
    std::ranges::stable_sort(order_, {}, key);
    for (uint32_t i = 0; i < order_.size(); ++i) {
      starts_[order_[i]] = i > 0 && key(order_[i]) == key(order_[i - 1]) ? starts_[order_[i - 1]] : i;
    }
  }

  uint32_t leader_of(uint32_t vertex) const { return order_[starts_[vertex]]; }

  /// From the groups of a triangle's corners, the vertices that lie together in the texture and face as it does.
  Triangle best_corners(const Triangle& leaders) const {
    const std::vector<Vec3>& at = primitive_.positions;
    const Vec3 facing = normalize(cross(at[leaders[1]] - at[leaders[0]], at[leaders[2]] - at[leaders[0]]));
    Triangle best = leaders;
    float least = INFINITY;
    for (const uint32_t a : members_of(leaders[0])) {
      for (const uint32_t b : members_of(leaders[1])) {
        for (const uint32_t c : members_of(leaders[2])) {
          const float cost = misfit(a, b, facing) + misfit(b, c, facing) + misfit(c, a, facing);
          if (cost < least) best = {a, b, c};
          least = std::min(least, cost);
        }
      }
    }
    return best;
  }

 private:
  std::span<const uint32_t> members_of(uint32_t vertex) const {
    constexpr size_t kMostTried = 8;
    const size_t start = starts_[vertex];
    size_t count = 1;
    while (count < kMostTried && start + count < order_.size() && starts_[order_[start + count]] == start) ++count;
    return std::span(order_).subspan(start, count);
  }

  float misfit(uint32_t vertex, uint32_t next, Vec3 facing) const {
    constexpr float kTextureWeight = 20;
    const std::vector<Vec2>& uvs = primitive_.uvs;
    const float stretch =
        uvs.empty() ? 0 : std::abs(uvs[vertex].x - uvs[next].x) + std::abs(uvs[vertex].y - uvs[next].y);
    return kTextureWeight * stretch - (primitive_.normals.empty() ? 0 : dot(primitive_.normals[vertex], facing));
  }

  const Primitive& primitive_;
  std::vector<uint32_t> order_;
  std::vector<uint32_t> starts_;  // For each vertex, where its group starts in `order_`.
};

class Reducer {
 public:
  Reducer(Asset& asset, const Simplifier& simplifier) : simplifier_(simplifier) {
    WeldedMesh mesh = weld(asset, pose_meshes(asset, rest_matrices(asset)));
    Asset shown = asset;
    const std::vector<PosedPrimitive> posed = in_action(shown);
    // Vertices at one place must stay at exactly one, or the simplifier opens their seam.
    for (size_t part = 0; part < posed.size(); ++part) {
      for (size_t v = 0; v < mesh.parts[part].points.size(); ++v)
        mesh.surface.points[mesh.parts[part].points[v]] = posed[part].positions_model_m[v];
    }
    for (WeldedPart& part : mesh.parts) {
      Primitive* primitive = &asset.meshes[asset.nodes[part.node].mesh].primitives[part.primitive];
      if (primitive->triangles.empty()) continue;
      if (const auto known = std::ranges::find(batches_, primitive, &Batch::primitive); known != batches_.end()) {
        ++known->instances;
        continue;
      }
      const auto first = static_cast<uint32_t>(positions_.size());
      for (const uint32_t point : part.points) positions_.push_back(mesh.surface.points[point]);
      batches_.push_back({primitive, 1, first, std::move(part.points), primitive->triangles});
    }
  }

  size_t triangles() const {
    size_t count = 0;
    for (const Batch& batch : batches_) count += batch.triangles.size() / 3 * batch.instances;
    return count;
  }

  /// Each attempt starts afresh. It asks for less where instances, or a primitive's last triangle, add to the count.
  bool reduce(size_t budget, Freedom freedom) {
    constexpr int kAttempts = 8;
    std::vector<VertexGroups> groups;
    groups.reserve(batches_.size());
    for (const Batch& batch : batches_) groups.emplace_back(batch, freedom);
    size_t asked = budget;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      const size_t given = freedom == Freedom::kTopology ? reduce_apart(groups, asked) : reduce_together(groups, asked);
      for (Batch& batch : batches_) {
        const std::vector<uint32_t>& all = batch.primitive->triangles;
        if (batch.triangles.empty()) batch.triangles.assign(all.begin(), all.begin() + 3);  // Expressions refer to it.
      }
      if (triangles() <= budget) return true;
      if (given > asked) return false;
      asked = given * budget / (triangles() + 1);
    }
    return false;
  }

  void apply() {
    for (Batch& batch : batches_) keep_triangles(*batch.primitive, std::move(batch.triangles));
  }

 private:
  // The simplifier takes an unused vertex at the place of a used one for a seam, so it sees only those in use.
  std::vector<uint32_t> simplified(std::vector<uint32_t> corners, size_t asked, bool keep_topology) const {
    std::vector<uint32_t> used = corners;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    std::vector<float> positions;
    for (const uint32_t v : used)
      positions.insert(positions.end(), {positions_[v].x, positions_[v].y, positions_[v].z});
    for (uint32_t& corner : corners)
      corner = static_cast<uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
    corners = simplifier_({positions, corners, asked, keep_topology});
    for (uint32_t& corner : corners) corner = used[corner];
    return corners;
  }

  void list_corners(size_t batch, const VertexGroups& groups, std::vector<uint32_t>& corners) {
    for (const uint32_t vertex : batches_[batch].primitive->triangles)
      corners.push_back(batches_[batch].first + groups.leader_of(vertex));
    batches_[batch].triangles.clear();
  }

  size_t take(std::span<const uint32_t> corners, std::span<const VertexGroups> groups) {
    for (size_t i = 0; i + 2 < corners.size(); i += 3) {
      const auto batch = std::ranges::upper_bound(batches_, corners[i], {}, &Batch::first) - 1;
      const Triangle leaders{corners[i] - batch->first, corners[i + 1] - batch->first, corners[i + 2] - batch->first};
      if (std::ranges::max(leaders) >= batch->points.size()) continue;
      const Triangle best = groups[batch - batches_.begin()].best_corners(leaders);
      batch->triangles.insert(batch->triangles.end(), best.begin(), best.end());
    }
    return corners.size() / 3;
  }

  // In one go, so that the budget goes where it shows most and no crack opens between materials.
  size_t reduce_together(std::span<const VertexGroups> groups, size_t asked) {
    std::vector<uint32_t> corners;
    for (size_t batch = 0; batch < batches_.size(); ++batch) list_corners(batch, groups[batch], corners);
    return take(simplified(std::move(corners), asked, true), groups);
  }

  size_t reduce_apart(std::span<const VertexGroups> groups, size_t asked) {
    size_t all = 0;
    for (const Batch& batch : batches_) all += batch.primitive->triangles.size();
    size_t given = 0;
    for (size_t batch = 0; batch < batches_.size(); ++batch) {
      std::vector<uint32_t> corners;
      list_corners(batch, groups[batch], corners);
      const auto share = static_cast<size_t>(uint64_t{asked} * corners.size() / all);
      given += take(simplified(std::move(corners), share, false), groups);
    }
    return given;
  }

  const Simplifier& simplifier_;
  std::vector<Batch> batches_;
  std::vector<Vec3> positions_;
};

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

Result<SimplifySummary> simplify_model(Asset& asset, const Simplifier& simplifier, size_t most_triangles) {
  using namespace rigging;
  if (!simplifier)
    return refuse(asset, "this program cannot simplify meshes", "Use `sinew rig simplify`", ErrorCode::kUnsupported);
  SINEW_CHECK(check_meshes(asset, pose_meshes(asset, rest_matrices(asset))));
  Reducer reducer(asset, simplifier);
  SimplifySummary summary{reducer.triangles(), reducer.triangles()};
  if (summary.triangles_before <= most_triangles) return summary;
  for (const Freedom freedom : {Freedom::kNothing, Freedom::kCreases, Freedom::kSeams, Freedom::kTopology}) {
    if (!reducer.reduce(most_triangles, freedom)) continue;
    summary.triangles_after = reducer.triangles();
    reducer.apply();
    if (freedom < Freedom::kSeams) return summary;
    summary.warnings.push_back({asset.path, "",
                                freedom == Freedom::kSeams
                                    ? "the budget could be met only by moving texture seams"
                                    : "the budget could be met only by merging parts and closing gaps",
                                "Look at the result, and allow more with --triangles if it suffers"});
    return summary;
  }
  return refuse(asset, fmt::format("its meshes cannot be brought down to {}", count_of(most_triangles, "triangle")),
                "Allow more with --triangles");
}

}  // namespace sinew
