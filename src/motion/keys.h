#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/asset/sampling.h"

// Editing tracks, whatever they animate.
namespace sinew::keys {

/// Keys that are closer than this are the same key.
inline constexpr float kSameTimeS = 1e-4f;

/// What one key holds: a vector, a quaternion or morph weights.
using Value = std::vector<float>;

inline Vec3 as_vec3(std::span<const float> v) { return {v[0], v[1], v[2]}; }
inline Quat as_quat(std::span<const float> v) { return {v[0], v[1], v[2], v[3]}; }
inline Value value_of(Vec3 v) { return {v.x, v.y, v.z}; }
inline Value value_of(Quat q) { return {q.x, q.y, q.z, q.w}; }

Value value_at(const Track& track, float time_s);

/// The step from one value to another. For rotations it is a rotation vector.
Value difference(TrackPath path, const Value& from, const Value& to);

/// `value`, moved on by `share` of a `difference`.
Value advance(TrackPath path, Value value, const Value& step, float share = 1);

float magnitude(const Value& step);

/// Whether the track changes by more than rounding.
bool varies(const Track& track);

/// Adds a key to a linear or stepped track, unless it has one at that time or later.
void append_key(Track& track, float time_s, const Value& value);

/// A key at each time. A stepped track stays stepped, and a cubic one becomes linear.
Track bake_track(const Track& track, std::span<const float> times_s);

/// Replaces every value `v` by `map(v)`, and cubic tangents to match. `map` must be affine.
void map_values(Track& track, const std::function<Value(const Value&)>& map);

/// The clip's own track for the property that `like` animates, or else one that holds its rest value.
Track track_or_rest(const Asset& asset, const Clip& clip, const Track& like);

const Track* find_track(const Clip& clip, int node, TrackPath path);

/// Adds the track, or replaces the one for its property. One that does not vary keeps two keys.
void set_track(Clip& clip, Track track);

/// Makes sure that a key lies at the clip's end, since most formats know no other duration.
void hold_to_end(Clip& clip);

/// A copy that is about to be changed, and so is no longer the one in the model's file.
Clip editable_copy(const Clip& clip);

}  // namespace sinew::keys
