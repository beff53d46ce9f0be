#pragma once

#include <vector>

#include "sinew/runtime/pose.h"

namespace sinew::graphs {

/// How one motion differed from the next in pose and velocity when it was cut off, to be added to
/// the next while it dies away. After Bollo, "Inertialization", GDC 2018.
class Inertia {
 public:
  explicit Inertia(PackedCharacter character);

  /// Call this with both motions at the cut, and then `finish` with both a moment later.
  void begin(const LocalPose& old_motion, const LocalPose& new_motion) noexcept;
  void finish(const LocalPose& old_motion, const LocalPose& new_motion, float moment_s) noexcept;
  void clear() noexcept;

  /// Nothing is left, nor any velocity or acceleration, after `duration_s`.
  void apply(float elapsed_s, float duration_s, LocalPose& pose) const noexcept;

 private:
  /// For each joint: three for its rotation, translation and scale. Then one for each morph.
  std::vector<float> gaps_;
  std::vector<float> rates_;
};

}  // namespace sinew::graphs
