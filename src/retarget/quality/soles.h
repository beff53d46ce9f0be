#pragma once

#include "retarget/quality/readings.h"
#include "retarget/quality/vertex_set.h"

namespace sinew::quality {

/// The outermost vertices of each foot. A foot with no mesh gets a point on the floor under each joint.
struct Soles {
  Soles(const StandingMesh& mesh, const HumanoidRig& rig, Scrutiny scrutiny);

  std::array<VertexSet, 2> points;  ///< Left, then right.
  std::array<int, 2> foot_nodes{};

  float leg_m = 1;
};

/// Follows the soles through a clip, a frame at a time, for slide, hover and sink.
class SoleWatcher {
 public:
  SoleWatcher(const Soles& soles, const ClipInfo& info, FrameGrid grid);

  /// Frames come in order.
  void watch(size_t frame, std::span<const Affine> body_from_node);
  void report(ClipQuality& quality) const;

 private:
  /// A foot that stays planted from one frame to the next.
  struct Step {
    size_t frame;
    size_t side;
    std::vector<Vec3> velocities_m_s;  ///< Level, of the points that are nearest to the floor.
  };

  Vec3 ground_velocity_m_s() const;

  const Soles& soles_;
  const ClipInfo& info_;
  FrameGrid grid_;
  std::array<std::vector<bool>, 2> is_planted_;  // From each frame to the next.
  std::array<std::vector<Vec3>, 2> now_, before_;
  std::vector<Step> steps_;
  Readings hover_, sink_;
};

}  // namespace sinew::quality
