#pragma once

#include <vector>

#include "sinew/solvers/hand_pose.h"
#include "sinew/solvers/ik_rig.h"

namespace sinew {

template <typename T>
struct Keyed {
  float time_s = 0;
  T value;
  friend bool operator==(const Keyed&, const Keyed&) = default;
};

/// In order of time, and joined by straight lines. The first and the last hold beyond their times.
template <typename T>
using Keys = std::vector<Keyed<T>>;

/// Adds a key, or replaces the one at that time. A time that is not finite changes nothing.
template <typename T>
void set_key(Keys<T>& keys, float time_s, T value) {
  constexpr float kSameTimeS = 1e-4f;
  if (!std::isfinite(time_s)) return;
  std::erase_if(keys, [&](const Keyed<T>& key) { return std::abs(key.time_s - time_s) < kSameTimeS; });
  keys.insert(std::ranges::upper_bound(keys, time_s, {}, &Keyed<T>::time_s), {time_s, std::move(value)});
}

struct KeyedChain {
  Chain chain;
  Keys<ChainTarget> targets;
  friend bool operator==(const KeyedChain&, const KeyedChain&) = default;
};

/// What is laid over a clip, as plain data. A part with no keys is left to the clip.
struct Posing {
  std::array<Keys<LimbTarget>, 4> limbs;  ///< In the order of `kAllLimbs`.
  Keys<LookAt> look;
  std::vector<KeyedChain> chains;
  std::array<Keys<HandPose>, 2> hands;  ///< Left and right.
  friend bool operator==(const Posing&, const Posing&) = default;
};

/// Keys every target and pole of the rig.
void key_ik_rig(const IkRig& rig, float time_s, Posing& posing);

/// The rig as it is keyed at a time. A part with no keys has a weight of 0.
IkRig ik_rig_at(const Posing& posing, float time_s) noexcept;

/// The look, the limbs, the chains and the hands, in that order. Gives the widest gap that is left
/// to a target of full weight, in metres. Does not allocate.
float apply_posing(const Posing& posing, float time_s, LocalPose& pose) noexcept;

}  // namespace sinew
