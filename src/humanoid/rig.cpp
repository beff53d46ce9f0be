#include "sinew/humanoid/rig.h"

#include "humanoid/poser.h"
#include "humanoid/reference_pose.h"
#include "humanoid/stance.h"
#include "humanoid/tpose.h"

namespace sinew {
namespace {

bool is_foot(std::optional<Bone> bone) {
  return bone && (on_side(Side::kLeft, *bone) == Bone::kLeftFoot || on_side(Side::kLeft, *bone) == Bone::kLeftToes);
}

float lower_ankle_m(const PerBone<Vec3>& joints_m) {
  return std::min(joints_m[Bone::kLeftFoot].y, joints_m[Bone::kRightFoot].y);
}

// Upright, and turned about the vertical as the model is.
Quat facing_of(const PerBone<Vec3>& joints_m, Vec3 up) {
  const Vec3 left = snap_to_axis(reject(measure_stance(joints_m).left, up), 0.05f);
  return normalize(align(kUp, kLeft, up, left));
}

// The lowest vertex that the feet carry, or else that the legs do.
std::optional<float> lowest_sole_m(const Asset& asset, std::span<const std::optional<Bone>> carriers,
                                   std::span<const Affine> matrices, Vec3 up) {
  std::optional<float> feet;
  std::optional<float> shins;
  for (const PosedPrimitive& part : pose_meshes(asset, matrices)) {
    for (size_t v = 0; v < part.positions_model_m.size(); ++v) {
      const std::optional<Bone> bone = carriers[strongest_node(asset, part, v)];
      if (!is_foot(bone) && bone != Bone::kLeftLowerLeg && bone != Bone::kRightLowerLeg) continue;
      std::optional<float>& lowest = is_foot(bone) ? feet : shins;
      lowest = std::min(lowest.value_or(INFINITY), dot(part.positions_model_m[v], up));
    }
  }
  return feet ? feet : shins;
}

struct AnkleHeight {
  float above_floor_m = 0;
  bool is_guess = false;
};

// A bare skeleton is on the floor if its feet are about where feet would be.
AnkleHeight bare_ankle_height(const HumanoidSkeleton& standing, const HumanoidSkeleton& tpose) {
  constexpr float kUsualAnkleLegs = 0.09f;
  constexpr float kUsualToeLegs = 0.025f;
  const float leg_m = standing.leg_m();
  const float ankle_m = lower_ankle_m(standing.joints_m);
  const float drop_m = tpose.joints_m[Bone::kLeftFoot].y - tpose.joints_m[Bone::kLeftToes].y;
  if (ankle_m - drop_m > -0.03f * leg_m && ankle_m - std::max(drop_m, 0.0f) < 0.45f * leg_m) return {ankle_m, false};
  return {std::max(kUsualAnkleLegs * leg_m, drop_m + kUsualToeLegs * leg_m), true};
}

// The end point of a finger, where the rig has one that continues it.
PerBone<Vec3> finger_tips(const Hierarchy& hierarchy, const HumanoidMap& map, std::span<const Affine> matrices,
                          Quat body_from_model) {
  PerBone<Vec3> tips;
  for (const Bone bone : kAllBones) {
    if (!is_finger(bone) || !map.has(bone) || hierarchy.children(map[bone]).size() != 1) continue;
    const Vec3 joint = matrices[map[bone]].translation;
    const Vec3 before = joint - matrices[map[*parent_among(bone, map.bones())]].translation;
    const Vec3 tip = matrices[hierarchy.children(map[bone]).front()].translation - joint;
    if (length(tip) > 0.1f * length(before) && angle_between(before, tip) < radians(60.0f))
      tips[bone] = body_from_model * tip;
  }
  return tips;
}

// VRM demands a spine. One that is made up turns with the hips.
void add_missing_spine(HumanoidSkeleton& skeleton) {
  if (skeleton.bones[Bone::kSpine]) return;
  skeleton.bones[Bone::kSpine] = true;
  skeleton.joints_m[Bone::kSpine] = lerp(skeleton.joints_m[Bone::kHips], skeleton.joints_m[Bone::kHead], 0.1f);
  for (const Bone bone : kAllBones) {
    if (!skeleton.bones[bone]) skeleton.joints_m[bone] = skeleton.joints_m[*parent_of(bone)];
  }
}

Status check_size(const Asset& asset, const HumanoidSkeleton& skeleton) {
  const bool finite = std::ranges::all_of(skeleton.joints_m.values, [](Vec3 joint) { return is_finite(joint); });
  if (finite && std::isnormal(skeleton.leg_m())) return {};
  return fail({.code = ErrorCode::kMismatch,
               .file = asset.path,
               .cause = "the bones that are mapped as legs have no usable length",
               .remedy = "Check the map with `sinew rig map`, and the scale of the skeleton"});
}

}  // namespace

Result<HumanoidRig> make_rig(const Asset& asset, const HumanoidMap& map, const RigOptions& options) {
  const Hierarchy hierarchy(asset.nodes);
  ReferencePose reference = find_reference_pose(asset, hierarchy, map, options);
  const std::vector<Affine> matrices = hierarchy.to_model(reference.pose);
  const PerBone<Vec3> joints_model_m = mapped_joints(map, matrices);
  const Quat facing = facing_of(joints_model_m, reference.up);

  StandingBody body{
      {.bones = map.bones()}, finger_tips(hierarchy, map, matrices, inverse(facing)), !asset.meshes.empty()};
  for (const Bone bone : kAllBones) body.skeleton.joints_m[bone] = inverse(facing) * joints_model_m[bone];
  SINEW_CHECK(check_size(asset, body.skeleton));
  const Vec3 hips_m = body.skeleton.joints_m[Bone::kHips];
  const float ankle_m = lower_ankle_m(body.skeleton.joints_m);
  HumanoidPose to_tpose{turns_to_tpose(body), {0, hips_m.y, 0}};

  HumanoidRig rig{
      .map = map, .source = reference.source, .shape = reference.shape, .standing = std::move(reference.pose)};
  rig.skeleton = {map.bones(), joint_positions(body.skeleton, to_tpose)};
  const std::optional<float> sole_m = lowest_sole_m(asset, carrying_bones(hierarchy, map), matrices, reference.up);
  const AnkleHeight ankle = sole_m ? AnkleHeight{ankle_m - *sole_m} : bare_ankle_height(body.skeleton, rig.skeleton);
  // Capture files put the floor where the studio had it, whatever their offsets say.
  const bool rest_shows_floor = reference.in_place && !ankle.is_guess;
  rig.knows_floor = options.floor_m || (rest_shows_floor && asset.format != FileFormat::kBvh);
  const float floor_m = options.floor_m.value_or(rest_shows_floor ? ankle_m - ankle.above_floor_m : 0);

  const Vec3 lift_m = kUp * (ankle.above_floor_m - lower_ankle_m(rig.skeleton.joints_m));
  for (Vec3& joint_m : rig.skeleton.joints_m.values) joint_m += lift_m;
  add_missing_spine(rig.skeleton);
  rig.model_from_body = {.translation = facing * Vec3{hips_m.x, floor_m, hips_m.z}, .rotation = facing};
  to_tpose.hips_m = rig.skeleton.joints_m[Bone::kHips];
  rig.tpose = rig.standing;
  Poser(hierarchy, map, rig.standing, rig.model_from_body).apply(to_tpose, rig.tpose);
  return rig;
}

std::string_view name_of(ReferenceSource source) {
  constexpr std::array<std::string_view, 5> kNames{"node pose", "bind pose", "first frame", "bones and motion",
                                                   "another file"};
  return kNames[static_cast<size_t>(source)];
}

std::string_view name_of(RestShape shape) {
  constexpr std::array<std::string_view, 5> kNames{"T-pose", "A-pose", "arms down", "arms up", "no standing pose"};
  return kNames[static_cast<size_t>(shape)];
}

}  // namespace sinew
