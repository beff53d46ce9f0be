#pragma once

#include <span>
#include <vector>

#include "sinew/motion/motion_rig.h"

// Where a clip has the whole character stand, and moving it elsewhere.
namespace sinew {

/// Less than this is the body's own sway, not travel or a change of heading.
inline constexpr float kSwayShare = 0.1f;
inline constexpr float kSwayRad = radians(15.0f);

/// A turn about the vertical through the origin, then a shift, in model space.
struct Placement {
  Vec3 shift_m;
  float turn_rad = 0;

  /// The placement that turns by `turn_rad` and takes `from_m` to `to_m` over the ground.
  static Placement taking(Vec3 from_m, Vec3 to_m, float turn_rad);

  Vec3 apply(Vec3 point_m) const { return axis_angle(kUp, turn_rad) * point_m + shift_m; }
  Affine matrix() const { return to_affine(Transform{shift_m, axis_angle(kUp, turn_rad)}); }
};

/// The same angle, between -pi and pi.
float wrap_angle(float angle_rad);

/// `model_from_node` at each time. `kNone` is the model itself.
std::vector<Affine> trace_node(const MotionRig& rig, const Clip& clip, int node, std::span<const float> times_s);

/// How far a traced node has turned from the reference pose about the vertical, without jumps.
/// While it is upside down, as in a roll, the heading passes smoothly from before to after.
std::vector<float> headings_of(const MotionRig& rig, int node, std::span<const Affine> trace);

/// Whether the node rests on the floor, as a root bone does.
bool is_on_floor(const MotionRig& rig, int node);

/// The nearest ancestor of the body that rests on the floor, or `kNone`.
int floor_node_of(const MotionRig& rig);

/// The topmost nodes that hold the character's place in any of the clips: the body or a root that
/// moves, and feet, IK targets and props that do not hang from it. `skipped` and its ancestors are
/// passed over.
std::vector<int> carriers_of(const MotionRig& rig, std::span<const Clip* const> clips, int skipped = kNone);

/// Replaces the node's local transform at each time by `changes[i]` times it.
void premultiply_node(const MotionRig& rig, Clip& clip, int node, std::span<const float> times_s,
                      std::span<const Affine> changes);

/// The clip with its carriers placed: by one placement for each time, or by the same one throughout.
Clip place_clip(const MotionRig& rig, const Clip& clip, std::span<const int> carriers, std::span<const float> times_s,
                std::span<const Placement> placements);

/// The placement of `next` that continues `last`. Headings are matched at the end of one and the
/// start of the other, and positions in the middle of an overlap. Sway is not matched.
Placement placement_after(const MotionRig& rig, const Clip& last, const Clip& next, float overlap_s = 0,
                          bool turn = true);

}  // namespace sinew
