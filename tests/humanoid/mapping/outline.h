#pragma once

#include <string>
#include <string_view>

#include "sinew/asset/asset.h"

namespace sinew::test {

/// How to build a skeleton from its outline.
struct Build {
  bool skinned = true;
  float arms_down_deg = 0;
  bool stubby = false;     ///< Short limbs and a large head.
  bool misplaced = false;  ///< In centimetres, with +Z up and an odd heading.
  bool shuffled = false;   ///< Nodes in any order.
  bool numbered = false;   ///< Every name replaced by a number.
};

struct OutlinedRig {
  Asset asset;
  HumanoidMap map;  ///< The right answer.
};

/// Builds a skeleton from text. A line is a chain of joints, separated by " > ", and hangs from the
/// last joint of the line above that is indented less.
///
/// | `Name=bone`       | is that humanoid bone, and lies where the bone does in the test body |
/// | `Name=bone@place` | is that bone, and lies elsewhere |
/// | `Name@place`      | is no humanoid bone, but moves skin |
/// | `Name!place`      | is no humanoid bone, and moves none |
///
/// A place is a landmark, `a/b` for halfway between two, or `x,y,z` in metres; `+x,y,z` may follow.
/// `{Left|Right}` in a name makes a line for each side, and `[A|B|C|D]` one for each finger, whose
/// landmarks are `f0` (in the palm) to `f4` (its tip). Those of the thumb are `t1` to `t4`.
/// An empty name leaves its line out.
OutlinedRig build_outline(std::string_view outline, const Build& build = {});

/// Such as "skinned, stubby".
std::string describe(const Build& build);

}  // namespace sinew::test
