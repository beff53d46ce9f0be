#include "sinew/body/face_sampling.h"

namespace sinew {
namespace {

// `blend(from, to, share)` for the keys on either side of a time.
template <typename Key, typename Blend>
auto between_keys(std::span<const Key> keys, float time_s, Blend blend) {
  const auto after = std::ranges::upper_bound(keys, time_s, {}, &Key::time_s);
  if (after == keys.begin()) return blend(keys.front(), keys.front(), 0.0f);
  if (after == keys.end()) return blend(keys.back(), keys.back(), 0.0f);
  const Key& before = after[-1];
  return blend(before, *after, (time_s - before.time_s) / (after->time_s - before.time_s));
}

}  // namespace

float weight_at(const ExpressionTrack& track, float time_s) noexcept {
  if (track.keys.empty()) return 0;
  return between_keys(std::span(track.keys), time_s, [](ExpressionKey from, ExpressionKey to, float share) {
    return from.weight + (to.weight - from.weight) * share;
  });
}

Quat gaze_at(std::span<const GazeKey> keys, float time_s) noexcept {
  if (keys.empty()) return {};
  return between_keys(keys, time_s, [](const GazeKey& from, const GazeKey& to, float share) {
    return slerp(from.turn, to.turn, share);
  });
}

Gaze gaze_along(Vec3 direction) noexcept {
  const auto [x, y, z] = direction.as<double>();
  return {static_cast<float>(strict::atan2(x, z)), static_cast<float>(strict::atan2(-y, std::sqrt(x * x + z * z)))};
}

Quat turn_of(Gaze gaze) noexcept { return axis_angle(kUp, gaze.yaw_rad) * axis_angle(kLeft, gaze.pitch_rad); }

}  // namespace sinew
