#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/graph/definition.h"

namespace sinew {

/// A move over the ground: a turn to the left about the origin, then a shift, in the model's space.
struct RootStep {
  float x_m = 0;
  float z_m = 0;
  float turn_rad = 0;
  friend bool operator==(const RootStep&, const RootStep&) = default;
};

/// Where `first` and then `next`, which starts from the end of `first`, lead together.
RootStep followed_by(const RootStep& first, const RootStep& next) noexcept;

/// The joints and morphs of a packed character that a clip animates.
struct ClipReach {
  std::vector<uint32_t> joints;
  std::vector<uint32_t> morphs;
  bool moves_body = true;
  friend bool operator==(const ClipReach&, const ClipReach&) = default;
};

struct TimedEvent {
  float time_s = 0;
  std::string name;
  friend bool operator==(const TimedEvent&, const TimedEvent&) = default;
};

/// All that a graph needs to know of a clip in order to decide. It holds no poses.
struct ClipFacts {
  std::string name;
  float duration_s = 1;
  Vec2 velocity_m_s;  ///< Over the ground on average: to the character's right, and forwards.
  /// Where the clip takes the object, at even times from its start to its end. Empty if nowhere.
  std::vector<RootStep> path;
  /// The middle of each stance of a gait: the left foot's, the right foot's, and so on, an even
  /// number in all. They increase, and so may run on past the clip's end by less than its length.
  std::vector<float> footfalls_s;
  std::vector<TimedEvent> events;
  std::optional<ClipReach> reach;  ///< Absent for a clip that animates everything.
  friend bool operator==(const ClipFacts&, const ClipFacts&) = default;
};

/// A clip in one of its forms. Those are made ahead of time, and each is a clip with a name of its own.
struct ClipUse {
  std::string clip;
  bool mirrored = false;
  bool short_steps = false;

  std::string name() const { return clip + (short_steps ? " (short steps)" : "") + (mirrored ? " (mirrored)" : ""); }
  friend auto operator<=>(const ClipUse&, const ClipUse&) = default;
};

/// The clips that a graph needs, each once.
std::vector<ClipUse> clips_used(const GraphDefinition& definition);

}  // namespace sinew
