#include "sinew/motion/additive.h"

#include "motion/keys.h"
#include "sinew/asset/pose.h"

namespace sinew {
namespace {

float ratio_or_one(float value, float base) { return base == 0 ? 1 : value / base; }

Track additive_track(const Asset& asset, Track track, const keys::Value& reference) {
  const keys::Value rest = keys::track_or_rest(asset, {}, track).values;
  const TrackPath path = track.path;
  keys::map_values(track, [&](keys::Value value) {
    if (path == TrackPath::kRotation) {
      return keys::value_of(keys::as_quat(rest) * inverse(keys::as_quat(reference)) * keys::as_quat(value));
    }
    for (size_t i = 0; i < std::min(value.size(), reference.size()); ++i) {
      value[i] = path == TrackPath::kScale ? rest[i] * ratio_or_one(value[i], reference[i])
                                           : rest[i] + (value[i] - reference[i]);
    }
    return value;
  });
  return track;
}

}  // namespace

Clip make_additive(const Asset& asset, const Clip& clip, const Clip& reference, float reference_time_s) {
  Clip additive{.name = clip.name, .duration_s = clip.duration_s, .info = clip.info};
  for (const Clip* source : {&clip, &reference}) {
    for (const Track& track : source->tracks) {
      if (keys::find_track(additive, track.node, track.path) != nullptr) continue;
      const keys::Value base = keys::value_at(keys::track_or_rest(asset, reference, track), reference_time_s);
      keys::set_track(additive, additive_track(asset, keys::track_or_rest(asset, clip, track), base));
    }
  }
  // Differences stand on no ground, and a fit must not plant them.
  additive.info.contacts.emplace();
  additive.info.ground_velocity_m_s = {};
  return additive;
}

void add_to_pose(const Asset& asset, const Clip& additive, float time_s, float weight, std::span<Transform> pose) {
  NodePose laid = rest_pose(asset);
  sample_clip(additive, time_s, laid);
  for (size_t node = 0; node < pose.size(); ++node) {
    const Transform& rest = asset.nodes[node].rest;
    if (laid[node] == rest) continue;
    const Vec3 turn = to_rotation_vector(inverse(rest.rotation) * laid[node].rotation);
    pose[node].translation += (laid[node].translation - rest.translation) * weight;
    pose[node].rotation = pose[node].rotation * from_rotation_vector(turn * weight);
    for (int axis = 0; axis < 3; ++axis) {
      pose[node].scale[axis] *= 1 + (ratio_or_one(laid[node].scale[axis], rest.scale[axis]) - 1) * weight;
    }
  }
}

}  // namespace sinew
