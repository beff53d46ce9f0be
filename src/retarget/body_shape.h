#pragma once

#include <array>
#include <vector>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// One bone's share of a skin point.
struct SkinPull {
  Bone bone = Bone::kHips;
  float weight = 0;
  Vec3 offset_m;  ///< From the bone's joint, in the T-pose.
};

/// A vertex, skinned to the humanoid's bones as the mesh is to the model's nodes.
struct SkinPoint {
  std::array<SkinPull, 4> pulls;  ///< Heaviest first.

  Vec3 position_m(const PerBone<Vec3>& joints_m, const HumanoidPose& pose) const {
    Vec3 sum_m;
    for (const SkinPull& pull : pulls) {
      if (pull.weight == 0) break;
      sum_m += (joints_m[pull.bone] + pose.turns[pull.bone] * pull.offset_m) * pull.weight;
    }
    return sum_m;
  }
};

using SkinPoints = std::vector<SkinPoint>;

/// A joint in a limb's length that takes a share of its roll.
struct TwistJoint {
  int node = kNone;
  Bone limb = Bone::kLeftLowerArm;
  float along = 0;  ///< 0 at the limb bone's joint, 1 at the next.
};

/// The little of a mesh that fitting needs. Each pair is left, then right.
struct BodyShape {
  bool has_mesh = false;
  std::array<SkinPoints, 2> soles;  ///< Whatever of a foot can be its lowest point.
  std::array<SkinPoints, 2> arms;   ///< The outermost points of the forearm and the hand.
  std::array<SkinPoints, 2> hands;  ///< A closer sample, for a hand that touches the body.
  SkinPoints trunk;                 ///< Its outermost points.
  SkinPoints head;
  std::array<SkinPoints, 2> knees;
  std::vector<BodyVolume> volumes;
  std::vector<std::vector<Vec3>> volume_skins_m;  ///< As `FittedVolumes` has them.
  std::vector<TwistJoint> twist_joints;
};

/// With no mesh, there are no volumes, and the soles are those of a usual foot.
BodyShape measure_body(const Asset& asset, const HumanoidRig& rig);

/// The heel and the ball of a foot that has no mesh.
SkinPoints usual_sole(const HumanoidSkeleton& skeleton, Side side);

/// The height of the lowest of `points`, or infinity if there are none.
float lowest_m(const SkinPoints& points, const PerBone<Vec3>& joints_m, const HumanoidPose& pose);

}  // namespace sinew
