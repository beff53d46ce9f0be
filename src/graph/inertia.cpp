#include "graph/inertia.h"

#include <algorithm>

namespace sinew::graphs {
namespace {

constexpr size_t kGapsPerJoint = 9;

// A rotation as its axis times the tangent of a quarter of its angle. That is nearly as even as the
// angle itself, and needs no trigonometry.
Vec3 flatten(Quat q) { return q.w < 0 ? q.xyz() / (q.w - 1) : q.xyz() / (1 + q.w); }

Quat unflatten(Vec3 v) {
  const float square = dot(v, v);
  return Quat{2 * v.x, 2 * v.y, 2 * v.z, 1 - square} * (1 / (1 + square));
}

void measure_gaps(const LocalPose& old_motion, const LocalPose& new_motion, float* gap) {
  for (size_t joint = 0; joint < old_motion.character().joint_count(); ++joint) {
    const Transform a = old_motion.transform(joint);
    const Transform b = new_motion.transform(joint);
    for (const Vec3 v : {flatten(a.rotation * inverse(b.rotation)), a.translation - b.translation, a.scale - b.scale}) {
      gap = std::ranges::copy(std::array{v.x, v.y, v.z}, gap).out;
    }
  }
  std::ranges::transform(old_motion.morph_weights(), new_motion.morph_weights(), gap, std::minus());
}

}  // namespace

Inertia::Inertia(PackedCharacter character)
    : gaps_(character.joint_count() * kGapsPerJoint + character.morph_count()), rates_(gaps_.size()) {}

void Inertia::begin(const LocalPose& old_motion, const LocalPose& new_motion) noexcept {
  measure_gaps(old_motion, new_motion, gaps_.data());
}

void Inertia::finish(const LocalPose& old_motion, const LocalPose& new_motion, float moment_s) noexcept {
  measure_gaps(old_motion, new_motion, rates_.data());
  // A gap that passes half a turn is then measured the other way round, which is no velocity.
  for (size_t joint = 0; joint < old_motion.character().joint_count(); ++joint) {
    const float* now = gaps_.data() + joint * kGapsPerJoint;
    float* later = rates_.data() + joint * kGapsPerJoint;
    if (distance(Vec3{now[0], now[1], now[2]}, Vec3{later[0], later[1], later[2]}) > 1) std::copy_n(now, 3, later);
  }
  for (size_t i = 0; i < gaps_.size(); ++i) rates_[i] = (rates_[i] - gaps_[i]) / moment_s;
}

void Inertia::clear() noexcept {
  std::ranges::fill(gaps_, 0.0f);
  std::ranges::fill(rates_, 0.0f);
}

void Inertia::apply(float elapsed_s, float duration_s, LocalPose& pose) const noexcept {
  if (!(elapsed_s < duration_s)) return;
  const float share = elapsed_s / duration_s;
  const float fading = (1 - share) * (1 - share) * (1 - share);
  size_t at = 0;
  const auto next = [&, of_gap = fading * (1 + 3 * share), of_rate = fading * elapsed_s] {
    ++at;
    return gaps_[at - 1] * of_gap + rates_[at - 1] * of_rate;
  };
  for (size_t joint = 0; joint < pose.character().joint_count(); ++joint) {
    Transform local = pose.transform(joint);
    local.rotation = unflatten({next(), next(), next()}) * local.rotation;
    local.translation += {next(), next(), next()};
    local.scale += {next(), next(), next()};
    pose.set_transform(joint, local);
  }
  for (float& weight : pose.morph_weights()) weight += next();
}

}  // namespace sinew::graphs
