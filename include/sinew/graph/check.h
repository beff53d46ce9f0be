#pragma once

#include <vector>

#include "sinew/core/result.h"
#include "sinew/graph/clip_facts.h"

namespace sinew {

inline constexpr size_t kDeepestGraph = 32;  ///< Trees within trees, and machines within machines.

/// The place of each names the tree, state, layer or parameter.
struct GraphFindings {
  std::vector<Error> errors;  ///< With any of these, the graph cannot run.
  Warnings warnings;          ///< It runs, but hardly as it was meant to.
};

/// Checks clip names and computed thresholds too unless `clips` is null. `file` is for messages.
GraphFindings check_graph(const GraphDefinition& definition, const std::vector<ClipFacts>* clips = nullptr,
                          std::string_view file = {});

/// The states of a layer that no transition leads to, those that are `played_by_name` aside.
std::vector<std::string> unreachable_states(const GraphLayer& layer);

}  // namespace sinew
