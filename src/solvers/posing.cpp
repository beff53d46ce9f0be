#include "sinew/solvers/posing.h"

namespace sinew {
namespace {

float between(float from, float to, float share) { return from + (to - from) * share; }
Vec3 between(Vec3 from, Vec3 to, float share) { return lerp(from, to, share); }
Quat between(Quat from, Quat to, float share) { return slerp(from, to, share); }

template <typename T>
std::optional<T> between(const std::optional<T>& from, const std::optional<T>& to, float share) {
  return from && to ? between(*from, *to, share) : from;
}

LimbTarget between(const LimbTarget& from, const LimbTarget& to, float share) {
  return {between(from.position_model_m, to.position_model_m, share), between(from.turn_model, to.turn_model, share),
          between(from.pole_model_m, to.pole_model_m, share), between(from.soft_m, to.soft_m, share),
          between(from.weight, to.weight, share)};
}

LookShare between(LookShare from, LookShare to, float share) {
  return {between(from.share, to.share, share), between(from.limit_deg, to.limit_deg, share)};
}

LookAt between(const LookAt& from, const LookAt& to, float share) {
  return {between(from.target_model_m, to.target_model_m, share),
          between(from.weight, to.weight, share),
          between(from.spine, to.spine, share),
          between(from.neck, to.neck, share),
          between(from.head, to.head, share),
          between(from.eyes, to.eyes, share),
          between(from.most_yaw_deg, to.most_yaw_deg, share)};
}

ChainTarget between(const ChainTarget& from, const ChainTarget& to, float share) {
  return {between(from.position_model_m, to.position_model_m, share), between(from.weight, to.weight, share)};
}

HandPose between(const HandPose& from, const HandPose& to, float share) {
  HandPose hand{.spread = between(from.spread, to.spread, share),
                .pinch = between(from.pinch, to.pinch, share),
                .weight = between(from.weight, to.weight, share)};
  for (size_t i = 0; i < hand.curls.size(); ++i) hand.curls[i] = between(from.curls[i], to.curls[i], share);
  return hand;
}

template <typename T>
T keyed_value(const Keys<T>& keys, float time_s) {
  if (keys.empty()) return {.weight = 0};
  const auto after = std::ranges::upper_bound(keys, time_s, {}, &Keyed<T>::time_s);
  if (after == keys.begin()) return keys.front().value;
  if (after == keys.end()) return keys.back().value;
  const Keyed<T>& before = after[-1];
  return between(before.value, after->value, (time_s - before.time_s) / (after->time_s - before.time_s));
}

}  // namespace

void key_ik_rig(const IkRig& rig, float time_s, Posing& posing) {
  for (size_t limb = 0; limb < rig.limbs.size(); ++limb) set_key(posing.limbs[limb], time_s, rig.limbs[limb]);
  set_key(posing.look, time_s, rig.look);
}

IkRig ik_rig_at(const Posing& posing, float time_s) noexcept {
  IkRig rig{.look = keyed_value(posing.look, time_s)};
  for (size_t limb = 0; limb < rig.limbs.size(); ++limb) rig.limbs[limb] = keyed_value(posing.limbs[limb], time_s);
  return rig;
}

float apply_posing(const Posing& posing, float time_s, LocalPose& pose) noexcept {
  float widest_m = apply_ik_rig(ik_rig_at(posing, time_s), pose);
  for (const KeyedChain& keyed : posing.chains) {
    const ChainTarget target = keyed_value(keyed.targets, time_s);
    const float gap_m = apply_chain_ik(keyed.chain, target, pose);
    if (target.weight >= 1) widest_m = std::max(widest_m, gap_m);
  }
  for (const Side side : kBothSides) {
    apply_hand_pose(side, keyed_value(posing.hands[static_cast<size_t>(side)], time_s), pose);
  }
  return widest_m;
}

}  // namespace sinew
