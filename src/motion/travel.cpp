#include "sinew/motion/travel.h"

#include <algorithm>
#include <array>

#include "motion/footing.h"
#include "motion/ground_path.h"
#include "sinew/motion/contacts.h"

namespace sinew {
namespace {

constexpr float kLongestCycleOfStepsS = 1.5f;
// Feet that cover less than this, in all or in each second, were dancing on the spot.
constexpr float kShuffleShare = 1;
constexpr float kShuffleSharePerS = 0.2f;

Vec3 to_body_space(const MotionRig& rig, Vec3 vector) { return inverse(rig.model_from_body.rotation) * vector; }

Clip place_alone(const MotionRig& rig, const Clip& clip, std::span<const float> times_s,
                 std::span<const Placement> placements) {
  return place_clip(rig, clip, carriers_of(rig, std::array{&clip}), times_s, placements);
}

Placement undoing(const Placement& placement) { return Placement::taking(placement.shift_m, {}, -placement.turn_rad); }

// From each frame to the next, as a body that turns with the path sees it.
std::vector<Vec3> steps_along(const MotionRig& rig, const GroundPath& path) {
  const Vec3 home_m = rig.reference[rig.body].translation;
  std::vector<Vec3> steps_m;
  for (size_t i = 1; i < path.placements.size(); ++i) {
    const Placement& from = path.placements[i - 1];
    const Placement& to = path.placements[i];
    steps_m.push_back(axis_angle(kUp, -(from.turn_rad + to.turn_rad) / 2) * (to.apply(home_m) - from.apply(home_m)));
  }
  return steps_m;
}

// Where the feet start, stop or turn, one velocity does not keep them planted. Reading each step from
// the feet gathers error, so it is kept for clips that need it: not cycles, and not those that travel.
std::optional<std::vector<Vec3>> uneven_shifts(const MotionRig& rig, const Clip& clip) {
  constexpr float kUnevenShare = 0.2f;
  constexpr float kReadingError = 0.05f;
  const Vec3 recorded_m_s = rig.model_from_body.rotation * clip.info.ground_velocity_m_s;
  const bool is_recorded = recorded_m_s != Vec3{};
  if (clip.info.loop || clip.duration_s < kLongestCycleOfStepsS || travel_of(rig, clip).leaves) return std::nullopt;
  std::vector<Vec3> shifts_m = find_footing(rig, clip).shifts_m;
  const float way_m = length(shifts_m.back());
  const bool only_shuffles =
      !is_recorded && way_m < std::max(kShuffleShare, kShuffleSharePerS * clip.duration_s) * rig.size_m;
  if (only_shuffles || is_even(shifts_m, kUnevenShare * rig.size_m + kReadingError * way_m)) return std::nullopt;
  if (is_recorded && !clip.info.contacts) {  // It is the mean of what was removed, so it tells where the way ends.
    const Vec3 missing_m = recorded_m_s * clip.duration_s - shifts_m.back();
    for (size_t i = 1; i < shifts_m.size(); ++i) {
      shifts_m[i] += missing_m * (static_cast<float>(i) / static_cast<float>(shifts_m.size() - 1));
    }
  }
  return shifts_m;
}

// Feet that slip under a body that travels are its animator's business, and no moving ground.
Vec3 speed_to_put_back(const MotionRig& rig, const Clip& clip, const Travel& travel) {
  return travel.leaves ? clip.info.ground_velocity_m_s : ground_velocity_of(rig, clip);
}

}  // namespace

Travel travel_of(const MotionRig& rig, const Clip& clip) {
  if (!rig.roams) return {};
  const std::vector<Affine> body = trace_node(rig, clip, rig.body, baking_grid(clip).times_s());
  const std::vector<float> headings = headings_of(rig, rig.body, body);
  const auto shift_to = [&](const Affine& matrix) {
    return reject(matrix.translation - body.front().translation, kUp);
  };
  const float furthest_m =
      length(shift_to(std::ranges::max(body, {}, [&](const Affine& m) { return length(shift_to(m)); })));
  float path_m = 0;
  for (const Vec3 step_m : steps_along(rig, find_ground_path(rig, clip, false))) path_m += length(step_m);
  return {.shift_body_m = to_body_space(rig, shift_to(body.back())),
          .path_m = path_m,
          .turn_rad = headings.back() - headings.front(),
          .leaves = furthest_m > rig.size_m || length(shift_to(body.back())) > 3 * kSwayShare * rig.size_m};
}

Vec3 ground_velocity_of(const MotionRig& rig, const Clip& clip) {
  if (clip.info.ground_velocity_m_s != Vec3{} || clip.info.contacts) return clip.info.ground_velocity_m_s;
  if (rig.humanoid) return find_contacts(to_humanoid_clip(*rig.asset, *rig.humanoid, clip)).ground_velocity_m_s;
  const Footing footing = find_footing(rig, clip);
  const Vec3 velocity_m_s = footing.typical_velocity_m_s;
  // A body that jerks one way and creeps back has a typical velocity too, but gets nowhere.
  const bool gets_on =
      dot(footing.shifts_m.back(), velocity_m_s) > dot(velocity_m_s, velocity_m_s) * clip.duration_s / 2;
  return gets_on && length(velocity_m_s) > kSwayShare * rig.size_m ? to_body_space(rig, velocity_m_s) : Vec3{};
}

Clip make_in_place(const MotionRig& rig, const Clip& clip, bool remove_turn) {
  const Travel travel = travel_of(rig, clip);
  // A lunge that comes back is no travel, and taking it out would only make the feet slide.
  const bool stays = !travel.leaves && !remove_turn && length(travel.shift_body_m) < kSwayShare / 10 * rig.size_m;
  const GroundPath path = stays ? GroundPath{{0}, {{}}} : find_ground_path(rig, clip, remove_turn);
  std::vector<Placement> back(path.placements.size());
  std::ranges::transform(path.placements, back.begin(), undoing);
  Clip still = place_alone(rig, clip, path.times_s, back);

  Vec3 covered_m;
  for (const Vec3 step_m : steps_along(rig, path)) covered_m += step_m;
  still.info.root_motion = RootMotion::kInPlace;
  still.info.ground_velocity_m_s = speed_to_put_back(rig, clip, travel);
  if (covered_m != Vec3{}) still.info.ground_velocity_m_s += to_body_space(rig, covered_m) / clip.duration_s;
  if (!path.even || std::abs(back.back().turn_rad - back.front().turn_rad) > kSwayRad) still.info.contacts.reset();
  return still;
}

Clip make_moving(const MotionRig& rig, const Clip& clip, std::optional<Vec3> velocity_body_m_s) {
  const std::vector<float> times_s = baking_grid(clip).times_s();
  std::vector<Placement> placements;
  const auto shifts_m = velocity_body_m_s ? std::nullopt : uneven_shifts(rig, clip);
  if (shifts_m) {
    for (const Vec3 shift_m : *shifts_m) placements.push_back({shift_m});
  } else {
    const Vec3 velocity_m_s =
        rig.model_from_body.rotation *
        (velocity_body_m_s ? *velocity_body_m_s : speed_to_put_back(rig, clip, travel_of(rig, clip)));
    for (const float time_s : times_s) placements.push_back({velocity_m_s * time_s});
  }
  Clip moving = place_alone(rig, clip, times_s, placements);
  moving.info.root_motion = RootMotion::kMoving;
  moving.info.ground_velocity_m_s = {};
  if (shifts_m || velocity_body_m_s.value_or(clip.info.ground_velocity_m_s) != clip.info.ground_velocity_m_s) {
    moving.info.contacts.reset();
  }
  return moving;
}

Clip recentre_clip(const MotionRig& rig, const Clip& clip) {
  constexpr float kStraightRad = radians(30.0f);
  const std::vector<float> times_s = baking_grid(clip).times_s();
  const std::vector<Affine> body = trace_node(rig, clip, rig.body, times_s);
  float heading_rad = headings_of(rig, rig.body, body).front();
  // The hips swing with every step, so a walk's direction tells its heading better.
  const Travel travel = travel_of(rig, clip);
  const auto course_rad = static_cast<float>(strict::atan2(travel.shift_body_m.x, travel.shift_body_m.z));
  if (travel.leaves && std::abs(travel.turn_rad) < kSwayRad &&
      std::abs(wrap_angle(course_rad - heading_rad)) < kStraightRad) {
    heading_rad = course_rad;
  }
  const Placement home = Placement::taking(body.front().translation, rig.reference[rig.body].translation, -heading_rad);
  Clip placed = place_alone(rig, clip, times_s, std::array{home});
  placed.info.ground_velocity_m_s = axis_angle(kUp, home.turn_rad) * clip.info.ground_velocity_m_s;
  return placed;
}

}  // namespace sinew
