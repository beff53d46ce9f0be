#pragma once

#include <vector>

#include "runtime/writer.h"
#include "sinew/motion/packing.h"

namespace sinew::packing {

/// An asset's nodes as joints and morphs.
struct Skeleton {
  packed::CharacterData character;
  std::vector<int> joint_of_node;           ///< `kNone` for a node that is left out.
  std::vector<size_t> first_morph_of_node;  ///< Then that of the face's carriers, and the end.
};

Result<Skeleton> make_skeleton(const Asset& asset, JointChoice choice);

/// Adds what lets the character play humanoid clips.
Status add_fit_table(const Asset& asset, const HumanoidRig& rig, Skeleton& skeleton);

packed::Proportions proportions_of(const HumanoidSkeleton& skeleton);

}  // namespace sinew::packing
