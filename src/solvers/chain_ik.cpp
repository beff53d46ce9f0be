// Damped least squares, with damping that follows the error (Sugihara, "Solvability-Unconcerned
// Inverse Kinematics by the Levenberg-Marquardt Method", 2011). Unlike CCD or FABRIK it shares the
// bend evenly, and its answer moves smoothly with the target.
#include "sinew/solvers/ik.h"
#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

constexpr int kMostChainRounds = 100;

struct ChainLink {
  int joint = kNone;
  Transform local;
  Quat rest;
  Vec3 hinge;  // Of unit length, or zero.
  float least_rad = 0;
  float most_rad = 0;
  float angle_rad = 0;  // A hinge's, which may pass a half turn.

  Vec3 origin;
  std::array<Vec3, 3> own_axes;  // Those that it may turn about in this round.
  std::array<Vec3, 3> axes;      // The same in the chain's space.
  size_t axis_count = 0;
  Affine chain_from_turned;

  bool is_hinge() const { return hinge != Vec3{}; }
  Quat from_rest() const { return inverse(rest) * local.rotation; }
};

ChainLink make_link(const LocalPose& pose, int joint, const Chain& chain) {
  const auto named = std::ranges::find(chain.limits, joint, &JointLimit::joint);
  const JointLimit limit = named != chain.limits.end() ? *named : JointLimit{.most_deg = chain.most_deg};
  ChainLink link{joint, pose.transform(joint), pose.character().rest(joint).rotation};
  if (is_finite(limit.hinge)) link.hinge = normalize(limit.hinge);
  link.angle_rad = link.is_hinge() ? twist_angle(link.from_rest(), link.hinge) : angle_of(link.from_rest());
  link.least_rad = std::min(link.angle_rad, radians(limit.least_deg));
  link.most_rad = std::max(link.angle_rad, radians(limit.most_deg));
  return link;
}

// Works in the space of the root's parent.
class ChainSolver {
 public:
  ChainSolver(std::span<ChainLink> links, Vec3 tip_offset) : links_(links), tip_offset_(tip_offset) { place(); }

  Vec3 tip() const { return tip_; }

  void reach_for(Vec3 target) {
    const float close = 2e-6f * (span_ + length(links_.front().origin));
    // A straight chain cannot tell which way to bend for a target on its own line.
    if (distance(tip_, target) > close && is_straight_towards(target)) bend_slightly();
    for (int round = 0; round < kMostChainRounds && distance(tip_, target) > close; ++round) {
      const Vec3 error = target - tip_;
      Vec3 force = force_for(error);
      // Holding one joint at its limit may drive another into its own.
      for (size_t pass = 0; pass < links_.size() && hold_at_limits(force); ++pass) force = force_for(error);
      for (ChainLink& link : links_) turn(link, wanted_turn(link, force));
      place();
    }
  }

 private:
  void place() {
    Affine parent;
    for (ChainLink& link : links_) {
      link.chain_from_turned = parent * to_affine(Transform{link.local.translation, link.local.rotation});
      link.origin = link.chain_from_turned.translation;
      link.axis_count = 0;
      if (link.is_hinge()) {
        allow(link, link.hinge);
      } else if (link.most_rad > 0) {
        for (const Vec3 axis : {kLeft, kUp, kForward}) allow(link, axis);
      }
      parent = parent * to_affine(link.local);
    }
    tip_ = parent.point(tip_offset_);
    span_ = 0;
    for (const ChainLink& link : links_) span_ += distance(link.origin, tip_);
  }

  static void allow(ChainLink& link, Vec3 own_axis) {
    const Vec3 axis = normalize(link.chain_from_turned.vector(own_axis));
    link.own_axes[link.axis_count] = own_axis;
    link.axes[link.axis_count++] = determinant(link.chain_from_turned) < 0 ? -axis : axis;
  }

  // Solves (J J^T + damping) force = error.
  Vec3 force_for(Vec3 error) const {
    const double damping = 0.5 * length(error) * span_ + 1e-9 * span_ * span_;
    Affined sum{{damping, 0, 0}, {0, damping, 0}, {0, 0, damping}, {}};
    for (const ChainLink& link : links_) {
      for (size_t i = 0; i < link.axis_count; ++i) {
        const Vec3d motion = cross(link.axes[i], tip_ - link.origin).as<double>();
        sum = {sum.x + motion * motion.x, sum.y + motion * motion.y, sum.z + motion * motion.z, {}};
      }
    }
    return inverse(sum).vector(error.as<double>()).as<float>();
  }

  // A rotation vector in the joint's own space.
  Vec3 wanted_turn(const ChainLink& link, Vec3 force) const {
    const Vec3 torque = cross(tip_ - link.origin, force);
    Vec3 sum;
    for (size_t i = 0; i < link.axis_count; ++i) sum += link.own_axes[i] * dot(link.axes[i], torque);
    return sum;
  }

  // Takes away each axis along which a joint presses on its limit. Tells whether there was one.
  bool hold_at_limits(Vec3 force) {
    constexpr float kTouchingRad = 1e-4f;
    bool held = false;
    for (ChainLink& link : links_) {
      if (link.axis_count != (link.is_hinge() ? 1 : 3)) continue;
      const bool at_most = link.angle_rad > link.most_rad - kTouchingRad;
      const bool at_least = link.is_hinge() && link.angle_rad < link.least_rad + kTouchingRad;
      if (!at_most && !at_least) continue;
      const Vec3 outwards = link.is_hinge() ? link.hinge : normalize(to_rotation_vector(link.from_rest()));
      const float push = dot(wanted_turn(link, force), outwards);
      if (!(at_most && push > 0) && !(at_least && push < 0)) continue;
      held = true;
      link.axis_count = 0;
      if (link.is_hinge()) continue;
      allow(link, perpendicular(outwards));
      allow(link, cross(outwards, perpendicular(outwards)));
    }
    return held;
  }

  static void turn(ChainLink& link, Vec3 by) {
    if (by == Vec3{}) return;
    if (link.is_hinge()) {
      const float angle_rad = std::clamp(link.angle_rad + dot(by, link.hinge), link.least_rad, link.most_rad);
      link.local.rotation = normalize(link.local.rotation * axis_angle(link.hinge, angle_rad - link.angle_rad));
      link.angle_rad = angle_rad;
      return;
    }
    const Quat turned = solvers::at_most(link.from_rest() * from_rotation_vector(by), link.most_rad);
    link.local.rotation = normalize(link.rest * turned);
    link.angle_rad = angle_of(turned);
  }

  bool is_straight_towards(Vec3 target) const {
    const Vec3 line = normalize(tip_ - links_.front().origin);
    const auto is_on_line = [&](Vec3 point) { return length(reject(point - tip_, line)) < 1e-4f * span_; };
    return dot(target - tip_, line) < 0 && is_on_line(target) &&
           std::ranges::all_of(links_, is_on_line, &ChainLink::origin);
  }

  void bend_slightly() {
    constexpr float kNudgeRad = 0.02f;
    const Vec3 sideways = perpendicular(tip_ - links_.front().origin);
    for (ChainLink& link : links_) {
      const bool has_more_room_ahead = link.most_rad - link.angle_rad >= link.angle_rad - link.least_rad;
      const Vec3 axis = link.is_hinge() ? (has_more_room_ahead ? link.hinge : -link.hinge)
                                        : normalize(inverse(link.chain_from_turned).vector(sideways));
      turn(link, axis * kNudgeRad);
    }
    place();
  }

  std::span<ChainLink> links_;
  Vec3 tip_offset_;
  Vec3 tip_;
  float span_ = 0;  // The sum of the joints' distances to the tip.
};

}  // namespace

float apply_chain_ik(const Chain& chain, const ChainTarget& target, LocalPose& pose) noexcept {
  const PackedCharacter character = pose.character();
  if (!solvers::is_joint(character, chain.root) || !solvers::is_joint(character, chain.tip)) return 0;
  if (chain.tip != chain.root && !is_below(character, chain.tip, chain.root)) return 0;
  if (!is_finite(target.position_model_m) || !is_finite(chain.tip_offset)) return 0;

  std::array<ChainLink, kMostChainJoints> storage;
  size_t first = storage.size();
  for (int joint = chain.tip; joint >= chain.root && first > 0; joint = character.parent(joint)) {
    storage[--first] = make_link(pose, joint, chain);
  }
  const std::span<ChainLink> links = std::span(storage).subspan(first);
  const Affine model_from_chain = model_from_joint(pose, character.parent(links.front().joint));
  ChainSolver solver(links, chain.tip_offset);
  if (const float weight = solvers::unit_weight(target.weight); weight > 0) {
    solver.reach_for(lerp(solver.tip(), inverse(model_from_chain).point(target.position_model_m), weight));
    if (!is_finite(solver.tip())) return 0;
    for (const ChainLink& link : links) pose.set_rotation(link.joint, link.local.rotation);
  }
  return distance(model_from_chain.point(solver.tip()), target.position_model_m);
}

}  // namespace sinew
