#include "rigging/geometry/coarse_surface.h"
#include "rigging/geometry/triangle_tree.h"
#include "rigging/skeleton.h"
#include "rigging/weights/claims.h"
#include "rigging/weights/diffusion.h"
#include "rigging/weights/skin_access.h"
#include "sinew/rigging/weights.h"

// Bone heat, after Baran and Popović, "Automatic Rigging and Animation of 3D Characters" (2007): each
// bone warms the skin over it, the heat spreads along the surface, and the temperatures are the weights.
namespace sinew::rigging {
namespace {

constexpr size_t kMostSolvedPoints = 30'000;  // About a centimetre apart on a person.
constexpr float kBodyCells = 128;

// Half the cotangent of each corner.
std::array<double, 3> half_cotangents(const Surface& surface, const Triangle& corners) {
  const double area = std::max<double>(length(surface.area_of(corners)), 1e-30);
  std::array<double, 3> halves{};
  for (size_t k = 0; k < 3; ++k) {
    const Vec3 apex = surface.points[corners[k]];
    halves[k] =
        dot(surface.points[corners[(k + 1) % 3]] - apex, surface.points[corners[(k + 2) % 3]] - apex) / (4 * area);
  }
  return halves;
}

// The cotangent Laplacian. An edge between obtuse corners would conduct backwards and one of a sliver
// without bound, so both are clamped: weights then stay between 0 and 1 on any mesh.
std::vector<Conductor> surface_conductors(const Surface& surface) {
  std::vector<Conductor> sides;
  sides.reserve(surface.triangles.size() * 3);
  for (const Triangle& corners : surface.triangles) {
    const std::array<double, 3> halves = half_cotangents(surface, corners);
    for (size_t k = 0; k < 3; ++k) {
      const auto [a, b] = std::minmax(corners[(k + 1) % 3], corners[(k + 2) % 3]);
      sides.push_back({a, b, halves[k]});
    }
  }
  std::ranges::stable_sort(sides, {}, [](const Conductor& side) { return uint64_t{side.a} << 32U | side.b; });
  std::vector<Conductor> edges;
  for (const Conductor& side : sides) {
    if (edges.empty() || edges.back().a != side.a || edges.back().b != side.b) edges.push_back({side.a, side.b});
    edges.back().strength += side.strength;
  }
  for (Conductor& edge : edges) edge.strength = std::clamp(edge.strength, 0.005, 200.0);
  return edges;
}

// The area that lies nearer to each point than to its neighbours (Meyer and others, 2003). Unlike
// thirds of triangles, it does not depend on which way a quad was cut.
std::vector<double> point_areas(const Surface& surface, double least) {
  std::vector<double> areas(surface.points.size(), least);
  for (const Triangle& corners : surface.triangles) {
    const std::array<double, 3> halves = half_cotangents(surface, corners);
    const double area = length(surface.area_of(corners));
    const bool is_obtuse = std::ranges::min(halves) < 0 || area < least;
    for (size_t k = 0; k < 3; ++k) {
      const Vec3 side = surface.points[corners[(k + 1) % 3]] - surface.points[corners[(k + 2) % 3]];
      if (is_obtuse) {
        areas[corners[k]] += area / (halves[k] < 0 ? 2 : 4);
        continue;
      }
      for (const size_t end : {k + 1, k + 2}) areas[corners[end % 3]] += halves[k] * dot(side, side) / 4;
    }
  }
  return areas;
}

// A weight fades over the limb's radius divided by the root of this. A head hardly bends at all.
double firmness_of(const BoneShape& shape) {
  if (shape.part == Bone::kHead) return 16;
  return shape.part && *shape.part <= Bone::kNeck ? 8 : 4;
}

std::optional<Side> leg_side(const BoneShape& shape, Bone highest) {
  if (!shape.part) return std::nullopt;
  const Bone left = on_side(Side::kLeft, *shape.part);
  return left >= highest && left <= Bone::kLeftToes ? std::optional(side_of(*shape.part)) : std::nullopt;
}

// Heat reaches everywhere in the end. What a shin carries must not stir with the other leg.
void part_legs(Blend& blend, std::span<const BoneShape> shapes) {
  std::array<float, 2> below_knee{};
  for (const Influence& item : blend.items()) {
    if (const auto side = leg_side(shapes[item.node], Bone::kLeftLowerLeg))
      below_knee[static_cast<size_t>(*side)] += item.weight;
  }
  const Side own = below_knee[0] > below_knee[1] ? Side::kLeft : Side::kRight;
  const float kept = smoothstep(0.25f, 0, std::abs(below_knee[0] - below_knee[1]));
  for (Influence& item : blend.items()) {
    if (leg_side(shapes[item.node], Bone::kLeftUpperLeg).value_or(own) != own) item.weight *= kept;
  }
}

// Every weight is lowered by the largest that must go, so that a bone fades out and leaves no step.
void trim(Blend& blend) {
  blend.limit(SIZE_MAX);
  const std::span<Influence> items = blend.items();
  const float fifth = items.size() > kMostInfluences ? items[kMostInfluences].weight : 0;
  const float cut = std::min(std::max(0.04f, fifth), items.empty() ? 0 : items[0].weight / 2);
  for (Influence& item : items) item.weight -= cut;
  blend.limit();
}

class HeatSolver {
 public:
  HeatSolver(const Surface& surface, const Solid& body, std::span<const BoneShape> shapes)
      : surface_(surface),
        body_(body),
        shapes_(shapes),
        pieces_(pieces_of(neighbours_of(surface))),
        claims_(claim_points(surface, pieces_, body, shapes)),
        areas_(point_areas(surface, 1e-6 * body.cell * body.cell)) {}

  const std::vector<Claim>& claims() const { return claims_; }

  /// A blend of shapes for each point. Nothing if `goes_on` says to stop.
  std::optional<std::vector<Blend>> solve(const ParallelFor& parallel_for,
                                          const std::function<bool(size_t)>& goes_on) const {
    constexpr size_t kBatch = 8;
    const std::vector<double> ties = point_ties();
    const Diffusion diffusion(surface_conductors(surface_), ties);
    std::vector<Blend> blends(ties.size());
    std::array<std::vector<double>, kBatch> heats;
    for (size_t first = 0; first < shapes_.size(); first += kBatch) {
      if (!goes_on(first)) return std::nullopt;
      const size_t count = std::min(kBatch, shapes_.size() - first);
      parallel_for(count, [&](size_t i) {
        heats[i].resize(ties.size());
        for (size_t point = 0; point < ties.size(); ++point)
          heats[i][point] = claims_[point].shape == first + i ? ties[point] : 0;
        diffusion.settle(heats[i]);
      });
      for (size_t i = 0; i < count; ++i) {
        for (size_t point = 0; point < ties.size(); ++point) {
          if (heats[i][point] > 1e-4)
            blends[point].add(static_cast<int>(first + i), static_cast<float>(heats[i][point]));
        }
      }
    }
    for (size_t point = 0; point < ties.size(); ++point) {
      if (blends[point].empty()) blends[point].add(static_cast<int>(claims_[point].shape), 1);
    }
    rest_pieces(blends);
    return blends;
  }

 private:
  std::vector<double> point_ties() const {
    std::vector<double> ties;
    ties.reserve(claims_.size());
    for (size_t point = 0; point < claims_.size(); ++point) {
      const double gap = std::max(claims_[point].distance, body_.cell / 8);
      const double strength = std::max(claims_[point].strength, 1e-5f);
      ties.push_back(areas_[point] * strength * firmness_of(shapes_[claims_[point].shape]) / (gap * gap));
    }
    return ties;
  }

  bool are_joined(uint32_t a, uint32_t b) const {
    return a == b || shapes_[a].parent == static_cast<int>(b) || shapes_[b].parent == static_cast<int>(a);
  }

  // A button or a buckle is too small for heat to vary across it, so it takes that of what it lies on.
  void rest_pieces(std::vector<Blend>& blends) const {
    std::vector<double> sizes(pieces_.size());
    for (size_t point = 0; point < pieces_.size(); ++point) sizes[pieces_[point]] += areas_[point];
    constexpr double kLarger = 20;
    // A piece with a bone inside, such as the segment of a doll's finger, is that bone's.
    std::vector<bool> has_bone(pieces_.size());
    for (size_t point = 0; point < pieces_.size(); ++point) {
      if (claims_[point].distance < std::sqrt(sizes[pieces_[point]]) / 2) has_bone[pieces_[point]] = true;
    }
    const TriangleTree tree(surface_);
    const std::vector<Blend> before = blends;
    const float reach = 3 * body_.cell;
    for (size_t point = 0; point < pieces_.size(); ++point) {
      const uint32_t shape = claims_[point].shape;
      if (has_bone[pieces_[point]]) continue;
      const auto bears = [&](const Triangle& corners) {
        return !shapes_[shape].is_eye() && sizes[pieces_[corners[0]]] > kLarger * sizes[pieces_[point]] &&
               are_joined(shape, claims_[corners[0]].shape);
      };
      const auto under = tree.nearest(surface_, surface_.points[point], reach, bears);
      if (!under) continue;
      const float share = smoothstep(reach, 0.7f * reach, under->distance);
      blends[point] = {};
      blends[point].add(blend_at(before, under->corners, under->shares), share);
      blends[point].add(before[point], 1 - share);
    }
  }

  const Surface& surface_;
  const Solid& body_;
  std::span<const BoneShape> shapes_;
  std::vector<uint32_t> pieces_;
  std::vector<Claim> claims_;
  std::vector<double> areas_;
};

// Each dense point takes its blend from the nearest coarse triangle at its cluster.
std::vector<Blend> spread_to_dense(const Surface& dense, const CoarseSurface& coarse, std::vector<Blend> blends) {
  if (blends.size() == dense.points.size()) return blends;
  const PointLists around = triangles_around(coarse.surface);
  std::vector<Blend> spread;
  spread.reserve(dense.points.size());
  for (size_t point = 0; point < dense.points.size(); ++point) {
    const uint32_t cluster = coarse.clusters[point];
    SurfacePoint best{.corners = {cluster, cluster, cluster}, .shares = {1, 0, 0}, .distance = INFINITY};
    for (const uint32_t triangle : around[cluster]) {
      const Triangle& corners = coarse.surface.triangles[triangle];
      const Vec3 shares = nearest_in_triangle(coarse.surface, corners, dense.points[point]);
      const float gap = distance(point_at(coarse.surface, corners, shares), dense.points[point]);
      if (gap < best.distance) best = {.corners = corners, .shares = shares, .distance = gap};
    }
    spread.push_back(blend_at(blends, best.corners, best.shares));
  }
  return spread;
}

// Turns heat by shape into weights by node, and counts.
AutoWeightSummary finish_blends(std::span<Blend> blends, std::span<const BoneShape> shapes) {
  std::vector<bool> used(shapes.size());
  for (Blend& blend : blends) {
    part_legs(blend, shapes);
    trim(blend);
    for (Influence& item : blend.items()) {
      used[item.node] = true;
      item.node = shapes[item.node].node;
    }
  }
  return {.bones = static_cast<size_t>(std::count(used.begin(), used.end(), true))};
}

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

Result<AutoWeightSummary> auto_weights(Asset& asset, const AutoWeightOptions& options) {
  using namespace rigging;
  const auto goes_on = [&](size_t percent, std::string_view doing) {
    return !options.progress || options.progress(percent, 100, doing);
  };
  const auto cancelled = [&] {
    return refuse(asset, "weighting was cancelled", "The model is as it was", ErrorCode::kCancelled);
  };
  if (!goes_on(0, "Joining the surface")) return cancelled();
  const std::vector<Affine> bound = bound_matrices(asset);
  SINEW_TRY(const WeldedMesh mesh, weld_nodes(asset, weightable_nodes(asset), bound));

  if (!goes_on(20, "Filling the body")) return cancelled();
  const Bounds bounds = bounds_of_points(mesh.surface.points);
  const Solid body = make_solid(mesh.surface, bounds, longest_side(bounds) / kBodyCells);
  const std::vector<BoneShape> shapes = bone_shapes(asset, bound, body);
  if (shapes.empty()) return refuse(asset, "it has no bones to weight its mesh to", "Add them with `sinew rig auto`");
  CoarseSurface coarse = coarsen(mesh.surface, kMostSolvedPoints);
  orient(coarse.surface, away_from_bones(coarse.surface.points, shapes));

  if (!goes_on(40, "Finding the bones under the skin")) return cancelled();
  const HeatSolver solver(coarse.surface, body, shapes);
  std::optional<std::vector<Blend>> heat = solver.solve(
      options.parallel_for, [&](size_t done) { return goes_on(55 + 30 * done / shapes.size(), "Spreading heat"); });
  if (!heat || !goes_on(85, "Weighting the vertices")) return cancelled();
  std::vector<Blend> blends = spread_to_dense(mesh.surface, coarse, std::move(*heat));
  AutoWeightSummary summary = finish_blends(blends, shapes);
  for (const WeldedPart& part : mesh.parts) {
    summary.vertices += part.points.size();
    for (const uint32_t point : part.points)
      summary.through_volume += solver.claims()[coarse.clusters[point]].through_volume ? 1 : 0;
  }
  if (!goes_on(100, "Weighting the vertices")) return cancelled();
  write_blends(asset, mesh, blends);
  return summary;
}

}  // namespace sinew
