#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sinew/core/bytes.h"
#include "sinew/core/result.h"
#include "sinew/graph/definition.h"

// The JSON of schemas/graph.schema.json. `path` is for messages.
namespace sinew {

/// Checks the form alone, so that a graph with faults can be opened and mended. See `check_graph`.
Result<GraphDefinition> read_graph(ByteView bytes, const std::string& path);

/// Indented, and without the members that have their default values.
std::string write_graph(const GraphDefinition& definition);

/// What happens to a character at one moment.
struct TimelineInput {
  float time_s = 0;
  std::vector<std::pair<std::string, float>> values;  ///< Of parameters.
  std::vector<std::string> triggers;
  std::string play;  ///< A state.
  float fade_s = 0.2f;
  /// Of the object from now on: to the character's right, up and forwards.
  std::optional<Vec3> velocity_m_s;
  std::optional<bool> grounded;
  bool ramp = false;  ///< Numbers and the velocity glide here from where they were last given.
};

struct Timeline {
  std::optional<float> duration_s;
  std::vector<TimelineInput> inputs;  ///< In order of time.
};

Result<Timeline> read_timeline(ByteView bytes, const std::string& path);

}  // namespace sinew
