#pragma once

#include <span>
#include <vector>

#include "motion/packing/skeleton.h"

namespace sinew::packing {

/// A pose as one list of channels: ten for each joint, in the order of a group's planes, then the morphs.
using FlatPose = std::vector<float>;

inline constexpr size_t kJointChannels = packed::kPlanesPerGroup;

constexpr size_t channel_of(size_t joint, packed::Property property) {
  return joint * kJointChannels + packed::first_plane(property);
}

inline Quat quat_at(const FlatPose& pose, size_t joint) {
  const float* q = &pose[joint * kJointChannels];
  return {q[0], q[1], q[2], q[3]};
}

inline void set_quat(Quat q, size_t joint, FlatPose& pose) {
  std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, &pose[joint * kJointChannels]);
}

inline Transform transform_at(const FlatPose& pose, size_t joint) {
  const float* v = &pose[joint * kJointChannels];
  return {{v[4], v[5], v[6]}, quat_at(pose, joint), {v[7], v[8], v[9]}};
}

/// A clip on a skeleton, which can be sampled exactly. Both must outlive it.
class Source {
 public:
  /// A track that changes, and the channels that it sets.
  struct Moving {
    const Track* track = nullptr;
    size_t first_channel = 0;
    size_t width = 0;
  };

  /// Every track but those of morphs must be of a node that is a joint.
  Source(const Skeleton& skeleton, const Clip& clip);
  Source(const Source&) = delete;

  std::span<const packed::JointData> joints() const { return joints_; }
  size_t morph_count() const { return rest_.size() - joints_.size() * kJointChannels; }
  float duration_s() const { return duration_s_; }
  const FlatPose& rest() const { return rest_; }
  std::span<const Moving> moving() const { return moving_; }

  FlatPose sample(float time_s) const;

  /// The pose between two as the runtime finds it, but the same on every platform. Rotations need
  /// not have unit length, and are taken the short way.
  FlatPose between(const FlatPose& from, const FlatPose& to, float share) const;

 private:
  std::span<const packed::JointData> joints_;
  float duration_s_ = 0;
  FlatPose rest_;
  FlatPose still_;  // With the tracks that never change.
  std::vector<Moving> moving_;
  std::optional<Track> face_;
  size_t widest_ = 0;
};

/// The value of a track's key, with no tangents.
std::span<const float> key_value(const Track& track, size_t key);

}  // namespace sinew::packing
