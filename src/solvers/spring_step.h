#pragma once

#include <span>

#include "solvers/quad.h"
#include "solvers/spring_plan.h"

// One step of one joint, by the algorithm of VRMC_springBone 1.0.
namespace sinew::solvers {

/// A transform at half the cost of a matrix. It is exact but for shear.
struct Place {
  Quad translation{};
  Quad rotation{0, 0, 0, 1};
  Quad scale{1, 1, 1, 1};

  Quad out_of(Quad point) const { return translation + quad::rotate(rotation, scale * point); }
  Quad into(Quad point) const { return quad::rotate(quad::inverse(rotation), point - translation) / scale; }

  /// Whether it has one size along all axes, but for rounding, and no mirror.
  bool is_even() const { return std::abs(scale[1] - scale[0]) + std::abs(scale[2] - scale[0]) < 1e-5f * scale[0]; }

  /// Below a mirror, turns go the other way.
  Quad under_scale(Quad turn) const {
    const auto sign = [&](size_t a, size_t b) { return std::copysign(1.0f, scale[a] * scale[b]); };
    return turn * Quad{sign(1, 2), sign(0, 2), sign(0, 1), 1};
  }

  Place child(const Place& local, bool is_mirrored) const {
    return {out_of(local.translation),
            quad::compose(rotation, is_mirrored ? under_scale(local.rotation) : local.rotation), scale * local.scale};
  }
};

inline Place part_way(const Place& from, const Place& to, float share) {
  return {quad::lerp(from.translation, to.translation, share), quad::nlerp(from.rotation, to.rotation, share),
          quad::lerp(from.scale, to.scale, share)};
}

struct PlacedCollider {
  Quad start_m{};
  Quad along{};  ///< A capsule's length, or a plane's normal.
  float radius_m = 0;
  float per_squared_length = 0;
  bool is_plane = false;
  bool inside = false;
};

inline PlacedCollider place_collider(const Collider& collider, const Place& node) {
  PlacedCollider placed{
      .start_m = node.out_of(quad::of(collider.offset)), .radius_m = collider.radius_m, .inside = collider.inside};
  if (collider.shape == ColliderShape::kPlane) {
    placed.along =
        quad::of(normalize(quad::to_vec3(quad::rotate(node.rotation, node.scale * quad::of(collider.normal)))));
    placed.is_plane = true;
  } else if (collider.shape == ColliderShape::kCapsule) {
    placed.along = node.out_of(quad::of(collider.tail)) - placed.start_m;
    const float squared = quad::dot(placed.along, placed.along);
    placed.per_squared_length = squared > 1e-14f ? 1 / squared : 0;
  }
  return placed;
}

/// Moves a ball out of the collider. Tells whether it had to.
inline bool push_out(const PlacedCollider& collider, float radius_m, Quad& center_m) {
  using quad::all;
  Quad away = center_m - collider.start_m;
  if (collider.is_plane) {
    const float clearance_m = quad::dot(away, collider.along) - radius_m;
    if (clearance_m < 0) center_m = center_m - collider.along * all(clearance_m);
    return clearance_m < 0;
  }
  if (collider.per_squared_length > 0) {
    away = away -
           collider.along * all(std::clamp(quad::dot(away, collider.along) * collider.per_squared_length, 0.0f, 1.0f));
  }
  const float bound_m = collider.inside ? collider.radius_m - radius_m : collider.radius_m + radius_m;
  const float squared = quad::dot(away, away);
  const bool is_clear = collider.inside ? bound_m > 0 && squared <= bound_m * bound_m : squared >= bound_m * bound_m;
  if (is_clear || !(squared > 1e-20f)) return false;
  center_m = center_m + away * all(bound_m / std::sqrt(squared) - 1);
  return true;
}

struct SwingMotion {
  Quad tail{};  ///< In the centre's space, or else in the world but measured from the model's origin.
  Quad last_tail{};
  Quad rotation{0, 0, 0, 1};  ///< Relative to the parent.
};

/// What a joint swings among.
struct Surroundings {
  const Place* places = nullptr;
  const PlacedCollider* colliders = nullptr;
  const uint32_t* hits = nullptr;
};

/// Gives the joint's rotation in the world. `at_rest` is its place if it did not swing, and `axis`
/// its direction there. The next joint waits for this one, so as little as possible waits for a root.
inline Quad swing_joint(const Swing& swing, const Place& at_rest, Quad axis, float length_m, const Surroundings& around,
                        SwingMotion& motion) {
  using quad::all;
  using quad::dot;
  const Quad head_m = at_rest.translation;
  Quad tail_m = motion.tail + (motion.tail - motion.last_tail) * all(swing.kept_speed);
  if (swing.center != kNone) tail_m = around.places[swing.center].out_of(tail_m);
  Quad span = tail_m + swing.fall_m - head_m + axis * all(swing.pull_m);
  float span_m = 0;
  const auto keep_length = [&] {
    span_m = std::sqrt(dot(span, span));
    if (span_m < 1e-10f) [[unlikely]] {
      span = axis;
      span_m = 1;
    }
    tail_m = head_m + span * all(length_m / span_m);
  };
  keep_length();
  for (const uint32_t hit : std::span(around.hits + swing.first_hit, swing.hit_count)) {
    if (!push_out(around.colliders[hit], swing.radius_m, tail_m)) continue;
    span = tail_m - head_m;
    keep_length();
  }
  motion.last_tail = motion.tail;
  motion.tail = swing.center == kNone ? tail_m : around.places[swing.center].into(tail_m);

  // One round of Newton's method keeps rounding from growing along a chain.
  const Quad unit_rest = at_rest.rotation * all(1.5f - 0.5f * dot(at_rest.rotation, at_rest.rotation));
  const float w = span_m + dot(axis, span);
  if (w < 0.1f * span_m) [[unlikely]] {
    return quad::compose(quad::of(shortest_arc(quad::to_vec3(axis), quad::to_vec3(span))), unit_rest);
  }
  const Quad turned = quad::compose(quad::cross(axis, span), unit_rest) + unit_rest * all(w);
  return turned / all(std::sqrt(2 * span_m * w));
}

}  // namespace sinew::solvers
