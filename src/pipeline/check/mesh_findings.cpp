#include <fmt/format.h>

#include <set>
#include <utility>

#include "core/text.h"
#include "pipeline/check/rig_findings.h"

namespace sinew::check {
namespace {

constexpr int kAvatarTriangles = 10'000;
constexpr int kAvatarMaterials = 1;
constexpr float kWeightSumSlack = 0.01f;  // Above what rounding to bytes leaves.
constexpr size_t kUsualInfluences = 4;
constexpr float kBindSlackDeg = 5;
constexpr float kBindSlackShare = 0.02f;  // Of the skeleton's size.

/// Vertices with one fault, and the nodes whose meshes have them.
struct Tally {
  size_t count = 0;
  std::set<int> nodes;

  void add(int node) {
    ++count;
    nodes.insert(node);
  }

  /// Such as "3 vertices of Body and Hair have".
  std::string subject(const Asset& asset) const {
    std::vector<std::string> names;
    names.reserve(nodes.size());
    for (const int node : nodes) names.push_back(node_label(asset, node));
    return fmt::format("{} {} of {} {}", count, count == 1 ? "vertex" : "vertices", list_in_words(names, 3),
                       count == 1 ? "has" : "have");
  }
};

struct WeightFaults {
  Tally unweighted, unnormalised, crowded;
  std::vector<bool> moves_skin;  ///< For each node.
};

void tally_weights(const Skin& skin, const Primitive& primitive, int node, WeightFaults& faults) {
  std::vector<bool> is_seen(primitive.positions.size());
  for (const uint32_t vertex : primitive.triangles) {
    if (is_seen[vertex]) continue;
    is_seen[vertex] = true;
    float sum = 0;
    size_t count = 0;
    for (size_t i = vertex * primitive.influences; i < (vertex + 1) * primitive.influences; ++i) {
      if (!(primitive.weights[i] > 0) || primitive.joints[i] >= skin.joints.size()) continue;
      sum += primitive.weights[i];
      ++count;
      faults.moves_skin[skin.joints[primitive.joints[i]]] = true;
    }
    if (count == 0) faults.unweighted.add(node);
    if (count > 0 && std::abs(sum - 1) > kWeightSumSlack) faults.unnormalised.add(node);
    if (count > kUsualInfluences) faults.crowded.add(node);
  }
}

// Whether a mesh is skinned, or hangs from a joint.
bool moves_any_mesh(const Asset& asset) {
  std::set<int> joints;
  for (const Skin& skin : asset.skins) joints.insert(skin.joints.begin(), skin.joints.end());
  return std::ranges::any_of(asset.nodes, [&](const Node& node) {
    int above = node.parent;
    while (above != kNone && !joints.contains(above)) above = asset.nodes[above].parent;
    return node.mesh != kNone && (node.skin != kNone || above != kNone);
  });
}

void report_weights(const Asset& asset, const WeightFaults& faults, std::vector<Finding>& findings) {
  if (faults.unweighted.count > 0) {
    findings.push_back({Severity::kError, "unweighted_vertices",
                        faults.unweighted.subject(asset) + " no weight, and will stay behind when the body moves",
                        "Weight each to a bone in the modelling program"});
  }
  if (faults.unnormalised.count > 0) {
    findings.push_back(
        {Severity::kWarning, "unnormalised_weights",
         faults.unnormalised.subject(asset) + " weights that do not sum to 1, which some engines draw as spikes",
         "Normalise the weights in the modelling program"});
  }
  if (faults.crowded.count > 0) {
    findings.push_back({Severity::kNote, "many_influences",
                        faults.crowded.subject(asset) + " over 4 weights, of which many engines keep 4",
                        "Limit the weights to 4 a vertex, to see what those engines will show"});
  }
}

void compare_bind_with_rest(const Asset& asset, const std::vector<bool>& moves_skin, std::vector<Finding>& findings) {
  const std::vector<Affine> rest = rest_matrices(asset);
  const std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  std::vector<int> joints;
  float size_m = 0;
  for (int node = 0; node < std::ssize(rest); ++node) {
    if (!moves_skin[node] || !binds[node]) continue;
    joints.push_back(node);
    size_m = std::max(size_m, distance(rest[node].translation, rest[joints.front()].translation));
  }
  const auto turn_deg = [&](int node) {
    return degrees(angle_between(rotation_of(rest[node]), rotation_of(*binds[node])));
  };
  const auto shift_m = [&](int node) { return distance(rest[node].translation, binds[node]->translation); };
  const auto excess = [&](int node) {
    return std::max(turn_deg(node) / kBindSlackDeg, shift_m(node) / (kBindSlackShare * size_m));
  };
  std::erase_if(joints, [&](int node) { return !(size_m > 0 && excess(node) > 1); });
  if (joints.empty()) return;
  const int worst = std::ranges::max(joints, {}, excess);
  findings.push_back(
      {Severity::kWarning, "bind_differs_from_rest",
       fmt::format("the rest pose differs from the bind pose in {}, most in {} ({:.0f}°, {:.1f} cm)",
                   count_of(joints.size(), "joint"), node_label(asset, worst), turn_deg(worst), 100 * shift_m(worst)),
       "Put the skeleton in its bind pose before exporting, as other tools take the rest pose on trust"});
}

void check_budget(size_t count, std::string_view noun, std::optional<int> limit, int budget, Finding finding,
                  std::vector<Finding>& findings) {
  if (std::cmp_less_equal(count, limit.value_or(budget))) return;
  finding.severity = limit ? Severity::kError : Severity::kWarning;
  finding.cause = fmt::format("it has {}, over the {} of {}", count_of(count, noun), limit ? "limit" : "avatar budget",
                              limit.value_or(budget));
  findings.push_back(std::move(finding));
}

}  // namespace

void examine_meshes(const Asset& asset, const CheckLimits& limits, RigOutcome& outcome) {
  WeightFaults faults{.moves_skin = std::vector<bool>(asset.nodes.size())};
  const bool is_left_behind = !asset.skins.empty() && !moves_any_mesh(asset);
  std::set<int> materials;
  for (int index = 0; index < std::ssize(asset.nodes); ++index) {
    const Node& node = asset.nodes[index];
    if (node.mesh == kNone) continue;
    for (const Primitive& primitive : asset.meshes[node.mesh].primitives) {
      outcome.triangles += primitive.triangles.size() / 3;
      materials.insert(primitive.material);
      if (node.skin != kNone) tally_weights(asset.skins[node.skin], primitive, index, faults);
      if (is_left_behind) tally_weights({}, primitive, index, faults);
    }
  }
  outcome.materials = materials.size();
  if (outcome.triangles == 0) {
    outcome.findings.push_back(
        {Severity::kNote, "no_mesh",
         "there is no mesh, so soles are guessed from the joints and penetration is not measured",
         "Check the clip on a character: `sinew check CHARACTER CLIPS`"});
  }
  report_weights(asset, faults, outcome.findings);
  compare_bind_with_rest(asset, faults.moves_skin, outcome.findings);
  check_budget(outcome.triangles, "triangle", limits.triangles, kAvatarTriangles,
               {.kind = "triangle_budget", .remedy = "Simplify the mesh, or set your own limit with --max-triangles"},
               outcome.findings);
  check_budget(outcome.materials, "material", limits.materials, kAvatarMaterials,
               {.kind = "material_budget",
                .remedy = "Merge the textures into one atlas, or set your own limit with --max-materials"},
               outcome.findings);
}

}  // namespace sinew::check
