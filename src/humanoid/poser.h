#pragma once

#include <span>
#include <vector>

#include "sinew/asset/pose.h"
#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

/// The rotation of a transform, with negative scales folded in. A mirror is a half turn and a
/// reflection through the origin, and that reflection commutes with every rotation. So products of
/// these give the right turns even below a mirrored joint.
inline Quat folded_rotation(const Transform& local) {
  const bool x = local.scale.x < 0;
  const bool y = local.scale.y < 0;
  const bool z = local.scale.z < 0;
  if (x == y && y == z) return local.rotation;
  return local.rotation * Quat{y == z ? 1.0f : 0.0f, x == z ? 1.0f : 0.0f, x == y ? 1.0f : 0.0f, 0};
}

/// `folded_rotation` of every node in model space.
std::vector<Quat> model_rotations(const Hierarchy& hierarchy, std::span<const Transform> pose);

/// Where each bone's joint is. One that the map lacks lies on its parent.
PerBone<Vec3> mapped_joints(const HumanoidMap& map, std::span<const Affine> model_from_node);

/// The mapped nodes and their ancestors, parents first.
std::vector<int> carrying_nodes(const Hierarchy& hierarchy, const HumanoidMap& map);

/// For each node, the bone that it is or else the nearest above it.
std::vector<std::optional<Bone>> carrying_bones(const Hierarchy& hierarchy, const HumanoidMap& map);

/// Gives the local transforms that turn a model's bones away from a reference pose, whatever its
/// joint axes and whatever lies between the mapped nodes.
class Poser {
 public:
  /// Poses are given in the space that `model_from_space` places, which has no scale.
  Poser(const Hierarchy& hierarchy, const HumanoidMap& map, std::span<const Transform> reference,
        const Transform& model_from_space = {});

  Quat rotation(Bone bone, const HumanoidPose& pose) const {
    const Joint& joint = joints_[bone];
    const Quat turn = joint.anchor ? inverse(pose.turns[*joint.anchor]) * pose.turns[bone] : pose.turns[bone];
    return joint.parent_from_space * turn * joint.space_from_node;
  }

  /// True for the hips, and for a bone that does not hang from its humanoid parent, such as a foot
  /// under the root. These need a translation to stay where they belong.
  bool travels(Bone bone) const { return joints_[bone].travels; }
  Vec3 translation(Bone bone, const HumanoidPose& pose) const;

  /// Overwrites the mapped nodes of `nodes`.
  void apply(const HumanoidPose& pose, std::span<Transform> nodes) const;

  Vec3 reference_hips_m() const { return joints_[Bone::kHips].position_m; }

 private:
  struct Joint {
    std::optional<Bone> anchor;  // The nearest mapped node above.
    std::optional<Bone> parent;  // The nearest mapped bone above in the humanoid.
    bool travels = false;
    Quat parent_from_space;
    Quat space_from_node;
    Affine parent_point_from_space;
    Vec3 position_m;
  };

  Vec3 position(Bone bone, const HumanoidPose& pose) const;

  HumanoidMap map_;
  PerBone<Joint> joints_;
};

}  // namespace sinew
