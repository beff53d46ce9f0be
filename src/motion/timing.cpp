#include "sinew/motion/timing.h"

#include <algorithm>
#include <utility>

#include "motion/face_tracks.h"
#include "motion/keys.h"

namespace sinew {
namespace {

// A cubic key anywhere on the curve: in-tangent, value and out-tangent. It is flat outside its keys.
keys::Value cubic_key_at(const Track& track, float time_s) {
  const size_t width = track.width();
  const std::vector<float>& times = track.times_s;
  const auto next = static_cast<size_t>(std::ranges::upper_bound(times, time_s + keys::kSameTimeS) - times.begin());
  const size_t key = std::max<size_t>(next, 1) - 1;
  const std::span from = std::span(track.values).subspan(3 * width * key);
  const bool on_key = std::abs(time_s - times[key]) <= keys::kSameTimeS;
  keys::Value out(3 * width);
  for (size_t i = 0; i < width; ++i) {
    const float start = from[width + i];
    const float leave = from[2 * width + i];
    out[width + i] = start;
    if (on_key) {
      out[i] = key > 0 ? from[i] : 0;
      out[2 * width + i] = next < times.size() ? leave : 0;
    } else if (next > 0 && next < times.size()) {
      const float span_s = times[next] - times[key];
      const float t = (time_s - times[key]) / span_s;
      const float chord = (from[4 * width + i] - start) / span_s;
      const float square = 3 * chord - 2 * leave - from[3 * width + i];
      const float cube = leave + from[3 * width + i] - 2 * chord;
      out[width + i] += span_s * t * (leave + t * (square + t * cube));
      out[i] = out[2 * width + i] = leave + t * (2 * square + 3 * t * cube);
    }
  }
  return out;
}

Track trim_track(const Track& track, float from_s, float to_s) {
  Track part{track.node, track.path, track.interpolation};
  const auto add = [&](float time_s) {
    if (track.interpolation != Interpolation::kCubicSpline) {
      const float rounding_s = track.interpolation == Interpolation::kStep ? keys::kSameTimeS : 0;
      keys::append_key(part, time_s - from_s, keys::value_at(track, time_s + rounding_s));
    } else if (part.times_s.empty() || time_s - from_s > part.times_s.back()) {
      const keys::Value key = cubic_key_at(track, time_s);
      part.times_s.push_back(time_s - from_s);
      part.values.insert(part.values.end(), key.begin(), key.end());
    }
  };
  add(from_s);
  for (const float time_s : track.times_s) {
    if (time_s > from_s + keys::kSameTimeS && time_s < to_s - keys::kSameTimeS) add(time_s);
  }
  add(to_s);
  return part;
}

void trim_markers(ClipInfo& info, float from_s, float to_s) {
  const auto moved = [&](float time_s) { return std::clamp(time_s, from_s, to_s) - from_s; };
  const auto is_outside = [&](float start_s, float end_s) {
    return end_s < from_s - keys::kSameTimeS || start_s > to_s + keys::kSameTimeS;
  };
  std::erase_if(info.events, [&](const ClipEvent& event) { return is_outside(event.time_s, event.time_s); });
  for (ClipEvent& event : info.events) event.time_s = moved(event.time_s);
  if (!info.contacts) return;
  std::erase_if(*info.contacts, [&](const Contact& contact) { return is_outside(contact.start_s, contact.end_s); });
  for (Contact& contact : *info.contacts) contact = {contact.part, moved(contact.start_s), moved(contact.end_s)};
}

void speed_up_track(Track& track, double factor) {
  float last_s = -1;
  for (float& time_s : track.times_s) {
    time_s = last_s = std::max(static_cast<float>(time_s / factor), std::nextafter(last_s, INFINITY));
  }
  if (track.interpolation != Interpolation::kCubicSpline) return;
  const size_t width = track.width();
  for (size_t i = 0; i < track.values.size(); ++i) {
    if (i / width % 3 != 1) track.values[i] *= static_cast<float>(factor);
  }
}

}  // namespace

Clip trim_clip(const Clip& clip, float from_s, float to_s) {
  Clip part{.name = clip.name, .duration_s = to_s - from_s, .info = clip.info};
  for (const Track& track : clip.tracks) part.tracks.push_back(trim_track(track, from_s, to_s));
  trim_markers(part.info, from_s, to_s);
  part.info.face = edit_face(clip.info.face, [&](const Track& track) { return trim_track(track, from_s, to_s); });
  part.info.loop = clip.info.loop && part.duration_s > clip.duration_s - keys::kSameTimeS;
  return part;
}

std::vector<Clip> split_clip(const Clip& clip, std::span<const float> cuts_s) {
  std::vector<Clip> parts;
  float from_s = 0;
  for (const float cut_s : cuts_s) {
    Clip& part = parts.emplace_back(trim_clip(clip, std::exchange(from_s, cut_s), cut_s));
    std::erase_if(part.info.events,
                  [&](const ClipEvent& event) { return event.time_s >= part.duration_s - keys::kSameTimeS; });
  }
  parts.push_back(trim_clip(clip, from_s, clip.duration_s));
  return parts;
}

Clip change_speed(const Clip& clip, double factor) {
  const auto retime = [factor](float& time_s) { time_s = static_cast<float>(time_s / factor); };
  Clip changed = keys::editable_copy(clip);
  retime(changed.duration_s);
  for (Track& track : changed.tracks) {
    speed_up_track(track, factor);
    changed.duration_s = std::max(changed.duration_s, track.times_s.back());
  }
  ClipInfo& info = changed.info;
  info.fps = frame_rate_of(clip) * factor;
  info.ground_velocity_m_s *= static_cast<float>(factor);
  for (ClipEvent& event : info.events) retime(event.time_s);
  info.face = edit_face(info.face, [factor](Track track) {
    speed_up_track(track, factor);
    return track;
  });
  if (!info.contacts) return changed;
  for (Contact& contact : *info.contacts) {
    retime(contact.start_s);
    retime(contact.end_s);
  }
  return changed;
}

Clip resample_clip(const Clip& clip, double fps) {
  FrameGrid grid = FrameGrid::at_rate(fps, clip.duration_s);
  grid.duration_s = static_cast<float>(static_cast<double>(grid.count - 1) / fps);
  const Clip stretched =
      change_speed(clip, grid.count > 1 ? static_cast<double>(clip.duration_s) / grid.duration_s : 1);
  Clip sampled{.name = clip.name, .duration_s = grid.duration_s, .info = stretched.info};
  sampled.info.fps = fps;
  const std::vector<float> times_s = grid.times_s();
  for (const Track& track : stretched.tracks) keys::set_track(sampled, keys::bake_track(track, times_s));
  return sampled;
}

}  // namespace sinew
