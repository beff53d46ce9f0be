#pragma once

#include <string_view>

#include "sinew/asset/pose.h"
#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

/// What a reference pose was derived from.
enum class ReferenceSource : uint8_t {
  kNodePose,    ///< The nodes' rest transforms.
  kBindPose,    ///< The skin's inverse binds.
  kFirstFrame,  ///< A T-pose at the start of the clip.
  kMotion,      ///< Nothing in the file stands, so the pose was rebuilt from bones and motion.
  kOtherFile,   ///< `RigOptions::reference`.
};

/// How the arms are held in that source, before they are raised to a T.
enum class RestShape : uint8_t { kTPose, kAPose, kArmsDown, kArmsUp, kOther };

/// A model as a humanoid: everything needed to read motion from it or to put motion on it.
struct HumanoidRig {
  HumanoidMap map;
  ReferenceSource source = ReferenceSource::kNodePose;
  RestShape shape = RestShape::kTPose;
  NodePose standing;  ///< The reference pose as the source has it.
  NodePose tpose;     ///< The same, with its limbs aimed into a true T.
  /// Turns body space to the model's facing, and moves its origin to the floor under the hips.
  Transform model_from_body;
  HumanoidSkeleton skeleton;
  /// False where the rest pose does not tell where the floor is. Each clip then shows its own.
  bool knows_floor = true;
};

struct RigOptions {
  /// Takes the reference pose from this pose of the nodes, in place of finding one.
  const NodePose* reference = nullptr;
  /// Takes it only from this source, if that is the node pose, the bind pose or the first frame.
  std::optional<ReferenceSource> source;
  /// The height of the floor in the model, in place of the lowest point of the soles.
  std::optional<float> floor_m;
};

/// Weighs the node pose, the bind pose and the clips to find how the model stands, faces and
/// holds a T-pose. Fails if the mapped bones have no size.
Result<HumanoidRig> make_rig(const Asset& asset, const HumanoidMap& map, const RigOptions& options = {});

/// A clip of `asset` in the humanoid form.
HumanoidClip to_humanoid_clip(const Asset& asset, const HumanoidRig& rig, const Clip& clip);

/// The tracks of a clip that move but that the humanoid form cannot hold, such as "Tail rotation".
std::vector<std::string> dropped_tracks(const Asset& asset, const HumanoidMap& map, const Clip& clip);

/// Keys for the rig's own nodes that hold these poses. The clip must be on `rig.skeleton`.
/// Bones among `left_at_rest` get no keys, unless they carry a bone that does.
Clip to_node_clip(const Asset& asset, const HumanoidRig& rig, const HumanoidClip& clip,
                  const BoneSet& left_at_rest = {});

/// `clip`, changed as `before` (its humanoid form) differs from `after`. Other tracks stay.
Clip amend_clip(const Asset& asset, const HumanoidRig& rig, const Clip& clip, const HumanoidClip& before,
                const HumanoidClip& after);

std::string_view name_of(ReferenceSource source);
std::string_view name_of(RestShape shape);

}  // namespace sinew
