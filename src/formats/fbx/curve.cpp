#include "formats/fbx/curve.h"

#include <algorithm>
#include <cmath>

namespace sinew::fbx {
namespace {

double bezier(double p0, double p1, double p2, double p3, double u) {
  const double v = 1 - u;
  return v * v * (v * p0 + 3 * u * p1) + u * u * (3 * v * p2 + u * p3);
}

// Weighted tangents bend the time axis too, so the curve's parameter has to be found from the time.
double parameter_at(const Key& key, double share) {
  constexpr float kEven = 1.0f / 3;
  constexpr int kHalvings = 32;
  if (key.right_weight == kEven && key.next_left_weight == kEven) return share;
  double low = 0;
  double high = 1;
  for (int step = 0; step < kHalvings; ++step) {
    const double middle = (low + high) / 2;
    (bezier(0, key.right_weight, 1 - key.next_left_weight, 1, middle) < share ? low : high) = middle;
  }
  return (low + high) / 2;
}

double between_keys(std::span<const Key> keys, double time_s) {
  const auto next = std::ranges::upper_bound(keys, time_s, {}, &Key::time_s);
  if (next == keys.begin()) return next->value;
  const Key& key = *(next - 1);
  if (next == keys.end() || time_s == key.time_s) return key.value;
  if ((key.flags & kKeyConstant) != 0) return (key.flags & kKeyTakesNext) != 0 ? next->value : key.value;
  const double span_s = next->time_s - key.time_s;
  const double share = (time_s - key.time_s) / span_s;
  if ((key.flags & kKeyCubic) == 0) return key.value + (static_cast<double>(next->value) - key.value) * share;
  return bezier(key.value, key.value + span_s * key.right_weight * key.right_slope,
                next->value - span_s * key.next_left_weight * key.next_left_slope, next->value,
                parameter_at(key, share));
}

double beyond_keys(std::span<const Key> keys, Extrapolation mode, double time_s) {
  const bool early = time_s < keys.front().time_s;
  const Key& edge = early ? keys.front() : keys.back();
  if (mode.type == 'K') {
    return edge.value + (time_s - edge.time_s) * (early ? edge.right_slope : keys[keys.size() - 2].next_left_slope);
  }
  const double period_s = keys.back().time_s - keys.front().time_s;
  const bool repeats = mode.type == 'R' || mode.type == 'M' || mode.type == 'A';
  if (!repeats || mode.repetitions == 0 || period_s <= 0) return edge.value;

  constexpr double kRounding = 1e-9;  // A frame that falls on a seam belongs to the repetition that starts there.
  double periods = std::abs(time_s - edge.time_s) / period_s;
  double whole = std::floor(periods + kRounding);
  if (const auto most = static_cast<double>(mode.repetitions); most > 0 && whole >= most) {
    periods = most;
    whole = most - 1;
  }
  const bool mirrored = mode.type == 'M' && std::fmod(whole, 2) == 0;
  const double share = early == mirrored ? periods - whole : 1 - (periods - whole);
  const double value = between_keys(keys, keys.front().time_s + share * period_s);
  const double gain = static_cast<double>(keys.back().value) - keys.front().value;
  return mode.type == 'A' ? value + (early ? -gain : gain) * (whole + 1) : value;
}

}  // namespace

double Curve::at(double time_s) const {
  if (!varies()) return keys.front().value;
  if (time_s < keys.front().time_s) return beyond_keys(keys, before, time_s);
  if (time_s > keys.back().time_s) return beyond_keys(keys, after, time_s);
  return between_keys(keys, time_s);
}

}  // namespace sinew::fbx
