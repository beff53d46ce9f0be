#pragma once

#include <span>
#include <vector>

#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"

namespace sinew {

/// Whether the track's value ever changes by more than rounding.
bool is_moving(const Track& track);

/// Plays a clip at times that never go back, which needs no search for keys.
class FramePlayer {
 public:
  /// Tracks of nodes that are not among `nodes` are passed over. `clip` must outlive the player.
  FramePlayer(const Clip& clip, NodePose rest, std::span<const int> nodes);

  const NodePose& advance_to(float time_s);

 private:
  struct Cursor {
    const Track* track = nullptr;
    size_t key = 0;
  };

  void play(Cursor& cursor, float time_s);

  std::vector<Cursor> cursors_;
  NodePose pose_;
};

}  // namespace sinew
