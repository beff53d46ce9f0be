#pragma once

#include "retarget/quality/readings.h"

namespace sinew::quality {

/// Follows the main bones through a clip, a frame at a time, for pops and flips.
class SmoothnessWatcher {
 public:
  /// `source` may be null.
  SmoothnessWatcher(const HumanoidMap& map, const HumanoidClip* source, FrameGrid grid);

  /// Frames come in order.
  void watch(size_t frame, std::span<const Affine> body_from_node);
  void report(ClipQuality& quality) const;

  /// Sets the flag of each node that is watched.
  static void mark_nodes(const HumanoidMap& map, std::vector<bool>& flags);

 private:
  static constexpr size_t kLimbCount = 8;
  static constexpr size_t kWatchedCount = 14;

  float excused_jerk_deg(size_t limb, size_t frame) const;
  bool source_turns_fast(Bone bone, size_t frame) const;

  const HumanoidMap& map_;
  const HumanoidClip* source_;
  FrameGrid grid_;
  std::array<std::vector<Vec3>, kLimbCount> directions_;
  std::array<Quat, kWatchedCount> last_turns_;
  Readings flips_;
};

}  // namespace sinew::quality
