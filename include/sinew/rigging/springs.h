#pragma once

#include "sinew/asset/asset.h"
#include "sinew/body/liveliness.h"

namespace sinew {

struct NewSpring {
  int root = kNone;  ///< It swings, and so does all that hangs from it.
  SpringSettings settings;
  std::vector<Collider> colliders;
  int center = kNone;
};

/// Makes a branch of any model swing, and gives the number of joints that do. A last bone that moves
/// vertices gains an end node to swing towards, unless the model is a VRM 0.x, which needs none.
/// glTF and VRM keep the springs. Fails if part of the branch swings already.
Result<size_t> add_spring(const NewSpring& spring, Asset& asset);

}  // namespace sinew
