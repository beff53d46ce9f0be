#pragma once

#include "sinew/solvers/constraints.h"
#include "sinew/solvers/face.h"
#include "sinew/solvers/springs.h"

namespace sinew {

/// All that one character does by itself. It comes last in a frame, after clips, IK and hands.
struct Life {
  /// From what was packed with the character, whose bytes must outlive the result.
  static Result<Life> load(PackedCharacter character, const SpringOptions& options = {});
  /// `liveliness` is in terms of the character's joints and morphs.
  static Result<Life> make(PackedCharacter character, const Liveliness& liveliness, const SpringOptions& options = {});

  /// Gaze, expressions, constraints and springs, in the order that VRM lays down. Does not allocate.
  void update(float step_s, const Transform& world_from_model, LocalPose& pose) noexcept;

  Face face;
  Constraints constraints;
  Springs springs;
};

}  // namespace sinew
