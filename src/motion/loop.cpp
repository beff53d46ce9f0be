#include "sinew/motion/loop.h"

#include <algorithm>
#include <array>

#include "motion/face_tracks.h"
#include "motion/keys.h"
#include "motion/placement.h"
#include "motion/seam.h"
#include "sinew/motion/timing.h"

namespace sinew {
namespace {

using keys::Value;

constexpr float kSeamlessDeg = 0.5f;
constexpr float kSeamlessShare = 0.003f;
constexpr float kSeamlessOther = 0.01f;
constexpr float kRoundingGap = 1e-3f;
constexpr float kVelocityBlendS = 0.2f;  // Short, because matching a velocity bends the curve before it.

float lead_in_of(const Clip& clip) {
  std::optional<float> first_s;
  for (const Track& track : clip.tracks) {
    if (keys::varies(track)) first_s = std::min(first_s.value_or(clip.duration_s), track.times_s.front());
  }
  return first_s.value_or(0);
}

// The clip's first frames, as the next cycle has them.
Clip next_cycle(const MotionRig& rig, const Clip& clip) {
  const float step_s = baking_grid(clip).step_s();
  const Clip start = trim_clip(clip, 0, 2 * step_s);
  return place_clip(rig, start, carriers_of(rig, std::array{&clip}), std::array{0.0f, step_s, 2 * step_s},
                    std::array{placement_after(rig, clip, clip)});
}

// The value one frame after the end, if the motion went on as it was.
Value extrapolate(const Track& track, float end_s, float step_s) {
  Value end = keys::value_at(track, end_s);
  if (track.interpolation == Interpolation::kStep) return end;
  return keys::advance(track.path, end, keys::difference(track.path, keys::value_at(track, end_s - step_s), end));
}

bool stops_one_frame_short(const Clip& clip, const Clip& next) {
  const float step_s = baking_grid(clip).step_s();
  float gap = 0;
  float gap_a_frame_later = 0;
  for (const Track& track : clip.tracks) {
    if (track.path != TrackPath::kRotation) continue;
    const Value start = keys::value_at(*keys::find_track(next, track.node, track.path), 0);
    gap += keys::magnitude(keys::difference(track.path, keys::value_at(track, clip.duration_s), start));
    gap_a_frame_later +=
        keys::magnitude(keys::difference(track.path, extrapolate(track, clip.duration_s, step_s), start));
  }
  return gap_a_frame_later < 0.6f * gap;
}

Value change_of(const Value& from, const Value& to) { return keys::difference(TrackPath::kTranslation, from, to); }

// How much the velocity changes at the second of three values.
float kink_at(TrackPath path, std::span<const Value> values) {
  return keys::magnitude(
      change_of(keys::difference(path, values[0], values[1]), keys::difference(path, values[1], values[2])));
}

// A kink at the seam that is not far beyond the track's sharpest belongs to the motion, as a footfall does.
float kink_of_its_own(TrackPath path, std::span<const Value> values) {
  float sharpest = 0;
  for (size_t i = 0; i + 2 < values.size(); ++i) sharpest = std::max(sharpest, kink_at(path, values.subspan(i)));
  return 2 * sharpest;
}

std::vector<Value> values_at(const Track& track, std::span<const float> times_s) {
  std::vector<Value> values(times_s.size());
  std::ranges::transform(times_s, values.begin(), [&](float time_s) { return keys::value_at(track, time_s); });
  return values;
}

Clip with_one_more_frame(const Clip& clip) {
  const FrameGrid grid = baking_grid(clip);
  const std::vector<float> times_s = grid.times_s();
  Clip longer{.name = clip.name, .duration_s = clip.duration_s + grid.step_s(), .info = clip.info};
  for (const Track& track : clip.tracks) {
    Track baked = keys::bake_track(track, times_s);
    const std::vector<Value> values = values_at(track, times_s);
    const Value onwards = extrapolate(track, clip.duration_s, grid.step_s());
    const bool comes_round =
        keys::magnitude(keys::difference(track.path, onwards, values[0])) <= kink_of_its_own(track.path, values);
    keys::append_key(baked, longer.duration_s, comes_round ? values[0] : onwards);
    keys::set_track(longer, std::move(baked));
  }
  if (!longer.info.contacts) return longer;
  for (Contact& contact : *longer.info.contacts) {
    if (contact.end_s > clip.duration_s - keys::kSameTimeS) contact.end_s = longer.duration_s;
  }
  return longer;
}

size_t frames_in(float span_s, const FrameGrid& grid, size_t least) {
  return std::min(std::max(least, static_cast<size_t>(std::lround(std::min(span_s, grid.duration_s) / grid.step_s()))),
                  grid.count - 1);
}

void meet_pose(TrackPath path, std::span<Value> blend, const Value& target) {
  const Value gap = keys::difference(path, blend.back(), target);
  for (size_t i = 1; i < blend.size(); ++i) {
    blend[i] =
        keys::advance(path, blend[i], gap, smoothstep(0, static_cast<float>(blend.size() - 1), static_cast<float>(i)));
  }
}

// Bends the last frames until the velocity changes by no more than `natural` at the seam.
void meet_velocity(TrackPath path, std::span<Value> blend, std::span<const Value> next, float natural) {
  const size_t last = blend.size() - 1;
  const Value arriving = keys::difference(path, blend[last - 1], blend[last]);
  const Value leaving = keys::difference(path, next[0], next[1]);
  const Value kink = change_of(arriving, leaving);
  if (keys::magnitude(kink) <= natural) return;
  const float excess = 1 - natural / keys::magnitude(kink);
  for (size_t i = 1; i < last; ++i) {
    const float rise = static_cast<float>(i) / static_cast<float>(last - 1);
    blend[i] = keys::advance(path, blend[i], kink, -excess * static_cast<float>(last - i) * rise * rise);
  }
}

Track close_track(const Track& track, const Track& next, const FrameGrid& grid, float blend_s) {
  const std::vector<float> times_s = grid.times_s();
  const std::vector<Value> own = values_at(track, times_s);
  const std::vector<Value> start = values_at(next, std::array{0.0f, grid.step_s(), 2 * grid.step_s()});
  std::vector<Value> values = own;
  meet_pose(track.path, std::span(values).last(frames_in(blend_s, grid, 1) + 1), start[0]);
  if (grid.count > 4 && track.path != TrackPath::kMorphWeights) {  // Overshoot would take a weight out of its range.
    const bool met_already = keys::magnitude(keys::difference(track.path, own.back(), start[0])) < kRoundingGap;
    const float natural = met_already
                              ? kink_of_its_own(track.path, own)
                              : std::max(kink_at(track.path, std::span(own).last(3)), kink_at(track.path, start));
    meet_velocity(track.path, std::span(values).last(frames_in(std::min(blend_s, kVelocityBlendS), grid, 2) + 1), start,
                  natural);
  }
  Track closed{.node = track.node, .path = track.path};
  for (size_t frame = 0; frame < grid.count; ++frame) keys::append_key(closed, times_s[frame], values[frame]);
  return closed;
}

// A switch that is keyed in steps is not blended. One that steps on every frame is baked motion.
bool is_switch(const Track& track, const FrameGrid& grid) {
  return track.interpolation == Interpolation::kStep &&
         (track.path >= TrackPath::kScale || 2 * track.times_s.size() < grid.count);
}

Track close_switch(const Track& track, const Track& next, float end_s) {
  Track closed{track.node, track.path, track.interpolation};
  for (const float time_s : track.times_s) {
    if (time_s < end_s - keys::kSameTimeS) keys::append_key(closed, time_s, keys::value_at(track, time_s));
  }
  keys::append_key(closed, end_s, keys::value_at(next, 0));
  return closed;
}

}  // namespace

LoopSeam seam_between(const MotionRig& rig, const Clip& last, const Clip& next) {
  LoopSeam seam;
  for (const Clip* clip : {&last, &next}) {
    for (const Track& track : clip->tracks) {
      const Value gap =
          keys::difference(track.path, keys::value_at(keys::track_or_rest(*rig.asset, last, track), last.duration_s),
                           keys::value_at(keys::track_or_rest(*rig.asset, next, track), 0));
      const int parent = rig.tree.parent(track.node);
      if (track.path == TrackPath::kTranslation) {
        seam.gap_m = std::max(seam.gap_m,
                              length((parent == kNone ? Affine{} : rig.reference[parent]).vector(keys::as_vec3(gap))));
      } else if (track.path != TrackPath::kRotation) {
        seam.other_gap = std::max(seam.other_gap, keys::magnitude(gap));
      } else if (degrees(keys::magnitude(gap)) > seam.angle_deg) {
        seam.angle_deg = degrees(keys::magnitude(gap));
        seam.node = track.node;
      }
    }
  }
  seam.seamless =
      seam.angle_deg < kSeamlessDeg && seam.gap_m < kSeamlessShare * rig.size_m && seam.other_gap < kSeamlessOther;
  return seam;
}

LoopSeam measure_seam(const MotionRig& rig, const Clip& clip) {
  const Clip next = next_cycle(rig, clip);
  LoopSeam seam = seam_between(rig, clip, next);
  seam.stops_short = !seam.seamless && stops_one_frame_short(clip, next);
  seam.lead_in_s = lead_in_of(clip);
  return seam;
}

Clip close_loop(const MotionRig& rig, const Clip& clip, float blend_s) {
  Clip closed = trim_clip(clip, lead_in_of(clip), clip.duration_s);
  if (measure_seam(rig, closed).stops_short) closed = with_one_more_frame(closed);
  closed.info.loop = true;
  const FrameGrid grid = baking_grid(closed);
  if (grid.count < 2) return closed;
  for (const Track& start : next_cycle(rig, closed).tracks) {
    const Track track = keys::track_or_rest(*rig.asset, closed, start);
    keys::set_track(closed, is_switch(track, grid) ? close_switch(track, start, closed.duration_s)
                                                   : close_track(track, start, grid, blend_s));
  }
  closed.info.face =
      edit_face(closed.info.face, [&](const Track& track) { return close_track(track, track, grid, blend_s); });
  return closed;
}

}  // namespace sinew
