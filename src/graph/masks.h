#pragma once

#include <vector>

#include "graph/program.h"
#include "sinew/runtime/pose.h"

namespace sinew::graphs {

/// The joints that a clip animates, and every morph.
JointMask mask_of_clip(const ClipFacts& clip, PackedCharacter character);

/// What a layer may change: whatever its mask allows and one of its clips animates.
struct LayerReach {
  LayerReach(const Program& program, size_t layer, PackedCharacter character);

  JointMask joints;  ///< It leaves the morphs out, since a mask cannot tell them apart.
  std::vector<uint32_t> morphs;
};

}  // namespace sinew::graphs
