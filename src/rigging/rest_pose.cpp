#include "sinew/rigging/rest_pose.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "asset/paths.h"
#include "rigging/nodes.h"
#include "rigging/reshape.h"
#include "rigging/skeleton.h"
#include "rigging/weights/skin_access.h"
#include "sinew/body/liveliness.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/rigging/bones.h"

namespace sinew::rigging {
namespace {

// A clip that leaves a node unkeyed relies on its rest, so it is given the old value as a key.
void key_old_rest(Clip& clip, int node, const Transform& before, const Transform& after) {
  const auto hold = [&](TrackPath path, std::vector<float> values) {
    if (std::ranges::any_of(clip.tracks, [&](const Track& track) { return track.node == node && track.path == path; }))
      return;
    clip.tracks.push_back({.node = node, .path = path, .times_s = {0}, .values = std::move(values)});
    clip.source_index = kNone;
  };
  const auto [t, q, s] = before;
  if (t != after.translation) hold(TrackPath::kTranslation, {t.x, t.y, t.z});
  if (q != after.rotation) hold(TrackPath::kRotation, {q.x, q.y, q.z, q.w});
  if (s != after.scale) hold(TrackPath::kScale, {s.x, s.y, s.z});
}

void set_rest_pose(Asset& asset, const NodePose& pose) {
  const auto is_near = [](Vec3 a, Vec3 b) { return distance(a, b) <= 1e-5f * length(a); };
  for (int node = 0; node < std::ssize(pose); ++node) {
    Transform& rest = asset.nodes[node].rest;
    Transform wanted = pose[node];
    if (is_near(rest.translation, wanted.translation)) wanted.translation = rest.translation;
    if (is_near(rest.scale, wanted.scale)) wanted.scale = rest.scale;
    if (angle_between(rest.rotation, wanted.rotation) < 1e-5f) wanted.rotation = rest.rotation;
    for (Clip& clip : asset.clips) key_old_rest(clip, node, rest, wanted);
    rest = wanted;
  }
}

Result<Mapping> require_rigged_humanoid(const Asset& asset) {
  if (bones_of(asset).empty()) return refuse(asset, "it has no bones", "Add them with `sinew rig auto`");
  return require_humanoid(asset);
}

// Posing the bones would otherwise leave the body behind.
Status check_bound(const Asset& asset) {
  const auto any = [](const std::vector<bool>& flags) {
    return std::find(flags.begin(), flags.end(), true) != flags.end();
  };
  if (any(skinned_nodes(asset)) || !any(weightable_nodes(asset))) return {};
  return refuse(asset, "its mesh is not bound to its bones", "Bind it first, with `sinew rig weights`");
}

void bind_at_rest(Asset& asset) {
  const std::vector<Affine> rest = rest_matrices(asset);
  for (int node = 0; node < std::ssize(rest); ++node) {
    if (asset.nodes[node].mesh != kNone && asset.nodes[node].skin != kNone) bake_mesh(asset, node, rest);
  }
  for (Skin& skin : asset.skins) {
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
      skin.inverse_binds[joint] = inverse(rest[skin.joints[joint]].as<double>()).as<float>();
    }
  }
}

// Of a model that stands on the floor.
float standing_height_m(const Asset& asset) {
  float top_m = 0;
  for (const PosedPrimitive& part : pose_meshes(asset, rest_matrices(asset))) {
    for (const Vec3 point : part.positions_model_m) top_m = std::max(top_m, point.y);
  }
  return top_m;
}

void scale_to_height(Asset& asset, float height_m) {
  const float scale = height_m / standing_height_m(asset);
  if (!std::isnormal(scale)) return;
  move_model(asset, {.scale = {scale, scale, scale}});
  for (Clip& clip : asset.clips) clip.info.ground_velocity_m_s *= scale;
}

void add_spine(Asset& asset, HumanoidMap& map) {
  const std::vector<Affine> rest = rest_matrices(asset);
  std::string name = "Spine";
  while (find_node(asset, name) != kNone) name += "_bone";
  const Vec3 position = lerp(rest[map[Bone::kHips]].translation, rest[map[Bone::kHead]].translation, 0.1f);
  map[Bone::kSpine] = append_node(asset, map[Bone::kHips], name, position);
  join_skins(asset, map[Bone::kSpine], map[Bone::kHips]);
}

// Some rigs hang their feet from the root, or their thighs from the spine.
void hang_as_humanoid(Asset& asset, const HumanoidMap& map) {
  std::vector<bool> is_mapped(asset.nodes.size());
  for (const int node : map.nodes.values) {
    if (node != kNone) is_mapped[node] = true;
  }
  for (const Bone bone : kAllBones) {
    if (!map.has(bone)) continue;
    const std::optional<Bone> parent = parent_among(bone, map.bones());
    const int wanted = parent ? map[*parent] : kNone;
    if (marked_ancestor(asset, map[bone], is_mapped) != wanted) set_parent(asset, map[bone], wanted);
  }
}

// VRM 0.x implies a tail beyond the last joint of a spring, where 1.0 needs a node.
void spell_out_springs(Asset& asset) {
  Liveliness liveliness = *asset.liveliness;
  for (Spring& spring : liveliness.springs) {
    spring.from_file = false;
    for (SpringJoint& joint : spring.joints) {
      if (joint.tail != kNone) continue;
      const Node& node = asset.nodes[joint.node];
      const Vec3 onwards = normalize(inverse(node.rest.rotation) * node.rest.translation, kUp);
      joint.tail = static_cast<int>(asset.nodes.size());
      asset.nodes.push_back(
          {.name = node.name + "_end", .parent = joint.node, .rest = {.translation = onwards * kUnseenTailLength}});
    }
  }
  asset.liveliness = std::make_shared<Liveliness>(std::move(liveliness));
}

Warnings vrm_warnings(const Asset& asset, const HumanoidMap& map, bool is_sized) {
  Warnings warnings;
  for (const Bone bone : kAllBones) {
    const Vec3 scale = map.has(bone) ? asset.nodes[map[bone]].rest.scale : Vec3{1, 1, 1};
    if (std::min({scale.x, scale.y, scale.z}) > 0.99f * std::max({scale.x, scale.y, scale.z})) continue;
    warnings.push_back({asset.path, node_label(asset, map[bone]),
                        "VRM wants a bone's scale positive and even, and this one's is not",
                        "Apply the scale in a modelling program"});
  }
  constexpr float kShortestAvatarM = 0.2f;
  constexpr float kTallestAvatarM = 3.5f;
  if (const float height_m = standing_height_m(asset);
      !is_sized && (height_m < kShortestAvatarM || height_m > kTallestAvatarM)) {
    warnings.push_back({asset.path, "",
                        fmt::format("it stands {:.3g} m tall, and a VRM is shown at its size", height_m),
                        "Give --height, such as --height 1.7"});
  }
  if (asset.licence.authors.empty()) {
    warnings.push_back(
        {asset.path, "", "VRM demands an author and the model names none, so it says \"Unknown\"", "Give --author"});
  }
  if (asset.licence.name.empty()) {
    warnings.push_back(
        {asset.path, "", "the model states no licence, so the VRM has the strictest terms", "Give --licence"});
  }
  return warnings;
}

// Without these rules, no program moves an avatar's eyes.
void add_gaze(Asset& asset, const HumanoidMap& map) {
  if (!map.has(Bone::kLeftEye) || !map.has(Bone::kRightEye)) return;
  const std::vector<Affine> rest = rest_matrices(asset);
  const Vec3 between = lerp(rest[map[Bone::kLeftEye]].translation, rest[map[Bone::kRightEye]].translation, 0.5f);
  Liveliness liveliness = asset.liveliness ? *asset.liveliness : Liveliness{};
  liveliness.gaze = GazeRules{.offset = inverse(rest[map[Bone::kHead]]).point(between)};
  asset.liveliness = std::make_shared<const Liveliness>(std::move(liveliness));
}

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

Result<RestShape> bake_tpose(Asset& asset, const RigOptions& options) {
  using namespace rigging;
  SINEW_TRY(const Mapping mapping, require_rigged_humanoid(asset));
  SINEW_CHECK(check_bound(asset));
  SINEW_TRY(const HumanoidRig rig, make_rig(asset, mapping.map, options));
  set_rest_pose(asset, rig.tpose);
  bind_at_rest(asset);
  keep_map(asset, mapping.map);
  return rig.shape;
}

Result<Warnings> make_vrm(Asset& asset, const RigOptions& options, std::optional<float> height_m) {
  using namespace rigging;
  if (height_m && !(*height_m >= 0.01f && *height_m <= 1000)) {
    return refuse(asset, "that is no height for it", "Give 0.01 to 1000 metres", ErrorCode::kInvalidArgument);
  }
  SINEW_CHECK(check_meshes(asset, pose_meshes(asset, rest_matrices(asset))));
  SINEW_TRY(Mapping mapping, require_rigged_humanoid(asset));
  SINEW_CHECK(check_bound(asset));
  HumanoidMap& map = mapping.map;
  SINEW_TRY(const HumanoidRig rig, make_rig(asset, map, options));
  set_rest_pose(asset, rig.tpose);
  const Quat turn = inverse(rig.model_from_body.rotation);
  const Vec3 shift_m = turn * -rig.model_from_body.translation;
  if (angle_of(turn) > 1e-5f || length(shift_m) > 1e-4f) move_model(asset, {shift_m, turn});
  if (height_m) scale_to_height(asset, *height_m);
  close_gaps(map);
  if (!map.has(Bone::kSpine)) add_spine(asset, map);
  hang_as_humanoid(asset, map);
  bind_at_rest(asset);

  if (asset.format == FileFormat::kVrm0 && asset.liveliness) spell_out_springs(asset);
  if (asset.format != FileFormat::kVrm0 && asset.format != FileFormat::kVrm1) add_gaze(asset, map);
  if (asset.licence.title.empty()) asset.licence.title = stem_of(asset.path);
  asset.declared_map = map;
  asset.map_fixes.clear();
  asset.format = FileFormat::kVrm1;
  return vrm_warnings(asset, map, height_m.has_value());
}

}  // namespace sinew
