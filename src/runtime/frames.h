#pragma once

#include <algorithm>

#include "runtime/format.h"

// From a time to two rows of keys.
namespace sinew::packed {

inline constexpr uint32_t kMostFrames = 1U << 24U;
/// A clip with more than one frame lasts at least this long.
inline constexpr float kShortestDurationS = 1e-9f;

/// NaN gives 0.
inline float clamp_from_zero(float value, float most) noexcept { return value > 0 ? std::min(value, most) : 0; }

/// Every channel may have a word to itself.
constexpr size_t most_row_words(size_t joints, size_t morphs) { return joints * kPlanesPerGroup + morphs; }

inline bool is_made_for(const ClipHeader& clip, const CharacterHeader& character) noexcept {
  return clip.signature == character.signature && clip.joint_count == character.parents.count &&
         clip.morph_count == character.rest_morphs.count && clip.source.count == 0;
}

/// The rows on both sides of a time, and how far that lies from the first to the second.
struct FramePair {
  const uint32_t* from;
  const uint32_t* to;
  float share;
};

/// The last frame at or before a time, which is at least 0. It has no branch to mispredict, and
/// such floats are in the order of their bits, which are quicker to compare.
inline size_t frame_at(std::span<const float> times_s, float time_s) noexcept {
  size_t frame = 0;
  for (size_t left = times_s.size(); left > 1; left -= left / 2) {
    frame += std::bit_cast<int32_t>(times_s[frame + left / 2]) <= std::bit_cast<int32_t>(time_s) ? left / 2 : 0;
  }
  return frame;
}

inline FramePair frames_at(const ClipHeader& clip, float time_s) noexcept {
  const uint32_t* rows = clip.rows.in(&clip).data();
  const size_t last = clip.frame_count - 1;
  if (last == 0) return {rows, rows, 0};
  time_s = clamp_from_zero(time_s, clip.duration_s);
  size_t frame = 0;
  float share = 0;
  if (clip.times_s.count == 0) {
    const double position = time_s * std::bit_cast<double>(clip.rate);
    frame = static_cast<size_t>(static_cast<int32_t>(position));
    share = static_cast<float>(position - static_cast<int32_t>(frame));
  } else {
    const std::span<const float> times_s = clip.times_s.in(&clip);
    frame = frame_at(times_s, time_s);
    if (frame < last) share = (time_s - times_s[frame]) / (times_s[frame + 1] - times_s[frame]);
  }
  return {rows + frame * clip.row_words, rows + std::min(frame + 1, last) * clip.row_words, share};
}

/// Rotations are blended along the chord between two keys, which runs ahead of the arc in one half
/// and behind it in the other. With D the chord's squared length, blending by
/// `share + D * (first + D * second)` in place of `share` keeps to the arc's even speed. These are
/// the first terms of the series for tan((share - 1/2) * angle) / tan(angle / 2).
struct ArcCorrection {
  float first;
  float second;
};

constexpr ArcCorrection arc_correction(float share) {
  const float off_middle = share - 0.5f;
  const float wave = off_middle * share * (share - 1);
  return {wave * (1.0f / 3), wave * (1.0f / 30 + off_middle * off_middle * (2.0f / 15))};
}

}  // namespace sinew::packed
