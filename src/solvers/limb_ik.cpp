#include "sinew/solvers/limb_ik.h"

namespace sinew {
namespace {

// With the middle joint flexed by a further angle a, the squared distance from root to tip is
// mean + swing * cos(a + flexed).
struct Flexing {
  double mean_m2 = 0;
  double swing_m2 = 0;
  double flexed_rad = 0;
};

Flexing flexing_of(const Limb& limb, Vec3 axis) {
  const Vec3d upper = (limb.middle_m - limb.root_m).as<double>();
  const Vec3d lower = (limb.tip_m - limb.middle_m).as<double>();
  const Vec3d hinge = axis.as<double>();
  const double cosine = dot(upper, reject(lower, hinge));
  const double sine = dot(hinge, cross(upper, lower));
  return {dot(upper, upper) + dot(lower, lower) + 2 * dot(upper, hinge) * dot(lower, hinge),
          2 * std::sqrt(cosine * cosine + sine * sine), strict::atan2(sine, cosine)};
}

// Equals `distance_m` up to the soft stretch, then eases towards the reach.
double soften(double distance_m, double reach_m, double soft_m) {
  const double over_m = distance_m - (reach_m - soft_m);
  if (over_m <= 0) return distance_m;
  return soft_m > 0 ? reach_m - soft_m * soft_m / (soft_m + over_m) : reach_m;
}

}  // namespace

Vec3 bend_axis(const Limb& limb) noexcept {
  const Vec3 upper = normalize(limb.middle_m - limb.root_m);
  const Vec3 own = cross(upper, normalize(limb.tip_m - limb.middle_m));
  const Vec3 given = normalize(reject(limb.hinge, upper), perpendicular(upper));
  // The given axis outweighs a slight bend the wrong way, and has faded out by 30 degrees.
  return normalize(own + given * (0.35f * smoothstep(0.5f, 0.2f, length(own))), given);
}

float reach_m(const Limb& limb) noexcept {
  const Flexing flexing = flexing_of(limb, bend_axis(limb));
  return static_cast<float>(std::sqrt(flexing.mean_m2 + flexing.swing_m2));
}

LimbTurns solve_limb(const Limb& limb, const LimbGoal& goal) noexcept {
  if (!is_finite(goal.target_m)) return {};
  if (!(goal.weight > 0)) return {.gap_m = distance(limb.tip_m, goal.target_m)};
  const float weight = std::min(goal.weight, 1.0f);
  const Vec3 wanted = lerp(limb.tip_m, goal.target_m, weight) - limb.root_m;

  const Vec3 axis = bend_axis(limb);
  const Flexing flexing = flexing_of(limb, axis);
  Quat flex;
  if (flexing.swing_m2 > 0) {
    const double reach = std::sqrt(flexing.mean_m2 + flexing.swing_m2);
    const double span_m = soften(length(wanted.as<double>()), reach, std::min<double>(goal.soft_m, reach));
    flex = axis_angle(axis, static_cast<float>(strict::acos((span_m * span_m - flexing.mean_m2) / flexing.swing_m2) -
                                               flexing.flexed_rad));
  }
  const Vec3 upper = limb.middle_m - limb.root_m;
  const Vec3 span = upper + flex * (limb.tip_m - limb.middle_m);
  // Turning back about the hinge first keeps the limb in its plane however far it folds.
  const Quat back = shortest_arc(reject(span, axis), reject(limb.tip_m - limb.root_m, axis));
  Quat swing = shortest_arc(back * span, wanted) * back;
  if (goal.pole_m && is_finite(*goal.pole_m)) {
    const Vec3 line = normalize(wanted);
    swing = slerp(Quat{}, align(line, cross(line, swing * axis), line, *goal.pole_m - limb.root_m), weight) * swing;
  }
  swing = normalize(swing);
  return {swing, swing * flex, distance(limb.root_m + swing * span, goal.target_m)};
}

}  // namespace sinew
