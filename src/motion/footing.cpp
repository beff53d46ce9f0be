#include "motion/footing.h"

#include <algorithm>

namespace sinew {
namespace {

constexpr float kFootLevelShare = 0.15f;  // How far above the floor a foot's joint may rest.
constexpr float kPlantedShare = 0.025f;   // How far above its own lowest it counts as planted.
// A creature's last joint is often a wrist, which rises and falls as the paw rolls under it.
constexpr float kRollShareOfLift = 0.4f;
constexpr float kStrideS = 1;
constexpr float kNeighboursS = 0.15f;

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

size_t steps_in(float span_s, const FrameGrid& grid) {
  return static_cast<size_t>(std::min(span_s / grid.step_s(), static_cast<float>(grid.count)));
}

template <typename T>
std::span<const T> around(std::span<const T> items, size_t index, size_t reach) {
  const size_t first = index - std::min(index, reach);
  return items.subspan(first, std::min(items.size(), index + reach + 1) - first);
}

void add_votes(const MotionRig& rig, std::span<const Vec3> path, const FrameGrid& grid,
               std::span<std::vector<Vote>> votes) {
  const auto [lowest, highest] = std::ranges::minmax(path, {}, &Vec3::y);
  const float floor_m = rig.model_from_body.translation.y;
  const float level_m = kFootLevelShare * rig.size_m;
  if (std::min(std::abs(lowest.y - floor_m), std::abs(lowest.y)) > level_m) return;
  const float roll_m = rig.humanoid ? 0 : kRollShareOfLift * (highest.y - lowest.y);
  const float band_m = std::max(kPlantedShare * rig.size_m, roll_m);
  for (size_t step = 0; step < votes.size(); ++step) {
    // A capture's floor is not level, so a foot is low or not by where it is in the steps nearby.
    const float low_m = std::ranges::min(around(path, step, steps_in(kStrideS, grid)), {}, &Vec3::y).y;
    const float planted = 1 - ((path[step].y + path[step + 1].y) / 2 - low_m) / band_m;
    if (planted <= 0 || low_m > lowest.y + level_m) continue;
    votes[step].push_back({(path[step] - path[step + 1]) / grid.step_s(), planted * planted});
  }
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
  for (const std::vector<Vec3>& path : paths) add_votes(rig, path, grid, votes);
  return votes;
}

// A foot that lands or leaves is still moving, so each step hears its neighbours too.
Vec3 velocity_around(std::span<const std::vector<Vote>> votes, size_t step, size_t reach) {
  std::vector<Vote> near;
  for (const std::vector<Vote>& more : around(votes, step, reach)) near.insert(near.end(), more.begin(), more.end());
  return median_velocity(std::move(near));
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
    const Vec3 landing = velocity_around(votes, step, steps_in(kNeighboursS, grid));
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
