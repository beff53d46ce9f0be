#pragma once

#include <memory>

#include "sinew/pipeline/graph_binding.h"

namespace sinew {

/// Records a graph's poses as a clip. It samples the editable clips, with plain arithmetic, so that
/// the clip is the same on every platform and owes nothing to compression.
class GraphBaker {
 public:
  /// `bound` was bound with `JointChoice::kAllNodes`. Both must outlive the result.
  static Result<GraphBaker> make(const Asset& character, const BoundGraph& bound);

  GraphBaker(GraphBaker&& other) noexcept;
  GraphBaker& operator=(GraphBaker&& other) noexcept;
  ~GraphBaker();

  void add_frame(const GraphState& state, const GraphFrame& frame);
  /// Whatever a clip of the graph animates gets a track. `times_s` has the time of each frame.
  Clip finish(std::span<const float> times_s) const;

 private:
  struct Parts;

  explicit GraphBaker(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace sinew
