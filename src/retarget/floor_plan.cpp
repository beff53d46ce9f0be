#include "retarget/floor_plan.h"

#include "retarget/body_shape.h"
#include "sinew/motion/contacts.h"

namespace sinew {
namespace {

constexpr float kLowestStairLegs = 0.15f;
// The floor of a capture drifts, but not by this much.
constexpr float kDeepestDriftLegs = 0.35f;

// Most files do not say that a clip loops, but then its ends nearly meet. Corrections that loop do
// no harm to a clip that does not.
bool closes(const HumanoidClip& clip) {
  const HumanoidPose& first = clip.frames.front();
  const HumanoidPose& last = clip.frames.back();
  const float most_rad = radians(12.0f);
  const Quat turn = twist_about(last.turns[Bone::kHips] * inverse(first.turns[Bone::kHips]), kUp);
  if (angle_of(turn) > most_rad || std::abs(first.hips_m.y - last.hips_m.y) > 0.03f * clip.skeleton.leg_m())
    return false;
  return std::ranges::all_of(kAllBones, [&](Bone bone) {
    return is_finger(bone) || angle_between(first.turns[bone], last.turns[bone]) < most_rad;
  });
}

// Which way a planted foot may be off the floor's level.
struct Stairs {
  bool up = false;
  bool down = false;
};

// Levels each planted stretch, and measures the swings from the stretches around them.
void level_steps(FloorPlan::Foot& foot, std::span<const float> ankle_lifts, Stairs stairs) {
  std::vector<float>& heights = foot.clearance;
  std::vector<float> errors;
  for (size_t start = 0; start < heights.size(); ++start) {
    if (!foot.planted[start]) continue;
    size_t end = start;
    float lowest = INFINITY;
    while (end < heights.size() && foot.planted[end]) lowest = std::min(lowest, heights[end++]);
    // A foot that lies on its side has its sole in the air, but not its ankle.
    const bool is_stair = (stairs.up && std::min(lowest, ankle_lifts[start]) > kLowestStairLegs) ||
                          (stairs.down && lowest < -kLowestStairLegs);
    if (!is_stair) errors.push_back(heights[(start + end) / 2]);
    for (; start < end; ++start) heights[start] = is_stair ? lowest : 0;
  }
  if (errors.empty()) return;
  std::ranges::sort(errors);
  for (size_t frame = 0; frame < heights.size(); ++frame) {
    if (!foot.planted[frame]) heights[frame] -= errors[errors.size() / 2];
  }
}

}  // namespace

FloorPlan plan_floor(const HumanoidClip& source) {
  using enum ContactPart;
  const auto touching = [&](std::initializer_list<ContactPart> parts) {
    return frames_in_contact(*source.info.contacts, parts, source.grid());
  };
  FloorPlan plan{.timeline = {source.grid(), closes(source)},
                 .hands = {touching({kLeftHand}), touching({kRightHand})},
                 .knees = {touching({kLeftKnee}), touching({kRightKnee})},
                 .trunk = touching({kHips, kChest})};
  plan.feet[0].planted = touching({kLeftHeel, kLeftToe});
  plan.feet[1].planted = touching({kRightHeel, kRightToe});
  const float leg_m = source.skeleton.leg_m();
  const std::array soles{usual_sole(source.skeleton, Side::kLeft), usual_sole(source.skeleton, Side::kRight)};
  std::vector<float> depths;
  std::array<std::vector<float>, 2> ankle_lifts;
  for (const HumanoidPose& pose : source.frames) {
    const PerBone<Vec3> joints_m = joint_positions(source.skeleton, pose);
    for (size_t side = 0; side < 2; ++side) {
      const Bone ankle = on_side(kBothSides[side], Bone::kLeftFoot);
      plan.feet[side].clearance.push_back(lowest_m(soles[side], joints_m, pose) / leg_m);
      ankle_lifts[side].push_back((joints_m[ankle].y - source.skeleton.joints_m[ankle].y) / leg_m);
    }
    depths.push_back(-std::ranges::min(joints_m.values, {}, &Vec3::y).y / leg_m);
  }
  const bool descends = std::ranges::max(depths) > kDeepestDriftLegs;
  // What never touches the floor still has one under it, unless it swims.
  const bool has_any_floor = !source.info.contacts->empty() || std::ranges::max(depths) < 0.05f;
  for (const float depth : depths) plan.has_floor.push_back(has_any_floor && (!descends || depth < 0.05f));
  for (size_t side = 0; side < 2; ++side) {
    FloorPlan::Foot& foot = plan.feet[side];
    if (plan.timeline.loops) foot.planted.front() = foot.planted.back() = foot.planted.front() || foot.planted.back();
    level_steps(foot, ankle_lifts[side], {.up = source.info.ground_velocity_m_s == Vec3{}, .down = descends});
  }
  return plan;
}

}  // namespace sinew
