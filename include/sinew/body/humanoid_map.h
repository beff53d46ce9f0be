#pragma once

#include <algorithm>

#include "sinew/body/bone.h"

namespace sinew {

/// An index that refers to nothing.
inline constexpr int kNone = -1;

/// Which node of a model is each humanoid bone.
struct HumanoidMap {
  /// `kNone` for a bone that the model lacks.
  PerBone<int> nodes = [] {
    PerBone<int> none;
    none.values.fill(kNone);
    return none;
  }();

  int& operator[](Bone bone) { return nodes[bone]; }
  int operator[](Bone bone) const { return nodes[bone]; }
  bool has(Bone bone) const { return nodes[bone] != kNone; }
  size_t count() const { return kBoneCount - static_cast<size_t>(std::ranges::count(nodes.values, kNone)); }

  BoneSet bones() const {
    BoneSet present;
    for (const Bone bone : kAllBones) present[bone] = has(bone);
    return present;
  }

  friend bool operator==(const HumanoidMap&, const HumanoidMap&) = default;
};

}  // namespace sinew
