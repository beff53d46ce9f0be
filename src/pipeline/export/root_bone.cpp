#include "pipeline/export/root_bone.h"

#include <algorithm>

#include "humanoid/stance.h"
#include "motion/keys.h"
#include "sinew/motion/root_motion.h"
#include "sinew/motion/travel.h"

namespace sinew {
namespace {

// The times of the tracks' keys, with every frame between where they are not straight lines.
std::vector<float> times_that_hold(const Clip& clip, std::span<const Track> tracks) {
  std::vector<float> times_s = baking_grid(clip).times_s();
  for (const Track& track : tracks) times_s.insert(times_s.end(), track.times_s.begin(), track.times_s.end());
  std::ranges::sort(times_s);
  const auto is_same = [](float a, float b) { return b - a < keys::kSameTimeS; };
  times_s.erase(std::ranges::unique(times_s, is_same).begin(), times_s.end());
  return times_s;
}

// `chain` runs from a node up to the top.
Transform through_chain(std::span<const int> chain, const NodePose& pose) {
  Affine model_from_node;
  for (const int node : chain) model_from_node = to_affine(pose[node]) * model_from_node;
  return to_transform(model_from_node);
}

void bake_chain(const Asset& model, std::span<const int> chain, Clip& clip) {
  Clip moving{.duration_s = clip.duration_s};
  std::ranges::copy_if(clip.tracks, std::back_inserter(moving.tracks), [&](const Track& track) {
    return track.path != TrackPath::kMorphWeights && std::ranges::count(chain, track.node) > 0;
  });
  if (moving.tracks.empty()) return;
  const std::vector<float> times_s = times_that_hold(clip, moving.tracks);
  std::vector<Vec3> translations;
  std::vector<Quat> rotations;
  std::vector<Vec3> scales;
  NodePose pose = rest_pose(model);
  for (const float time_s : times_s) {
    sample_clip(moving, time_s, pose);
    const Transform placed = through_chain(chain, pose);
    translations.push_back(placed.translation);
    rotations.push_back(placed.rotation);
    scales.push_back(placed.scale);
  }
  keys::set_track(clip, make_track(chain.front(), TrackPath::kTranslation, times_s, translations));
  keys::set_track(clip, make_track(chain.front(), times_s, rotations));
  if (std::ranges::count(moving.tracks, TrackPath::kScale, &Track::path) > 0) {
    keys::set_track(clip, make_track(chain.front(), TrackPath::kScale, times_s, scales));
  }
  clip.source_index = kNone;
}

// The node turns by `turn` about its own axes, and its children turn back.
void turn_track(const Asset& model, int node, Quat turn, Track& track) {
  const bool is_child = model.nodes[track.node].parent == node;
  if (track.path == TrackPath::kRotation && (is_child || track.node == node)) {
    keys::map_values(track, [&](const keys::Value& value) {
      return keys::value_of(is_child ? inverse(turn) * keys::as_quat(value) : keys::as_quat(value) * turn);
    });
  } else if (track.path == TrackPath::kTranslation && is_child) {
    keys::map_values(track,
                     [&](const keys::Value& value) { return keys::value_of(inverse(turn) * keys::as_vec3(value)); });
  }
}

void turn_top_node(Asset& model, int node, Quat turn) {
  Transform& rest = model.nodes[node].rest;
  rest.translation = turn * rest.translation;
  rest.rotation = normalize(turn * rest.rotation);
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) {
      if (track.node != node || track.path > TrackPath::kRotation) continue;
      keys::map_values(track, [&](const keys::Value& value) {
        return track.path == TrackPath::kRotation ? keys::value_of(turn * keys::as_quat(value))
                                                  : keys::value_of(turn * keys::as_vec3(value));
      });
      clip.source_index = kNone;
    }
  }
}

}  // namespace

void face_forward(Asset& model, const HumanoidRig& rig) {
  constexpr float kStanceDeg = 20;  // Hips that are turned from an axis by less are only a way of standing.
  const Quat facing = rig.model_from_body.rotation;
  const Quat turn =
      align(snap_to_axis(facing * kUp, kStanceDeg), snap_to_axis(facing * kForward, kStanceDeg), kUp, kForward);
  // The default pose of a clip file may be any frame, whose heading is not that of its character.
  const bool shows_facing = !model.meshes.empty() || rig.shape == RestShape::kTPose || rig.shape == RestShape::kAPose;
  if (!shows_facing || angle_of(turn) < radians(kStanceDeg)) return;
  const Hierarchy tree(model.nodes);
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].parent != kNone) continue;
    const Quat before = model.nodes[node].rest.rotation;
    turn_top_node(model, node, turn);
    // Engines take the heading from what holds the skeleton, so that keeps its axes.
    const int hips = rig.map[Bone::kHips];
    if (node != hips && tree.is_below(hips, node)) turn_axes(model, node, before);
  }
}

Result<int> put_travel_on_root(Asset& model) {
  constexpr float kLeastTurnRad = radians(20.0f);
  SINEW_TRY(const int root, ensure_root_bone(model));
  SINEW_TRY(const MotionRig rig, make_motion_rig(model));
  for (Clip& clip : model.clips) {
    const Travel travel = travel_of(rig, clip);
    if (travel.leaves || std::abs(travel.turn_rad) > kLeastTurnRad) clip = move_travel_to_root(rig, clip, root);
  }
  return root;
}

void raise_to_top(Asset& model, int node) {
  std::vector<int> chain;
  for (int above = node; above != kNone; above = model.nodes[above].parent) chain.push_back(above);
  if (chain.size() == 1) return;
  for (Clip& clip : model.clips) bake_chain(model, chain, clip);
  model.nodes[node].rest = through_chain(chain, rest_pose(model));
  model.nodes[node].parent = kNone;
}

void turn_axes(Asset& model, int node, Quat rotation) {
  Transform& rest = model.nodes[node].rest;
  // An uneven scale would have to turn with the axes, and no transform holds that.
  const bool is_scaled_evenly = distance(rest.scale / rest.scale.x, Vec3{1, 1, 1}) < 1e-4f;
  if (model.nodes[node].mesh != kNone || !is_scaled_evenly || rest.rotation == rotation) return;
  const Quat turn = inverse(rest.rotation) * rotation;
  rest.rotation = rotation;
  for (Node& child : model.nodes) {
    if (child.parent != node) continue;
    child.rest.translation = inverse(turn) * child.rest.translation;
    child.rest.rotation = inverse(turn) * child.rest.rotation;
  }
  for (Skin& skin : model.skins) {
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
      Affine& inverse_bind = skin.inverse_binds[joint];
      if (skin.joints[joint] == node) inverse_bind = to_affine(Transform{.rotation = inverse(turn)}) * inverse_bind;
    }
  }
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) turn_track(model, node, turn, track);
    clip.source_index = kNone;
  }
}

}  // namespace sinew
