#pragma once

#include <vector>

namespace sinew::builtins {

/// A smooth curve through an animator's keys. It never overshoots, so two equal keys make a hold.
struct Curve {
  struct Key {
    float time;
    float value;
  };

  std::vector<Key> keys;  ///< In order of time. The curve is flat at both ends and beyond them.

  float operator()(float time) const;
};

/// A cosine that peaks at `peak` and repeats each time `phase` grows by 1.
float cycle(float phase, float peak = 0);

}  // namespace sinew::builtins
