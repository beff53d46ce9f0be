#pragma once

#include <string>
#include <vector>

#include "sinew/body/bone.h"  // Before the vectors, or GCC takes `Side::kLeft` for a shadow of `kLeft`.
#include "sinew/core/quaternion.h"

namespace sinew {

struct ExpressionKey {
  float time_s = 0;
  float weight = 0;
  friend bool operator==(const ExpressionKey&, const ExpressionKey&) = default;
};

struct ExpressionTrack {
  std::string name;  ///< As VRM 1.0 has it, such as "happy", or a model's own.
  std::vector<ExpressionKey> keys;
  friend bool operator==(const ExpressionTrack&, const ExpressionTrack&) = default;
};

struct GazeKey {
  float time_s = 0;
  Quat turn;  ///< Takes +Z to where the eyes look, relative to the head.
  friend bool operator==(const GazeKey&, const GazeKey&) = default;
};

/// What a clip does with a face, in terms that suit any character. Keys are in order of time, and
/// are joined by straight lines.
struct FaceKeys {
  std::vector<ExpressionTrack> expressions;
  std::vector<GazeKey> gaze;

  bool empty() const { return expressions.empty() && gaze.empty(); }
  friend bool operator==(const FaceKeys&, const FaceKeys&) = default;
};

}  // namespace sinew
