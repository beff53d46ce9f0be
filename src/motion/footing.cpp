#include "motion/footing.h"

#include <algorithm>

namespace sinew {
namespace {

constexpr float kFootLevelShare = 0.15f;  // How far above the floor a foot's joint may rest.
constexpr float kPlantedShare = 0.025f;   // How far above its own lowest it counts as planted.
// A creature's last joint is often a wrist, which rises and falls as the paw rolls under it.
constexpr float kRollShareOfLift = 0.4f;

struct Vote {
  Vec3 velocity_m_s;
  float weight;
};

// A median, since a foot that swings low moves very differently from those that stand.
Vec3 median_velocity(std::vector<Vote> votes) {
  float total = 0;
  for (const Vote& vote : votes) total += vote.weight;
  Vec3 median;
  for (const int axis : {0, 2}) {
    std::ranges::stable_sort(votes, {}, [axis](const Vote& vote) { return vote.velocity_m_s[axis]; });
    float passed = 0;
    for (const Vote& vote : votes) {
      if (passed <= total / 2) median[axis] = vote.velocity_m_s[axis];
      passed += vote.weight;
    }
  }
  return median;
}

std::vector<int> possible_feet(const MotionRig& rig) {
  std::vector<int> nodes;
  for (const Bone bone : {Bone::kLeftFoot, Bone::kLeftToes, Bone::kRightFoot, Bone::kRightToes}) {
    if (rig.humanoid && rig.humanoid->map.has(bone)) nodes.push_back(rig.humanoid->map[bone]);
  }
  for (const int node : rig.tree.order()) {
    const bool is_low = rig.reference[node].translation.y < rig.reference[rig.body].translation.y / 2;
    if (!rig.humanoid && is_low && rig.tree.is_below(node, rig.body)) nodes.push_back(node);
  }
  return nodes;
}

// For each step between two frames, what the planted feet say of the body's velocity.
std::vector<std::vector<Vote>> gather_votes(const MotionRig& rig, const Clip& clip, const FrameGrid& grid) {
  const std::vector<int> feet = possible_feet(rig);
  std::vector<std::vector<Vec3>> paths(feet.size());
  NodePose pose = rest_pose(*rig.asset);
  for (const float time_s : grid.times_s()) {
    sample_clip(clip, time_s, pose);
    const std::vector<Affine> matrices = rig.tree.to_model(pose);
    for (size_t i = 0; i < feet.size(); ++i) paths[i].push_back(matrices[feet[i]].translation);
  }
  std::vector<std::vector<Vote>> votes(grid.count - 1);
  for (const std::vector<Vec3>& path : paths) {
    const float lowest_m = std::ranges::min(path, {}, &Vec3::y).y;
    const float floor_m = rig.model_from_body.translation.y;
    if (std::min(std::abs(lowest_m - floor_m), std::abs(lowest_m)) > kFootLevelShare * rig.size_m) continue;
    const float lift_m = std::ranges::max(path, {}, &Vec3::y).y - lowest_m;
    const float band_m = std::max(kPlantedShare * rig.size_m, rig.humanoid ? 0 : kRollShareOfLift * lift_m);
    for (size_t step = 0; step < votes.size(); ++step) {
      const float planted = 1 - ((path[step].y + path[step + 1].y) / 2 - lowest_m) / band_m;
      if (planted > 0) votes[step].push_back({(path[step] - path[step + 1]) / grid.step_s(), planted * planted});
    }
  }
  return votes;
}

}  // namespace

Footing find_footing(const MotionRig& rig, const Clip& clip) {
  const FrameGrid grid = baking_grid(clip);
  const std::vector<std::vector<Vote>> votes = gather_votes(rig, clip, grid);
  std::vector<Vote> all;
  std::vector<Vec3> velocities;
  for (size_t step = 0; step < votes.size(); ++step) {
    if (votes[step].empty()) continue;
    all.insert(all.end(), votes[step].begin(), votes[step].end());
    // Through a flight, the velocity passes from that of the take-off to that of the landing.
    const Vec3 landing = median_velocity(votes[step]);
    while (velocities.size() <= step) {
      const auto steps_left = static_cast<float>(step + 1 - velocities.size());
      velocities.push_back(velocities.empty() ? landing : lerp(velocities.back(), landing, 1 / steps_left));
    }
  }
  velocities.resize(votes.size(), velocities.empty() ? Vec3{} : velocities.back());
  Footing footing{.shifts_m = {{}}, .typical_velocity_m_s = median_velocity(std::move(all))};
  for (const Vec3 velocity : velocities) footing.shifts_m.push_back(footing.shifts_m.back() + velocity * grid.step_s());
  return footing;
}

}  // namespace sinew
