#include <fmt/format.h>

#include <set>

#include "core/text.h"
#include "rigging/geometry/triangle_tree.h"
#include "rigging/mirror_plane.h"
#include "rigging/skeleton.h"
#include "rigging/weights/overlay.h"
#include "rigging/weights/skin_access.h"
#include "sinew/rigging/weights.h"

namespace sinew::rigging {
namespace {

// A surface that gives the weights of its nearest weighted point.
class Donor {
 public:
  Donor(Surface surface, std::vector<Blend> blends)
      : surface_(weighted_part(std::move(surface), blends)), blends_(std::move(blends)), tree_(surface_) {}

  bool empty() const { return surface_.triangles.empty(); }

  Blend at(Vec3 point) const {
    const std::optional<SurfacePoint> nearest = tree_.nearest(surface_, point);
    return nearest ? blend_at(blends_, nearest->corners, nearest->shares) : Blend{};
  }

 private:
  static Surface weighted_part(Surface surface, std::span<const Blend> blends) {
    std::erase_if(surface.triangles, [&](const Triangle& corners) {
      return std::ranges::any_of(corners, [&](uint32_t corner) { return blends[corner].empty(); });
    });
    return surface;
  }

  Surface surface_;
  std::vector<Blend> blends_;
  TriangleTree tree_;
};

tl::unexpected<Error> no_weights(const Asset& asset) {
  return refuse(asset, "none of its triangles has weights", "Make them with `sinew rig weights`");
}

Status fill_unweighted(const Asset& asset, const Surface& surface, std::vector<Blend>& blends) {
  if (std::ranges::none_of(blends, &Blend::empty)) return {};
  const Donor donor(surface, blends);
  if (donor.empty()) return no_weights(asset);
  for (size_t point = 0; point < blends.size(); ++point) {
    if (blends[point].empty()) blends[point] = donor.at(surface.points[point]);
  }
  return {};
}

Blend with_nodes(const Blend& blend, std::span<const int> new_nodes) {
  Blend renamed;
  for (const Influence& item : blend.items()) renamed.add(new_nodes[item.node], item.weight);
  return renamed;
}

void measure_weights(const Primitive& primitive, NormaliseSummary& summary) {
  std::vector<float> weights;
  for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    const auto own = std::span(primitive.weights).subspan(vertex * primitive.influences, primitive.influences);
    weights.assign(own.begin(), own.end());
    std::ranges::sort(weights, std::greater());
    float total = 0;
    float dropped = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
      total += weights[i];
      if (i >= kMostInfluences) dropped += weights[i];
    }
    ++summary.vertices;
    summary.limited += dropped > 0 ? 1 : 0;
    summary.unweighted += total > 0 ? 0 : 1;
    if (!(total > 0)) continue;
    summary.worst_sum_error = std::max(summary.worst_sum_error, std::abs(total - 1));
    summary.worst_dropped = std::max(summary.worst_dropped, dropped / total);
  }
}

// For each node of `donor`: its namesake, or the same humanoid bone, or else its parent's match.
std::vector<int> match_bones(const Asset& donor, const Asset& asset, std::vector<bool>& has_match) {
  const std::vector<bool> is_bone = bone_flags(asset);
  const HumanoidMap from = map_of(donor);
  const HumanoidMap to = map_of(asset);
  const Hierarchy tree(donor.nodes);
  std::vector<int> matches(tree.size(), kNone);
  has_match.assign(tree.size(), false);
  for (const int node : tree.order()) {
    const std::string& name = donor.nodes[node].name;
    const bool is_same =
        node < std::ssize(asset.nodes) && asset.nodes[node].name == name && (&donor == &asset || !name.empty());
    const int namesake = is_same ? node : (name.empty() ? kNone : find_node(asset, name));
    if (namesake != kNone && is_bone[namesake]) matches[node] = namesake;
    for (const Bone bone : kAllBones) {
      if (matches[node] == kNone && from[bone] == node) matches[node] = to[bone];
    }
    has_match[node] = matches[node] != kNone;
    if (!has_match[node] && tree.parent(node) != kNone) matches[node] = matches[tree.parent(node)];
  }
  return matches;
}

Result<std::vector<bool>> chosen_meshes(const Asset& asset, std::span<const int> meshes) {
  if (meshes.empty()) return weightable_nodes(asset);
  std::vector<bool> chosen(asset.nodes.size());
  for (const int node : meshes) {
    if (node < 0 || node >= std::ssize(asset.nodes) || asset.nodes[node].mesh == kNone) {
      return refuse(asset, fmt::format("node {} holds no mesh", node), "Name a node that does", ErrorCode::kNotFound);
    }
    chosen[node] = true;
  }
  return chosen;
}

Warnings copy_warnings(const Asset& asset, const Asset& donor, bool was_moved, const std::set<std::string>& apart,
                       const std::set<std::string>& unmatched) {
  const auto listed = [](const std::set<std::string>& names) {
    return list_in_words(std::vector<std::string>(names.begin(), names.end()), 4);
  };
  Warnings warnings;
  if (was_moved) {
    warnings.push_back(
        {asset.path, "",
         fmt::format("it differs from {} in place, heading or size, so the two were lined up by their joints",
                     donor.path),
         "Look at the result with `sinew preview`"});
  }
  if (!apart.empty()) {
    warnings.push_back({asset.path, "",
                        fmt::format("it has another pose or build than {} at {}, so the weights there may be wrong",
                                    donor.path, listed(apart)),
                        "Run `sinew rig tpose` on both first, or use `sinew rig weights`"});
  }
  if (!unmatched.empty()) {
    warnings.push_back({asset.path, "",
                        fmt::format("it has no {}, so those weights went to the bones above", listed(unmatched)),
                        "Add the bones with `sinew rig add` if they should move"});
  }
  return warnings;
}

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

using namespace rigging;

Status smooth_weights(Asset& asset, const SmoothOptions& options) {
  if (options.passes < 1 || !(options.strength > 0 && options.strength <= 1)) {
    return refuse(asset, "smoothing needs a pass and some strength",
                  "Give at least 1 pass, and a strength above 0 and up to 1", ErrorCode::kInvalidArgument);
  }
  SINEW_TRY(const WeldedMesh mesh, weld_skinned(asset, bound_matrices(asset)));
  std::vector<Blend> blends = read_blends(asset, mesh);
  SINEW_CHECK(fill_unweighted(asset, mesh.surface, blends));
  const PointLists neighbours = neighbours_of(mesh.surface);
  std::vector<Blend> before;
  for (int pass = 0; pass < options.passes; ++pass) {
    before = blends;
    for (size_t point = 0; point < blends.size(); ++point) {
      // Near neighbours count most, so an even slope of weight stays as it is where edges differ in length.
      Blend around;
      for (const uint32_t next : neighbours[point]) {
        around.add(before[next], 1 / distance(mesh.surface.points[next], mesh.surface.points[point]));
      }
      around.limit(SIZE_MAX);
      if (around.empty()) continue;
      around.add(before[point], (1 - options.strength) / options.strength);
      around.limit(SIZE_MAX);
      blends[point] = around;
    }
  }
  write_blends(asset, mesh, blends);
  return {};
}

Result<NormaliseSummary> normalise_weights(Asset& asset) {
  SINEW_TRY(const WeldedMesh mesh, weld_skinned(asset, bound_matrices(asset)));
  std::vector<Blend> blends = read_blends(asset, mesh);
  SINEW_CHECK(fill_unweighted(asset, mesh.surface, blends));
  const std::vector<Affine> bent = Hierarchy(asset.nodes).to_model(bent_pose(asset, 20));
  const std::vector<PosedPrimitive> before = pose_meshes(asset, bent);
  NormaliseSummary summary;
  for (const PosedPrimitive& part : before) {
    if (asset.nodes[part.node].skin != kNone) measure_weights(*part.primitive, summary);
  }
  write_blends(asset, mesh, blends);
  const std::vector<PosedPrimitive> after = pose_meshes(asset, bent);
  for (size_t part = 0; part < after.size(); ++part) {
    for (size_t vertex = 0; vertex < after[part].positions_model_m.size(); ++vertex) {
      const float shift_m = distance(before[part].positions_model_m[vertex], after[part].positions_model_m[vertex]);
      summary.worst_shift_m = std::max(summary.worst_shift_m, shift_m);
    }
  }
  return summary;
}

Status mirror_weights(Asset& asset, Side from) {
  const std::vector<Affine> bound = bound_matrices(asset);
  SINEW_TRY(const WeldedMesh mesh, weld_skinned(asset, bound));
  SINEW_TRY(MirrorPlane plane, find_mirror_plane(asset, bound, from));
  for (int node = 0; node < std::ssize(plane.twins); ++node) {
    if (plane.twins[node] == kNone) plane.twins[node] = node;
  }
  std::vector<Blend> blends = read_blends(asset, mesh);
  const Donor donor(mesh.surface, blends);
  if (donor.empty()) return no_weights(asset);
  const float seam_m = 1e-4f * longest_side(bounds_of_points(mesh.surface.points));
  for (size_t point = 0; point < blends.size(); ++point) {
    const Vec3 at = mesh.surface.points[point];
    const float inside_m = plane.height_of(at) * (from == Side::kLeft ? 1.0f : -1.0f);
    if (inside_m < -seam_m) {
      blends[point] = with_nodes(donor.at(plane.reflect(at)), plane.twins);
    } else if (blends[point].empty()) {
      blends[point] = donor.at(at);
    } else if (inside_m <= seam_m) {
      blends[point].add(with_nodes(blends[point], plane.twins), 1);  // The middle is its own mirror.
    }
  }
  write_blends(asset, mesh, blends);
  return {};
}

Result<Warnings> copy_weights(Asset& asset, const Asset& donor, std::span<const int> meshes) {
  SINEW_TRY(const std::vector<bool> chosen, chosen_meshes(asset, meshes));
  std::vector<bool> giving = skinned_nodes(donor);
  for (const int node : &donor == &asset ? meshes : std::span<const int>()) giving[node] = false;
  if (std::find(giving.begin(), giving.end(), true) == giving.end()) {
    return refuse(donor, "it has no skinned mesh to take weights from", "Give a rigged model to copy from");
  }
  SINEW_TRY(const WeldedMesh mesh, weld_nodes(asset, chosen, bound_matrices(asset)));
  SINEW_TRY(WeldedMesh source, weld_nodes(donor, giving, bound_matrices(donor)));
  std::vector<Blend> given = read_blends(donor, source);
  const Donor surface(std::move(source.surface), std::move(given));
  if (surface.empty()) return no_weights(donor);

  std::vector<bool> has_match;
  const std::vector<int> matches = match_bones(donor, asset, has_match);
  std::vector<int> own_matches = matches;
  for (size_t node = 0; node < matches.size(); ++node) {
    if (!has_match[node]) own_matches[node] = kNone;
  }
  const Overlay overlay = lay_over(asset, donor, own_matches);
  const Affine donor_from_model = to_affine(overlay.donor_from_model.value_or(Transform{}));
  std::set<std::string> unmatched;
  std::set<std::string> apart;
  std::vector<Blend> blends;
  for (const Vec3 point : mesh.surface.points) {
    const Blend blend = surface.at(donor_from_model.point(point));
    for (const Influence& item : blend.items()) {
      if (!has_match[item.node]) unmatched.insert(node_label(donor, item.node));
      if (overlay.lies_apart[item.node]) apart.insert(node_label(asset, matches[item.node]));
      if (matches[item.node] != kNone) continue;
      return refuse(asset,
                    fmt::format("it has no bone like \"{}\" of {}, nor like any above that",
                                node_label(donor, item.node), donor.path),
                    "Give it a skeleton first, with `sinew rig auto`, or the same bone names");
    }
    blends.push_back(with_nodes(blend, matches));
  }
  write_blends(asset, mesh, blends);
  return copy_warnings(asset, donor, overlay.donor_from_model.has_value(), apart, unmatched);
}

NodePose test_pose(const Asset& asset, int bone, float angle_deg) {
  const Hierarchy tree(asset.nodes);
  const Affine model_from_bone = rest_matrices(asset)[bone];
  const std::span<const int> children = tree.children(bone);
  const Transform& rest = asset.nodes[bone].rest;
  const Vec3 along =
      children.empty() ? inverse(rest.rotation) * rest.translation : asset.nodes[children.front()].rest.translation;
  // Backwards, as a knee bends. A bone that points that way, such as a foot, bends down.
  const Vec3 along_model = normalize(model_from_bone.vector(along), kUp);
  const Vec3 axis_model = cross(along_model, std::abs(along_model.z) < 0.8f ? -kForward : -kUp);
  NodePose pose = rest_pose(asset);
  pose[bone].rotation =
      rest.rotation * axis_angle(normalize(inverse(model_from_bone).vector(axis_model), kLeft), radians(angle_deg));
  return pose;
}

}  // namespace sinew
