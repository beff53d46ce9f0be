#pragma once

#include <array>
#include <vector>

#include "retarget/curve_solver.h"
#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

/// What a source does on the floor, frame by frame. Heights are in legs. Pairs are left, then right.
struct FloorPlan {
  struct Foot {
    std::vector<bool> planted;
    /// Of the sole above the floor. While planted it is 0, or the height of the stair.
    std::vector<float> clearance;
  };

  Timeline timeline;
  std::array<Foot, 2> feet;
  std::array<std::vector<bool>, 2> hands;
  std::array<std::vector<bool>, 2> knees;
  std::vector<bool> trunk;
  /// False where the source is below the floor, as when it swims or climbs down.
  std::vector<bool> has_floor;
};

/// `source` must carry its contacts.
FloorPlan plan_floor(const HumanoidClip& source);

}  // namespace sinew
