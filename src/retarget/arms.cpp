#include "retarget/arms.h"

#include "retarget/touches.h"
#include "sinew/solvers/limb_ik.h"

// Each arm has four curves over the clip: a turn at the shoulder, as a rotation vector in the
// chest's space, and a flex of the elbow. Each round poses the arms, makes linear wishes of what it
// finds there, and solves for the whole clip at once. Wishes are weighed in arm lengths and radians.
namespace sinew {
namespace {

constexpr size_t kCurvesPerArm = 4;
constexpr size_t kCurveCount = 2 * kCurvesPerArm;
constexpr double kSolveFps = 30;  // The curves are smooth, so a faster clip needs no more.
constexpr int kRounds = 6;
constexpr float kSmoothTimeS = 0.11f;
constexpr float kClearWeight = 120;
constexpr float kTouchWeight = 1500;
constexpr float kPlaceWeight = 25;  // Where on the body a hand rests matters less than that it does.
constexpr float kLimitWeight = 5000;
constexpr float kMostTurnRad = radians(50.0f);
constexpr float kLongestStepRad = 0.4f;
constexpr float kGiveLegs = 0.005f;   // The volumes' corners stand a little proud of the mesh.
constexpr float kHandFollows = 0.7f;  // The rest of the forearm's change is taken up by the wrist.

using Sum = CurveSolver::Sum;

struct ArmBones {
  explicit ArmBones(Side of)
      : side(of),
        upper(on_side(of, Bone::kLeftUpperArm)),
        lower(on_side(of, Bone::kLeftLowerArm)),
        hand(on_side(of, Bone::kLeftHand)) {}

  Vec3 outward() const { return side == Side::kLeft ? kLeft : -kLeft; }

  Side side;
  Bone upper;
  Bone lower;
  Bone hand;
};

void turn_arm(HumanoidPose& pose, const ArmBones& arm, Quat upper, Quat lower, Quat hand) {
  pose.turns[arm.upper] = upper * pose.turns[arm.upper];
  pose.turns[arm.lower] = lower * pose.turns[arm.lower];
  pose.turns[arm.hand] = hand * pose.turns[arm.hand];
  for (const Finger finger : kAllFingers) {
    for (int segment = 0; segment < 3; ++segment) {
      Quat& turn = pose.turns[finger_bone(arm.side, finger, segment)];
      turn = hand * turn;
    }
  }
}

// The elbow's axis, and how far it is flexed about it.
std::pair<Vec3, float> elbow_of(const HumanoidPose& pose, const ArmBones& arm) {
  const Vec3 upper = pose.turns[arm.upper] * arm.outward();
  const Vec3 lower = pose.turns[arm.lower] * arm.outward();
  const Vec3 axis = bend_axis({{}, upper, upper + lower, pose.turns[arm.upper] * cross(arm.outward(), kForward)});
  return {axis, static_cast<float>(strict::atan2(dot(cross(upper, lower), axis), dot(upper, lower)))};
}

// One arm in one frame, as the curves so far have posed it.
struct PosedArm {
  size_t first_curve = 0;
  Quat chest;
  Vec3 shoulder_m;
  Vec3 elbow_m;
  Vec3 wrist_m;
  Vec3 hinge;
  float flexed_rad = 0;  // Before the curves.
  float hand_follows = kHandFollows;

  // How fast a point moves along `direction` with each curve.
  Sum rates(Vec3 point_m, Vec3 direction, bool on_hand) const {
    if (on_hand) point_m = lerp(wrist_m, point_m, hand_follows);
    const Vec3 turning = inverse(chest) * cross(point_m - shoulder_m, direction);
    Sum sum{};
    std::ranges::copy(std::array{turning.x, turning.y, turning.z, dot(hinge, cross(point_m - elbow_m, direction))},
                      &sum[first_curve]);
    return sum;
  }
};

PosedArm pose_arm(HumanoidPose& pose, size_t side, std::span<const float> curves, float hand_follows) {
  const ArmBones arm(kBothSides[side]);
  const std::span<const float> own = curves.subspan(side * kCurvesPerArm);
  const Quat chest = pose.turns[Bone::kUpperChest];
  const auto [axis, flexed_rad] = elbow_of(pose, arm);
  const Quat upper = from_rotation_vector(chest * Vec3{own[0], own[1], own[2]});
  const Quat lower = upper * axis_angle(axis, own[3]);
  turn_arm(pose, arm, upper, lower, nlerp(Quat{}, lower, hand_follows));
  return {.first_curve = side * kCurvesPerArm,
          .chest = chest,
          .hinge = upper * axis,
          .flexed_rad = flexed_rad,
          .hand_follows = hand_follows};
}

// The wishes of one frame, given as moves from where the arms are now.
class FrameWishes {
 public:
  FrameWishes(CurveSolver& solver, size_t frame, std::span<const float> curves, float arm_m)
      : solver_(solver), frame_(frame), curves_(curves), per_arm_(1 / arm_m) {}

  void move(Sum rates, float by_m, float weight) {
    const float value = goal(rates, by_m);
    solver_.want_sum(frame_, rates, value, weight);
  }

  void move_at_least(Sum rates, float by_m, float weight) {
    const float value = goal(rates, by_m);
    solver_.want_at_least(frame_, rates, value, weight);
  }

  void keep_natural(const PosedArm& arm) {
    const size_t first = arm.first_curve;
    const Vec3 turn = normalize(Vec3{curves_[first], curves_[first + 1], curves_[first + 2]});
    const auto bound = [&](std::array<float, kCurvesPerArm> factors, float least) {
      Sum sum{};
      std::ranges::copy(factors, &sum[first]);
      solver_.want_at_least(frame_, sum, least, kLimitWeight);
    };
    bound({-turn.x, -turn.y, -turn.z, 0}, -kMostTurnRad);
    bound({0, 0, 0, 1}, std::clamp(radians(5.0f) - arm.flexed_rad, -1.5f * kMostTurnRad, 0.0f));
    bound({0, 0, 0, -1}, std::clamp(arm.flexed_rad - radians(145.0f), -1.5f * kMostTurnRad, 0.0f));
  }

 private:
  // A straight line holds only so far, and a point that the joints can hardly move asks for little.
  float goal(Sum& rates, float by_m) const {
    float now = 0;
    float size = 0;
    for (size_t i = 0; i < kCurveCount; ++i) {
      rates[i] *= per_arm_;
      now += rates[i] * curves_[i];
      size += rates[i] * rates[i];
    }
    const float most = kLongestStepRad * std::sqrt(size);
    return now + std::clamp(by_m * per_arm_, -most, most);
  }

  CurveSolver& solver_;
  size_t frame_;
  std::span<const float> curves_;
  float per_arm_;
};

class ArmSolver {
 public:
  ArmSolver(const HumanoidClip& clip, const HumanoidClip& source, const FloorPlan& plan, const BodyShape& shape)
      : clip_(clip),
        plan_(plan),
        shape_(shape),
        body_(shape.volumes, clip.skeleton, shape.volume_skins_m),
        leg_m_(clip.skeleton.leg_m()),
        arm_m_(
            std::max(distance(clip.skeleton.joints_m[Bone::kLeftUpperArm], body_.palm_m(Side::kLeft)), 0.05f * leg_m_)),
        timeline_(plan.timeline) {
    if (timeline_.grid.step_s() < 0.75 / kSolveFps) timeline_.grid = FrameGrid::at_rate(kSolveFps, clip.duration_s);
    for (size_t i = 0; i < timeline_.grid.count; ++i)
      frames_.push_back(rescale(i, timeline_.grid.count, clip.frames.size()));
    touches_ = find_touches(source, frames_, timeline_.grid.step_s());
    curves_.resize(frames_.size() * kCurveCount);
    missed_.resize(frames_.size());
    for (size_t side = 0; side < 2; ++side) {
      // What lies inside the body even in the T-pose was modelled so.
      std::ranges::copy_if(shape.arms[side], std::back_inserter(points_[side]), [&](const SkinPoint& point) {
        return body_.nearest(point.position_m(clip.skeleton.joints_m, {})).gap_m > 0;
      });
      hand_follows_[side] = plan_wrist(side);
      floor_spots_[side] = plan_floor_spots(side);
    }
  }

  void improve(int round) {
    CurveSolver solver(timeline_, kCurveCount);
    solver.want_smooth(kSmoothTimeS);
    for (size_t i = 0; i < frames_.size(); ++i) {
      for (size_t curve = 0; curve < kCurveCount; ++curve) {
        solver.want_value(i, curve, 0, 1);
        // Later rounds hold on to what they have, so that the arms settle and do not bounce.
        if (round > 1) solver.want_value(i, curve, curves_[i * kCurveCount + curve], static_cast<float>(round - 1));
      }
      wish_for_frame(solver, i);
    }
    curves_ = solver.solve(curves_, 3);
  }

  // Applies the curves to any frame of the clip.
  void apply(size_t frame, HumanoidPose& pose) const {
    const double position = frames_.size() < 2 ? 0
                                               : static_cast<double>(frame * (frames_.size() - 1)) /
                                                     static_cast<double>(clip_.frames.size() - 1);
    const auto from = static_cast<size_t>(position);
    const size_t to = std::min(from + 1, frames_.size() - 1);
    const auto share = static_cast<float>(position - static_cast<double>(from));
    const auto between = [share](float a, float b) { return a + (b - a) * share; };
    Sum curves;
    for (size_t k = 0; k < kCurveCount; ++k)
      curves[k] = between(curves_[from * kCurveCount + k], curves_[to * kCurveCount + k]);
    for (size_t side = 0; side < 2; ++side)
      pose_arm(pose, side, curves, between(hand_follows_[side][from], hand_follows_[side][to]));
  }

  bool missed(size_t frame) const { return missed_[rescale(frame, clip_.frames.size(), frames_.size())]; }

 private:
  static size_t rescale(size_t index, size_t from_count, size_t to_count) {
    return from_count < 2 ? 0 : (index * (to_count - 1) + (from_count - 1) / 2) / (from_count - 1);
  }

  // A hand that touches something keeps the way it faces.
  std::vector<float> plan_wrist(size_t side) const {
    CurveSolver solver(timeline_, 1);
    solver.want_smooth(kSmoothTimeS);
    for (size_t i = 0; i < frames_.size(); ++i) {
      const float held =
          plan_.hands[side][frames_[i]] ? 1 : std::max(touches_[i].body[side].strength, touches_[i].hands.strength);
      solver.want_value(i, 0, kHandFollows, 1);
      solver.want_value(i, 0, 0, 50 * held * held);
    }
    return solver.solve();
  }

  // Where the wrist stays during each stretch on the floor: at its mean place, moving with the ground.
  std::vector<Vec3> plan_floor_spots(size_t side) const {
    const auto drift_m = [&](size_t i) { return clip_.info.ground_velocity_m_s * -timeline_.grid.time_s(i); };
    std::vector<Vec3> spots_m(frames_.size());
    for (size_t start = 0; start < frames_.size(); ++start) {
      size_t end = start;
      Vec3 sum_m;
      for (; end < frames_.size() && plan_.hands[side][frames_[end]]; ++end) {
        sum_m +=
            joint_positions(clip_.skeleton, clip_.frames[frames_[end]])[ArmBones(kBothSides[side]).hand] - drift_m(end);
      }
      for (size_t i = start; i < end; ++i) spots_m[i] = sum_m / static_cast<float>(end - start) + drift_m(i);
      start = end;
    }
    return spots_m;
  }

  void wish_for_frame(CurveSolver& solver, size_t i) {
    const std::span<const float> curves = std::span(curves_).subspan(i * kCurveCount, kCurveCount);
    HumanoidPose pose = clip_.frames[frames_[i]];
    std::array arms{pose_arm(pose, 0, curves, hand_follows_[0][i]), pose_arm(pose, 1, curves, hand_follows_[1][i])};
    const PerBone<Vec3> joints_m = joint_positions(clip_.skeleton, pose);
    body_.set_pose(pose, joints_m);
    FrameWishes wishes(solver, i, curves, arm_m_);
    missed_[i] = false;
    for (size_t side = 0; side < 2; ++side) {
      const ArmBones bones(kBothSides[side]);
      std::tie(arms[side].shoulder_m, arms[side].elbow_m, arms[side].wrist_m) =
          std::tuple(joints_m[bones.upper], joints_m[bones.lower], joints_m[bones.hand]);
      wishes.keep_natural(arms[side]);
      stay_outside(wishes, i, side, arms[side], joints_m, pose);
      touch_body(wishes, i, side, arms[side], joints_m, pose);
    }
    touch_hands(wishes, i, arms);
  }

  void stay_outside(FrameWishes& wishes, size_t i, size_t side, const PosedArm& arm, const PerBone<Vec3>& joints_m,
                    const HumanoidPose& pose) {
    const ArmBones bones(kBothSides[side]);
    // Hands that hold each other cannot leave to either side, so they leave to the front or back.
    const Vec3 front = pose.turns[Bone::kHips] * kForward;
    const float ahead = dot(body_.palm_m(Side::kLeft) + body_.palm_m(Side::kRight) - pose.hips_m * 2, front) / leg_m_;
    const Vec3 bias = lerp(arm.chest * (bones.outward() * 0.3f), front * std::clamp(10 * ahead, -1.0f, 1.0f),
                           touches_[i].hands.strength);
    Vec3 lowest_m = arm.wrist_m;

    for (const SkinPoint& point : points_[side]) {
      const Vec3 point_m = point.position_m(joints_m, pose);
      const bool on_hand = point.pulls[0].bone != bones.lower;
      if (const auto exit = body_.exit_for(point_m, bias, 0.03f * leg_m_)) {
        wishes.move_at_least(arm.rates(point_m, exit->direction, on_hand), exit->depth_m - kGiveLegs * leg_m_,
                             kClearWeight);
      }
      if (plan_.has_floor[frames_[i]] && point_m.y < 0.05f * leg_m_)
        wishes.move_at_least(arm.rates(point_m, kUp, on_hand), -point_m.y, kClearWeight);
      if (on_hand && point_m.y < lowest_m.y) lowest_m = point_m;
    }
    if (!plan_.hands[side][frames_[i]]) return;
    wishes.move(arm.rates(lowest_m, kUp, true), -lowest_m.y, kTouchWeight);
    for (const Vec3 axis : {kLeft, kForward}) {
      wishes.move(arm.rates(arm.wrist_m, axis, true), dot(floor_spots_[side][i] - arm.wrist_m, axis), 4 * kPlaceWeight);
    }
    note_gap(i, lowest_m.y);
  }

  void touch_body(FrameWishes& wishes, size_t i, size_t side, const PosedArm& arm, const PerBone<Vec3>& joints_m,
                  const HumanoidPose& pose) {
    const BodyTouch& touch = touches_[i].body[side];
    const std::optional<SurfacePoint> surface = touch.strength > 0 ? body_.point_at(touch.place) : std::nullopt;
    if (!surface) return;
    const Side hand = kBothSides[side];
    const Vec3 palm_m = body_.palm_m(hand);
    const Vec3 out = surface->outward;
    const Vec3 move_m =
        surface->position_m + out * (body_.hand_radius_m(hand, -out) + touch.gap * body_.hand_size_m(hand)) - palm_m;
    const float firmness = firmness_of(touch.strength);
    for (const Vec3 axis : {kLeft, kUp, kForward}) {
      wishes.move(arm.rates(palm_m, axis, true), dot(move_m, axis), firmness * kPlaceWeight);
    }
    // Whatever part of the hand is nearest is the one that meets the skin.
    std::vector<Vec3> hand_m;
    for (const SkinPoint& point : shape_.hands[side]) hand_m.push_back(point.position_m(joints_m, pose));
    const BodySurface::Approach nearest = body_.closest_approach(hand_m, touch.place.region);
    if (!std::isfinite(nearest.gap_m)) return;
    const float gap_m = nearest.gap_m + kGiveLegs * leg_m_;
    wishes.move(arm.rates(nearest.point_m, nearest.outward, true), -gap_m, firmness * kTouchWeight);
    if (touch.strength > 0.9f) note_gap(i, gap_m);
  }

  void touch_hands(FrameWishes& wishes, size_t i, const std::array<PosedArm, 2>& arms) {
    const HandsTouch& touch = touches_[i].hands;
    if (touch.strength == 0) return;
    const Vec3 left_m = body_.palm_m(Side::kLeft);
    const Vec3 right_m = body_.palm_m(Side::kRight);
    const Vec3 across = touch.left_to_right;
    const float apart_m = body_.hand_radius_m(Side::kLeft, across) + body_.hand_radius_m(Side::kRight, -across) +
                          touch.gap * std::min(body_.hand_size_m(Side::kLeft), 0.1f * leg_m_);
    const Vec3 move_m = across * apart_m - (right_m - left_m);
    for (const Vec3 axis : {kLeft, kUp, kForward}) {
      Sum rates = arms[1].rates(right_m, axis, true);
      std::copy_n(arms[0].rates(left_m, -axis, true).begin(), kCurvesPerArm, rates.begin());
      wishes.move(rates, dot(move_m, axis), firmness_of(touch.strength) * kTouchWeight);
    }
    if (touch.strength > 0.9f) note_gap(i, length(move_m));
  }

  // The weights are so high that a touch must fade in steeply to be felt as fading at all.
  static float firmness_of(float strength) { return strength * strength * strength * strength; }

  void note_gap(size_t i, float gap_m) { missed_[i] = missed_[i] || std::abs(gap_m) > 0.05f * leg_m_; }

  const HumanoidClip& clip_;
  const FloorPlan& plan_;
  const BodyShape& shape_;
  BodySurface body_;
  float leg_m_;
  float arm_m_;
  Timeline timeline_;
  std::vector<size_t> frames_;  // The clip's frame for each of the timeline's.
  std::vector<FrameTouches> touches_;
  std::array<SkinPoints, 2> points_;
  std::array<std::vector<float>, 2> hand_follows_;
  std::array<std::vector<Vec3>, 2> floor_spots_;
  std::vector<float> curves_;
  std::vector<bool> missed_;
};

}  // namespace

std::vector<bool> clear_arms(HumanoidClip& clip, const HumanoidClip& source, const FloorPlan& plan,
                             const BodyShape& shape) {
  ArmSolver solver(clip, source, plan, shape);
  for (int round = 0; round < kRounds; ++round) solver.improve(round);
  std::vector<bool> missed(clip.frames.size());
  for (size_t frame = 0; frame < clip.frames.size(); ++frame) {
    solver.apply(frame, clip.frames[frame]);
    missed[frame] = solver.missed(frame);
  }
  return missed;
}

void space_arms(HumanoidClip& clip, float angle_deg) {
  for (HumanoidPose& pose : clip.frames) {
    for (const Side side : kBothSides) {
      const ArmBones arm(side);
      const Quat chest = pose.turns[Bone::kUpperChest];
      const float hanging = smoothstep(0, 0.7f, -(inverse(chest) * pose.turns[arm.upper] * arm.outward()).y);
      const Quat turn = axis_angle(chest * cross(arm.outward(), kUp), radians(angle_deg) * hanging);
      turn_arm(pose, arm, turn, turn, turn);
    }
  }
}

}  // namespace sinew
