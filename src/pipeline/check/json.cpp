#include "pipeline/check/views.h"

namespace sinew {
namespace check {
namespace {

Json flaw_json(const Outcome& outcome, const ClipOutcome& clip, Flaw flaw) {
  const std::optional<FlawMeasure>& measure = clip.quality.flaws[flaw];
  if (!measure) return {};
  Json json = Json::Object{{"value", measure->value}, {"passed", !outcome.fails(clip, flaw)}};
  if (measure->value == 0) return json;
  Json::Array spans;
  for (const auto [first, last] : clip.frames_over(flaw, outcome.limits.flaws[flaw])) {
    spans.emplace_back(Json::Array{first, last});
  }
  json.add("worst",
           Json::Object{
               {"frame", clip.frame_of(measure->worst_frame)},
               {"time", clip.quality.grid.time_s(measure->worst_frame)},
               {"value", measure->by_frame[measure->worst_frame]},
               {"node", measure->worst_node == kNone ? Json() : node_label(outcome.character, measure->worst_node)}})
      .add("frames_over_limit", std::move(spans));
  if (outcome.fails(clip, flaw)) json.add("remedy", remedy_for(clip, flaw));
  return json;
}

Json checked_clip_json(const Outcome& outcome, const ClipOutcome& clip) {
  Json json = Json::Object{
      {"name", clip.clip.name},           {"file", clip.file}, {"fit", clip.fit ? Json(name_of(*clip.fit)) : Json()},
      {"duration", clip.clip.duration_s}, {"fps", clip.fps},   {"frames", clip.frame_of(clip.quality.grid.count - 1)},
      {"passed", !outcome.fails(clip)}};
  for (const Flaw flaw : kAllFlaws) json.add(key_of(flaw), flaw_json(outcome, clip, flaw));
  return json;
}

}  // namespace

Json outcome_json(const Outcome& outcome) {
  Json::Array findings, clips;
  for (const Finding& finding : outcome.rig.findings) {
    findings.emplace_back(Json::Object{{"kind", finding.kind},
                                       {"severity", name_of(finding.severity)},
                                       {"cause", finding.cause},
                                       {"remedy", finding.remedy}});
  }
  for (const ClipOutcome& clip : outcome.clips) clips.push_back(checked_clip_json(outcome, clip));
  Json limits;
  for (const Flaw flaw : kAllFlaws) limits.add(key_of(flaw), outcome.limits.flaws[flaw]);
  return Json::Object{{"character", outcome.character.path},
                      {"passed", !outcome.fails()},
                      {"rig", Json::Object{{"humanoid", outcome.rig.is_humanoid},
                                           {"triangles", outcome.rig.triangles},
                                           {"materials", outcome.rig.materials},
                                           {"findings", std::move(findings)}}},
                      {"limits", std::move(limits)},
                      {"clips", std::move(clips)}};
}

}  // namespace check

Json to_json(const ClipQuality& quality) {
  Json json;
  for (const Flaw flaw : kAllFlaws) {
    json.add(check::key_of(flaw), quality.flaws[flaw] ? Json(quality.flaws[flaw]->value) : Json());
  }
  return json;
}

}  // namespace sinew
