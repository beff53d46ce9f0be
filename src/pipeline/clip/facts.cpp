#include "pipeline/clip/facts.h"

#include <fmt/format.h>

#include "core/text.h"
#include "sinew/motion/contacts.h"
#include "sinew/motion/reduce.h"

namespace sinew::clip_tools {
namespace {

constexpr float kLeastTurnDeg = 15;  // Hips sway by less.

std::string travel_in_words(const Travel& travel, float speed_m_s) {
  std::string words = "on the spot";
  if (travel.leaves) {
    words = fmt::format("travels {:.2f} m at {:.2f} m/s", travel.path_m, speed_m_s);
  } else if (speed_m_s > 0) {
    words = fmt::format("in place at {:.2f} m/s", speed_m_s);
  }
  const float turn_deg = degrees(travel.turn_rad);
  if (std::abs(turn_deg) < kLeastTurnDeg) return words;
  return fmt::format("{}, turning {:.0f}° {}", words, std::abs(turn_deg), turn_deg > 0 ? "left" : "right");
}

Json vector_json(Vec3 v) { return Json::Array{v.x, v.y, v.z}; }

Json seam_json(const MotionRig& rig, const LoopSeam& seam) {
  return Json::Object{{"seamless", seam.seamless},
                      {"degrees", seam.angle_deg},
                      {"metres", seam.gap_m},
                      {"node", seam.seamless || seam.node == kNone ? Json() : node_label(*rig.asset, seam.node)},
                      {"stops_short", seam.stops_short}};
}

Json contacts_json(const MotionRig& rig, const Clip& clip) {
  if (!rig.humanoid) return {};
  Json::Array spans;
  for (const Contact& contact : contacts_of(to_humanoid_clip(*rig.asset, *rig.humanoid, clip)).contacts) {
    spans.emplace_back(
        Json::Object{{"part", name_of(contact.part)}, {"start", contact.start_s}, {"end", contact.end_s}});
  }
  return spans;
}

Json events_json(const Clip& clip) {
  Json::Array events;
  for (const ClipEvent& event : clip.info.events) {
    events.emplace_back(Json::Object{{"time", event.time_s}, {"name", event.name}});
  }
  return events;
}

Json history_json(const Clip& clip) {
  Json::Array tools;
  for (const ProvenanceStep& step : clip.info.provenance) tools.emplace_back(step.tool);
  return tools;
}

}  // namespace

std::string seam_in_words(const LoopSeam& seam) {
  constexpr float kShownDeg = 0.5f;
  constexpr float kShownM = 0.001f;
  if (seam.seamless) return "seamless loop";
  std::string size = fmt::format("{:.1f}°", seam.angle_deg);
  if (seam.angle_deg < kShownDeg) {
    size = seam.gap_m < kShownM ? "in a scale or a blend shape" : fmt::format("{:.1f} cm", 100 * seam.gap_m);
  }
  return fmt::format("loop seam {}{}", size, seam.stops_short ? ", one frame short" : "");
}

float ground_speed_m_s(const MotionRig& rig, const Clip& clip) {
  const Travel travel = travel_of(rig, clip);
  return travel.leaves ? travel.path_m / clip.duration_s : length(ground_velocity_of(rig, clip));
}

ClipFacts facts_of(const MotionRig& rig, const Clip& clip) {
  const double fps = frame_rate_of(clip);
  const auto frames = static_cast<size_t>(std::llround(clip.duration_s * fps));
  const LoopSeam seam = measure_seam(rig, clip);
  const Travel travel = travel_of(rig, clip);
  const float speed_m_s = ground_speed_m_s(rig, clip);
  return {.line = fmt::format("{:.5g} fps · {} · {:.2f} s · {} · {} · {}", fps, count_of(frames, "frame"),
                              clip.duration_s, rig.humanoid ? "humanoid" : "not humanoid", seam_in_words(seam),
                              travel_in_words(travel, speed_m_s)),
          .json = Json::Object{{"name", clip.name},
                               {"fps", fps},
                               {"frames", frames},
                               {"duration", clip.duration_s},
                               {"humanoid", rig.humanoid.has_value()},
                               {"keys", count_keys(clip)},
                               {"loop", clip.info.loop},
                               {"seam", seam_json(rig, seam)},
                               {"in_place", !travel.leaves},
                               {"travel", vector_json(travel.shift_body_m)},
                               {"turn", degrees(travel.turn_rad)},
                               {"ground_speed", speed_m_s},
                               {"contacts", contacts_json(rig, clip)},
                               {"events", events_json(clip)},
                               {"history", history_json(clip)}}};
}

}  // namespace sinew::clip_tools
