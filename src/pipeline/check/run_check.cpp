#include <fmt/format.h>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/check/measuring.h"
#include "pipeline/check/rig_findings.h"
#include "pipeline/check/views.h"
#include "pipeline/wrong_request.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

Result<Fit> fit_to_check(const CheckJob& job) {
  if (!job.html.empty() && extension_of(job.html) != ".html" && extension_of(job.html) != ".htm") {
    return wrong_request(job.html, "the report is a web page", "End its name with .html; for JSON, give --json");
  }
  if (job.rig_only && !(job.clip_files.empty() && job.clips.empty())) {
    return wrong_request("--rig-only", "clips are named too", "Leave out one or the other");
  }
  if (job.fit.empty()) return Fit::kFull;
  if (job.clip_files.empty()) {
    return wrong_request("--fit", "no file is given to take clips from",
                         "Name one after the character, or leave out --fit to check its own clips");
  }
  if (const std::optional<Fit> fit = fit_named(job.fit)) return *fit;
  return wrong_request("--fit", fmt::format("\"{}\" is no fit", job.fit), "Give plain, feet or full");
}

class ClipChecker {
 public:
  ClipChecker(const Host& host, const CheckJob& job, const Performer& character, check::Outcome& outcome,
              Report& report)
      : host_(host),
        job_(job),
        character_(character),
        outcome_(outcome),
        report_(report),
        is_found_(job.clips.size()),
        gauge_(character.asset(), character.rig() ? &*character.rig() : nullptr, Scrutiny::kThorough) {}

  /// With no fit, `source` is the character.
  void check_clips_of(const Performer& source, std::optional<Fit> fit) {
    const std::vector<const Clip*> clips = chosen_clips(source.asset());
    std::vector<Result<check::ClipOutcome>> results(clips.size());
    std::vector<Warnings> warnings(clips.size());
    host_.parallel_for(clips.size(), [&](size_t i) { results[i] = check_clip(source, *clips[i], fit, warnings[i]); });
    for (size_t i = 0; i < clips.size(); ++i) {
      report_.warnings.insert(report_.warnings.end(), warnings[i].begin(), warnings[i].end());
      if (results[i]) {
        outcome_.clips.push_back(std::move(*results[i]));
      } else {
        report_.errors.push_back(results[i].error());
      }
    }
  }

  Status check_file(const std::string& name, Fit fit) {
    SINEW_TRY(const Asset asset, load_asset(host_, name));
    report_.warnings.insert(report_.warnings.end(), asset.warnings.begin(), asset.warnings.end());
    if (asset.clips.empty())
      return fail({ErrorCode::kNotFound, name, "", "this file has no clip", "Choose a file that has clips"});
    SINEW_TRY(const Performer source, make_performer(host_, asset));
    check_clips_of(source, fit);
    return {};
  }

  /// Fails if a clip that was asked for is in none of the files.
  Status confirm_names() const {
    const size_t lost = std::ranges::find(is_found_, false) - is_found_.begin();
    if (lost == is_found_.size()) return {};
    return fail({.code = ErrorCode::kNotFound,
                 .cause = fmt::format("there is no clip named \"{}\"", job_.clips[lost]),
                 .remedy = seen_.empty() ? "Choose a file that has clips" : "Choose from " + list_in_words(seen_, 60)});
  }

 private:
  std::vector<const Clip*> chosen_clips(const Asset& asset) {
    std::vector<const Clip*> clips;
    for (const Clip& clip : asset.clips) {
      seen_.push_back(clip.name);
      if (job_.clips.empty()) clips.push_back(&clip);
    }
    for (size_t i = 0; i < job_.clips.size(); ++i) {
      const Result<const Clip*> clip = find_clip(asset, job_.clips[i]);
      if (!clip) continue;
      clips.push_back(*clip);
      is_found_[i] = true;
    }
    return clips;
  }

  Result<check::ClipOutcome> check_clip(const Performer& source, const Clip& clip, std::optional<Fit> fit,
                                        Warnings& warnings) const {
    check::ClipOutcome checked{.file = source.asset().path, .fps = frame_rate_of(clip), .fit = fit};
    if (fit) {
      SINEW_TRY(FittedClip fitted, fit_clip(source, clip, character_, *fit));
      checked.clip = std::move(fitted.clip);
      warnings = std::move(fitted.warnings);
    } else {
      checked.clip = clip;
    }
    if (job_.all_loop) checked.clip.info.loop = true;
    check::measure_clip(gauge_, source, clip, checked);
    if (job_.html.empty()) checked.clip.tracks = std::vector<Track>();
    return checked;
  }

  const Host& host_;
  const CheckJob& job_;
  const Performer& character_;
  check::Outcome& outcome_;
  Report& report_;
  std::vector<bool> is_found_;  // For each of the job's clip names.
  std::vector<std::string> seen_;
  QualityGauge gauge_;
};

}  // namespace

Result<Report> run_check(const Host& host, const CheckJob& job, const Progress& progress) {
  SINEW_TRY(const Fit fit, fit_to_check(job));
  SINEW_TRY(const std::vector<std::string> files, expand_folders(host, job.clip_files));
  SINEW_TRY(const Asset asset, load_asset(host, job.character));
  SINEW_TRY(const Performer character, make_performer(host, asset));
  Report report{.warnings = asset.warnings};
  check::Outcome outcome{asset, job.limits, check::examine_rig(character, job.limits)};

  ClipChecker checker(host, job, character, outcome, report);
  if (files.empty() && !job.rig_only) checker.check_clips_of(character, std::nullopt);
  for (size_t i = 0; i < files.size(); ++i) {
    if (progress && !progress(i, files.size(), files[i]))
      return fail({.code = ErrorCode::kCancelled, .cause = "the check was cancelled"});
    if (const Status status = checker.check_file(files[i], fit); !status) report.errors.push_back(status.error());
  }
  if (const Status status = checker.confirm_names(); !status) report.errors.push_back(status.error());
  outcome.refused = report.errors;

  report.failed = outcome.fails();
  report.text = check::to_table(outcome);
  report.json = check::outcome_json(outcome);
  if (!job.html.empty()) {
    const check::WorstFrames pictures =
        check::draw_worst_frames(outcome, character, host.parallel_for, report.warnings);
    SINEW_CHECK(host.files->write(job.html, as_bytes(check::to_html(outcome, pictures))));
    report.text += fmt::format("Wrote {}.\n", printable(job.html));
    report.json.add("html", job.html);
  }
  return report;
}

}  // namespace sinew
