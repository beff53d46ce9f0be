#pragma once

#include <string>
#include <vector>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// One clip, parted from its model and ready to be written.
struct ClipFile {
  Asset asset;  ///< A skeleton and the clip.
  bool is_humanoid = false;
  std::vector<std::string> dropped;  ///< The tracks that it could not take along.
};

/// On the model's own bones. Morph tracks are dropped.
ClipFile with_own_skeleton(const Asset& model, Clip clip);

/// On the VRM humanoid. `rig` is that of the whole model, as it is when fitting straight from it.
ClipFile in_humanoid_form(const Asset& model, const HumanoidRig& rig, const Clip& clip);

}  // namespace sinew
