#include "motion/keys.h"

#include <algorithm>

namespace sinew::keys {
namespace {

Value rest_value(const Asset& asset, const Track& like) {
  const Node& node = asset.nodes[like.node];
  if (like.path == TrackPath::kTranslation) return value_of(node.rest.translation);
  if (like.path == TrackPath::kRotation) return value_of(node.rest.rotation);
  if (like.path == TrackPath::kScale) return value_of(node.rest.scale);
  const bool uses_defaults = node.morph_weights.empty() && node.mesh != kNone;
  Value weights = uses_defaults ? asset.meshes[node.mesh].morph_weights : node.morph_weights;
  weights.resize(like.width());
  return weights;
}

}  // namespace

Value value_at(const Track& track, float time_s) {
  Value value(track.width());
  sample_track(track, time_s, value);
  return value;
}

Value difference(TrackPath path, const Value& from, const Value& to) {
  if (path == TrackPath::kRotation) return value_of(to_rotation_vector(as_quat(to) * inverse(as_quat(from))));
  Value step = to;
  for (size_t i = 0; i < std::min(step.size(), from.size()); ++i) step[i] -= from[i];
  return step;
}

Value advance(TrackPath path, Value value, const Value& step, float share) {
  if (path == TrackPath::kRotation)
    return value_of(normalize(from_rotation_vector(as_vec3(step) * share) * as_quat(value)));
  for (size_t i = 0; i < std::min(value.size(), step.size()); ++i) value[i] += step[i] * share;
  return value;
}

float magnitude(const Value& step) {
  float sum = 0;
  for (const float part : step) sum += part * part;
  return std::sqrt(sum);
}

bool varies(const Track& track) {
  constexpr float kRounding = 4e-6f;
  const size_t width = track.width();
  const bool cubic = track.interpolation == Interpolation::kCubicSpline;
  const Value first = value_at(track, 0);
  const float tolerance = kRounding * std::max(1.0f, magnitude(first));
  for (size_t entry = 0; entry * width < track.values.size(); ++entry) {
    const std::span value = std::span(track.values).subspan(entry * width, width);
    float factor = cubic && entry % 3 != 1 ? 0 : 1;  // Tangents must be zero.
    if (track.path == TrackPath::kRotation) factor *= dot(as_quat(value), as_quat(first));
    for (size_t i = 0; i < width; ++i) {
      if (std::abs(value[i] - first[i] * factor) > tolerance) return true;
    }
  }
  return false;
}

void append_key(Track& track, float time_s, const Value& value) {
  if (!track.times_s.empty() && time_s <= track.times_s.back()) return;
  const bool flips = track.path == TrackPath::kRotation && !track.times_s.empty() &&
                     dot(as_quat(value), as_quat(std::span(track.values).last(4))) < 0;
  track.times_s.push_back(time_s);
  for (const float part : value) track.values.push_back(flips ? -part : part);
}

Track bake_track(const Track& track, std::span<const float> times_s) {
  const bool stepped = track.interpolation == Interpolation::kStep;
  Track baked{track.node, track.path, stepped ? Interpolation::kStep : Interpolation::kLinear};
  // A step that lies on a frame must not slip to the next one by rounding.
  for (const float time_s : times_s) append_key(baked, time_s, value_at(track, time_s + (stepped ? kSameTimeS : 0)));
  return baked;
}

void map_values(Track& track, const std::function<Value(const Value&)>& map) {
  const size_t width = track.width();
  const Value origin = map(Value(width));
  for (size_t entry = 0; entry * width < track.values.size(); ++entry) {
    const std::span slot = std::span(track.values).subspan(entry * width, width);
    const Value mapped = map(Value(slot.begin(), slot.end()));
    const bool is_tangent = track.interpolation == Interpolation::kCubicSpline && entry % 3 != 1;
    for (size_t i = 0; i < width; ++i) slot[i] = mapped[i] - (is_tangent ? origin[i] : 0);
  }
}

Track track_or_rest(const Asset& asset, const Clip& clip, const Track& like) {
  if (const Track* own = find_track(clip, like.node, like.path)) return *own;
  return {.node = like.node, .path = like.path, .times_s = {0}, .values = rest_value(asset, like)};
}

const Track* find_track(const Clip& clip, int node, TrackPath path) {
  const auto found =
      std::ranges::find_if(clip.tracks, [&](const Track& track) { return track.node == node && track.path == path; });
  return found == clip.tracks.end() ? nullptr : &*found;
}

void set_track(Clip& clip, Track track) {
  if (!varies(track)) {
    const Value value = value_at(track, 0);
    track = {.node = track.node, .path = track.path};
    for (const float time_s : {0.0f, clip.duration_s}) append_key(track, time_s, value);
  }
  if (const Track* old = find_track(clip, track.node, track.path)) {
    clip.tracks[old - clip.tracks.data()] = std::move(track);
  } else {
    clip.tracks.push_back(std::move(track));
  }
}

void hold_to_end(Clip& clip) {
  const auto reaches_end = [&](const Track& track) { return track.times_s.back() >= clip.duration_s; };
  if (clip.tracks.empty() || std::ranges::any_of(clip.tracks, reaches_end)) return;
  Track& track = clip.tracks.front();
  if (track.interpolation == Interpolation::kCubicSpline) {
    track = bake_track(track, baking_grid(clip).times_s());
  } else {
    append_key(track, clip.duration_s, value_at(track, clip.duration_s));
  }
}

Clip editable_copy(const Clip& clip) {
  Clip copy = clip;
  copy.source_index = kNone;
  return copy;
}

}  // namespace sinew::keys
