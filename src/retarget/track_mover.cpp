#include "retarget/track_mover.h"

#include <utility>

#include "humanoid/poser.h"
#include "motion/keys.h"

namespace sinew {
namespace {

bool strays_from(const keys::Value& start, const Track& track, const Affine& parent) {
  constexpr float kUnseenM = 1e-4f;
  constexpr float kUnseen = 2e-3f;  // In radians, of a scale or of a morph.
  return std::ranges::any_of(track.times_s, [&](float time_s) {
    const keys::Value step = keys::difference(track.path, start, keys::value_at(track, time_s));
    return track.path == TrackPath::kTranslation ? length(parent.vector(keys::as_vec3(step))) > kUnseenM
                                                 : keys::magnitude(step) > kUnseen;
  });
}

Affine translation_map(const TrackMover& mover, int node, int twin) {
  const Affine from = mover.from.parent_matrix(node);
  const Affine to = mover.to.parent_matrix(twin);
  const float units = length(to.x) > 0 ? length(from.x) / length(to.x) : 1;
  const auto scaling = [](float size) { return to_affine(Transform{.scale = {size, size, size}}); };
  Affine map = mover.axes == SharedAxes::kSpace ? inverse(to) * scaling(mover.size_ratio) * from
                                                : scaling(mover.size_ratio * units);
  map.translation = mover.axes == SharedAxes::kParents ? Vec3{}
                                                       : mover.to.asset.nodes[twin].rest.translation -
                                                             map.vector(mover.from.asset.nodes[node].rest.translation);
  return map;
}

// Both maps are linear, so they suit the tangents of cubic keys too.
void turn_keys(Track& track, Quat before, Quat after) {
  for (size_t i = 0; i < track.values.size(); i += 4) {
    float* v = &track.values[i];
    const Quat q = normalize(before) * Quat{v[0], v[1], v[2], v[3]} * normalize(after);
    std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, v);
  }
}

void map_keys(Track& track, const Affine& map) {
  for (size_t key = 0; 3 * key < track.values.size(); ++key) {
    float* v = &track.values[3 * key];
    const bool is_tangent = track.interpolation == Interpolation::kCubicSpline && key % 3 != 1;
    const Vec3 mapped = is_tangent ? map.vector({v[0], v[1], v[2]}) : map.point({v[0], v[1], v[2]});
    std::ranges::copy(std::array{mapped.x, mapped.y, mapped.z}, v);
  }
}

}  // namespace

RestFrames::RestFrames(const Asset& model, const NodePose& pose, const Transform& model_from_space)
    : asset(model),
      hierarchy(model.nodes),
      matrices(hierarchy.to_model(pose)),
      rotations(model_rotations(hierarchy, pose)) {
  if (model_from_space == Transform{}) return;
  top = inverse(to_affine(model_from_space));
  top_rotation = inverse(model_from_space.rotation);
  for (Affine& matrix : matrices) matrix = top * matrix;
  for (Quat& rotation : rotations) rotation = top_rotation * rotation;
}

bool RestFrames::is_left_by(const Track& track) const {
  return strays_from(keys::value_at(keys::track_or_rest(asset, Clip(), track), 0), track, parent_matrix(track.node));
}

bool RestFrames::is_moved_by(const Track& track) const {
  return strays_from(keys::value_at(track, 0), track, parent_matrix(track.node));
}

Track TrackMover::move(Track track, int twin) const {
  const int node = std::exchange(track.node, twin);
  const Transform& own = from.asset.nodes[node].rest;
  const Transform& other = to.asset.nodes[twin].rest;
  if (track.path == TrackPath::kRotation && axes != SharedAxes::kParents) {
    const Quat change = axes == SharedAxes::kSpace ? inverse(to.parent_rotation(twin)) * from.parent_rotation(node)
                                                   : other.rotation * inverse(own.rotation);
    turn_keys(track, change, inverse(change * own.rotation) * other.rotation);
  } else if (track.path == TrackPath::kScale) {
    const auto part = [&](int axis) { return own.scale[axis] != 0 ? other.scale[axis] / own.scale[axis] : 1; };
    map_keys(track, to_affine(Transform{.scale = {part(0), part(1), part(2)}}));
  } else if (track.path == TrackPath::kTranslation) {
    map_keys(track, translation_map(*this, node, twin));
  }
  return track;
}

bool has_same_morphs(const Asset& from, int node, const Asset& to, int twin) {
  const int a = from.nodes[node].mesh;
  const int b = to.nodes[twin].mesh;
  return a != kNone && b != kNone && from.meshes[a].morph_names == to.meshes[b].morph_names;
}

}  // namespace sinew
