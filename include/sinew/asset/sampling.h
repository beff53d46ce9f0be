#pragma once

#include <span>
#include <vector>

#include "sinew/asset/clip.h"
#include "sinew/core/transform.h"

namespace sinew {

/// The track's value at a time, as glTF defines it. `out` has `track.width()` entries.
void sample_track(const Track& track, float time_s, std::span<float> out);

/// Overwrites what the clip animates in `pose`, which has a transform for every node.
/// Morph weights are left to `sample_track`.
void sample_clip(const Clip& clip, float time_s, std::span<Transform> pose);

/// The rate that the clip states, or else the one that its keys lie on, or else 30.
double frame_rate_of(const Clip& clip);

/// Evenly spaced times from 0 to a duration, both ends included.
struct FrameGrid {
  size_t count = 1;
  float duration_s = 0;

  /// The grid whose step is nearest to `1 / fps`.
  static FrameGrid at_rate(double fps, float duration_s);

  float step_s() const { return count > 1 ? duration_s / static_cast<float>(count - 1) : 0; }
  float time_s(size_t frame) const;
  std::vector<float> times_s() const;
};

/// The grid to bake a clip on: its own rate, raised where that is too coarse for its curves.
FrameGrid baking_grid(const Clip& clip);

/// A linear track with a key at each time, or just at the first and last if the value never changes.
/// Neighbouring rotations are put in one hemisphere.
Track make_track(int node, std::span<const float> times_s, std::span<const Quat> rotations);
Track make_track(int node, TrackPath path, std::span<const float> times_s, std::span<const Vec3> values);

}  // namespace sinew
