#include "asset/frame_player.h"

#include <array>

namespace sinew {

bool is_moving(const Track& track) {
  constexpr float kRounding = 1e-5f;
  const size_t width = track.width();
  if (track.interpolation == Interpolation::kCubicSpline) return track.times_s.size() > 1;
  float size = 1e-3f;
  for (size_t i = 0; i < width; ++i) size = std::max(size, std::abs(track.values[i]));
  for (size_t key = width; key < track.values.size(); key += width) {
    for (size_t i = 0; i < width; ++i) {
      if (std::abs(track.values[key + i] - track.values[i]) > kRounding * size) return true;
    }
  }
  return false;
}

FramePlayer::FramePlayer(const Clip& clip, NodePose rest, std::span<const int> nodes) : pose_(std::move(rest)) {
  std::vector<bool> wanted(pose_.size());
  for (const int node : nodes) wanted[node] = true;
  for (const Track& track : clip.tracks) {
    if (!wanted[track.node] || track.path == TrackPath::kMorphWeights) continue;
    Cursor cursor{&track};
    play(cursor, 0);
    if (is_moving(track)) cursors_.push_back(cursor);
  }
}

const NodePose& FramePlayer::advance_to(float time_s) {
  for (Cursor& cursor : cursors_) play(cursor, time_s);
  return pose_;
}

inline void FramePlayer::play(Cursor& cursor, float time_s) {
  const Track& track = *cursor.track;
  const std::vector<float>& times_s = track.times_s;
  const float rounding_s = 1e-5f + 2e-7f * time_s;
  while (cursor.key + 1 < times_s.size() && times_s[cursor.key + 1] <= time_s + rounding_s) ++cursor.key;

  const size_t width = track.path == TrackPath::kRotation ? 4 : 3;
  const float* v = &track.values[cursor.key * width];
  std::array<float, 4> between;
  if (time_s - times_s[cursor.key] > rounding_s || track.interpolation == Interpolation::kCubicSpline) {
    sample_track(track, time_s, std::span(between).first(width));
    v = between.data();
  }
  Transform& local = pose_[track.node];
  if (track.path == TrackPath::kRotation) {
    local.rotation = {v[0], v[1], v[2], v[3]};
  } else {
    (track.path == TrackPath::kTranslation ? local.translation : local.scale) = {v[0], v[1], v[2]};
  }
}

}  // namespace sinew
