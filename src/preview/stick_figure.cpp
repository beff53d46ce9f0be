#include "preview/stick_figure.h"

namespace sinew::preview {
namespace {

constexpr uint32_t kStickSides = 12;
constexpr uint32_t kCapRings = 5;
constexpr uint32_t kStickVertices = kStickSides * kCapRings * 2;
constexpr size_t kMostSticks = 4000;

// Radii, as shares of the figure's height.
constexpr float kTrunkRadius = 0.021f;
constexpr float kLimbRadius = 0.016f;
constexpr float kFootRadius = 0.011f;
constexpr float kThinRadius = 0.0045f;
constexpr float kHeadRadius = 0.052f;

float radius_share_of(Bone bone) {
  const Bone left = on_side(Side::kLeft, bone);
  if (is_finger(bone) || bone == Bone::kJaw || left == Bone::kLeftEye) return kThinRadius;
  if (left == Bone::kLeftToes || left == Bone::kLeftFoot || bone == Bone::kHead) return kFootRadius;
  return side_of(bone) == Side::kMiddle ? kTrunkRadius : kLimbRadius;
}

// The skins' joints, or in a model with no skin, every node.
std::vector<bool> joint_flags(const Asset& asset) {
  std::vector<bool> is_joint(asset.nodes.size(), asset.skins.empty());
  for (const Skin& skin : asset.skins) {
    for (const int node : skin.joints) is_joint[node] = true;
  }
  return is_joint;
}

std::vector<Stick> creature_sticks(const Asset& asset, std::span<const Affine> standing, float size_m) {
  const std::vector<bool> is_joint = joint_flags(asset);
  std::vector<Stick> sticks;
  for (int node = 0; node < static_cast<int>(asset.nodes.size()); ++node) {
    if (!is_joint[node]) continue;
    const int parent = asset.nodes[node].parent;
    const int from = parent != kNone && is_joint[parent] ? parent : node;
    const float length_m = distance(standing[from].translation, standing[node].translation);
    const float radius_m = std::clamp(length_m * 0.12f, kThinRadius * size_m, kLimbRadius * size_m);
    sticks.push_back({.from_node = from, .to_node = node, .radius_m = radius_m});
  }
  return sticks;
}

// The humanoid's bones, and what hangs from them: tips, tails and hair, but no root or IK target.
std::vector<Stick> humanoid_sticks(const Asset& asset, const HumanoidMap& map, float size_m) {
  const Hierarchy hierarchy(asset.nodes);
  std::vector<Stick> sticks;
  std::vector<std::optional<Bone>> carriers(asset.nodes.size());
  std::vector<bool> leads_to_bone(asset.nodes.size());
  BoneSet has_child;
  for (const Bone bone : kAllBones) {
    if (!map.has(bone)) continue;
    carriers[map[bone]] = bone;
    for (int node = map[bone]; node != kNone; node = hierarchy.parent(node)) leads_to_bone[node] = true;
    const std::optional<Bone> parent = parent_among(bone, map.bones());
    if (!parent) continue;
    has_child[*parent] = true;
    const float share = std::min(radius_share_of(bone), radius_share_of(*parent));
    sticks.push_back(
        {.from_node = map[*parent], .to_node = map[bone], .radius_m = share * size_m, .side = side_of(bone)});
  }
  const std::vector<bool> is_joint = joint_flags(asset);
  for (const int node : hierarchy.order()) {
    const int parent = hierarchy.parent(node);
    if (parent == kNone || carriers[node]) continue;
    const std::optional<Bone> carrier = carriers[node] = carriers[parent];
    if (!carrier || leads_to_bone[node] || !is_joint[node]) continue;
    const bool is_tip = !has_child[*carrier] && hierarchy.children(parent).size() == 1;
    const float share = is_tip ? std::min(radius_share_of(*carrier), kFootRadius) : kThinRadius;
    sticks.push_back({.from_node = parent, .to_node = node, .radius_m = share * size_m, .side = side_of(*carrier)});
  }
  return sticks;
}

// The nose shows which way the head is turned.
void add_head(int head, const Affine& body_from_head, float size_m, std::vector<Stick>& sticks) {
  const float radius_m = kHeadRadius * size_m;
  const auto offset = [&](float up, float forward) {
    return inverse(body_from_head).vector(Vec3{0, up, forward} * radius_m);
  };
  sticks.push_back({head, head, offset(0.6f, 0.15f), offset(1, 0.1f), radius_m});
  sticks.push_back({head, head, offset(0.75f, 1), offset(0.6f, 1.15f), radius_m * 0.2f});
}

void add_stick_triangles(Side side, bool is_overlay, Primitive& primitive) {
  const Vec4 middle = is_overlay ? Vec4{0.95f, 0.85f, 0.1f, 1} : Vec4{0.30f, 0.33f, 0.39f, 1};
  const std::array<Vec4, 3> colors{Vec4{0.05f, 0.30f, 0.85f, 1}, Vec4{0.95f, 0.30f, 0.04f, 1}, middle};
  const auto first = static_cast<uint32_t>(primitive.colors.size());
  primitive.colors.resize(first + kStickVertices, colors[static_cast<size_t>(side)]);
  for (uint32_t ring = first; ring + kStickSides < first + kStickVertices; ring += kStickSides) {
    for (uint32_t i = 0; i < kStickSides; ++i) {
      const uint32_t a = ring + i, b = ring + (i + 1) % kStickSides;
      primitive.triangles.insert(primitive.triangles.end(),
                                 {a, b, b + kStickSides, a, b + kStickSides, a + kStickSides});
    }
  }
}

// Two halves of a sphere about +Z, each with an equator of its own.
const std::vector<Vec3>& stick_normals() {
  static const std::vector<Vec3> normals = [] {
    std::vector<Vec3> all;
    for (uint32_t ring = 0; ring < 2 * kCapRings; ++ring) {
      const float rise = static_cast<float>(ring < kCapRings ? ring : ring - 1) / (kCapRings - 1) - 1;
      const Vec3 first = axis_angle(kUp, radians(-90 * rise)) * kLeft;
      for (uint32_t i = 0; i < kStickSides; ++i) {
        all.push_back(axis_angle(kForward, radians(360.0f * static_cast<float>(i) / kStickSides)) * first);
      }
    }
    return all;
  }();
  return normals;
}

}  // namespace

StickFigure::StickFigure(const Asset& asset, const HumanoidMap& map, std::span<const Affine> standing, float size_m,
                         StickStyle style)
    : sticks_(map.has(Bone::kHead) ? humanoid_sticks(asset, map, size_m) : creature_sticks(asset, standing, size_m)),
      is_overlay_(style == StickStyle::kOverlay) {
  sticks_.resize(std::min(sticks_.size(), kMostSticks));
  if (is_overlay_) {
    for (Stick& stick : sticks_) stick.radius_m = stick.radius_m * 0.2f + size_m * 0.001f;
    for (size_t i = 0, count = sticks_.size(); i < count; ++i) {
      const Stick rod = sticks_[i];
      sticks_.push_back(
          {.from_node = rod.to_node, .to_node = rod.to_node, .radius_m = rod.radius_m * 2, .side = rod.side});
    }
  } else if (map.has(Bone::kHead)) {
    add_head(map[Bone::kHead], standing[map[Bone::kHead]], size_m, sticks_);
  }
  look_.material.roughness = 0.5f;
  for (const Stick& stick : sticks_) add_stick_triangles(stick.side, is_overlay_, primitive_);
}

Surface StickFigure::pose(std::span<const Affine> body_from_node, float thickness) const {
  Surface surface{.primitive = &primitive_, .look = &look_, .is_overlay = is_overlay_};
  for (const Stick& stick : sticks_) {
    const Vec3 from = body_from_node[stick.from_node].point(stick.from_offset);
    const Vec3 to = body_from_node[stick.to_node].point(stick.to_offset);
    const Quat turn = shortest_arc(kForward, to - from);
    for (uint32_t vertex = 0; vertex < kStickVertices; ++vertex) {
      const Vec3 normal = turn * stick_normals()[vertex];
      surface.normals.push_back(normal);
      surface.positions_m.push_back((vertex < kStickVertices / 2 ? from : to) + normal * (stick.radius_m * thickness));
    }
  }
  return surface;
}

}  // namespace sinew::preview
