#include "formats/fbx/sample_times.h"

#include <algorithm>
#include <cmath>

namespace sinew::fbx {
namespace {

// Exporters round frame times in different ways. Times closer than this are one time.
constexpr double kSameTimeS = 1e-4;

void add_key_times(const Take& take, const Curve& curve, std::vector<double>& times_s) {
  const auto add = [&](double time_s) {
    if (time_s > take.begin_s - kSameTimeS && time_s < take.end_s + kSameTimeS) times_s.push_back(time_s);
  };
  for (size_t i = 0; i < curve.keys.size(); ++i) {
    const Key& key = curve.keys[i];
    add(key.time_s);
    if ((key.flags & kKeyConstant) == 0 || i + 1 == curve.keys.size()) continue;
    // Constant keys on every frame are a recording, not a stepped pose.
    const Key& next = curve.keys[i + 1];
    if (next.value == key.value || (next.time_s - key.time_s) * take.fps < 1.5) continue;
    add((key.flags & kKeyTakesNext) != 0 ? key.time_s + kStepRiseS : next.time_s - kStepRiseS);
  }
}

std::vector<double> all_key_times(const Take& take, std::span<const Curve* const> curves) {
  std::vector<double> all;
  std::vector<double> own;
  std::vector<double> merged;
  for (const Curve* curve : curves) {
    own.clear();
    merged.clear();
    add_key_times(take, *curve, own);
    std::ranges::set_union(all, own, std::back_inserter(merged));
    all.swap(merged);
  }
  return all;
}

std::vector<double> frame_times(const Take& take, std::span<const Curve* const> curves) {
  double from_s = take.end_s;
  double to_s = take.begin_s;
  for (const Curve* curve : curves) {
    from_s = std::min(from_s, curve->before.type == 'C' ? curve->keys.front().time_s : take.begin_s);
    to_s = std::max(to_s, curve->after.type == 'C' ? curve->keys.back().time_s : take.end_s);
  }
  const auto frame_at = [&](double time_s) {
    return static_cast<int64_t>((std::clamp(time_s, take.begin_s, take.end_s) - take.begin_s) * take.fps);
  };
  std::vector<double> times_s{take.begin_s};
  for (int64_t frame = frame_at(from_s) + 1; frame <= frame_at(to_s); ++frame) {
    const double time_s = take.begin_s + static_cast<double>(frame) / take.fps;
    if (time_s < take.end_s - kSameTimeS) times_s.push_back(time_s);
  }
  if (take.end_s > take.begin_s + kSameTimeS) times_s.push_back(take.end_s);
  return times_s;
}

}  // namespace

std::vector<SampleTime> sample_times(const Take& take, std::span<const Curve* const> curves) {
  const std::vector<double> keys_s = all_key_times(take, curves);
  std::vector<SampleTime> times;
  const auto add = [&](double file_s, double shown_s, bool is_key) {
    const auto clip_s = static_cast<float>(shown_s - take.begin_s);
    if (times.empty() || clip_s > times.back().clip_s) times.push_back({file_s, clip_s, is_key});
  };
  auto key = keys_s.begin();
  for (const double frame_s : frame_times(take, curves)) {
    for (; key != keys_s.end() && *key < frame_s - kSameTimeS; ++key) {
      if (!times.empty() && *key > times.back().file_s + kSameTimeS) add(*key, *key, true);
    }
    // A key on a frame is evaluated at its own time, or rounding could fall on the wrong side of a step.
    std::optional<double> on_frame_s;
    for (; key != keys_s.end() && *key <= frame_s + kSameTimeS; ++key) on_frame_s = *key;
    add(on_frame_s.value_or(frame_s), frame_s, on_frame_s.has_value());
  }
  return times;
}

double faster_key_rate(const Take& take, const Curve& curve) {
  constexpr size_t kFewestKeys = 8;
  const std::vector<Key>& keys = curve.keys;
  if (keys.size() < kFewestKeys) return 0;
  const double rate = static_cast<double>(keys.size() - 1) / (keys.back().time_s - keys.front().time_s);
  if (!(rate > 1.01 * take.fps && rate <= 1000)) return 0;
  for (size_t i = 1; i < keys.size(); ++i) {
    if (std::abs((keys[i].time_s - keys[i - 1].time_s) * rate - 1) > 0.02) return 0;
  }
  return std::round(rate * 100) / 100;
}

}  // namespace sinew::fbx
