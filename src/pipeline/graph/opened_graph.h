#pragma once

#include <map>

#include "sinew/formats/unity.h"
#include "sinew/pipeline/graph.h"
#include "sinew/pipeline/graph_binding.h"

namespace sinew {

/// A job's graph, read but not yet checked.
struct OpenedGraph {
  std::string file;
  GraphDefinition definition;
  std::optional<Asset> character;              ///< With any "builtin:" and "pack:" clips of the graph fitted to it.
  std::map<std::string, std::string> origins;  ///< Of those clips, by their names on the character.
  std::vector<UnityClip> unity_clips;
  Warnings warnings;
};

Result<OpenedGraph> open_graph(const Host& host, const GraphInput& input);

/// With no character, every clip is taken to last a second and to go nowhere.
Result<BoundGraph> bind_opened(const OpenedGraph& opened, JointChoice joints = JointChoice::kNeeded);

/// The parameter's index. The error lists those that there are.
Result<int> require_parameter(const Graph& graph, const std::string& name, const std::string& file);

/// Reads "NAME=VALUE" words. With a tree, "x" and "y" also stand for its axes.
Result<std::vector<std::pair<int, float>>> parse_settings(const Graph& graph, const std::vector<std::string>& words,
                                                          const std::string& file, const BlendTree* tree = nullptr);

/// Such as "Walk", "Walk (mirrored)" or "(nothing)".
std::string label_of(const GraphMotion& motion);

}  // namespace sinew
