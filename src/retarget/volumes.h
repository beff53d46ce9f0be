#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

struct FittedVolumes {
  std::vector<BodyVolume> volumes;
  /// A sample of the surface in each volume. A volume's corners stand proud of a round shape,
  /// which shows when a hand is laid on it.
  std::vector<std::vector<Vec3>> skins_m;
};

/// Convex slices round each bone's surface points, which are given from its joint in the T-pose.
/// Thin things that stick out, such as wings and tails, are left outside.
FittedVolumes fit_volumes(const PerBone<std::vector<Vec3>>& surfaces_m, const HumanoidSkeleton& skeleton);

/// The volumes of a usual human with these proportions.
std::vector<BodyVolume> usual_volumes(const HumanoidSkeleton& skeleton);

// The rest works in a volume's own space: from its bone's joint, in the T-pose.

Vec3 centre_of(const BodyVolume& volume);
Vec3 half_size_of(const BodyVolume& volume);

/// How far a point is outside the nearest face's plane. Negative inside. Beyond `far_m` it may
/// give any gap that is at least that.
float gap_to(const BodyVolume& volume, Vec3 point_m, float far_m);

struct LineSpan {
  float enter_m = 0;
  float leave_m = 0;
};

/// Where the line through a point crosses the volume, grown by `margin_m`, as distances along it.
std::optional<LineSpan> cross_volume(const BodyVolume& volume, Vec3 point_m, Vec3 unit_direction, float margin_m = 0);

}  // namespace sinew
