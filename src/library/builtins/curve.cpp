#include "library/builtins/curve.h"

#include <algorithm>

#include "sinew/core/trig.h"

namespace sinew::builtins {
namespace {

// The harmonic mean of the slopes on both sides is at most twice either, which rules out overshoot.
float slope_at_key(const std::vector<Curve::Key>& keys, size_t i) {
  if (i == 0 || i + 1 == keys.size()) return 0;
  const float before = (keys[i].value - keys[i - 1].value) / (keys[i].time - keys[i - 1].time);
  const float after = (keys[i + 1].value - keys[i].value) / (keys[i + 1].time - keys[i].time);
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

}  // namespace

float Curve::operator()(float time) const {
  const auto next = static_cast<size_t>(std::ranges::upper_bound(keys, time, {}, &Key::time) - keys.begin());
  if (next == 0) return keys.front().value;
  if (next == keys.size()) return keys.back().value;
  const Key from = keys[next - 1];
  const float span = keys[next].time - from.time;
  const float t = (time - from.time) / span;
  return from.value + (keys[next].value - from.value) * t * t * (3 - 2 * t) +
         span * t * (t - 1) * ((t - 1) * slope_at_key(keys, next - 1) + t * slope_at_key(keys, next));
}

float cycle(float phase, float peak) { return static_cast<float>(strict::cos(2 * kPi * (phase - peak))); }

}  // namespace sinew::builtins
