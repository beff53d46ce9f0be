#include "motion/face_tracks.h"

#include <algorithm>

#include "motion/keys.h"

namespace sinew {
namespace {

Track expression_track(const FaceKeys& face, const std::string& name) {
  Track track{.path = TrackPath::kMorphWeights};
  if (const auto own = std::ranges::find(face.expressions, name, &ExpressionTrack::name);
      own != face.expressions.end()) {
    for (const ExpressionKey& key : own->keys) keys::append_key(track, key.time_s, {key.weight});
  }
  if (track.times_s.empty()) keys::append_key(track, 0, {0});
  return track;
}

Track gaze_track(const FaceKeys& face) {
  Track track{.path = TrackPath::kRotation};
  for (const GazeKey& key : face.gaze) keys::append_key(track, key.time_s, keys::value_of(key.turn));
  if (track.times_s.empty()) keys::append_key(track, 0, keys::value_of(Quat{}));
  return track;
}

}  // namespace

FaceKeys edit_face(const FaceKeys& face, const std::function<Track(Track)>& edit) {
  return combine_faces(face, {}, [&](Track track, const Track& /*neutral*/) { return edit(std::move(track)); });
}

FaceKeys combine_faces(const FaceKeys& first, const FaceKeys& second,
                       const std::function<Track(Track, Track)>& combine) {
  FaceKeys result;
  for (const FaceKeys* face : {&first, &second}) {
    for (const ExpressionTrack& expression : face->expressions) {
      const std::string& name = expression.name;
      if (std::ranges::count(result.expressions, name, &ExpressionTrack::name) > 0) continue;
      const Track track = combine(expression_track(first, name), expression_track(second, name));
      result.expressions.push_back({name});
      for (const float time_s : track.times_s) {
        result.expressions.back().keys.push_back({time_s, std::clamp(keys::value_at(track, time_s)[0], 0.0f, 1.0f)});
      }
    }
  }
  if (first.gaze.empty() && second.gaze.empty()) return result;
  const Track gaze = combine(gaze_track(first), gaze_track(second));
  for (const float time_s : gaze.times_s) result.gaze.push_back({time_s, keys::as_quat(keys::value_at(gaze, time_s))});
  return result;
}

}  // namespace sinew
