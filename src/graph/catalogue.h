#pragma once

#include <map>
#include <span>
#include <string_view>

#include "sinew/body/humanoid_map.h"
#include "sinew/graph/clip_facts.h"

namespace sinew::graphs {

/// Finds the parts of a definition by name. It points into the definition and the clips.
class Catalogue {
 public:
  Catalogue(const GraphDefinition& definition, std::span<const ClipFacts> clips);

  /// The first of this name, or `kNone` or null.
  int parameter(std::string_view name) const { return find(parameters_, name); }
  int clip(std::string_view name) const { return find(clip_names_, name); }
  const BlendTree* tree(std::string_view name) const;

  /// As `child_positions`.
  std::vector<Vec2> positions(const BlendTree& tree, bool mirrored = false) const;

 private:
  using Names = std::map<std::string_view, int>;

  /// Velocity to the right and forwards, and turning to the right in degrees a second.
  using Pace = Vec3;

  static int find(const Names& names, std::string_view name);
  Pace pace_of(const GraphMotion& motion, bool mirrored, size_t depth) const;

  const GraphDefinition& definition_;
  std::span<const ClipFacts> clips_;
  Names parameters_;
  Names trees_;
  Names clip_names_;
  mutable std::map<std::pair<const BlendTree*, bool>, Pace> tree_paces_;
};

}  // namespace sinew::graphs
