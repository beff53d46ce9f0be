#pragma once

#include <optional>

#include "sinew/runtime/pose.h"

namespace sinew {

struct GroundHit {
  float height_m = 0;  ///< The world's y.
  Vec3 normal{0, 1, 0};
};

/// The host's knowledge of the ground, such as a ray cast of its physics.
class Ground {
 public:
  virtual ~Ground() = default;
  /// The first ground straight below a point of the world, if it lies within `depth_m`.
  virtual std::optional<GroundHit> below(Vec3 point_m, float depth_m) const noexcept = 0;
};

struct FootPlacement {
  float weight = 1;
  float most_step = 0.6f;     ///< How far ground may lie above or below the floor, in leg lengths.
  float most_tilt_deg = 40;   ///< Of a sole.
  float half_life_s = 0.03f;  ///< How quickly a foot follows a change of the ground. 0 is at once.
  friend bool operator==(const FootPlacement&, const FootPlacement&) = default;
};

/// What one character's feet remember. A fresh one starts on the ground, so take one after a teleport.
struct Footing {
  std::array<float, 2> lift_m{};  ///< Of the ground under each foot, above the floor.
  std::array<Quat, 2> tilt;
  std::optional<float> floor_m;  ///< The world's y of the character's floor in the last frame.
};

/// Carries a humanoid's pose from the flat floor that its clips were made on to the real ground.
/// Each foot keeps its height above the ground and takes its slope, and the hips sink to the lower
/// one. `world_from_model` must stand the character upright, along +Y.
void place_feet(const FootPlacement& placement, const Ground& ground, const Affine& world_from_model, float step_s,
                Footing& footing, LocalPose& pose) noexcept;

}  // namespace sinew
