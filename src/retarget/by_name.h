#pragma once

#include <string>
#include <vector>

#include "sinew/retarget/retarget.h"

namespace sinew {

/// For each node of `from`, the node of `to` with its name, or `kNone`. Namespaces and letter case
/// count only where they tell two nodes apart.
std::vector<int> find_namesakes(const Asset& from, const Asset& to);

/// How a clip's nodes correspond to a character's.
struct NameMatch {
  std::vector<int> namesakes;
  size_t matched = 0;                ///< Keyed nodes that have a namesake.
  std::vector<std::string> missing;  ///< Keyed nodes that have none.
  bool same_skeleton = false;
  /// The source stores no rest pose but has the character's joints, so its rotations are copied.
  bool borrows_rest = false;
};

NameMatch match_names(const Performer& source, const Clip& clip, const Performer& character);

/// The clip's own keys, moved onto the namesakes.
Clip fit_by_name(const Performer& source, const Clip& clip, const Performer& character, const NameMatch& match);

}  // namespace sinew
