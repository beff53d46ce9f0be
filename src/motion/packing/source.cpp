#include "motion/packing/source.h"

#include <algorithm>
#include <map>

#include "motion/packing/liveliness.h"
#include "sinew/asset/sampling.h"

namespace sinew::packing {
namespace {

bool track_changes(const Track& track) {
  const size_t keys = track.times_s.size();
  const size_t width = track.width();
  for (size_t key = 1; key < keys; ++key) {
    if (!std::ranges::equal(key_value(track, key), key_value(track, 0))) return true;
    if (track.interpolation != Interpolation::kCubicSpline) continue;
    const std::span<const float> tangents = std::span(track.values).subspan((3 * key - 1) * width, 2 * width);
    if (std::ranges::any_of(tangents, [](float slope) { return slope != 0; })) return true;
  }
  return false;
}

Source::Moving bind_track(const Skeleton& skeleton, const Track& track) {
  using packed::Property;
  if (track.path == TrackPath::kMorphWeights) {
    const size_t first = skeleton.first_morph_of_node[track.node];
    return {&track, skeleton.character.joints.size() * kJointChannels + first,
            std::min(track.width(), skeleton.first_morph_of_node[track.node + 1] - first)};
  }
  Property property = Property::kRotation;
  if (track.path == TrackPath::kTranslation) property = Property::kTranslation;
  if (track.path == TrackPath::kScale) property = Property::kScale;
  return {&track, channel_of(skeleton.joint_of_node[track.node], property), packed::plane_count(property)};
}

void sample_into(const Source::Moving& bound, float time_s, std::vector<float>& scratch, FlatPose& pose) {
  sample_track(*bound.track, time_s, std::span(scratch).first(bound.track->width()));
  std::copy_n(scratch.begin(), bound.width, &pose[bound.first_channel]);
}

}  // namespace

std::span<const float> key_value(const Track& track, size_t key) {
  const size_t width = track.width();
  const size_t entry = track.interpolation == Interpolation::kCubicSpline ? 3 * key + 1 : key;
  return std::span(track.values).subspan(entry * width, width);
}

Source::Source(const Skeleton& skeleton, const Clip& clip)
    : joints_(skeleton.character.joints), duration_s_(clip.duration_s), face_(face_carrier_track(skeleton, clip)) {
  for (const packed::JointData& joint : joints_) {
    const auto& [t, q, s] = joint.rest;
    rest_.insert(rest_.end(), {q.x, q.y, q.z, q.w, t.x, t.y, t.z, s.x, s.y, s.z});
  }
  rest_.insert(rest_.end(), skeleton.character.rest_morphs.begin(), skeleton.character.rest_morphs.end());
  still_ = rest_;

  std::map<size_t, Moving> last_by_channel;
  const auto bind = [&](const Track& track) {
    const Moving bound = bind_track(skeleton, track);
    if (bound.width > 0) last_by_channel[bound.first_channel] = bound;
    widest_ = std::max({widest_, track.width(), bound.width});
  };
  std::ranges::for_each(clip.tracks, bind);
  if (face_) bind(*face_);
  std::vector<float> scratch(widest_);
  for (const auto& [channel, bound] : last_by_channel) {
    sample_into(bound, 0, scratch, still_);
    if (track_changes(*bound.track)) moving_.push_back(bound);
  }
}

FlatPose Source::sample(float time_s) const {
  FlatPose pose = still_;
  std::vector<float> scratch(widest_);
  for (const Moving& bound : moving_) sample_into(bound, time_s, scratch, pose);
  return pose;
}

FlatPose Source::between(const FlatPose& from, const FlatPose& to, float share) const {
  FlatPose pose(from.size());
  for (size_t i = 0; i < pose.size(); ++i) pose[i] = from[i] + (to[i] - from[i]) * share;
  const packed::ArcCorrection arc = packed::arc_correction(share);
  for (size_t joint = 0; joint < joints_.size(); ++joint) {
    const Quat start = quat_at(from, joint);
    const Quat change = same_hemisphere(quat_at(to, joint), start) + -start;
    const float chord = dot(change, change);
    set_quat(normalize(start + change * (share + chord * (arc.first + chord * arc.second))), joint, pose);
  }
  return pose;
}

}  // namespace sinew::packing
