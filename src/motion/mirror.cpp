#include "sinew/motion/mirror.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/text.h"
#include "humanoid/side_words.h"
#include "motion/keys.h"
#include "motion/symmetry.h"

namespace sinew {
namespace {

using ValueMap = std::function<keys::Value(const keys::Value&)>;

Affine parent_reference(const MotionRig& rig, int node) {
  return rig.tree.parent(node) == kNone ? Affine{} : rig.reference[rig.tree.parent(node)];
}

Transform local_reference(const MotionRig& rig, int node) {
  Affine local = inverse(parent_reference(rig, node)) * rig.reference[node];
  // A limb that was made by mirroring has a negative scale, which must not be taken for a turn.
  const Vec3 scale = rig.asset->nodes[node].rest.scale;
  const Vec3 signs{std::copysign(1.0f, scale.x), std::copysign(1.0f, scale.y), std::copysign(1.0f, scale.z)};
  Transform transform = to_transform(local * to_affine(Transform{.scale = signs}));
  transform.scale = scale;
  return transform;
}

// Takes vectors from one space to their mirror images in another.
Affine mirror_between(const Symmetry& symmetry, const Affine& model_from_source, const Affine& model_from_target) {
  const Affine& m = model_from_source;
  return inverse(model_from_target) * Affine{symmetry.reflect(m.x), symmetry.reflect(m.y), symmetry.reflect(m.z)};
}

// The twin departs from its reference pose as the mirror image of how `node` departs from its own.
ValueMap mirror_values(const MotionRig& rig, const Symmetry& symmetry, int node, TrackPath path) {
  const int twin = symmetry.twins[node];
  const Transform from = local_reference(rig, node);
  const Transform to = local_reference(rig, twin);
  const Affine across = mirror_between(symmetry, parent_reference(rig, node), parent_reference(rig, twin));
  if (path == TrackPath::kTranslation) {
    return [=](const keys::Value& v) {
      return keys::value_of(to.translation + across.vector(keys::as_vec3(v) - from.translation));
    };
  }
  if (path == TrackPath::kRotation) {
    // A mirror is a turn times -1, and the -1 does not act on rotations.
    const Quat turn = rotation_of(determinant(across) < 0 ? Affine{-across.x, -across.y, -across.z} : across);
    return [=](const keys::Value& v) {
      return keys::value_of(turn * keys::as_quat(v) * inverse(from.rotation) * inverse(turn) * to.rotation);
    };
  }
  const Affine axes = mirror_between(symmetry, rig.reference[twin], rig.reference[node]);
  return [=](const keys::Value& v) {
    keys::Value scale;
    for (const Vec3 axis : {axes.x, axes.y, axes.z}) {
      const int nearest = std::ranges::max({0, 1, 2}, {}, [&](int i) { return std::abs(axis[i]); });
      const float own = to.scale[static_cast<int>(scale.size())];
      scale.push_back(from.scale[nearest] == 0 ? v[nearest] : v[nearest] / from.scale[nearest] * own);
    }
    return scale;
  };
}

Track mirror_morphs(const Asset& asset, Track track) {
  const int mesh = asset.nodes[track.node].mesh;
  if (mesh == kNone) return track;
  const std::vector<std::string>& names = asset.meshes[mesh].morph_names;
  std::vector<size_t> twins;
  for (size_t morph = 0; morph < track.width(); ++morph) {
    const std::string name = morph < names.size() ? names[morph] : "";
    const auto twin = static_cast<size_t>(std::ranges::find(names, swap_side_words(name)) - names.begin());
    twins.push_back(twin < std::min(names.size(), track.width()) && names[twin] != name ? twin : morph);
  }
  keys::map_values(track, [&](const keys::Value& weights) {
    keys::Value swapped;
    for (const size_t twin : twins) swapped.push_back(weights[twin]);
    return swapped;
  });
  return track;
}

Track mirror_track(const MotionRig& rig, const Symmetry& symmetry, Track track) {
  if (track.path == TrackPath::kMorphWeights) return mirror_morphs(*rig.asset, std::move(track));
  if (symmetry.twins[track.node] == kNone) return track;
  keys::map_values(track, mirror_values(rig, symmetry, track.node, track.path));
  track.node = symmetry.twins[track.node];
  return track;
}

// A node with no track holds its rest, and a lopsided rest has a mirror image too.
void mirror_rests(const MotionRig& rig, const Symmetry& symmetry, const Clip& clip, Clip& mirrored) {
  constexpr float kRounding = 1e-4f;
  for (const int node : rig.tree.order()) {
    for (const TrackPath path : {TrackPath::kTranslation, TrackPath::kRotation}) {
      if (symmetry.twins[node] == kNone || keys::find_track(clip, node, path) != nullptr) continue;
      Track held = mirror_track(rig, symmetry, keys::track_or_rest(*rig.asset, {}, {.node = node, .path = path}));
      const keys::Value rest = keys::track_or_rest(*rig.asset, {}, held).values;
      const float gap = keys::magnitude(keys::difference(path, rest, held.values));
      if (gap > kRounding * std::max(1.0f, keys::magnitude(rest))) keys::set_track(mirrored, std::move(held));
    }
  }
}

void mirror_info(const MotionRig& rig, const Symmetry& symmetry, ClipInfo& info) {
  const Quat facing = rig.model_from_body.rotation;
  info.ground_velocity_m_s = inverse(facing) * symmetry.reflect(facing * info.ground_velocity_m_s);
  for (ClipEvent& event : info.events) event.name = swap_side_words(event.name);
  for (ExpressionTrack& expression : info.face.expressions) expression.name = swap_side_words(expression.name);
  for (GazeKey& key : info.face.gaze) key.turn = {key.turn.x, -key.turn.y, -key.turn.z, key.turn.w};
  if (!info.contacts) return;
  for (Contact& contact : *info.contacts) contact.part = *contact_part_named(swap_side_words(name_of(contact.part)));
  std::ranges::stable_sort(*info.contacts, {},
                           [](const Contact& contact) { return std::tuple(contact.part, contact.start_s); });
}

}  // namespace

Clip mirror_clip(const MotionRig& rig, const Clip& clip, Warnings& warnings) {
  const Symmetry symmetry = find_symmetry(rig);
  Clip mirrored{.name = clip.name, .duration_s = clip.duration_s, .info = clip.info};
  std::vector<std::string> lone;
  for (const Track& track : clip.tracks) {
    mirrored.tracks.push_back(mirror_track(rig, symmetry, track));
    if (symmetry.twins[track.node] != kNone || track.path == TrackPath::kMorphWeights || !keys::varies(track)) continue;
    const std::string label = node_label(*rig.asset, track.node);
    if (std::ranges::count(lone, label) == 0) lone.push_back(label);
  }
  mirror_rests(rig, symmetry, clip, mirrored);
  mirror_info(rig, symmetry, mirrored.info);
  if (!lone.empty()) {
    warnings.push_back({.file = rig.asset->path,
                        .place = fmt::format("clip \"{}\"", clip.name),
                        .cause = fmt::format("the other side has nothing like {}, so those keys stay as they are",
                                             list_in_words(lone)),
                        .remedy = "Give both sides the same bones, named with Left and Right or with .L and .R"});
  }
  return mirrored;
}

}  // namespace sinew
