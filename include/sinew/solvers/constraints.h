#pragma once

#include <vector>

#include "sinew/body/liveliness.h"
#include "sinew/runtime/pose.h"

namespace sinew {

/// Roll, aim and rotation constraints, each after those that it depends on. Threads may share one.
class Constraints {
 public:
  /// `constraints` are in terms of the character's joints. Fails if one names a joint that is not
  /// there, or if some form a cycle.
  static Result<Constraints> make(PackedCharacter character, std::span<const Constraint> constraints);

  size_t size() const noexcept { return ordered_.size(); }

  /// Sets the rotation of each constrained joint. Does not allocate.
  void apply(LocalPose& pose) const noexcept;

 private:
  Constraints(PackedCharacter character, std::vector<Constraint> ordered)
      : character_(character), ordered_(std::move(ordered)) {}

  PackedCharacter character_;
  std::vector<Constraint> ordered_;
};

}  // namespace sinew
