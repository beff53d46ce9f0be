#pragma once

#include <string>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/asset/sampling.h"

namespace sinew {

/// A body's proportions: its joints in a true T-pose, facing +Z, standing on y = 0 with the hips
/// over the origin. This is "body space".
struct HumanoidSkeleton {
  BoneSet bones;           ///< Those that it has. All that VRM requires are among them.
  PerBone<Vec3> joints_m;  ///< A bone that it lacks lies on its parent.

  /// Thigh plus shin, the mean of both sides.
  float leg_m() const;
};

struct HumanoidPose {
  /// How far each bone has turned from the T-pose, in body space: not relative to its parent.
  /// A bone that the skeleton lacks has its parent's turn.
  PerBone<Quat> turns;
  Vec3 hips_m;
};

/// The one form for humanoid motion, which any humanoid can play.
struct HumanoidClip {
  std::string name;
  HumanoidSkeleton skeleton;
  float duration_s = 0;
  std::vector<HumanoidPose> frames;  ///< At least one, evenly spaced from 0 to `duration_s`.
  ClipInfo info;

  FrameGrid grid() const { return {frames.size(), duration_s}; }
};

/// Where every joint is in a pose, in body space.
PerBone<Vec3> joint_positions(const HumanoidSkeleton& skeleton, const HumanoidPose& pose);

/// Each bone's turn relative to its parent's: what VRM calls normalized local rotations.
PerBone<Quat> local_turns(const HumanoidPose& pose);

HumanoidPose pose_from_local_turns(const PerBone<Quat>& local, Vec3 hips_m);

/// Blends joint by joint, as a player of local rotations does.
HumanoidPose blend(const HumanoidPose& from, const HumanoidPose& to, float share);

/// Times outside the clip give its first or last pose.
HumanoidPose sample(const HumanoidClip& clip, float time_s);

/// The clip on a bare skeleton of its own, as VRM Animation lays one out: a node for each bone,
/// named after it, resting in the T-pose with no rotation, and a declared map.
Asset to_asset(const HumanoidClip& clip);

}  // namespace sinew
