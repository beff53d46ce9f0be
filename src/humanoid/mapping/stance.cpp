// What the way a figure stands tells: whether it is a person, and which way it faces.
#include <algorithm>

#include "humanoid/mapping/figure.h"

namespace sinew::mapping {
namespace {

constexpr float kUpright = 0.72f;  // Legs within 44 degrees of the line of the trunk.
constexpr float kStooping = 0.5f;  // Within 60 degrees.

Vec3 limb_span(const Limb& limb, const Placement& pose) {
  return pose[limb.end].translation - pose[limb.upper].translation;
}

bool is_on_all_fours(const Figure& figure, const Placement& pose) {
  const Vec3 legs = limb_span(figure.legs.limbs[0], pose) + limb_span(figure.legs.limbs[1], pose);
  const Vec3 arms = limb_span(figure.arms.limbs[0], pose) + limb_span(figure.arms.limbs[1], pose);
  return uprightness(figure, pose) < kUpright && dot(normalize(legs), normalize(arms)) > 0.75f;
}

// A bind pose is how the model was made. With none, the rest pose may be anything, and so may any one frame.
bool stands(const Skeleton& skeleton, const Figure& figure, float least) {
  const Evidence& evidence = skeleton.evidence();
  const auto upright_in = [&](const Placement& pose) { return uprightness(figure, pose) >= least; };
  if (evidence.skinned) return upright_in(skeleton.pose());
  const auto upright_poses = static_cast<size_t>(std::ranges::count_if(evidence.poses, upright_in));
  return upright_in(evidence.poses[0]) || 2 * upright_poses + 1 >= std::max<size_t>(evidence.poses.size(), 2);
}

bool has_tail(const Skeleton& skeleton, const Figure& figure) {
  return std::ranges::any_of(skeleton.subtree(figure.base), [&](int node) {
    return skeleton.name(node).part == Part::kTail && !skeleton.carries(figure.arms.fork, node);
  });
}

bool has_hands(const Skeleton& skeleton, const Figure& figure) {
  return std::ranges::all_of(figure.arms.limbs, [&](const Limb& arm) {
    const auto is_finger_like = [&](int digit) {
      return skeleton.subtree(digit).size() >= 2 && skeleton.reach(digit) < 0.7f * arm.length;
    };
    return std::ranges::count_if(skeleton.children(arm.end), is_finger_like) >= 2;
  });
}

// Chains that leave the trunk, or a limb's girdle, and are as long as a leg.
int count_spare_limbs(const Skeleton& skeleton, const Figure& figure) {
  const auto leads_to_limb = [&](int node) {
    const auto carried = [&](const Limb& limb) { return skeleton.carries(node, limb.upper); };
    return std::ranges::any_of(figure.arms.limbs, carried) || std::ranges::any_of(figure.legs.limbs, carried);
  };
  return static_cast<int>(std::ranges::count_if(skeleton.subtree(figure.base).subspan(1), [&](int node) {
    return skeleton.reach(node) > 0.9f * figure.legs.length() && !leads_to_limb(node) &&
           leads_to_limb(skeleton.parent(node));
  }));
}

// Names excuse any proportions, and so do hands. Without them, a figure has to look like a person.
bool has_human_build(const Skeleton& skeleton, const Figure& figure) {
  const Trunk trunk(figure, skeleton.pose());
  for (const LimbPair* pair : {&figure.arms, &figure.legs}) {
    const auto& [a, b] = pair->limbs;
    const Vec3 across = skeleton.at(a.upper) - skeleton.at(b.upper);
    if (log_ratio(a.length, b.length) > 0.25f || dot(normalize(across), trunk.across) < 0.75f) return false;
  }
  if (dot(skeleton.at(figure.head) - trunk.pelvis, trunk.up) < 0.8f * trunk.height) return false;
  if (has_hands(skeleton, figure)) return true;
  const float leg = figure.legs.length();
  const float stride = skeleton.gap(figure.legs.limbs[0].end, figure.legs.limbs[1].end);
  return log_ratio(figure.arms.length(), 0.9f * leg) < 1.2f && log_ratio(trunk.height, 0.9f * leg) < 1.5f &&
         stride < 2 * leg && count_spare_limbs(skeleton, figure) < 4;
}

// How far the middle joint stands out along `forward`, from -1 to 1.
float bend_towards(const Limb& limb, const Placement& pose, Vec3 forward) {
  constexpr float kClearBend = 0.08f;  // Of the limb's length.
  const Vec3 bend =
      reject(pose[limb.lower].translation - pose[limb.upper].translation, normalize(limb_span(limb, pose)));
  return std::clamp(dot(bend, forward) / (kClearBend * limb.length), -1.0f, 1.0f);
}

// Where the bulk of a foot lies, from its ankle: its joints and end points, and its skin.
Vec3 foot_direction(const Skeleton& skeleton, int foot, const Placement& pose) {
  const Vec3 ankle = pose[foot].translation;
  Vec3 joints;
  Vec3 skin;
  for (const int node : skeleton.subtree(foot)) {
    for (const int child : skeleton.evidence().hierarchy.children(node)) {
      if (skeleton.joint(child).eligible || skeleton.name(child).duty == Duty::kEnd)
        joints += pose[child].translation - ankle;
    }
    const Joint& joint = skeleton.joint(node);
    if (joint.skin_centre_local) skin += (pose[node].point(*joint.skin_centre_local) - ankle) * joint.vertices;
  }
  return normalize(joints) + normalize(skin) * 0.7f;
}

// The digit that starts nearest to the wrist is the thumb, and at rest it lies in front of the others.
Vec3 thumb_direction(const Skeleton& skeleton, int hand, const Placement& pose) {
  const std::span<const int> digits = skeleton.children(hand);
  if (digits.size() < 2) return {};
  const auto second_joint = [&](int digit) {
    return pose[skeleton.main_child(digit) == kNone ? digit : skeleton.main_child(digit)].translation;
  };
  const int thumb = *std::ranges::min_element(
      digits, {}, [&](int digit) { return distance(second_joint(digit), pose[hand].translation); });
  Vec3 sum;
  for (const int digit : digits) sum += second_joint(thumb) - second_joint(digit);
  return normalize(sum);
}

// Positive if the first limbs are the left ones. Two clear feet give about 4.
float leftness_by_shape(const Skeleton& skeleton, const Figure& figure, const Placement& pose) {
  const Trunk trunk(figure, pose);
  const Vec3 forward = cross(trunk.across, trunk.up);
  float votes = 0;
  for (const Limb& leg : figure.legs.limbs) {
    votes += 2 * dot(foot_direction(skeleton, leg.end, pose), forward) + 0.7f * bend_towards(leg, pose, forward);
  }
  for (const Limb& arm : figure.arms.limbs) {
    votes += 0.7f * dot(thumb_direction(skeleton, arm.end, pose), forward) - 0.4f * bend_towards(arm, pose, forward);
  }
  if (const auto& face = skeleton.joint(figure.head).skin_centre_local) {
    votes += 0.5f * dot(normalize(pose[figure.head].vector(*face)), forward);
  }
  // Where nothing else tells, the figure is taken to face +Z, or -Y if +Z is up.
  return votes + 0.05f * dot(forward, kForward - kUp);
}

}  // namespace

std::string objection_to(const Skeleton& skeleton, const Figure& figure) {
  constexpr int kWellNamed = 8;
  const bool named = named_limb_joints(skeleton, figure) >= kWellNamed;
  const bool tailed = has_tail(skeleton, figure);
  if (!stands(skeleton, figure, named ? kStooping : kUpright)) {
    // With no bind pose and no tail, human names on all fours are a person crawling.
    const bool may_be_animal = !named || tailed || skeleton.evidence().skinned;
    if (may_be_animal && is_on_all_fours(figure, skeleton.pose())) return "it stands on all fours";
    if (!named || tailed) return "its spine does not stand upright over its legs";
  }
  if (!named && !has_human_build(skeleton, figure))
    return "neither its names nor its proportions are those of a person";
  return {};
}

bool settle_sides(const Skeleton& skeleton, Figure& figure) {
  constexpr float kBeyondDoubt = 3;
  const Evidence& evidence = skeleton.evidence();
  float by_shape = 0;
  float poses = 0;
  for (const Placement& pose : evidence.poses) {
    if (&pose != &skeleton.pose() && evidence.skinned) continue;
    if (evidence.poses.size() > 1 && !evidence.skinned && uprightness(figure, pose) < kStooping) continue;
    by_shape += leftness_by_shape(skeleton, figure, pose);
    ++poses;
  }
  by_shape = poses > 0 ? by_shape / poses : leftness_by_shape(skeleton, figure, skeleton.pose());

  int by_name = 0;
  bool pinned = false;
  for (const LimbPair* pair : {&figure.arms, &figure.legs}) {
    by_name += leftness_by_name(skeleton, pair->limbs[0]) - leftness_by_name(skeleton, pair->limbs[1]);
    for (const Limb& limb : pair->limbs) {
      for (const int node : limb.joints()) pinned = pinned || skeleton.joint(node).pinned;
    }
  }
  // A rig that is named as seen from the front would walk backwards if its names were believed.
  const bool overruled = !pinned && by_shape * static_cast<float>(by_name) < 0 && std::abs(by_shape) > kBeyondDoubt &&
                         stands(skeleton, figure, kUpright);
  if (by_name == 0 || overruled ? by_shape < 0 : by_name < 0) {
    std::swap(figure.arms.limbs[0], figure.arms.limbs[1]);
    std::swap(figure.legs.limbs[0], figure.legs.limbs[1]);
  }
  return overruled;
}

}  // namespace sinew::mapping
