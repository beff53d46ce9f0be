#include "rigging/models.h"

#include <map>

#include "sinew/formats/formats.h"
#include "sinew/library/builtins.h"
#include "sinew/retarget/retarget.h"

namespace sinew::test {

Primitive tube(Vec3 foot, float radius_m, float height_m) {
  constexpr uint32_t kAround = 16;
  const auto rings = static_cast<uint32_t>(std::lround(height_m / 0.02f)) + 1;
  Primitive made;
  for (uint32_t ring = 0; ring < rings; ++ring) {
    for (uint32_t i = 0; i < kAround; ++i) {
      const float angle = radians(360.0f) * static_cast<float>(i) / kAround;
      made.positions.push_back(
          foot + Vec3{radius_m * std::sin(angle), 0.02f * static_cast<float>(ring), radius_m * std::cos(angle)});
      const uint32_t a = ring * kAround + i;
      const uint32_t b = ring * kAround + (i + 1) % kAround;
      if (ring > 0) made.triangles.insert(made.triangles.end(), {a - kAround, b - kAround, b, a - kAround, b, a});
    }
  }
  const uint32_t top = (rings - 1) * kAround;
  for (uint32_t i = 1; i + 1 < kAround; ++i)
    made.triangles.insert(made.triangles.end(), {0, i + 1, i, top, top + i, top + i + 1});
  return made;
}

int add_skinned(Asset& asset, const std::string& name, Primitive primitive) {
  asset.nodes.push_back({.name = name, .mesh = static_cast<int>(asset.meshes.size()), .skin = 0});
  asset.meshes.push_back({.name = name, .primitives = {std::move(primitive)}});
  return static_cast<int>(asset.nodes.size() - 1);
}

Asset uneven_legs() {
  Asset asset{.path = "legs.glb", .nodes = {{.name = "hips", .rest = {.translation = kUp}}}};
  const std::array sides{std::pair(".l", 0.121f), std::pair(".r", -0.031f)};
  for (const auto& [side, x] : sides) {
    const auto thigh = static_cast<int>(asset.nodes.size());
    asset.nodes.push_back({.name = std::string("thigh") + side, .parent = 0, .rest = {.translation = {x, -0.1f, 0}}});
    asset.nodes.push_back({.name = std::string("shin") + side, .parent = thigh, .rest = {.translation = kUp * -0.4f}});
    asset.nodes.push_back(
        {.name = std::string("shin_end") + side, .parent = thigh + 1, .rest = {.translation = kUp * -0.4f}});
  }
  Skin& skin = asset.skins.emplace_back();
  for (const Affine& rest : rest_matrices(asset)) {
    skin.joints.push_back(static_cast<int>(skin.joints.size()));
    skin.inverse_binds.push_back(inverse(rest));
  }
  for (const auto& [side, x] : sides) {
    Primitive leg = tube({x, 0.1f, 0}, std::abs(x) - 0.001f, 0.8f);
    leg.influences = 1;
    leg.joints.resize(leg.positions.size());
    leg.weights.assign(leg.positions.size(), 1);
    add_skinned(asset, std::string("leg") + side, leg);
  }
  return asset;
}

const Asset& walking_mannequin() {
  static const Asset kMannequin = [] {
    Asset asset = must(make_builtin("mannequin"));
    const Asset walk = must(make_builtin("walk"));
    Clip clip =
        must(fit_clip(must(Performer::make(walk)), walk.clips.at(0), must(Performer::make(asset)), Fit::kPlain)).clip;
    asset.clips = {std::move(clip)};
    return asset;
  }();
  return kMannequin;
}

Asset bare_mesh(const Asset& asset, const NodePose& pose) {
  Asset bare{.path = "bare.glb", .nodes = {{.name = "body", .mesh = 0}}, .meshes = {{}}};
  for (const PosedPrimitive& part : pose_meshes(asset, Hierarchy(asset.nodes).to_model(pose))) {
    bare.meshes[0].primitives.push_back({.positions = part.positions_model_m, .triangles = part.primitive->triangles});
  }
  return bare;
}

std::vector<Vec3> vertices_in(const Asset& asset, const NodePose& pose) {
  std::vector<Vec3> all;
  for (const PosedPrimitive& part : pose_meshes(asset, Hierarchy(asset.nodes).to_model(pose))) {
    all.insert(all.end(), part.positions_model_m.begin(), part.positions_model_m.end());
  }
  return all;
}

std::vector<Vec3> rest_vertices(const Asset& asset) { return vertices_in(asset, rest_pose(asset)); }

NodePose pose_at(const Asset& asset, size_t clip, float time_s) {
  NodePose pose = rest_pose(asset);
  sample_clip(asset.clips.at(clip), time_s, pose);
  return pose;
}

Vec3 place_of(const Asset& asset, const std::string& name, const NodePose& pose) {
  return Hierarchy(asset.nodes).to_model(pose).at(find_node(asset, name)).translation;
}

float weight_on(const Asset& asset, int node, size_t vertex, const std::string& bone) {
  const Primitive& primitive = asset.meshes[asset.nodes[node].mesh].primitives[0];
  float weight = 0;
  for (size_t slot = vertex * primitive.influences; slot < (vertex + 1) * primitive.influences; ++slot) {
    if (asset.nodes[asset.skins[asset.nodes[node].skin].joints[primitive.joints[slot]]].name == bone)
      weight += primitive.weights[slot];
  }
  return weight;
}

float largest_gap(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  float largest = a.size() == b.size() ? 0 : INFINITY;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    const float gap = distance(a[i], b[i]);
    largest = std::isnan(gap) ? INFINITY : std::max(largest, gap);
  }
  return largest;
}

::testing::AssertionResult has_sound_weights(const Asset& asset) {
  std::map<std::tuple<int, float, float, float>, std::map<int, float>> by_place;
  for (const Node& node : asset.nodes) {
    if (node.skin == kNone) continue;
    for (const Primitive& part : asset.meshes[node.mesh].primitives) {
      for (size_t v = 0; v < part.positions.size(); ++v) {
        std::map<int, float> weights;
        float total = 0;
        for (size_t slot = v * part.influences; slot < (v + 1) * part.influences; ++slot) {
          if (part.weights[slot] != 0)
            weights[asset.skins[node.skin].joints.at(part.joints[slot])] = part.weights[slot];
          total += std::abs(part.weights[slot]);
        }
        const Vec3 at = part.positions[v];
        const bool is_same = by_place.try_emplace({node.mesh, at.x, at.y, at.z}, weights).first->second == weights;
        if (is_same && weights.size() <= 4 && std::abs(total - 1) < 1e-6f) continue;
        return ::testing::AssertionFailure() << node.name << " has " << weights.size() << " weights summing to "
                                             << total << " at " << at << (is_same ? "" : ", unlike its twin");
      }
    }
  }
  return ::testing::AssertionResult(!by_place.empty()) << "nothing is skinned";
}

Asset reread(const Asset& asset) {
  return must(read_asset(SharedBytes(must(write_asset(asset, FileFormat::kGlb)).bytes), {.path = asset.path}));
}

}  // namespace sinew::test
