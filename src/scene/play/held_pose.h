#pragma once

#include "pipeline/posing/pose_plan.h"
#include "scene/play/world.h"

namespace sinew::scenes {

/// A change to one joint.
struct JointTurn {
  int joint = 0;
  std::optional<Quat> rotation;
  std::optional<Vec3> translation;
  bool replaces = false;  ///< If not, it adds to what the joint has.
};

/// A moment of a clip, or the rest pose, that one screen shows for a playhead or a test.
struct HeldPose {
  std::shared_ptr<const Part> part;  ///< What it was worked out for. It has a model.
  std::shared_ptr<const Clip> clip;
  std::optional<posing::Plan> plan;
  float time_s = 0;
  bool is_posed = false;  ///< IK, hands and the model's own life act on it.
  std::vector<JointTurn> turns;
};

/// Reads "clip", "time", "posing" and "turns" of `request`. What still holds of `held` is kept, so
/// that scrubbing is cheap. After an error it is of no use.
Status update_held_pose(Cast& cast, const Value& object, const std::shared_ptr<const Part>& part, const Value& request,
                        HeldPose& held);

/// The clip at its time, with the turns.
LocalPose pose_of(const HeldPose& held);

}  // namespace sinew::scenes
