#include "support/figures.h"

#include "sinew/asset/sampling.h"
#include "support/results.h"
#include "support/seeded.h"

namespace sinew::test {

std::vector<builtins::Proportions> unusual_proportions() {
  return {builtins::brute_proportions(),
          {.name = "Child",
           .ankle_height_m = 0.07f,
           .shin_m = 0.21f,
           .thigh_m = 0.22f,
           .torso_m = 0.34f,
           .neck_m = 0.04f,
           .head_m = 0.3f,
           .upper_arm_m = 0.19f,
           .forearm_m = 0.17f,
           .hand_m = 0.14f,
           .foot_m = 0.25f,
           .hip_width_m = 0.14f,
           .shoulder_width_m = 0.28f,
           .trunk_girth = 0.9f,
           .leg_girth = 0.8f,
           .arm_girth = 0.8f},
          {.name = "Lanky",
           .ankle_height_m = 0.17f,
           .shin_m = 0.62f,
           .thigh_m = 0.5f,
           .torso_m = 0.6f,
           .neck_m = 0.14f,
           .head_m = 0.22f,
           .upper_arm_m = 0.44f,
           .forearm_m = 0.4f,
           .shoulder_width_m = 0.3f,
           .trunk_girth = 0.8f,
           .leg_girth = 0.8f,
           .arm_girth = 0.8f,
           .arm_drop_deg = 60}};
}

Asset wearing(Asset character, const Asset& source, Fit fit) {
  Clip clip =
      must(fit_clip(must(Performer::make(source)), source.clips.back(), must(Performer::make(character)), fit)).clip;
  character.clips.push_back(std::move(clip));
  return character;
}

Asset posed_mannequin(float duration_s, const std::function<HumanoidPose(float time_s)>& pose_at) {
  static const Asset mannequin = builtins::make_figure({});
  Asset model = mannequin;
  const std::vector<float> times_s = FrameGrid::at_rate(30, duration_s).times_s();
  PerBone<std::vector<Quat>> turns;
  std::vector<Vec3> hips_m;
  for (const float time_s : times_s) {
    const HumanoidPose pose = pose_at(time_s);
    // The mannequin rests in the T-pose with the model's axes, so these are its local rotations.
    const PerBone<Quat> local = local_turns(pose);
    for (const Bone bone : kAllBones) turns[bone].push_back(local[bone]);
    hips_m.push_back(pose.hips_m);
  }
  const HumanoidMap& map = *model.declared_map;
  Clip clip{"Posed", duration_s, {make_track(map[Bone::kHips], TrackPath::kTranslation, times_s, hips_m)}};
  for (const Bone bone : kAllBones) {
    if (map.has(bone)) clip.tracks.push_back(make_track(map[bone], times_s, turns[bone]));
  }
  model.clips = {clip};
  return model;
}

std::vector<Affine> matrices_at(const Asset& model, float time_s) {
  NodePose pose = rest_pose(model);
  if (!model.clips.empty()) sample_clip(model.clips.back(), time_s, pose);
  return Hierarchy(model.nodes).to_model(pose);
}

Vec3 joint_at(const Asset& model, Bone bone, float time_s) {
  return matrices_at(model, time_s)[(*model.declared_map)[bone]].translation;
}

float leg_of(const Asset& model) {
  const std::vector<Affine> rest = rest_matrices(model);
  const auto at = [&](Bone bone) { return rest[(*model.declared_map)[bone]].translation; };
  return distance(at(Bone::kLeftUpperLeg), at(Bone::kLeftLowerLeg)) +
         distance(at(Bone::kLeftLowerLeg), at(Bone::kLeftFoot));
}

std::vector<std::array<Vec3, 3>> skin_at(const Asset& model, float time_s, const std::function<bool(Bone)>& wanted) {
  std::vector<bool> counts(model.nodes.size());
  for (const Bone bone : kAllBones) {
    if (model.declared_map->has(bone)) counts[(*model.declared_map)[bone]] = wanted(bone);
  }
  std::vector<std::array<Vec3, 3>> triangles;
  for (const PosedPrimitive& part : pose_meshes(model, matrices_at(model, time_s))) {
    const std::vector<uint32_t>& corners = part.primitive->triangles;
    const std::vector<Vec3>& at = part.positions_model_m;
    for (size_t i = 0; i < corners.size(); i += 3) {
      if (counts[strongest_node(model, part, corners[i])])
        triangles.push_back({at[corners[i]], at[corners[i + 1]], at[corners[i + 2]]});
    }
  }
  return triangles;
}

Asset disguised(Asset model, float facing_deg) {
  Seeded random(7);
  const Affine facing = to_affine(Transform{.rotation = axis_angle(kUp, radians(facing_deg))});
  const Transform root{.rotation = axis_angle(kLeft, radians(-90.0f)), .scale = {0.01f, 0.01f, 0.01f}};
  const std::vector<Affine> before = rest_matrices(model);
  std::vector<Affine> after;
  after.reserve(before.size());
  for (const Affine& matrix : before)
    after.push_back(facing * matrix * to_affine(Transform{{}, random.turn(), root.scale}));
  const auto root_index = static_cast<int>(model.nodes.size());
  for (int node = 0; node < root_index; ++node) {
    int& parent = model.nodes[node].parent;
    model.nodes[node].rest = to_transform(inverse(parent == kNone ? to_affine(root) : after[parent]) * after[node]);
    model.nodes[node].name = "Bone." + std::to_string(node);
    if (parent == kNone) parent = root_index;
  }
  model.nodes.push_back({"Armature", kNone, root});
  for (Skin& skin : model.skins) {
    for (size_t i = 0; i < skin.joints.size(); ++i) {
      skin.inverse_binds[i] = inverse(after[skin.joints[i]]) * facing * before[skin.joints[i]] * skin.inverse_binds[i];
    }
  }
  model.clips.clear();
  return model;
}

}  // namespace sinew::test
