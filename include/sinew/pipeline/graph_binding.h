#pragma once

#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/graph/graph.h"
#include "sinew/motion/packing.h"

// Between a character's editable model and the graph that runs on it.
namespace sinew {

struct BoundGraph {
  Graph graph;
  /// For each of `Graph::clips`, as the graph plays it: in place, and mirrored where it asks for that.
  std::vector<Clip> clips;
  Warnings warnings;
};

/// Measures the clips of the character that the graph plays, and compiles it. A Blend by Speed with
/// no children gets the character's idle, walk and run. `file` is the graph's, for messages.
Result<BoundGraph> bind_graph(const Asset& character, GraphDefinition definition, const std::string& file,
                              JointChoice joints = JointChoice::kNeeded);

/// `packed`, which was made from `character`, with the character's graph and the clips that it plays.
/// A character with no graph stays as it is.
Result<Bytes> pack_graph(const Asset& character, Bytes packed, const ClipPackOptions& options, Warnings& warnings);

struct LocomotionOptions {
  bool from_motion = true;
  bool strafe = true;  ///< Builds the 2D version if the character has a clip that goes sideways.
};

/// A clip that the preset uses.
struct LocomotionClip {
  std::string role;  ///< "idle", "walk", "run", "sprint", "strafe", "back", "jump", "fall" or "land".
  std::string clip;
  std::string origin;  ///< Such as "builtin:walk". Empty for one of the character's own.
  float speed_m_s = 0;
};

struct Locomotion {
  GraphDefinition definition;
  std::vector<LocomotionClip> clips;
  Warnings warnings;
};

/// Builds the Locomotion preset, and makes it the character's graph. What a humanoid lacks is fitted
/// to it from the pack "motion-kit" if that is installed, and else from the built-ins.
Result<Locomotion> add_locomotion(const Host& host, Asset& character, const LocomotionOptions& options = {});

}  // namespace sinew
