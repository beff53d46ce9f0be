#pragma once

#include <optional>

#include "sinew/asset/asset.h"
#include "sinew/rigging/weights.h"

namespace sinew {

/// What the user knows of the mesh. Whatever is left out is found from its shape.
struct RigHints {
  /// A hint for one side also serves the other, mirrored, unless that has its own.
  PerBone<std::optional<Vec3>> joints_model_m;
  std::optional<Vec3> facing_model;
  bool fingers = true;
};

/// The joints of a humanoid inside a mesh.
struct FittedSkeleton {
  BoneSet bones;
  PerBone<Vec3> joints_model_m;
  PerBone<std::optional<Vec3>> tips_model_m;  ///< Where the head, the toes and the fingers end.
  Vec3 up_model = kUp;
  Vec3 facing_model = kForward;
  float height_m = 0;
  Warnings warnings;  ///< What had to be guessed.
};

/// Finds the joints of a figure that stands in a T or an A. The error says why a mesh is no biped.
Result<FittedSkeleton> fit_skeleton(const Asset& asset, const RigHints& hints = {});

struct AutoRigOptions {
  RigHints hints;
  bool replace_rig = false;  ///< Throws away the bones and clips that there are, in place of refusing.
  AutoWeightOptions weights;
};

/// Fits a skeleton, adds it with the VRM bone names and a declared map, and weights every mesh to
/// it. After an error the asset is as it was.
Result<FittedSkeleton> auto_rig(Asset& asset, const AutoRigOptions& options = {});

}  // namespace sinew
