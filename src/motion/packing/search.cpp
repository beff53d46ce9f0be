#include "motion/packing/search.h"

#include <algorithm>

#include "motion/packing/encoder.h"

namespace sinew::packing {
namespace {

// Plays encodings at the check times, and compares them with the source.
class Trials {
 public:
  Trials(const Source& source, const ErrorMeter& meter, const Timeline& timeline)
      : source_(source), meter_(meter), timeline_(timeline) {
    constexpr size_t kMostRememberedJoints = 2'000'000;
    const size_t count = std::min(timeline.check_times_s.size(), kMostRememberedJoints / source.joints().size());
    for (size_t i = 0; i < count; ++i) exact_.push_back(exact_pose(i));
  }

  packed::ClipData clip_of(const Encoding& encoding) const {
    packed::ClipData clip{.blocks = encoding.blocks(), .rows = encoding.rows()};
    clip.header = {.joint_count = static_cast<uint16_t>(source_.joints().size()),
                   .morph_count = static_cast<uint16_t>(source_.morph_count()),
                   .duration_s = source_.duration_s(),
                   .row_words = static_cast<uint32_t>(encoding.row_words())};
    if (encoding.row_words() == 0) return clip;
    clip.header.frame_count = static_cast<uint32_t>(timeline_.frames.size());
    if (!timeline_.is_even) {
      for (const Moment moment : timeline_.frames) clip.times_s.push_back(moment.time_s);
    }
    return clip;
  }

  // The worst error of each joint, and then of the morphs. `bytes` is the encoding, written out.
  std::vector<float> errors_m(const Encoding& encoding, ByteView bytes) const {
    const auto& header = *reinterpret_cast<const packed::ClipHeader*>(bytes.data());
    std::vector<float> worst_m(source_.joints().size() + 1);
    packed::FramePair decoded{};
    FlatPose from;
    FlatPose to;
    for (size_t i = 0; i < timeline_.check_times_s.size(); ++i) {
      const packed::FramePair frames = packed::frames_at(header, timeline_.check_times_s[i]);
      if (frames.from != decoded.from) {
        from = frames.from == decoded.to ? to : encoding.decode(frames.from);
        to = encoding.decode(frames.to);
        decoded = frames;
      }
      const PlacedPose played = meter_.place(source_.between(from, to, frames.share));
      if (i < exact_.size()) {
        meter_.compare(exact_[i], played, worst_m);
      } else {
        meter_.compare(exact_pose(i), played, worst_m);
      }
    }
    return worst_m;
  }

 private:
  PlacedPose exact_pose(size_t check) const { return meter_.place(source_.sample(timeline_.check_times_s[check])); }

  const Source& source_;
  const ErrorMeter& meter_;
  const Timeline& timeline_;
  std::vector<PlacedPose> exact_;
};

// A joint's error shows in all below it, so it answers for the worst of those.
void steer_steps(const Source& source, std::vector<float> errors_m, float aim_m, float most_growth,
                 std::span<float> steps_m) {
  constexpr float kMostShrinking = 0.5f;
  for (size_t joint = source.joints().size(); joint-- > 0;) {
    const int parent = source.joints()[joint].parent;
    if (parent != kNone) errors_m[parent] = std::max(errors_m[parent], errors_m[joint]);
  }
  for (size_t i = 0; i < steps_m.size(); ++i) {
    const float factor = errors_m[i] > 0 ? std::clamp(aim_m / errors_m[i], kMostShrinking, most_growth) : 1;
    steps_m[i] = std::clamp(steps_m[i] * factor, aim_m / 256, aim_m * 4);
  }
}

bool are_storable(const Source& source, const Keys& keys) {
  constexpr float kLargestValue = 1e9f;
  for (size_t channel = 0; channel < source.rest().size(); ++channel) {
    const Interval range = keys.range(channel);
    if (!(range.low <= range.high && range.farthest() <= kLargestValue)) return false;
  }
  return true;
}

}  // namespace

std::optional<Compressed> compress(const Source& source, const ErrorMeter& meter, const Timeline& timeline,
                                   float tolerance_m) {
  const Keys keys(source, meter, timeline.frames);
  if (!are_storable(source, keys)) return std::nullopt;
  const Trials trials(source, meter, timeline);

  // Long clips get fewer rounds of looking for a smaller size. Further rounds only tighten.
  constexpr size_t kJointsToSpend = 10'000'000;
  constexpr size_t kMostTighteningRounds = 12;
  constexpr float kAim = 0.95f;
  const size_t rounds =
      std::clamp<size_t>(kJointsToSpend / (timeline.check_times_s.size() * source.joints().size()), 1, 16);

  std::vector<float> steps_m(source.joints().size() + 1, 0.7f * tolerance_m);
  Compressed best;
  size_t best_size = SIZE_MAX;
  for (size_t round = 0; round < rounds + kMostTighteningRounds; ++round) {
    const Encoding encoding(source, keys, plan_bits(source, keys, steps_m));
    packed::ClipData clip = trials.clip_of(encoding);
    const Bytes bytes = packed::write_clip(clip);
    const std::vector<float> errors_m = trials.errors_m(encoding, bytes);
    const float worst_m = std::ranges::max(errors_m);
    if (!std::isfinite(worst_m)) return std::nullopt;
    if (worst_m <= tolerance_m ? bytes.size() < best_size : worst_m < 0.9f * best.worst_error_m) {
      best = {std::move(clip), worst_m};
      if (worst_m <= tolerance_m) best_size = bytes.size();
    }
    const bool is_searching = round + 1 < rounds;
    if (!is_searching && best.worst_error_m <= tolerance_m) break;
    steer_steps(source, errors_m, (is_searching ? kAim : 0.8f) * tolerance_m,
                is_searching ? 1 + 0.5f / static_cast<float>(round + 1) : 1, steps_m);
  }
  return best;
}

}  // namespace sinew::packing
