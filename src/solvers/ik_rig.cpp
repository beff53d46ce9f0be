#include "sinew/solvers/ik_rig.h"

#include "solvers/posed_limb.h"
#include "solvers/tpose_axes.h"

namespace sinew {

IkRig snap_ik_rig(const LocalPose& pose, IkRig rig) noexcept {
  float longest_m = 0;
  for (const HumanLimb which : kAllLimbs) {
    if (!solvers::has_limb(pose.character(), which)) continue;
    const Limb limb = solvers::posed_limb(pose, which);
    const Vec3 line = normalize(limb.tip_m - limb.root_m);
    const Vec3 beside_joint_m = limb.root_m + line * dot(limb.middle_m - limb.root_m, line);
    rig[which].position_model_m = limb.tip_m;
    rig[which].turn_model = turn_of(pose, bones_of(which).back());
    rig[which].pole_model_m = beside_joint_m + normalize(cross(line, bend_axis(limb))) * reach_m(limb);
    longest_m = std::max(longest_m, reach_m(limb));
  }
  rig.look.target_model_m = point_in_sight(pose, 1.5f * longest_m);
  return rig;
}

float apply_ik_rig(const IkRig& rig, LocalPose& pose) noexcept {
  apply_look_at(rig.look, pose);
  float widest_m = 0;
  for (const HumanLimb limb : kAllLimbs) {
    const float gap_m = rig[limb].weight > 0 ? apply_limb_ik(limb, rig[limb], pose) : 0;
    if (rig[limb].weight >= 1) widest_m = std::max(widest_m, gap_m);
  }
  return widest_m;
}

}  // namespace sinew
