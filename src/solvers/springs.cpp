// The algorithm is that of VRMC_springBone 1.0.
#include "sinew/solvers/springs.h"

#include "runtime/format.h"
#include "solvers/spring_plan.h"

namespace sinew {
namespace solvers {
namespace {

constexpr float kLongestSpringFrameS = 0.25f;
constexpr float kFastestBodyMS = 30;
constexpr float kRoundingSteps = 2e-3f;  // Time that is this near to a whole step has reached it.

// Places are held as rotation, translation and scale, at half the cost of matrices. That is exact
// but for shear. Below a mirror, turns go the other way.
Quat under_scale(Quat turn, Vec3 scale) {
  if (scale.x > 0 && scale.y > 0 && scale.z > 0) [[likely]] {
    return turn;
  }
  const auto sign = [](float value) { return std::copysign(1.0f, value); };
  return {turn.x * sign(scale.y * scale.z), turn.y * sign(scale.x * scale.z), turn.z * sign(scale.x * scale.y), turn.w};
}

Vec3 out_of(const Transform& space, Vec3 point) { return space.translation + space.rotation * (space.scale * point); }

Vec3 into(const Transform& space, Vec3 point) {
  const Vec3 scaled = inverse(space.rotation) * (point - space.translation);
  return {scaled.x / space.scale.x, scaled.y / space.scale.y, scaled.z / space.scale.z};
}

Transform child_of(const Transform& parent, const Transform& local, Quat rotation) {
  return {out_of(parent, local.translation), parent.rotation * under_scale(rotation, parent.scale),
          parent.scale * local.scale};
}

Transform part_way(const Transform& from, const Transform& to, float share) {
  return {lerp(from.translation, to.translation, share), nlerp(from.rotation, to.rotation, share),
          lerp(from.scale, to.scale, share)};
}

struct PlacedCollider {
  Vec3 start_m;
  float radius_m = 0;
  Vec3 along;  // A capsule's length, or a plane's normal.
  float per_squared_length = 0;
  bool is_plane = false;
  bool inside = false;
};

PlacedCollider place_collider(const Collider& collider, const Transform& node) {
  PlacedCollider placed{
      .start_m = out_of(node, collider.offset), .radius_m = collider.radius_m, .inside = collider.inside};
  if (collider.shape == ColliderShape::kPlane) {
    placed.along = normalize(node.rotation * (node.scale * collider.normal));
    placed.is_plane = true;
  } else if (collider.shape == ColliderShape::kCapsule) {
    placed.along = out_of(node, collider.tail) - placed.start_m;
    const float squared = dot(placed.along, placed.along);
    placed.per_squared_length = squared > 1e-14f ? 1 / squared : 0;
  }
  return placed;
}

// Moves a ball out of the collider. Tells whether it had to.
bool push_out(const PlacedCollider& collider, float radius_m, Vec3& center_m) {
  Vec3 away = center_m - collider.start_m;
  if (collider.is_plane) {
    const float clearance_m = dot(away, collider.along) - radius_m;
    if (clearance_m < 0) center_m -= collider.along * clearance_m;
    return clearance_m < 0;
  }
  if (collider.per_squared_length > 0) {
    away -= collider.along * std::clamp(dot(away, collider.along) * collider.per_squared_length, 0.0f, 1.0f);
  }
  const float bound_m = collider.inside ? collider.radius_m - radius_m : collider.radius_m + radius_m;
  const float squared = dot(away, away);
  const bool is_clear = collider.inside ? bound_m > 0 && squared <= bound_m * bound_m : squared >= bound_m * bound_m;
  if (is_clear || !(squared > 1e-20f)) return false;
  center_m += away * (bound_m / std::sqrt(squared) - 1);
  return true;
}

struct SwingMotion {
  Vec3 tail;  // In the centre's space, or else in the world but measured from the model's origin.
  Vec3 last_tail;
  Quat rotation;  // Relative to the parent.
};

}  // namespace

class SpringState {
 public:
  SpringState(PackedCharacter character, SpringPlan plan, const SpringOptions& options)
      : character_(character),
        plan_(std::move(plan)),
        options_(options),
        before_(plan_.links.size()),
        now_(before_),
        places_(before_),
        colliders_(plan_.colliders.size()),
        motions_(plan_.swings.size()),
        ahead_(motions_),
        shown_(plan_.swings.size()) {}

  size_t joint_count() const { return motions_.size(); }
  void teleport() { must_carry_ = true; }
  void reset() { has_started_ = false; }

  void update(float step_s, const Transform& world_from_model, LocalPose& pose) {
    if (motions_.empty() || &pose.character().header() != &character_.header()) return;
    step_s = step_s > 0 ? std::min(step_s, kLongestSpringFrameS) : 0;
    const bool has_jumped = read_pose(pose, world_from_model, options_.teleport_m + kFastestBodyMS * step_s);
    if (!has_started_) {
      start();
    } else {
      if (has_jumped || must_carry_) carry();
      shift_origin();
      if (step_s > 0) advance(step_s);
    }
    must_carry_ = false;
    write_pose(pose);
  }

 private:
  // Tells whether anything has jumped since the last frame.
  bool read_pose(const LocalPose& pose, const Transform& world_from_model, float most_m) {
    std::swap(before_, now_);
    before_[0].translation = origin_m_ - world_from_model.translation;
    now_[0] = {{}, normalize(world_from_model.rotation), world_from_model.scale};
    origin_m_ = world_from_model.translation;
    bool has_jumped = false;
    for (size_t i = 0; i < now_.size(); ++i) {
      const SpringLink& link = plan_.links[i];
      if (i > 0) {
        const float* place = pose.planes() + packed::place_of(link.joint);
        const auto at = [place](size_t plane) { return place[plane * packed::kGroupSize]; };
        now_[i] = {{at(4), at(5), at(6)}, packed::read_quat(place), {at(7), at(8), at(9)}};
      }
      if (link.swing != kNone) continue;
      const Vec3 moved = (now_[i].translation - before_[i].translation) * (i > 0 ? places_[link.parent].scale.x : 1);
      const float turned = dot(now_[i].rotation, before_[i].rotation);
      has_jumped |= dot(moved, moved) > most_m * most_m || turned * turned < 0.5f;
    }
    return has_jumped;
  }

  void write_pose(LocalPose& pose) {
    float sum = 0;
    for (const Quat& rotation : shown_) sum += rotation.w;
    // A pose that was not finite must not outlast its frame.
    has_started_ = std::isfinite(sum);
    for (const SpringLink& link : plan_.links) {
      if (link.swing == kNone) continue;
      const Quat rotation = has_started_ ? shown_[link.swing] : plan_.swings[link.swing].rest;
      packed::write_quat(rotation, pose.planes() + packed::place_of(link.joint));
    }
  }

  // Measuring from the model's origin keeps the digits that a far corner of the world would take.
  void shift_origin() {
    const Vec3 shift_m = before_[0].translation;
    for (size_t i = 0; i < motions_.size(); ++i) {
      if (plan_.swings[i].center != kNone) continue;
      motions_[i].tail += shift_m;
      motions_[i].last_tail += shift_m;
    }
  }

  // Places every link as `locals` and the springs' rotations have it.
  void place_links(const std::vector<Transform>& locals) {
    places_[0] = {{}, locals[0].rotation, locals[0].scale};
    for (size_t i = 1; i < places_.size(); ++i) {
      const SpringLink& link = plan_.links[i];
      const Quat rotation = link.swing == kNone ? locals[i].rotation : motions_[link.swing].rotation;
      places_[i] = child_of(places_[link.parent], locals[i], rotation);
      place_colliders(i);
    }
  }

  void place_colliders(size_t link) {
    for (uint32_t i = plan_.links[link - 1].colliders_end; i < plan_.links[link].colliders_end; ++i) {
      colliders_[i] = place_collider(plan_.colliders[i], places_[link]);
    }
  }

  void start() {
    for (size_t i = 0; i < motions_.size(); ++i) motions_[i].rotation = plan_.swings[i].rest;
    place_links(now_);
    for (size_t i = 1; i < places_.size(); ++i) {
      const int index = plan_.links[i].swing;
      if (index == kNone) continue;
      const Swing& swing = plan_.swings[index];
      const Vec3 tail_m = out_of(places_[i], swing.tail);
      motions_[index].tail = motions_[index].last_tail =
          swing.center == kNone ? tail_m : into(places_[swing.center], tail_m);
    }
    const float settle_s = options_.settle_s > 0 ? std::min(options_.settle_s, 60.0f) : 0;
    for (int left = static_cast<int>(settle_s / kSpringStepS); left > 0; --left) {
      step(1, motions_);
      // Some springs have no drag, and would never come to rest.
      for (SwingMotion& motion : motions_) motion.last_tail = lerp(motion.tail, motion.last_tail, left > 1 ? 0.8f : 0);
    }
    late_steps_ = 0;
    show_last_step();
  }

  // Keeps each tail where it was relative to its joint's parent.
  void carry() {
    const auto convert = [&](bool to_parent) {
      for (const SpringLink& link : plan_.links) {
        if (link.swing == kNone) continue;
        const int center = plan_.swings[link.swing].center;
        Transform from = center == kNone ? Transform{} : places_[center];
        Transform to = places_[link.parent];
        if (!to_parent) std::swap(from, to);
        SwingMotion& motion = motions_[link.swing];
        for (Vec3* tail : {&motion.tail, &motion.last_tail}) *tail = into(to, out_of(from, *tail));
      }
    };
    place_links(before_);
    convert(true);
    place_links(now_);
    convert(false);
    std::ranges::copy(now_, before_.begin());
  }

  void advance(float step_s) {
    const float steps = step_s / kSpringStepS;
    float done = -late_steps_;  // Counted from the last frame.
    while (done + 1 <= steps + kRoundingSteps) {
      done += 1;
      if (done > steps - kRoundingSteps) done = steps;
      step(done / steps, motions_);
    }
    late_steps_ = steps - done;
    if (late_steps_ == 0) return show_last_step();
    // Between steps, a trial of the next one shows where the springs are going.
    std::ranges::copy(motions_, ahead_.begin());
    step(std::min((done + 1) / steps, 100.0f), ahead_);
    for (size_t i = 0; i < shown_.size(); ++i) shown_[i] = nlerp(motions_[i].rotation, ahead_[i].rotation, late_steps_);
  }

  void show_last_step() { std::ranges::transform(motions_, shown_.begin(), &SwingMotion::rotation); }

  // One step, with the body `share` of the way from the last frame to this one.
  [[gnu::flatten]] void step(float share, std::vector<SwingMotion>& motions) {
    places_[0] = share == 1 ? now_[0] : part_way(before_[0], now_[0], share);
    for (size_t i = 1; i < places_.size(); ++i) {
      const SpringLink& link = plan_.links[i];
      const Transform local = share == 1 ? now_[i] : part_way(before_[i], now_[i], share);
      const Transform& parent = places_[link.parent];
      if (link.swing == kNone) {
        places_[i] = child_of(parent, local, local.rotation);
      } else {
        Transform place = child_of(parent, local, plan_.swings[link.swing].rest);
        place.rotation = swing_joint(plan_.swings[link.swing], place, motions[link.swing]);
        motions[link.swing].rotation = under_scale(inverse(parent.rotation) * place.rotation, parent.scale);
        places_[i] = place;
      }
      place_colliders(i);
    }
  }

  // Gives the joint's rotation in the world. `at_rest` is its place if it did not swing.
  Quat swing_joint(const Swing& swing, const Transform& at_rest, SwingMotion& motion) const {
    const Vec3 head_m = at_rest.translation;
    const Vec3 own_tail_m = at_rest.scale * swing.tail;
    const float length_m = length(own_tail_m);
    if (length_m < 1e-7f) return at_rest.rotation;
    const Vec3 axis = at_rest.rotation * (own_tail_m * (1 / length_m));
    const auto direction_to = [&](Vec3 point_m) {
      const float squared = dot(point_m - head_m, point_m - head_m);
      return squared < 1e-20f ? axis : (point_m - head_m) * (1 / std::sqrt(squared));
    };

    Vec3 tail_m = motion.tail + (motion.tail - motion.last_tail) * swing.kept_speed;
    if (swing.center != kNone) tail_m = out_of(places_[swing.center], tail_m);
    Vec3 direction = direction_to(tail_m + (axis * swing.pull_m + swing.fall_m));
    tail_m = head_m + direction * length_m;
    for (const uint32_t hit : std::span(plan_.hits).subspan(swing.first_hit, swing.hit_count)) {
      if (!push_out(colliders_[hit], swing.radius_m, tail_m)) continue;
      direction = direction_to(tail_m);
      tail_m = head_m + direction * length_m;
    }
    motion.last_tail = motion.tail;
    motion.tail = swing.center == kNone ? tail_m : into(places_[swing.center], tail_m);

    const float w = 1 + dot(axis, direction);
    const Vec3 v = cross(axis, direction);
    const Quat turned = (w < 1e-3f ? shortest_arc(axis, direction) : Quat{v.x, v.y, v.z, w}) * at_rest.rotation;
    return turned * (1 / std::sqrt(dot(turned, turned)));
  }

  PackedCharacter character_;
  SpringPlan plan_;
  SpringOptions options_;
  std::vector<Transform> before_;  // Each link relative to its parent, in the last frame.
  std::vector<Transform> now_;
  std::vector<Transform> places_;
  std::vector<PlacedCollider> colliders_;
  std::vector<SwingMotion> motions_;
  std::vector<SwingMotion> ahead_;
  std::vector<Quat> shown_;
  Vec3 origin_m_;
  float late_steps_ = 0;  // How far the last step lies behind the last frame.
  bool has_started_ = false;
  bool must_carry_ = false;
};

}  // namespace solvers

Result<Springs> Springs::make(PackedCharacter character, const Liveliness& liveliness, const SpringOptions& options) {
  SINEW_TRY(solvers::SpringPlan plan, solvers::plan_springs(character, liveliness));
  return Springs(std::make_unique<solvers::SpringState>(character, std::move(plan), options));
}

Springs::Springs(std::unique_ptr<solvers::SpringState> state) : state_(std::move(state)) {}
Springs::Springs(Springs&&) noexcept = default;
Springs& Springs::operator=(Springs&&) noexcept = default;
Springs::~Springs() = default;

size_t Springs::joint_count() const noexcept { return state_->joint_count(); }
void Springs::teleport() noexcept { state_->teleport(); }
void Springs::reset() noexcept { state_->reset(); }

void Springs::update(float step_s, const Transform& world_from_model, LocalPose& pose) noexcept {
  state_->update(step_s, world_from_model, pose);
}

}  // namespace sinew
