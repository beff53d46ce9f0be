#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

enum class BodyRegion : uint8_t { kTrunk, kHead, kLeftThigh, kRightThigh };

/// A place on a body that means the same on any other.
struct SurfacePlace {
  BodyRegion region = BodyRegion::kTrunk;
  Vec3 position;  ///< In the T-pose, from the region's middle, in halves of its size.
};

/// A point of the surface, and the way out of the body there.
struct SurfacePoint {
  Vec3 position_m;
  Vec3 outward;
};

/// A body's volumes, posed, to be asked what is inside them. Everything is in body space.
class BodySurface {
 public:
  /// `skeleton` and `skins_m`, which is empty or has an entry for each volume, must outlive this.
  /// It starts in the T-pose.
  BodySurface(std::span<const BodyVolume> volumes, const HumanoidSkeleton& skeleton,
              std::span<const std::vector<Vec3>> skins_m = {});

  void set_pose(const HumanoidPose& pose, const PerBone<Vec3>& joints_m);

  struct Exit {
    Vec3 direction;
    float depth_m = 0;  ///< Along `direction`. Negative for a point that is outside.
  };
  /// The way out for a point that is inside or within `near_m`. It leads away from the body's
  /// core, bent towards `bias`, and so changes smoothly even where the nearest face does not.
  std::optional<Exit> exit_for(Vec3 point_m, Vec3 bias, float near_m) const;

  struct Nearest {
    SurfacePlace place;
    float gap_m = INFINITY;
  };
  Nearest nearest(Vec3 point_m) const;

  struct Approach {
    Vec3 point_m;
    Vec3 outward;
    float gap_m = INFINITY;
  };
  /// Whichever of the points is nearest to a region's skin, or deepest under it.
  Approach closest_approach(std::span<const Vec3> points_m, BodyRegion region) const;
  std::optional<SurfacePoint> point_at(const SurfacePlace& place) const;

  Vec3 palm_m(Side side) const;
  /// How far the hand reaches from `palm_m` in a direction.
  float hand_radius_m(Side side, Vec3 unit_direction) const;
  float hand_size_m(Side side) const;

 private:
  struct Piece {
    BodyVolume volume;
    BodyRegion region = BodyRegion::kTrunk;
    Vec3 centre_m;  // In the volume's own space.
    float radius_m = 0;
    Quat turn;
    Vec3 joint_m;
    Vec3 posed_centre_m;
    std::span<const Vec3> skin_m;

    Vec3 to_own(Vec3 point_m) const { return inverse(turn) * (point_m - joint_m); }
  };
  // In the T-pose. The core is the upright line that the region is wrapped round.
  struct Region {
    Vec3 middle_m;
    Vec3 half_size_m;
    float core_low_m = 0;
    float core_high_m = 0;
  };

  static Piece piece_of(const BodyVolume& volume);
  Region measure_region(BodyRegion region) const;
  Vec3 outward_in(const Piece& piece, Vec3 own_m) const;

  const HumanoidSkeleton& skeleton_;
  std::vector<Piece> pieces_;
  std::array<Piece, 2> hands_;
  std::array<Region, 4> regions_;
};

}  // namespace sinew
