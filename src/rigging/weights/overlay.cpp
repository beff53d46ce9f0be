#include "rigging/weights/overlay.h"

#include <algorithm>
#include <cmath>

#include "rigging/skeleton.h"

namespace sinew::rigging {
namespace {

struct JointPair {
  Vec3 own;
  Vec3 donor;
};

// Of two humanoids only the joints count that stay put between a T-pose and an A-pose.
std::vector<JointPair> steady_joints(const Asset& model, const Asset& donor, std::span<const int> matches) {
  const std::vector<Affine> own = bound_matrices(model);
  const std::vector<Affine> other = bound_matrices(donor);
  const HumanoidMap own_map = map_of(model);
  const HumanoidMap other_map = map_of(donor);
  std::vector<JointPair> pairs;
  for (const Bone bone : {Bone::kHead, Bone::kLeftUpperArm, Bone::kRightUpperArm, Bone::kLeftUpperLeg,
                          Bone::kRightUpperLeg, Bone::kLeftFoot, Bone::kRightFoot}) {
    if (own_map.has(bone) && other_map.has(bone))
      pairs.push_back({own[own_map[bone]].translation, other[other_map[bone]].translation});
  }
  if (!pairs.empty()) return pairs;
  for (size_t node = 0; node < matches.size(); ++node) {
    if (matches[node] != kNone) pairs.push_back({own[matches[node]].translation, other[node].translation});
  }
  return pairs;
}

JointPair centre_of_pairs(std::span<const JointPair> pairs) {
  JointPair centre;
  for (const JointPair& pair : pairs) {
    centre.own += pair.own / static_cast<float>(pairs.size());
    centre.donor += pair.donor / static_cast<float>(pairs.size());
  }
  return centre;
}

// The root mean square of a length.
template <typename Measure>
float typical(std::span<const JointPair> pairs, Measure measure) {
  float sum = 0;
  for (const JointPair& pair : pairs) sum += measure(pair) * measure(pair);
  return std::sqrt(sum / static_cast<float>(pairs.size()));
}

// For pairs about their centres. Two joints give a start, and the pull of them all then settles it.
// Nothing if they lie in one line.
std::optional<Quat> best_turn(std::span<const JointPair> pairs) {
  constexpr int kSteps = 50;
  const JointPair tip = std::ranges::max(pairs, {}, [](const JointPair& pair) { return length(pair.own); });
  const auto aside = [&](const JointPair& pair) { return length(cross(pair.own, tip.own)); };
  const JointPair side = std::ranges::max(pairs, {}, aside);
  if (!(aside(side) > 0.01f * dot(tip.own, tip.own))) return std::nullopt;
  Quat turn = align(normalize(tip.own), normalize(side.own), normalize(tip.donor, kUp), normalize(side.donor, kLeft));
  for (int step = 0; step < kSteps; ++step) {
    Vec3 torque;
    float inertia = 0;
    for (const JointPair& pair : pairs) {
      torque += cross(turn * pair.own, pair.donor);
      inertia += length(pair.own) * length(pair.donor);
    }
    if (!(inertia > 0)) return std::nullopt;
    turn = normalize(from_rotation_vector(torque / inertia) * turn);
  }
  return turn;
}

// Two riggers never put joints in quite the same places, so a small difference is no reason to move a mesh.
std::optional<Transform> plain_difference(std::span<const JointPair> pairs, float donor_size_m) {
  const JointPair centre = centre_of_pairs(pairs);
  std::vector<JointPair> centred;
  for (const JointPair& pair : pairs) centred.push_back({pair.own - centre.own, pair.donor - centre.donor});
  const std::optional<Quat> turn = best_turn(centred);
  if (!turn) return std::nullopt;
  const float scale = donor_size_m / typical(centred, [](const JointPair& pair) { return length(pair.own); });
  if (angle_of(*turn) < radians(10.0f) && std::max(scale, 1 / scale) < 1.15f &&
      distance(centre.own, centre.donor) < 0.2f * donor_size_m)
    return std::nullopt;
  const Transform fit{centre.donor - *turn * centre.own * scale, *turn, {scale, scale, scale}};
  const Affine moved = to_affine(fit);
  const float before_m = typical(pairs, [](const JointPair& pair) { return distance(pair.own, pair.donor); });
  const float after_m =
      typical(pairs, [&](const JointPair& pair) { return distance(moved.point(pair.own), pair.donor); });
  return after_m < 0.7f * before_m ? std::optional(fit) : std::nullopt;
}

}  // namespace

Overlay lay_over(const Asset& model, const Asset& donor, std::span<const int> matches) {
  Overlay overlay{.lies_apart = std::vector<bool>(matches.size())};
  const std::vector<JointPair> pairs = steady_joints(model, donor, matches);
  if (pairs.size() < 3) return overlay;
  const Vec3 middle = centre_of_pairs(pairs).donor;
  const float size_m = typical(pairs, [&](const JointPair& pair) { return distance(pair.donor, middle); });
  overlay.donor_from_model = plain_difference(pairs, size_m);

  const Affine moved = to_affine(overlay.donor_from_model.value_or(Transform{}));
  const std::vector<Affine> own = bound_matrices(model);
  const std::vector<Affine> other = bound_matrices(donor);
  for (size_t node = 0; node < matches.size(); ++node) {
    if (matches[node] == kNone) continue;
    overlay.lies_apart[node] =
        distance(moved.point(own[matches[node]].translation), other[node].translation) > 0.4f * size_m;
  }
  return overlay;
}

}  // namespace sinew::rigging
