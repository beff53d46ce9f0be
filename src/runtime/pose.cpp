#include "sinew/runtime/pose.h"

#include <algorithm>

#include "runtime/kernels.h"

namespace sinew {

using packed::kGroupSize;

Transform packed::read_transform(const float* planes, size_t joint) noexcept {
  const auto at = [first = planes + place_of(joint)](size_t plane) { return first[plane * kGroupSize]; };
  return {{at(4), at(5), at(6)}, {at(0), at(1), at(2), at(3)}, {at(7), at(8), at(9)}};
}

void packed::write_transform(const Transform& local, size_t joint, float* planes) noexcept {
  const auto& [t, q, s] = local;
  float* place = planes + place_of(joint);
  for (const float value : {q.x, q.y, q.z, q.w, t.x, t.y, t.z, s.x, s.y, s.z}) {
    *place = value;
    place += kGroupSize;
  }
}

// A plane for each group follows the pose itself, in which a blend sums its weights.
LocalPose::LocalPose(PackedCharacter character)
    : character_(character),
      planes_(packed::groups_for(character.joint_count()) * (packed::kPlanesPerGroup + 1)),
      morph_weights_(packed::groups_for(character.morph_count()) * kGroupSize) {
  reset_to_rest();
}

void LocalPose::reset_to_rest() noexcept {
  const packed::CharacterHeader& header = character_.header();
  std::ranges::copy(header.rest.in(&header), planes());
  std::ranges::copy(header.rest_morphs.in(&header), morph_weights_.begin());
}

Transform LocalPose::transform(size_t joint) const noexcept { return packed::read_transform(planes(), joint); }

Quat LocalPose::rotation(size_t joint) const noexcept { return packed::read_quat(planes() + packed::place_of(joint)); }

void LocalPose::set_transform(size_t joint, const Transform& local) noexcept {
  packed::write_transform(local, joint, planes());
}

void LocalPose::set_rotation(size_t joint, Quat local) noexcept {
  packed::write_quat(local, planes() + packed::place_of(joint));
}

JointMask::JointMask(PackedCharacter character, float weight)
    : character_(character), weights_(packed::groups_for(character.joint_count()) * kGroupSize) {
  std::fill_n(weights_.begin(), character.joint_count(), packed::usable_share(weight));
  set_morph_weight(weight);
}

void JointMask::set(size_t joint, float weight) noexcept { weights_[joint] = packed::usable_share(weight); }

void JointMask::set_branch(size_t joint, float weight) noexcept {
  for (size_t other = joint; other < character_.joint_count(); ++other) {
    int above = static_cast<int>(other);
    while (above > static_cast<int>(joint)) above = character_.parent(above);
    if (above == static_cast<int>(joint)) set(other, weight);
  }
}

void JointMask::set_morph_weight(float weight) noexcept { morph_weight_ = packed::usable_share(weight); }

}  // namespace sinew
