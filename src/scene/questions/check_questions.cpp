// The report of `sinew check`, for an object with its map, its corrections and the fit of each clip.
#include "pipeline/check/measuring.h"
#include "pipeline/check/rig_findings.h"
#include "scene/commands/shelf.h"
#include "scene/questions/cast_questions.h"

namespace sinew::scenes {
namespace {

Result<check::ClipOutcome> check_clip_of(Inquiry& inquiry, const Subject& subject, const std::string& name,
                                         const QualityGauge& gauge) {
  SINEW_TRY(const OriginalClip original, original_of(inquiry, subject.object, name));
  SINEW_TRY(const auto fitted, inquiry.cast.fitted(subject.object, name));
  check::ClipOutcome checked{.fps = frame_rate_of(*original.clip), .clip = fitted->clip};
  checked.clip.name = name;
  // A model's own clips all repeat in a scene, which says nothing of how they were meant.
  if (const Value& entry = subject.clip(name); entry.contains("file")) {
    checked.fit = fit_named(text_at(entry, "fit")).value_or(Fit::kFull);
    checked.clip.info.loop = flag_at(entry, "loop");
  }
  check::measure_clip(gauge, *original.model->performer, *original.clip, checked);
  checked.clip.tracks.clear();
  return checked;
}

Result<Value> answer_check(Inquiry& inquiry, const Subject& subject, const Value& /*question*/) {
  SINEW_TRY(const auto model, inquiry.cast.model_of(subject.object));
  const Performer& character = *model->performer;
  check::Outcome outcome{model->asset, {}, check::examine_rig(character, {})};
  const QualityGauge gauge(model->asset, character.rig() ? &*character.rig() : nullptr, Scrutiny::kThorough);
  Value report{{"findings", Value::array()}, {"clips", Value::array()}};

  const std::vector<std::string> names = keys_of(member(subject.object, "clips"));
  for (const std::string& name : names) {
    if (inquiry.progress && !inquiry.progress(report["clips"].size(), names.size(), name))
      return refuse("the check was cancelled", "", ErrorCode::kCancelled);
    Value& told = report["clips"].emplace_back(Value{{"name", name}, {"passed", false}, {"figures", Value::array()}});
    if (Result<check::ClipOutcome> checked = check_clip_of(inquiry, subject, name, gauge)) {
      told["passed"] = !outcome.fails(*checked);
      told["figures"] = figures_of(outcome, *checked);
      outcome.clips.push_back(std::move(*checked));
    } else {
      told["fault"] = outcome.refused.emplace_back(checked.error()).cause;
    }
  }
  // As with `sinew check`, what the reader warned of is told, and is no part of the verdict.
  std::vector<check::Finding> findings = outcome.rig.findings;
  for (const Warning& warning : import_warnings_of(inquiry.document.at({"files", text_at(subject.object, "model")})))
    findings.push_back({check::Severity::kWarning, "import", "on import: " + warning.cause, warning.remedy});
  std::ranges::stable_sort(findings, {}, &check::Finding::severity);
  for (const check::Finding& finding : findings) {
    report["findings"].push_back(
        {{"severity", check::name_of(finding.severity)}, {"cause", finding.cause}, {"remedy", finding.remedy}});
  }
  report["passed"] = !outcome.fails();
  report["verdict"] = outcome.verdict();
  return report;
}

}  // namespace

Value figures_of(const check::Outcome& outcome, const check::ClipOutcome& clip) {
  Value figures = Value::array();
  for (const Flaw flaw : kAllFlaws) {
    const std::optional<FlawMeasure>& measure = clip.quality.flaws[flaw];
    if (!measure) continue;
    Value& figure = figures.emplace_back(Value{{"name", name_of(flaw)},
                                               {"meaning", check::meaning_of(flaw)},
                                               {"value", to_string(flaw, measure->value)},
                                               {"limit", to_string(flaw, outcome.limits.flaws[flaw])},
                                               {"passed", !outcome.fails(clip, flaw)}});
    if (outcome.fails(clip, flaw)) figure["where"] = outcome.frames_in_words(clip, flaw);
  }
  return figures;
}

void add_check_questions(Answerers& answerers) { answerers["check"] = about_object(answer_check); }

}  // namespace sinew::scenes
