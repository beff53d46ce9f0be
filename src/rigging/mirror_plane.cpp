#include "rigging/mirror_plane.h"

#include <fmt/core.h>

#include <map>

#include "humanoid/side_words.h"
#include "rigging/skeleton.h"
#include "sinew/rigging/bones.h"

namespace sinew::rigging {
namespace {

void pair_sides(const Asset& asset, MirrorPlane& plane) {
  std::multimap<std::string, int> named;
  for (const int bone : bones_of(asset)) named.emplace(asset.nodes[bone].name, bone);
  for (const auto& [name, bone] : named) {
    if (named.count(name) > 1) continue;
    plane.sides[bone] = side_in_name(name);
    const std::string other = swap_side_words(name);
    if (other != name && named.count(other) == 1) plane.twins[bone] = named.find(other)->second;
  }
  const HumanoidMap map = map_of(asset);
  for (const Bone bone : kAllBones) {
    if (!map.has(bone)) continue;
    plane.sides[map[bone]] = side_of(bone);
    if (side_of(bone) == Side::kMiddle) {
      plane.twins[map[bone]] = kNone;
    } else if (map.has(mirror_of(bone))) {
      plane.twins[map[bone]] = map[mirror_of(bone)];
    }
  }
}

// Models are built square to their axes, so a direction that is near one is that axis.
Vec3 snapped(Vec3 direction, float least_cosine) {
  const Vec3 unit = normalize(direction, kLeft);
  const Vec3 size = max_each(unit, -unit);
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
  if (size[axis] < least_cosine) return unit;
  Vec3 square;
  square[axis] = unit[axis] < 0 ? -1 : 1;
  return square;
}

}  // namespace

Result<MirrorPlane> find_mirror_plane(const Asset& asset, std::span<const Affine> model_from_node, Side from) {
  const size_t count = asset.nodes.size();
  MirrorPlane plane{.sides = std::vector<Side>(count, Side::kMiddle), .twins = std::vector<int>(count, kNone)};
  pair_sides(asset, plane);
  if (from == Side::kMiddle || std::ranges::count(plane.sides, from) == 0) {
    return refuse(asset, fmt::format("no bone is on the {}", from == Side::kLeft ? "left" : "right"),
                  "Name the bones of a side as in LeftArm, arm.l, arm_l or L_arm");
  }
  std::vector<bool> is_middle(count);
  for (size_t node = 0; node < count; ++node) is_middle[node] = plane.sides[node] == Side::kMiddle;
  Vec3 between_twins;
  Vec3 from_middle;
  std::vector<Vec3> middles;
  for (int node = 0; node < std::ssize(asset.nodes); ++node) {
    if (plane.sides[node] != from) continue;
    const int middle = marked_ancestor(asset, node, is_middle);
    middles.push_back(middle == kNone ? Vec3{} : model_from_node[middle].translation);
    from_middle += reject(model_from_node[node].translation - middles.back(), kUp);
    if (plane.twins[node] != kNone)
      between_twins += model_from_node[node].translation - model_from_node[plane.twins[node]].translation;
  }
  plane.to_left = length(between_twins) > 0 ? snapped(between_twins, 0.9f) : snapped(from_middle, 0);
  if (from == Side::kRight) plane.to_left = -plane.to_left;
  std::ranges::sort(middles, {}, [&](Vec3 point) { return dot(point, plane.to_left); });
  plane.offset = dot(middles[middles.size() / 2], plane.to_left);
  return plane;
}

}  // namespace sinew::rigging
