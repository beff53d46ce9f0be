// The bones that follow once the limbs and the head are known.
#include <algorithm>

#include "humanoid/mapping/figure.h"
#include "humanoid/mapping/fingers.h"

namespace sinew::mapping {
namespace {

// The first of the nodes with the highest score above `least`, or `kNone`.
template <typename Score>
int best_of(std::span<const int> nodes, float least, Score score) {
  int best = kNone;
  for (const int node : nodes) {
    const float value = score(node);
    if (!(value > least)) continue;
    least = value;
    best = node;
  }
  return best;
}

// The hips carry the whole body and lie at the pelvis. Where several joints do, names decide.
int find_hips(const Skeleton& skeleton, const Figure& figure, const Trunk& trunk) {
  std::vector<int> candidates;
  for (int node = figure.base; node != kNone; node = skeleton.parent(node)) candidates.push_back(node);
  const Hierarchy& file = skeleton.evidence().hierarchy;
  const float size = std::max(trunk.height, figure.legs.length());
  return best_of(candidates, -INFINITY, [&](int node) {
    const float off = distance(skeleton.at(node), trunk.pelvis) / size;
    const bool moves_all =
        off < 0.35f && file.is_below(figure.legs.limbs[0].upper, node) && file.is_below(figure.head, node);
    const float above_base = node == figure.base ? 0 : 0.6f;
    const float named =
        std::max(name_fit(skeleton.name(node), Bone::kHips), 0.0f) * (skeleton.joint(node).pinned ? 5.0f : 1.0f);
    return named + (moves_all ? 7.0f : 0.0f) - above_base - 8 * off + (skeleton.joint(node).active ? 0.3f : 0);
  });
}

int find_neck(const Skeleton& skeleton, const Figure& figure, const Trunk& trunk, std::span<const int> path) {
  for (const int node : path) {
    if (skeleton.name(node).part == Part::kNeck) return node;
  }
  for (const int node : path) {
    if (!skeleton.carries(node, figure.arms.fork) && skeleton.name(node).part != Part::kChest) return node;
  }
  // A 3ds Max Biped hangs its collarbones from the neck, which then lies above the shoulders.
  const bool unnamed_fork = path.size() > 2 && skeleton.name(path.back()).part == Part::kUnknown;
  return unnamed_fork && dot(skeleton.at(path.back()) - trunk.shoulders, trunk.up) > 0 ? path.back() : kNone;
}

void map_spine(const Skeleton& skeleton, const Figure& figure, std::vector<int> spine, HumanoidMap& map) {
  // Turning a joint that carries the legs would swing them, so one is passed over if it can be spared.
  const auto is_pelvic = [&](int node) {
    return skeleton.name(node).part == Part::kHips || skeleton.carries(node, figure.legs.fork);
  };
  while (spine.size() > 2 && is_pelvic(spine.front())) spine.erase(spine.begin());
  if (spine.empty()) return;
  map[Bone::kSpine] = spine.front();
  if (spine.size() == 2) map[Bone::kChest] = spine.back();
  if (spine.size() <= 2) return;
  map[Bone::kUpperChest] = spine.back();
  const float span = std::max(skeleton.gap(spine.front(), spine.back()), 1e-12f);
  map[Bone::kChest] = best_of(std::span(spine).subspan(1, spine.size() - 2), -INFINITY, [&](int node) {
    // Just past the middle, so that evenly spaced joints do not tie.
    return skeleton.fit(node, Bone::kChest) - std::abs(skeleton.gap(spine.front(), node) / span - 0.54f);
  });
}

int find_shoulder(const Skeleton& skeleton, const Figure& figure, const Limb& arm) {
  return best_of(skeleton.between(figure.arms.fork, arm.upper), -3, [&](int node) {
    // A joint with no length only steers the collarbone, or cancels its turn.
    const bool has_length = distance(skeleton.tip(node), skeleton.at(node)) > 0.01f * arm.length;
    return skeleton.fit(node, Bone::kLeftShoulder) + (has_length ? 0.6f : 0);
  });
}

int find_toes(const Skeleton& skeleton, const Limb& leg) {
  const std::span<const int> below = skeleton.subtree(leg.end).subspan(1);
  const auto score = [&](int node) {
    const int depth = skeleton.depth(node) - skeleton.depth(leg.end);
    const bool end_point = skeleton.children(node).empty() && !skeleton.joint(node).active;
    const float fit = name_fit(skeleton.name(node), Bone::kLeftToes);
    const float out = skeleton.gap(leg.end, node) / leg.length;
    if (fit < kNamedFit && (fit < 0 || end_point || depth > 2 || out < 0.02f)) return -INFINITY;
    return fit - 0.5f * static_cast<float>(depth) + std::min(out, 0.4f);
  };
  const int toes = best_of(below, -INFINITY, score);
  // Where each toe has a chain of its own, no joint moves them all.
  const auto is_peer = [&](int node) {
    return skeleton.depth(node) == skeleton.depth(toes) && score(node) > score(toes) - 0.3f;
  };
  return toes == kNone || std::ranges::count_if(below, is_peer) >= 3 ? kNone : toes;
}

int find_in_face(const Skeleton& skeleton, int head, Bone bone, Side named_side) {
  return best_of(skeleton.subtree(head).subspan(1), 0, [&](int node) {
    const BoneName& name = skeleton.name(node);
    if (name.side != named_side || name_fit(name, bone) < kNamedFit) return 0.0f;
    return skeleton.fit(node, bone) - 0.01f * static_cast<float>(skeleton.depth(node) - skeleton.depth(head));
  });
}

// Unnamed eyes: the only two childless joints that mirror each other, close together, in the face.
void map_eyes_by_shape(const Skeleton& skeleton, int head, const Trunk& trunk, HumanoidMap& map) {
  const Vec3 forward = cross(trunk.across, trunk.up);
  std::vector<int> eyes;
  for (const int node : skeleton.children(head)) {
    const Vec3 offset = skeleton.at(node) - skeleton.at(head);
    const float aside = std::abs(dot(offset, trunk.across));
    const int end = skeleton.main_child(node);
    const bool childless = end == kNone || (!skeleton.joint(end).active && skeleton.subtree(node).size() == 2);
    if (skeleton.name(node).part != Part::kUnknown || skeleton.joint(node).vertices == 0 || !childless) continue;
    const bool in_face = dot(offset, forward) > 0.5f * aside && dot(offset, trunk.up) > 0;
    const bool looks_ahead = dot(normalize(skeleton.tip(node) - skeleton.at(node)), forward) > 0.7f;
    if (in_face && looks_ahead && aside > 0.1f * length(offset)) eyes.push_back(node);
  }
  if (eyes.size() != 2) return;
  const Vec3 apart = normalize(skeleton.at(eyes[0]) - skeleton.at(eyes[1]));
  if (std::abs(dot(apart, trunk.across)) < 0.98f) return;
  const bool left_first = dot(apart, trunk.across) > 0;
  map[Bone::kLeftEye] = eyes[left_first ? 0 : 1];
  map[Bone::kRightEye] = eyes[left_first ? 1 : 0];
}

void map_face(const Skeleton& skeleton, const Figure& figure, const Trunk& trunk, HumanoidMap& map) {
  const bool names_swapped = leftness_by_name(skeleton, figure.arms.limbs[0]) < 0;
  map[Bone::kLeftEye] = find_in_face(skeleton, figure.head, Bone::kLeftEye, names_swapped ? Side::kRight : Side::kLeft);
  map[Bone::kRightEye] =
      find_in_face(skeleton, figure.head, Bone::kRightEye, names_swapped ? Side::kLeft : Side::kRight);
  map[Bone::kJaw] = find_in_face(skeleton, figure.head, Bone::kJaw, Side::kMiddle);
  const bool named_rig = name_fit(skeleton.name(figure.head), Bone::kHead) >= kNamedFit;
  if (!named_rig && !map.has(Bone::kLeftEye) && !map.has(Bone::kRightEye))
    map_eyes_by_shape(skeleton, figure.head, trunk, map);
}

}  // namespace

HumanoidMap map_figure(const Skeleton& skeleton, const Figure& figure) {
  const Trunk trunk(figure, skeleton.pose());
  HumanoidMap map;
  map[Bone::kHips] = find_hips(skeleton, figure, trunk);
  map[Bone::kHead] = figure.head;
  std::vector<int> spine = skeleton.between(map[Bone::kHips], figure.head);
  map[Bone::kNeck] = find_neck(skeleton, figure, trunk, spine);
  spine.erase(std::ranges::find(spine, map[Bone::kNeck]), spine.end());
  map_spine(skeleton, figure, std::move(spine), map);
  map_face(skeleton, figure, trunk, map);
  for (const Side side : kBothSides) {
    const Limb& arm = figure.arms.limbs[static_cast<size_t>(side)];
    const Limb& leg = figure.legs.limbs[static_cast<size_t>(side)];
    for (size_t i = 0; i < 3; ++i) {
      map[on_side(side, kArmBones[i])] = arm.joints()[i];
      map[on_side(side, kLegBones[i])] = leg.joints()[i];
    }
    map[on_side(side, Bone::kLeftShoulder)] = find_shoulder(skeleton, figure, arm);
    map[on_side(side, Bone::kLeftToes)] = find_toes(skeleton, leg);
    map_fingers(skeleton, side, cross(trunk.across, trunk.up), map);
  }
  return map;
}

}  // namespace sinew::mapping
