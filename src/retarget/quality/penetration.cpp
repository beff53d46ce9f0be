#include "retarget/quality/penetration.h"

#include <bit>
#include <unordered_map>

namespace sinew::quality {
namespace {

constexpr float kBuriedWinding = 0.6f;

bool is_body(const StandingVertex& vertex) {
  if (!vertex.carrier) return false;
  const Bone left = on_side(Side::kLeft, *vertex.carrier);
  return side_of(left) == Side::kMiddle || left == Bone::kLeftShoulder || left == Bone::kLeftUpperLeg;
}

struct PlaceHash {
  size_t operator()(Vec3 place) const {
    // Adding zero turns -0 into 0, which compares equal to it.
    const auto bits = [](float value) { return size_t{std::bit_cast<uint32_t>(value + 0.0f)}; };
    return (bits(place.x) * 73856093U) ^ (bits(place.y) * 19349663U) ^ (bits(place.z) * 83492791U);
  }
};

// Vertices in one place become one, so that a seam in normals or texture is no hole.
OpenSurface welded_body(const StandingMesh& mesh, VertexSet& points) {
  std::unordered_map<Vec3, uint32_t, PlaceHash> at_place;
  std::vector<uint32_t> numbers(mesh.vertices.size(), UINT32_MAX);
  const auto number_of = [&](uint32_t index) {
    if (numbers[index] != UINT32_MAX) return numbers[index];
    const auto [found, is_new] = at_place.try_emplace(mesh.vertices[index].place_m, points.size());
    if (is_new) points.add(mesh.asset, mesh.vertices[index]);
    return numbers[index] = found->second;
  };
  std::vector<OpenSurface::Triangle> triangles;
  for (const auto& [a, b, c] : mesh.triangles) {
    if (is_body(mesh.vertices[a]) && is_body(mesh.vertices[b]) && is_body(mesh.vertices[c])) {
      triangles.push_back({number_of(a), number_of(b), number_of(c)});
    }
  }
  return OpenSurface(std::move(triangles));
}

// Forearms and hands get as many points each, though fingers have far more vertices.
std::vector<const StandingVertex*> arm_sample(const StandingMesh& mesh, size_t most_of_each) {
  std::array<std::vector<const StandingVertex*>, 2> forearms_and_hands;
  for (const StandingVertex& vertex : mesh.vertices) {
    if (!vertex.carrier || mesh.asset.nodes[vertex.part->node].skin == kNone) continue;
    const Bone left = on_side(Side::kLeft, *vertex.carrier);
    if (left == Bone::kLeftLowerArm) forearms_and_hands[0].push_back(&vertex);
    if (left == Bone::kLeftHand || is_finger(left)) forearms_and_hands[1].push_back(&vertex);
  }
  std::vector<const StandingVertex*> sample;
  for (const auto& all : forearms_and_hands) {
    const size_t count = std::min(all.size(), most_of_each);
    for (size_t i = 0; i < count; ++i) sample.push_back(all[i * all.size() / count]);
  }
  return sample;
}

}  // namespace

PenetrationProbe::PenetrationProbe(const StandingMesh& mesh, const HumanoidMap& map, Scrutiny scrutiny)
    : hand_nodes_{map[Bone::kLeftHand], map[Bone::kRightHand]} {
  body_ = welded_body(mesh, body_points_);
  const std::vector<const StandingVertex*> sample = arm_sample(mesh, scrutiny == Scrutiny::kQuick ? 16 : 80);
  VertexSet candidates;
  for (const StandingVertex* vertex : sample) candidates.add(mesh.asset, *vertex);
  const std::vector<bool> buried_at_rest = buried(candidates, mesh.body_from_node);
  for (size_t i = 0; i < sample.size(); ++i) {
    if (buried_at_rest[i]) continue;
    arm_points_.add(mesh.asset, *sample[i]);
    sides_.push_back(side_of(*sample[i]->carrier));
  }
}

std::vector<bool> PenetrationProbe::buried(const VertexSet& points, std::span<const Affine> body_from_node) const {
  std::vector<Vec3> vertices_m, points_m;
  body_points_.pose(body_from_node, vertices_m);
  points.pose(body_from_node, points_m);
  std::vector<bool> flags;
  for (const float winding : body_.winding_numbers(vertices_m, points_m)) flags.push_back(winding > kBuriedWinding);
  return flags;
}

void PenetrationProbe::read(size_t frame, std::span<const Affine> body_from_node, Readings& readings) const {
  if (body_.empty() || sides_.empty()) return;
  const std::vector<bool> flags = buried(arm_points_, body_from_node);
  std::array<float, 2> counts{};
  for (size_t i = 0; i < flags.size(); ++i) counts[static_cast<size_t>(sides_[i])] += flags[i] ? 1 : 0;
  readings.add(frame, 100 * (counts[0] + counts[1]) / static_cast<float>(flags.size()),
               hand_nodes_[counts[1] > counts[0] ? 1 : 0]);
}

}  // namespace sinew::quality
