#pragma once

#include <span>

#include "sinew/graph/graph.h"

// Graphs and their states as little-endian bytes.
namespace sinew::graphs {

Bytes write_program(const GraphDefinition& definition, const std::vector<ClipFacts>& clips);

uint64_t fingerprint_of(ByteView bytes);

}  // namespace sinew::graphs
