#include "sinew/solvers/foot_placement.h"

#include "solvers/posed_limb.h"
#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

constexpr std::array kLegs{HumanLimb::kLeftLeg, HumanLimb::kRightLeg};

// The character's place and size, and the ground around it.
struct Terrain {
  const Ground& ground;
  float floor_m = 0;

  float step_m = 0;

  std::optional<GroundHit> under(Vec3 point_m) const {
    const std::optional<GroundHit> hit = ground.below({point_m.x, floor_m + step_m, point_m.z}, 2 * step_m);
    if (!hit || !is_finite(hit->normal) || !(std::abs(hit->height_m - floor_m) <= step_m)) return std::nullopt;
    return hit;
  }
};

struct Support {
  float lift_m = 0;
  Quat tilt;
};

std::optional<Support> support_for(const Terrain& terrain, Vec3 ankle_m, Vec3 toes_m, float most_tilt_rad) {
  const std::optional<GroundHit> at_ankle = terrain.under(ankle_m);
  const std::optional<GroundHit> at_toes = terrain.under(toes_m);
  if (!at_ankle && !at_toes) return std::nullopt;
  const GroundHit hit = at_ankle ? *at_ankle : *at_toes;
  Support support{hit.height_m - terrain.floor_m, solvers::at_most(shortest_arc(kUp, hit.normal), most_tilt_rad)};
  if (at_toes) {  // Toes on a stair hold the whole foot up.
    const Vec3 normal = support.tilt * kUp;
    const float rise_m = -dot(reject(toes_m - ankle_m, kUp), normal) / std::max(normal.y, 0.1f);
    support.lift_m = std::max(support.lift_m, at_toes->height_m - rise_m - terrain.floor_m);
  }
  return support;
}

Vec3 toes_of(const LocalPose& pose, Side side, float leg_m) {
  const int toes = pose.character().joint_of(on_side(side, Bone::kLeftToes));
  if (toes != kNone) return model_from_joint(pose, toes).translation;
  return solvers::carried_axes(pose, on_side(side, Bone::kLeftFoot)).point(kForward * (0.15f * leg_m));
}

// Every bone that hangs from no other: the hips, and on some rigs the limbs.
void shift_body(Vec3 by_model_m, LocalPose& pose) {
  const PackedCharacter character = pose.character();
  const int hips = character.joint_of(Bone::kHips);
  for (const Bone bone : kAllBones) {
    const int joint = character.joint_of(bone);
    if (joint == kNone || is_below(character, joint, hips)) continue;
    const bool is_carried = std::ranges::any_of(kAllBones, [&](Bone other) {
      return character.joint_of(other) != kNone && is_below(character, joint, character.joint_of(other));
    });
    if (!is_carried) move_joint(pose, joint, model_from_joint(pose, joint).translation + by_model_m);
  }
}

// How far the hip must rise, or sink, for the leg to be no straighter than it was.
float hip_lift_m(const Limb& leg, Vec3 target_m) {
  const Vec3 span = target_m - leg.root_m;
  const float length_m = std::max(distance(leg.root_m, leg.tip_m), 0.9f * reach_m(leg));
  const Vec3 level = reject(span, kUp);
  const float most_m = span.y + std::sqrt(std::max(0.0f, length_m * length_m - dot(level, level)));
  return std::min(target_m.y - leg.tip_m.y, most_m);
}

}  // namespace

void place_feet(const FootPlacement& placement, const Ground& ground, const Affine& world_from_model, float step_s,
                Footing& footing, LocalPose& pose) noexcept {
  const PackedCharacter character = pose.character();
  const float weight = solvers::unit_weight(placement.weight);
  if (!solvers::has_limb(character, kLegs[0]) || !solvers::has_limb(character, kLegs[1])) return;
  if (character.joint_of(Bone::kHips) == kNone) return;
  const Affine world_from_body = world_from_model * model_from_body(character);
  const float own_leg_m = distance(solvers::tpose_position_m(character, Bone::kLeftUpperLeg),
                                   solvers::tpose_position_m(character, Bone::kLeftFoot));
  const float leg_m = own_leg_m * length(world_from_body.y);
  const Terrain terrain{ground, world_from_body.translation.y, placement.most_step * leg_m};
  if (weight == 0 || !std::isfinite(terrain.floor_m) || !(terrain.step_m > 0)) {
    footing = {};
    return;
  }
  const bool eases = footing.floor_m && placement.half_life_s > 0;
  const float halvings = step_s > 0 && eases ? std::min(step_s / placement.half_life_s, 60.0f) : 0;
  const float share = eases ? 1 - static_cast<float>(strict::exp(-0.69314718 * halvings)) : 1;

  const Affine model_from_world = inverse(world_from_model);
  std::array<LimbTarget, 2> targets;
  std::array<float, 2> hip_lifts_m{};
  for (size_t i = 0; i < 2; ++i) {
    const Limb own = solvers::posed_limb(pose, kLegs[i]);
    const Limb leg{world_from_model.point(own.root_m), world_from_model.point(own.middle_m),
                   world_from_model.point(own.tip_m), world_from_model.vector(own.hinge)};
    const Vec3 toes_m = world_from_model.point(toes_of(pose, kBothSides[i], own_leg_m));
    const std::optional<Support> found = support_for(terrain, leg.tip_m, toes_m, radians(placement.most_tilt_deg));
    // A planted foot stays where it is when the host lifts the character up a step.
    float& lift_m = footing.lift_m[i];
    if (found && eases)
      lift_m = std::clamp(lift_m + *footing.floor_m - terrain.floor_m, -terrain.step_m, terrain.step_m);
    const Support support = found.value_or(Support{});
    lift_m += (support.lift_m - lift_m) * share;
    footing.tilt[i] = slerp(footing.tilt[i], support.tilt, share);

    const float height_m = leg.tip_m.y - terrain.floor_m;
    const Quat tilt = slerp(Quat{}, footing.tilt[i], weight * smoothstep(0.6f * leg_m, 0.3f * leg_m, height_m));
    const Vec3 target_m = leg.tip_m + kUp * (weight * lift_m - height_m) + tilt * kUp * height_m;
    hip_lifts_m[i] = hip_lift_m(leg, target_m);
    targets[i] = {model_from_world.point(target_m),
                  turn_inside(world_from_model, tilt) * turn_of(pose, bones_of(kLegs[i]).back())};
  }
  footing.floor_m = terrain.floor_m;
  shift_body(model_from_world.vector(kUp * std::min(hip_lifts_m[0], hip_lifts_m[1])), pose);
  for (size_t i = 0; i < 2; ++i) apply_limb_ik(kLegs[i], targets[i], pose);
}

}  // namespace sinew
