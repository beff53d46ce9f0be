#include "pipeline/graph/measure.h"

#include "motion/ground_path.h"
#include "sinew/motion/loop.h"
#include "sinew/motion/travel.h"

namespace sinew {
namespace {

std::vector<RootStep> steps_along(const GroundPath& path, bool turns) {
  std::vector<RootStep> steps;
  steps.reserve(path.placements.size());
  for (const Placement& place : path.placements) steps.push_back({place.shift_m.x, place.shift_m.z, place.turn_rad});
  // A straight line at one speed needs only its ends.
  const auto is_on_line = [&](size_t i) {
    const float share = static_cast<float>(i) / static_cast<float>(steps.size() - 1);
    const Vec3 on_line_m = lerp(path.placements.front().shift_m, path.placements.back().shift_m, share);
    return distance(path.placements[i].shift_m, on_line_m) < 1e-4f;
  };
  for (size_t i = 1; i < steps.size(); ++i) {
    if (turns || !is_on_line(i)) return steps;
  }
  return {steps.front(), steps.back()};
}

MeasuredClip without_travel(const MotionRig& rig, const Clip& clip, bool loops) {
  const Travel travel = travel_of(rig, clip);
  const bool turns = std::abs(travel.turn_rad) > 2 * kSwayRad;
  if (travel.leaves || turns) {
    return {make_in_place(rig, clip, turns), {.path = steps_along(find_ground_path(rig, clip, turns), turns)}};
  }
  // The feet of an attack may slide too, but only a cycle is meant to carry its character on.
  MeasuredClip measured{clip};
  Vec3& velocity_m_s = measured.clip.info.ground_velocity_m_s;
  velocity_m_s = loops || clip.info.root_motion == RootMotion::kInPlace ? ground_velocity_of(rig, clip) : Vec3{};
  if (!clip.info.contacts && length(velocity_m_s) < kSwayShare * rig.size_m) velocity_m_s = {};
  const Vec3 shift_m = rig.model_from_body.rotation * velocity_m_s * clip.duration_s;
  if (shift_m != Vec3{}) measured.facts.path = {{}, {shift_m.x, shift_m.z}};
  return measured;
}

}  // namespace

MeasuredClip measure_clip(const MotionRig& rig, const Clip& clip, bool loops, bool keep_travel) {
  const bool moves = rig.roams && !keep_travel && clip.duration_s > 0;
  MeasuredClip measured = moves ? without_travel(rig, clip, loops) : MeasuredClip{clip};
  if (loops && !measured.facts.path.empty()) {
    if (const LoopSeam seam = measure_seam(rig, clip); seam.stops_short || seam.lead_in_s > 0) {
      measured = without_travel(rig, close_loop(rig, clip), loops);
    }
  }
  ClipFacts& facts = measured.facts;
  facts.name = clip.name;
  facts.duration_s = measured.clip.duration_s;
  for (const ClipEvent& event : measured.clip.info.events) facts.events.push_back({event.time_s, event.name});
  if (facts.path.empty()) return measured;
  const Vec3 velocity_m_s = measured.clip.info.ground_velocity_m_s;
  facts.velocity_m_s = {0 - velocity_m_s.x, velocity_m_s.z};
  if (loops) facts.footfalls_s = find_footfalls(rig, measured.clip, velocity_m_s);
  return measured;
}

}  // namespace sinew
