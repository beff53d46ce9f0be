#include "retarget/feet.h"

#include "sinew/solvers/limb_ik.h"

// The fit is a set of smooth offsets from the plain one: for each ankle and for the hips. Planted
// frames pin an offset, and the swings between them carry it over with as little bending as they can.
namespace sinew {
namespace {

constexpr float kPinTimeS = 4;        // A planted foot gives way to a drift that is slower than this.
constexpr float kSwingTimeS = 0.07f;  // How soon a lifted foot returns to the source's path.
constexpr float kHipsTimeS = 0.09f;
constexpr float kPinWeight = 400;
constexpr float kDeepestDipLegs = 0.25f;
constexpr CurveSolver::Sum kHeight{1};
constexpr CurveSolver::Sum kDepth{-1};

struct LegBones {
  explicit LegBones(size_t side)
      : thigh(on_side(kBothSides[side], Bone::kLeftUpperLeg)),
        shin(on_side(kBothSides[side], Bone::kLeftLowerLeg)),
        foot(on_side(kBothSides[side], Bone::kLeftFoot)) {}

  Bone thigh;
  Bone shin;
  Bone foot;
};

// One leg in one frame.
struct LegFrame {
  Limb limb;          // In the plain fit.
  float sole_m = 0;   // The height of the sole if the ankle had no offset.
  Vec3 pivot_step_m;  // How far the point that it stands on would move by the next frame.
  Vec3 offset_m;
};

// The share of its slack that a leg may not lose: a knee that straightens further snaps.
float guarded_slack_m(const Limb& limb) {
  const float reach = reach_m(limb);
  return 0.6f * std::clamp(reach - distance(limb.root_m, limb.tip_m), 0.0f, 0.03f * reach);
}

class FootPlanter {
 public:
  FootPlanter(const HumanoidClip& plain, const FloorPlan& plan, const BodyShape& shape)
      : plain_(plain),
        plan_(plan),
        shape_(shape),
        count_(plain.frames.size()),
        leg_m_(plain.skeleton.leg_m()),
        ground_step_m_(plain.info.ground_velocity_m_s * -plan.timeline.grid.step_s()),
        hips_offset_m_(count_) {
    for (size_t frame = 0; frame < count_; ++frame) {
      const HumanoidPose& pose = plain.frames[frame];
      const PerBone<Vec3> joints_m = joint_positions(plain.skeleton, pose);
      for (size_t side = 0; side < 2; ++side) {
        const LegBones bones(side);
        legs_[side].push_back(
            {{joints_m[bones.thigh], joints_m[bones.shin], joints_m[bones.foot], pose.turns[bones.thigh] * kLeft}});
      }
      rests_.push_back(rest_of_body(frame, joints_m, pose));
    }
  }

  // A sole that follows the shin a little changes shape with the result, so `posed` is read again.
  void improve(std::vector<HumanoidPose>& posed) {
    measure_soles(posed);
    match_ground_speed();
    for (size_t side = 0; side < 2; ++side) pin_foot(side);
    follow_feet();
    for (size_t side = 0; side < 2; ++side) ground_foot(side);
    dip_hips();
    for (size_t side = 0; side < 2; ++side) ground_foot(side);
    out_of_reach_.assign(count_, false);
    for (size_t frame = 0; frame < count_; ++frame) posed[frame] = bend_legs(frame);
  }

  Vec3 ground_velocity_m_s() const {
    return count_ < 2 ? Vec3{} : Vec3{} - ground_step_m_ / plan_.timeline.grid.step_s();
  }
  const std::vector<bool>& out_of_reach() const { return out_of_reach_; }

 private:
  // The lowest point of trunk and knees, and whether the source rests on them.
  struct BodyRest {
    float lowest_m = INFINITY;
    bool bears = false;
  };

  BodyRest rest_of_body(size_t frame, const PerBone<Vec3>& joints_m, const HumanoidPose& pose) const {
    BodyRest rest{.bears = plan_.trunk[frame] || plan_.knees[0][frame] || plan_.knees[1][frame]};
    const bool upright =
        std::min(joints_m[Bone::kHead].y, pose.hips_m.y) > 0.8f * leg_m_ && (pose.turns[Bone::kHead] * kUp).y > 0.5f;
    if (!upright) rest.lowest_m = lowest_m(shape_.trunk, joints_m, pose);
    // The head bears only a body that is upside down. Otherwise it gives way: see `lift_head`.
    const float inverted = smoothstep(0.4f, 0.85f, normalize(pose.hips_m - joints_m[Bone::kHead]).y);
    const float head_m = inverted > 0 ? lowest_m(shape_.head, joints_m, pose) : INFINITY;
    if (head_m < rest.lowest_m && std::isfinite(rest.lowest_m)) rest.lowest_m += inverted * (head_m - rest.lowest_m);
    for (size_t side = 0; side < 2; ++side) {
      if (plan_.knees[side][frame] || plan_.trunk[frame])
        rest.lowest_m = std::min(rest.lowest_m, lowest_m(shape_.knees[side], joints_m, pose));
    }
    return rest;
  }

  bool holds(size_t side, size_t frame) const {
    return frame + 1 < count_ && plan_.feet[side].planted[frame] && plan_.feet[side].planted[frame + 1];
  }

  void measure_soles(std::span<const HumanoidPose> posed) {
    std::array<std::vector<Vec3>, 2> before;
    std::vector<Vec3> now;
    for (size_t frame = 0; frame < count_; ++frame) {
      const PerBone<Vec3> joints_m = joint_positions(plain_.skeleton, posed[frame]);
      for (size_t side = 0; side < 2; ++side) {
        const Vec3 undone_m = legs_[side][frame].limb.tip_m - joints_m[LegBones(side).foot];
        now.clear();
        for (const SkinPoint& point : shape_.soles[side])
          now.push_back(point.position_m(joints_m, posed[frame]) + undone_m);
        legs_[side][frame].sole_m = std::ranges::min(now, {}, &Vec3::y).y;
        if (frame > 0 && holds(side, frame - 1))
          legs_[side][frame - 1].pivot_step_m = pivot_step(side, frame - 1, before[side], now);
        std::swap(before[side], now);
      }
    }
  }

  // A foot rolls over its lowest point. Of several, it turns about the one that moves least.
  Vec3 pivot_step(size_t side, size_t frame, std::span<const Vec3> from, std::span<const Vec3> to) const {
    const float bottom_m = legs_[side][frame].sole_m;
    Vec3 best;
    float least_m = INFINITY;
    for (size_t i = 0; i < from.size(); ++i) {
      const float height_m = from[i].y - bottom_m;
      if (height_m > 0.008f * leg_m_) continue;
      const Vec3 step_m = reject(to[i] - from[i], kUp);
      const float cost_m = distance(step_m, ground_step_m_) + 0.1f * (height_m + to[i].y - bottom_m);
      if (cost_m < least_m) std::tie(least_m, best) = std::pair(cost_m, step_m);
    }
    return best;
  }

  // Long shoes roll further than the legs alone would carry the body.
  void match_ground_speed() {
    if (ground_step_m_ == Vec3{}) return;
    const Vec3 direction = normalize(ground_step_m_);
    double sum_m = 0;
    size_t steps = 0;
    for (size_t side = 0; side < 2; ++side) {
      for (size_t frame = 0; frame < count_; ++frame) {
        if (!holds(side, frame)) continue;
        sum_m += dot(legs_[side][frame].pivot_step_m, direction);
        ++steps;
      }
    }
    if (sum_m > 0) ground_step_m_ = direction * static_cast<float>(sum_m / static_cast<double>(steps));
  }

  void pin_foot(size_t side) {
    for (const int axis : {0, 2}) {
      CurveSolver solver(plan_.timeline, 1);
      for (size_t frame = 0; frame < count_; ++frame) {
        solver.want_value(frame, 0, 0, 1);
        if (holds(side, frame))
          solver.want_step(frame, 0, (ground_step_m_ - legs_[side][frame].pivot_step_m)[axis], kPinTimeS);
        const size_t previous = (frame == 0 ? std::max<size_t>(count_, 2) - 1 : frame) - 1;
        if (!holds(side, frame) || !holds(side, previous)) solver.want_straight(frame, 0, kSwingTimeS);
      }
      const std::vector<float> offsets_m = solver.solve();
      for (size_t frame = 0; frame < count_; ++frame) legs_[side][frame].offset_m[axis] = offsets_m[frame];
    }
  }

  // The offset that puts the sole on what it stands on.
  float standing_offset_m(size_t side, size_t frame) const {
    return plan_.feet[side].clearance[frame] * leg_m_ - legs_[side][frame].sole_m;
  }

  // The hips go with whatever bears the body, so that the legs keep the source's bend.
  void follow_feet() {
    for (const int axis : {0, 1, 2}) {
      CurveSolver solver(plan_.timeline, 1);
      solver.want_smooth(kHipsTimeS);
      for (size_t frame = 0; frame < count_; ++frame) {
        solver.want_value(frame, 0, 0, axis == 1 ? 0.002f : 1);
        solver.want_step(frame, 0, 0, kHipsTimeS);
        for (size_t side = 0; side < 2; ++side) {
          if (plan_.feet[side].planted[frame])
            solver.want_value(frame, 0, axis == 1 ? standing_offset_m(side, frame) : legs_[side][frame].offset_m[axis],
                              1);
        }
        if (axis == 1 && rests_[frame].bears && std::isfinite(rests_[frame].lowest_m))
          solver.want_value(frame, 0, -rests_[frame].lowest_m, 20);
      }
      const std::vector<float> offsets_m = solver.solve();
      for (size_t frame = 0; frame < count_; ++frame) hips_offset_m_[frame][axis] = offsets_m[frame];
    }
  }

  // The least offset of a lifted foot: it clears the floor by a share of what the source's does.
  std::optional<float> least_offset_m(size_t side, size_t frame) const {
    if (plan_.feet[side].planted[frame]) return standing_offset_m(side, frame);
    if (!plan_.has_floor[frame]) return std::nullopt;
    return std::clamp(0.5f * plan_.feet[side].clearance[frame], 0.0f, 0.025f) * leg_m_ - legs_[side][frame].sole_m;
  }

  void ground_foot(size_t side) {
    CurveSolver solver(plan_.timeline, 1);
    for (size_t frame = 0; frame < count_; ++frame) {
      const bool planted = plan_.feet[side].planted[frame];
      solver.want_straight(frame, 0, kSwingTimeS);
      solver.want_value(frame, 0, planted ? standing_offset_m(side, frame) : hips_offset_m_[frame].y,
                        planted ? kPinWeight : 1);
      if (const std::optional<float> least_m = least_offset_m(side, frame))
        solver.want_at_least(frame, kHeight, *least_m, kPinWeight);
    }
    const std::vector<float> offsets_m = solver.solve();
    for (size_t frame = 0; frame < count_; ++frame) legs_[side][frame].offset_m.y = offsets_m[frame];
  }

  // The highest offset of the hips from which a planted foot is in reach, if dipping helps at all.
  std::optional<float> highest_hips_m(size_t side, size_t frame) const {
    const LegFrame& leg = legs_[side][frame];
    const float span_m = reach_m(leg.limb) - guarded_slack_m(leg.limb);
    const Vec3 down_m = leg.limb.tip_m + leg.offset_m - leg.limb.root_m - reject(hips_offset_m_[frame], kUp);
    const float aside_m = length(reject(down_m, kUp));
    if (!plan_.feet[side].planted[frame] || down_m.y > 0 || aside_m > 0.9f * span_m) return std::nullopt;
    return std::max(down_m.y + std::sqrt(span_m * span_m - aside_m * aside_m),
                    hips_offset_m_[frame].y - kDeepestDipLegs * leg_m_);
  }

  void dip_hips() {
    CurveSolver solver(plan_.timeline, 1);
    solver.want_smooth(kSwingTimeS);
    for (size_t frame = 0; frame < count_; ++frame) {
      const float offset_m = hips_offset_m_[frame].y;
      const float body_m = plan_.has_floor[frame] ? -rests_[frame].lowest_m : -INFINITY;
      solver.want_value(frame, 0, 0, 1);
      if (std::isfinite(body_m)) solver.want_at_least(frame, kHeight, body_m - offset_m, kPinWeight / 4);
      for (size_t side = 0; side < 2; ++side) {
        const std::optional<float> highest_m = highest_hips_m(side, frame);
        if (highest_m) solver.want_at_least(frame, kDepth, offset_m - std::max(*highest_m, body_m), 4 * kPinWeight);
      }
    }
    const std::vector<float> dips_m = solver.solve();
    for (size_t frame = 0; frame < count_; ++frame) hips_offset_m_[frame].y += dips_m[frame];
  }

  HumanoidPose bend_legs(size_t frame) {
    HumanoidPose pose = plain_.frames[frame];
    pose.hips_m += hips_offset_m_[frame];
    for (size_t side = 0; side < 2; ++side) {
      const LegFrame& leg = legs_[side][frame];
      const Vec3 target_m = leg.limb.tip_m + leg.offset_m - hips_offset_m_[frame];
      const LimbTurns turns = solve_limb(leg.limb, {.target_m = target_m, .soft_m = guarded_slack_m(leg.limb)});
      const LegBones bones(side);
      pose.turns[bones.thigh] = turns.upper * pose.turns[bones.thigh];
      pose.turns[bones.shin] = turns.lower * pose.turns[bones.shin];
      if (plan_.feet[side].planted[frame] && turns.gap_m > 0.02f * leg_m_) out_of_reach_[frame] = true;
    }
    return pose;
  }

  const HumanoidClip& plain_;
  const FloorPlan& plan_;
  const BodyShape& shape_;
  size_t count_;
  float leg_m_;
  Vec3 ground_step_m_;  // How far the ground moves in a frame.
  std::vector<Vec3> hips_offset_m_;
  std::array<std::vector<LegFrame>, 2> legs_;
  std::vector<BodyRest> rests_;
  std::vector<bool> out_of_reach_;
};

}  // namespace

std::vector<bool> plant_feet(HumanoidClip& clip, const FloorPlan& plan, const BodyShape& shape) {
  FootPlanter planter(clip, plan, shape);
  std::vector<HumanoidPose> posed = clip.frames;
  planter.improve(posed);
  planter.improve(posed);
  clip.frames = std::move(posed);
  clip.info.ground_velocity_m_s = planter.ground_velocity_m_s();
  return planter.out_of_reach();
}

}  // namespace sinew
