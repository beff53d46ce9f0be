#include "retarget/touches.h"

#include "retarget/volumes.h"

// Lengths here are in legs and speeds in legs a second.
namespace sinew {
namespace {

constexpr float kTouching = 0.02f;
constexpr float kApart = 0.05f;

// What tells a rest from a brush, and a shared grip from two hands that happen to be near.
struct HandMotion {
  std::array<Vec3, 2> on_body;  // Each palm as the part that it is nearest to sees it.
  Vec3 right_from_left;         // In the left hand's space.
  float grip = 0;
};

Bone bone_of(BodyRegion region) {
  constexpr std::array kBones{Bone::kChest, Bone::kHead, Bone::kLeftUpperLeg, Bone::kRightUpperLeg};
  return kBones[static_cast<size_t>(region)];
}

// An arm that just hangs is beside the thigh, not on it.
float deliberateness(const PerBone<Vec3>& joints_m, Side side) {
  const Vec3 upper = joints_m[on_side(side, Bone::kLeftLowerArm)] - joints_m[on_side(side, Bone::kLeftUpperArm)];
  const Vec3 lower = joints_m[on_side(side, Bone::kLeftHand)] - joints_m[on_side(side, Bone::kLeftLowerArm)];
  const Vec3 thigh = joints_m[on_side(side, Bone::kLeftLowerLeg)] - joints_m[on_side(side, Bone::kLeftUpperLeg)];
  const Vec3 down = joints_m[Bone::kHips] - joints_m[Bone::kHead];
  return std::max(smoothstep(radians(40.0f), radians(55.0f), angle_between(upper, lower)),
                  smoothstep(radians(40.0f), radians(55.0f), angle_between(thigh, down)));
}

BodyTouch touch_on_body(const BodySurface& body, const HumanoidSkeleton& skeleton, const PerBone<Vec3>& joints_m,
                        Side side) {
  const Vec3 palm_m = body.palm_m(side);
  const BodySurface::Nearest nearest = body.nearest(palm_m);
  if (nearest.gap_m > 0.25f * skeleton.leg_m()) return {};
  const std::optional<SurfacePoint> surface = body.point_at(nearest.place);
  if (!surface) return {};
  const float gap_m = nearest.gap_m - body.hand_radius_m(side, -surface->outward);
  const float finger_gap_m =
      body.nearest(joints_m[on_side(side, Bone::kLeftMiddleDistal)]).gap_m - 0.015f * skeleton.leg_m();
  const float closeness = smoothstep(kApart, kTouching, std::min(gap_m, finger_gap_m) / skeleton.leg_m());
  return {closeness * deliberateness(joints_m, side), nearest.place, std::max(gap_m, 0.0f) / body.hand_size_m(side)};
}

HandsTouch touch_of_hands(const BodySurface& body, float leg_m) {
  const Vec3 between_m = body.palm_m(Side::kRight) - body.palm_m(Side::kLeft);
  const Vec3 direction = normalize(between_m, -kLeft);
  const float gap_m =
      length(between_m) - body.hand_radius_m(Side::kLeft, direction) - body.hand_radius_m(Side::kRight, -direction);
  // A clap may fall between two frames, so the pull begins further out than on the body.
  return {smoothstep(2.5f * kApart, 1.5f * kTouching, gap_m / leg_m), direction,
          std::max(gap_m, 0.0f) / body.hand_size_m(Side::kLeft)};
}

// The highest speed of a point within a tenth of a second either way.
template <typename PointOf>
float fastest_near(std::span<const HandMotion> motions, size_t index, float step_s, PointOf point_of) {
  const auto reach = static_cast<size_t>(std::ceil(0.1f / step_s));
  float fastest = 0;
  for (size_t i = index - std::min(index, reach); i < index + reach && i + 1 < motions.size(); ++i) {
    fastest = std::max(fastest, distance(point_of(motions[i]), point_of(motions[i + 1])) / step_s);
  }
  return fastest;
}

}  // namespace

std::vector<FrameTouches> find_touches(const HumanoidClip& source, std::span<const size_t> frames, float step_s) {
  const HumanoidSkeleton& skeleton = source.skeleton;
  const float leg_m = skeleton.leg_m();
  BodySurface body(source.info.body.empty() ? usual_volumes(skeleton) : source.info.body, skeleton);
  std::vector<FrameTouches> touches(frames.size());
  std::vector<HandMotion> motions(frames.size());
  for (size_t i = 0; i < frames.size(); ++i) {
    const HumanoidPose& pose = source.frames[frames[i]];
    const PerBone<Vec3> joints_m = joint_positions(skeleton, pose);
    body.set_pose(pose, joints_m);
    for (size_t side = 0; side < 2; ++side) {
      touches[i].body[side] = touch_on_body(body, skeleton, joints_m, kBothSides[side]);
      const Bone part = bone_of(touches[i].body[side].place.region);
      motions[i].on_body[side] = inverse(pose.turns[part]) * (body.palm_m(kBothSides[side]) - joints_m[part]) / leg_m;
    }
    touches[i].hands = touch_of_hands(body, leg_m);
    motions[i].right_from_left =
        inverse(pose.turns[Bone::kLeftHand]) * (body.palm_m(Side::kRight) - body.palm_m(Side::kLeft)) / leg_m;
    motions[i].grip = smoothstep(0.42f, 0.34f, length(motions[i].right_from_left));
  }

  for (size_t i = 0; i < frames.size() && step_s > 0; ++i) {
    for (size_t side = 0; side < 2; ++side) {
      float& strength = touches[i].body[side].strength;
      if (strength > 0)
        strength *= smoothstep(0.9f, 0.45f,
                               fastest_near(motions, i, step_s, [&](const HandMotion& m) { return m.on_body[side]; }));
    }
    const float drift = fastest_near(motions, i, step_s, [](const HandMotion& m) { return m.right_from_left; });
    const bool both_on_body = touches[i].body[0].strength > 0 && touches[i].body[1].strength > 0;
    if (!both_on_body)
      touches[i].hands.strength =
          std::max(touches[i].hands.strength, motions[i].grip * smoothstep(0.16f, 0.06f, drift));
  }
  return touches;
}

}  // namespace sinew
