#include "sinew/solvers/limb_ik.h"

// Angles are held as a cosine and a sine, so no trigonometry is needed. Doubles keep the digits
// that a straight limb or a half turn would lose, and let quaternions wait to be normalised.
namespace sinew {
namespace {

// A turn about `unit_axis`, not normalised, from a cosine and a sine that are both `size` times too large.
Quatd turn_from(Vec3d unit_axis, double cosine, double sine, double size) {
  const Vec3d v = unit_axis * (cosine >= 0 ? sine : size - cosine);
  return size > 0 ? Quatd{v.x, v.y, v.z, cosine >= 0 ? size + cosine : sine} : Quatd{};
}

// Takes `from` as near to `to` as a turn about `unit_axis` can. Not normalised.
Quatd turn_between(Vec3d from, Vec3d to, Vec3d unit_axis) {
  const double cosine = dot(from, to) - dot(from, unit_axis) * dot(to, unit_axis);
  const double sine = dot(unit_axis, cross(from, to));
  return turn_from(unit_axis, cosine, sine, std::sqrt(cosine * cosine + sine * sine));
}

// Rotates by a quaternion of any length, and scales by the square of that length.
Vec3d turned_and_scaled(Quatd q, Vec3d v) {
  return v * (q.w * q.w - dot(q.xyz(), q.xyz())) + q.xyz() * (2 * dot(q.xyz(), v)) + cross(q.xyz(), v) * (2 * q.w);
}

Vec3d unit_of(Vec3d v, Vec3d fallback = {}) {
  const double squared = dot(v, v);
  return squared > 1e-36 ? v * (1 / std::sqrt(squared)) : fallback;
}

struct LimbBones {
  explicit LimbBones(const Limb& limb)
      : upper((limb.middle_m - limb.root_m).as<double>()),
        lower((limb.tip_m - limb.middle_m).as<double>()),
        normal(cross(upper, lower)) {}

  // By over 30 degrees, so that the bones alone give the axis.
  bool is_clearly_bent() const { return 4 * dot(normal, normal) > dot(upper, upper) * dot(lower, lower); }

  Vec3d upper;
  Vec3d lower;
  Vec3d normal;
};

Vec3d axis_of(const LimbBones& bones, Vec3 hinge) {
  const double upper_m2 = dot(bones.upper, bones.upper);
  const double lengths_m4 = upper_m2 * dot(bones.lower, bones.lower);
  if (bones.is_clearly_bent()) return unit_of(bones.normal);
  Vec3d given = hinge.as<double>();
  if (upper_m2 > 0) given = given * upper_m2 - bones.upper * dot(given, bones.upper);
  given = dot(given, given) > 1e-36 ? unit_of(given) : perpendicular(bones.upper);
  if (!(lengths_m4 > 0)) return given;
  // The given axis outweighs a slight bend the wrong way, and has faded out by 30 degrees.
  const Vec3d own = bones.normal * (1 / std::sqrt(lengths_m4));
  return unit_of(own + given * (0.35 * smoothstep(0.5f, 0.2f, static_cast<float>(length(own)))), given);
}

// With the middle joint flexed by an angle a, the squared distance from root to tip is
// mean + 2 * size * cos(a). The cosine and sine, times `size`, are those of the present angle.
struct Flexing {
  Flexing(const LimbBones& bones, Vec3d axis)
      : mean_m2(dot(bones.upper, bones.upper) + dot(bones.lower, bones.lower)),
        cosine_m2(dot(bones.upper, bones.lower)),
        sine_m2(bones.is_clearly_bent() ? length(bones.normal) : dot(axis, bones.normal)),
        size_m2(std::sqrt(cosine_m2 * cosine_m2 +
                          (bones.is_clearly_bent() ? dot(bones.normal, bones.normal) : sine_m2 * sine_m2))) {}

  double reach_m() const { return std::sqrt(mean_m2 + 2 * size_m2); }

  double mean_m2;
  double cosine_m2;
  double sine_m2;
  double size_m2;
};

// Equals `distance_m` up to the soft stretch, then eases towards the reach.
double soften(double distance_m, double reach_m, double soft_m) {
  const double over_m = distance_m - (reach_m - soft_m);
  if (over_m <= 0) return distance_m;
  return soft_m > 0 ? reach_m - soft_m * soft_m / (soft_m + over_m) : reach_m;
}

// A joint that is past straight cannot come forwards through straight without pushing the tip
// away, so it goes round by the side.
Vec3d axis_past_straight(const LimbBones& bones, Vec3d axis, double span_m) {
  const double now_m = length(bones.upper + bones.lower);
  const double slack_m = length(bones.upper) + length(bones.lower) - now_m;
  if (!(slack_m > 0) || now_m - span_m >= 16 * slack_m) return axis;
  const Vec3d along = unit_of(bones.upper);
  const Vec3d own = unit_of(bones.normal);
  const Quatd round = normalize(turn_between(own, axis, along));
  return slerp(Quatd{}, round, smoothstep(0, 16, static_cast<float>((now_m - span_m) / slack_m))) * own;
}

struct Flexed {
  Quatd turn;  // Of the middle joint.
  Vec3d span;  // From the root to the tip.
  double span_m = 0;
};

// Puts the tip at a squared distance from the root, or as nearly as it can.
Flexed flex_for(const LimbBones& bones, const Flexing& flexing, Vec3d axis, double span_m2) {
  const double size = flexing.size_m2;
  const double cosine = std::clamp((span_m2 - flexing.mean_m2) / 2, -size, size);
  const double sine = std::sqrt(size * size - cosine * cosine);
  const Quatd flex = turn_from(axis, cosine * flexing.cosine_m2 + sine * flexing.sine_m2,
                               sine * flexing.cosine_m2 - cosine * flexing.sine_m2, size * size);
  const double scale = 1 / dot(flex, flex);
  return {flex * std::sqrt(scale), bones.upper + turned_and_scaled(flex, bones.lower) * scale,
          std::sqrt(std::max(0.0, flexing.mean_m2 + 2 * cosine))};
}

// The shortest turn from `span` to the unit vector `line`. Not normalised.
Quatd arc_to_line(Vec3d span, double span_m, Vec3d line, Vec3d axis) {
  const Vec3d v = cross(span, line);
  const double w = span_m + dot(span, line);
  if (w > 1e-10 * span_m) return {v.x, v.y, v.z, w};
  return span_m > 0 ? Quatd{axis.x, axis.y, axis.z, 0} : Quatd{};
}

// The turn of the upper bone that lays the flexed limb along `line`, with its middle joint `weight`
// of the way round to the pole. Not normalised.
Quatd swing_for(const LimbBones& bones, Vec3d hinge, Vec3d axis, const Flexed& flexed, Vec3d line,
                const std::optional<Vec3d>& pole, double weight) {
  const Vec3d normal = pole ? cross(*pole, line) : Vec3d{};
  if (weight == 1 && bones.is_clearly_bent() && dot(normal, normal) > 0 && flexed.span_m > 1e-6) {
    // The usual case, in an order that lets most of it be done while the flex is worked out.
    const Quatd onto_plane = arc_to_line(hinge, 1, unit_of(normal), unit_of(bones.upper));
    const Vec3d to = turned_and_scaled(inverse(onto_plane), line);
    return onto_plane * turn_from(hinge, dot(flexed.span, to), dot(flexed.span, cross(to, hinge)),
                                  flexed.span_m * dot(onto_plane, onto_plane));
  }
  // Turning back about the hinge first keeps the limb in its plane however far it folds.
  const Quatd back = weight == 1 && dot(normal, normal) > 0
                         ? Quatd{}
                         : normalize(turn_between(flexed.span, bones.upper + bones.lower, axis));
  const Quatd swing = arc_to_line(back * flexed.span, flexed.span_m, line, axis) * back;
  if (!pole) return swing;
  const Quatd roll = turn_between(cross(line, turned_and_scaled(swing, hinge)), *pole, line);
  return (weight < 1 ? slerp(Quatd{}, roll * (1 / std::sqrt(dot(roll, roll))), weight) : roll) * swing;
}

}  // namespace

Vec3 bend_axis(const Limb& limb) noexcept { return axis_of(LimbBones(limb), limb.hinge).as<float>(); }

float reach_m(const Limb& limb) noexcept {
  const LimbBones bones(limb);
  return static_cast<float>(Flexing(bones, axis_of(bones, limb.hinge)).reach_m());
}

[[gnu::flatten]] LimbTurns solve_limb(const Limb& limb, const LimbGoal& goal) noexcept {
  if (!is_finite(goal.target_m)) return {};
  if (!(goal.weight > 0)) return {.gap_m = distance(limb.tip_m, goal.target_m)};
  const LimbBones bones(limb);
  const double weight = std::min(goal.weight, 1.0f);
  const Vec3d present = bones.upper + bones.lower;
  const Vec3d target = goal.target_m.as<double>() - limb.root_m.as<double>();
  const Vec3d wanted = weight < 1 ? lerp(present, target, weight) : target;
  const double distance_m = length(wanted);

  const Vec3d hinge = axis_of(bones, limb.hinge);
  Flexing flexing(bones, hinge);
  double span_m2 = dot(wanted, wanted);
  if (goal.soft_m > 0) {
    const double reach = flexing.reach_m();
    const double soft_span_m = soften(distance_m, reach, std::min<double>(goal.soft_m, reach));
    span_m2 = soft_span_m * soft_span_m;
  }
  Vec3d axis = hinge;
  if (goal.keep_backward_bend && !bones.is_clearly_bent()) {
    axis = axis_past_straight(bones, hinge, std::sqrt(span_m2));
    flexing = Flexing(bones, axis);
  }
  const Flexed flexed = flex_for(bones, flexing, axis, span_m2);
  const Vec3d line = distance_m > 0 ? wanted * (1 / distance_m) : unit_of(present);
  std::optional<Vec3d> pole;
  if (goal.pole_m && is_finite(*goal.pole_m)) pole = goal.pole_m->as<double>() - limb.root_m.as<double>();
  const Quatd swing = swing_for(bones, hinge, axis, flexed, line, pole, weight);
  const double scale = 1 / std::sqrt(dot(swing, swing));
  const double gap_m = weight < 1 ? distance(line * flexed.span_m, target) : std::abs(distance_m - flexed.span_m);
  return {(swing * scale).as<float>(), (swing * flexed.turn * scale).as<float>(), static_cast<float>(gap_m)};
}

}  // namespace sinew
