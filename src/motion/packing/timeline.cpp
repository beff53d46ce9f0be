#include "motion/packing/timeline.h"

#include <algorithm>

#include "sinew/asset/sampling.h"

namespace sinew::packing {
namespace {

constexpr std::array kCheckedShares{0.25f, 0.5f, 0.75f};

std::vector<Moment> key_moments(const Source& source) {
  if (source.moving().empty() || source.duration_s() < packed::kShortestDurationS) return {Moment{}};
  std::vector<Moment> moments{{0}, {source.duration_s()}};
  const std::vector<float>* last_times_s = nullptr;
  for (const Source::Moving& moving : source.moving()) {
    const Track& track = *moving.track;
    const bool steps = track.interpolation == Interpolation::kStep;
    if (!steps && last_times_s != nullptr && *last_times_s == track.times_s) continue;
    for (size_t key = 0; key < track.times_s.size() && track.times_s[key] <= source.duration_s(); ++key) {
      if (steps && (key == 0 || std::ranges::equal(key_value(track, key), key_value(track, key - 1)))) continue;
      moments.push_back({track.times_s[key]});
      if (steps) moments.push_back({track.times_s[key], false});
    }
    if (!steps) last_times_s = &track.times_s;
  }
  std::ranges::sort(moments);
  moments.erase(std::unique(moments.begin(), moments.end()), moments.end());
  return moments;
}

class FrameChooser {
 public:
  FrameChooser(const Source& source, const ErrorMeter& meter, float tolerance_m)
      : source_(source), meter_(meter), tolerance_m_(tolerance_m) {}

  // Halves each gap until the source is straight in it. It stops short once it has over `most`.
  std::vector<Moment> refined(std::span<const Moment> keys, size_t most) const {
    std::vector<Moment> frames{keys.front()};
    for (size_t key = 1; key < keys.size() && frames.size() <= most; ++key) split(keys[key], 0, frames);
    return frames;
  }

  // From each frame that is kept, reaches as far as a straight line passes all those between.
  std::vector<Moment> thinned(std::span<const Moment> frames) const {
    constexpr size_t kLongestReach = 256;
    std::vector<Moment> kept{frames.front()};
    for (size_t from = 0; from + 1 < frames.size();) {
      const size_t most = std::min(kLongestReach, frames.size() - 1 - from);
      size_t good = 1;
      size_t bad = most + 1;
      while (good + 1 < bad) {
        const size_t reach = bad > most ? std::min(2 * good, most) : (good + bad) / 2;
        (is_straight(frames.subspan(from, reach + 1)) ? good : bad) = reach;
      }
      from += good;
      kept.push_back(frames[from]);
    }
    return kept;
  }

  // Whether playing the frames as evenly spaced shifts none of them visibly.
  bool is_even(std::span<const Moment> frames) const {
    const FrameGrid grid{frames.size(), source_.duration_s()};
    for (size_t frame = 0; frame < frames.size(); ++frame) {
      const float off_s = std::abs(frames[frame].time_s - grid.time_s(frame));
      if (!frames[frame].after_step || off_s > 0.01f * grid.step_s()) return false;
      if (off_s > 0 && !is_near(source_.sample(frames[frame].time_s), grid.time_s(frame))) return false;
    }
    return true;
  }

 private:
  bool is_near(const FlatPose& pose, float time_s) const {
    return meter_.distance_m(source_.sample(time_s), pose) <= tolerance_m_;
  }

  bool is_straight(std::span<const Moment> frames) const {
    const FlatPose from = source_.sample(frames.front().sample_time_s());
    const FlatPose to = source_.sample(frames.back().sample_time_s());
    const float start_s = frames.front().time_s;
    const float span_s = frames.back().time_s - start_s;
    if (span_s == 0) return true;
    const auto passes = [&](float time_s) {
      return time_s >= frames.back().time_s || is_near(source_.between(from, to, (time_s - start_s) / span_s), time_s);
    };
    return std::ranges::all_of(frames.subspan(1, frames.size() - 2),
                               [&](Moment inner) { return inner.after_step && passes(inner.time_s); }) &&
           std::ranges::all_of(kCheckedShares, [&](float share) { return passes(start_s + span_s * share); });
  }

  void split(Moment end, int depth, std::vector<Moment>& frames) const {
    constexpr int kDeepest = 10;
    const Moment start = frames.back();
    const Moment middle{start.time_s + (end.time_s - start.time_s) / 2};
    if (depth == kDeepest || middle.time_s <= start.time_s || middle.time_s >= end.time_s ||
        is_straight(std::array{start, end})) {
      frames.push_back(end);
      return;
    }
    split(middle, depth + 1, frames);
    split(end, depth + 1, frames);
  }

  const Source& source_;
  const ErrorMeter& meter_;
  float tolerance_m_;
};

std::vector<float> check_times_of(std::span<const Moment> frames) {
  std::vector<float> times_s;
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    times_s.push_back(frames[frame].sample_time_s());
    const float span_s = frame + 1 < frames.size() ? frames[frame + 1].time_s - frames[frame].time_s : 0;
    if (span_s == 0) continue;
    for (const float share : kCheckedShares) times_s.push_back(frames[frame].time_s + span_s * share);
  }
  return times_s;
}

// Far from the origin, floats round by more than a fine tolerance, and no number of frames meets it.
float rounding_m(const Source& source, const ErrorMeter& meter, std::span<const Moment> keys) {
  constexpr size_t kLooks = 64;
  constexpr float kRoundingPerMetre = 4e-7f;
  float farthest_m = 1;
  for (size_t look = 0; look <= kLooks; ++look) {
    const FlatPose pose = source.sample(keys[(keys.size() - 1) * look / kLooks].time_s);
    for (const Affine& joint : meter.place(pose).model_from_joint) {
      farthest_m = std::max(farthest_m, length(joint.translation));
    }
  }
  return farthest_m * kRoundingPerMetre;
}

}  // namespace

std::optional<Timeline> choose_frames(const Source& source, const ErrorMeter& meter, float tolerance_m, size_t most) {
  const std::vector<Moment> keys = key_moments(source);
  if (keys.size() > most) return std::nullopt;
  const FrameChooser chooser(source, meter, std::max(tolerance_m, rounding_m(source, meter, keys)));
  Timeline timeline{.frames = chooser.refined(keys, most)};
  if (timeline.frames.size() > most) return std::nullopt;
  timeline.is_even = chooser.is_even(timeline.frames);
  timeline.check_times_s = check_times_of(timeline.frames);

  // Even frames are found with no search, and leave the whole error to rounding.
  constexpr double kWorthThinning = 0.7;
  std::vector<Moment> fewer = chooser.thinned(timeline.frames);
  if (static_cast<double>(fewer.size()) <= kWorthThinning * static_cast<double>(timeline.frames.size())) {
    timeline.frames = std::move(fewer);
    timeline.is_even = timeline.frames.size() == 2;
  }
  return timeline;
}

}  // namespace sinew::packing
