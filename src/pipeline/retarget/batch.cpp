#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "asset/paths.h"
#include "core/text.h"
#include "motion/ground_info.h"
#include "pipeline/retarget/inputs.h"
#include "pipeline/retarget/plan.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/motion/contacts.h"
#include "sinew/pipeline/check.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/retarget.h"
#include "sinew/retarget/quality.h"

namespace sinew {
namespace {

// Counts clips for `Progress`, from any thread.
class ClipCounter {
 public:
  ClipCounter(const Progress& progress, size_t total) : progress_(progress), total_(total) {}

  void add(size_t count, std::string_view doing) {
    const std::scoped_lock lock(mutex_);
    done_ += count;
    if (progress_ && !progress_(done_, total_, doing)) cancelled_ = true;
  }

  bool cancelled() const { return cancelled_; }

 private:
  const Progress& progress_;
  size_t total_;
  size_t done_ = 0;
  std::mutex mutex_;
  std::atomic<bool> cancelled_ = false;
};

struct Measured {
  FittedClip fitted;
  ClipQuality quality;
};

Result<Measured> fit_and_measure(const SourceClip& source, const Performer& character, const QualityGauge& gauge,
                                 Fit fit) {
  const Performer& performer = *source.model->performer;
  Measured result;
  SINEW_TRY(result.fitted, fit_clip(performer, *source.clip, character, fit));
  Clip& clip = result.fitted.clip;
  if (!performer.rig() || !character.rig()) return result;
  const HumanoidClip original = to_humanoid_clip(performer.asset(), *performer.rig(), *source.clip);
  if (!clip.info.contacts) {
    set_ground(clip.info, find_contacts(original), character.rig()->skeleton.leg_m() / original.skeleton.leg_m());
  }
  result.quality = gauge.measure(clip, &original);
  return result;
}

Json describe_clip(const SourceClip& source, const Measured& measured) {
  const Clip& clip = measured.fitted.clip;
  const std::optional<HumanoidRig>& rig = source.model->performer->rig();
  return Json::Object{{"name", clip.name},
                      {"input", source.model->asset.path},
                      {"duration", clip.duration_s},
                      {"match", name_of(measured.fitted.match)},
                      {"source_reference", rig ? Json(name_of(rig->source)) : Json()},
                      {"ground_speed", length(clip.info.ground_velocity_m_s)},
                      {"figures", to_json(measured.quality)}};
}

std::string describe_way(const SourceClip& source, Match match) {
  if (match != Match::kHumanoid) return std::string(match == Match::kByName ? "by name" : "same skeleton, by name");
  const ReferenceSource from = source.model->performer->rig()->source;
  return fmt::format("humanoid, reference pose from {}{}", from == ReferenceSource::kOtherFile ? "" : "its ",
                     name_of(from));
}

// What the characters of one run share.
struct SharedWork {
  const RetargetPlan& plan;
  const Ledger& ledger;
  std::string digest;  ///< Of the options and the sources.
};

// All the clips on one character.
class CharacterJob {
 public:
  CharacterJob(const Host& host, const RetargetJob& job, std::span<const SourceClip> sources, ClipCounter& counter)
      : host_(host), job_(job), sources_(sources), counter_(counter) {}

  Report run(const RetargetTarget& target, const SharedWork& shared) {
    if (const Status done = write(target, shared); !done) {
      report_.errors.push_back(done.error());
      report_.text.clear();
    }
    return std::move(report_);
  }

  Result<Warnings> add_all_or_none(LoadedModel& model) {
    std::vector<Result<Measured>> results = fit_all(*model.performer);
    for (const Result<Measured>& result : results) {
      if (!result) return fail(result.error());
    }
    append(results, model.asset);
    Warnings warnings = licence_warnings(model.asset);
    warnings.insert(warnings.end(), report_.warnings.begin(), report_.warnings.end());
    return warnings;
  }

 private:
  Status write(const RetargetTarget& target, const SharedWork& shared) {
    const ReadWatch watch(host_, shared.ledger.is_kept());
    SINEW_TRY(const auto model, load_model(watch.host(), target.character, job_.character_corrections, job_.licence));
    const Recipe recipe{target.character, shared.digest, watch.files_read()};
    if (!job_.save_corrections && shared.ledger.is_up_to_date(target.output, recipe)) {
      counter_.add(sources_.size(), target.output);
      report_.text = printable(target.output) + " is up to date.\n";
      report_.json = Json::Object{{"character", target.character}, {"output", target.output}, {"up_to_date", true}};
      return {};
    }
    Asset& character = model->asset;
    report_.warnings = character.warnings;
    std::vector<Result<Measured>> results = fit_all(*model->performer);
    if (counter_.cancelled()) return {};
    if (holds_one_clip(*format_for_path(target.output))) character.clips.clear();
    if (target.in_place && !job_.replace) warn_of_namesakes(character);
    append(results, character);
    if (qualities_.empty()) return {};

    // A file that lacks some of its clips is not noted as done, so that a rerun tells of them again.
    const Host noting = report_.errors.empty() ? shared.ledger.noting(host_, target.output, recipe) : host_;
    const Host writing = target.in_place ? noting : shared.plan.inputs.enforced_on(noting, watch);
    SINEW_TRY(const Warnings lost, save_asset(writing, character, target.output));
    const Warnings terms = licence_warnings(character);
    report_.warnings.insert(report_.warnings.begin(), terms.begin(), terms.end());
    report_.warnings.insert(report_.warnings.end(), lost.begin(), lost.end());
    describe(target);
    if (!job_.save_corrections || job_.character_corrections == Corrections{}) return {};
    SINEW_TRY(const std::string saved, save_corrections(host_, target.character, model->corrections));
    report_.text.insert(0, fmt::format("Saved {}\n", printable(saved)));
    return {};
  }

  std::vector<Result<Measured>> fit_all(const Performer& character) {
    const QualityGauge gauge(character.asset(), character.rig() ? &*character.rig() : nullptr, Scrutiny::kQuick);
    std::vector<Result<Measured>> results(sources_.size());
    host_.parallel_for(sources_.size(), [&](size_t i) {
      if (counter_.cancelled()) return;
      results[i] = fit_and_measure(sources_[i], character, gauge, job_.fit);
      counter_.add(1, sources_[i].clip->name);
    });
    return results;
  }

  void append(std::vector<Result<Measured>>& results, Asset& character) {
    for (size_t i = 0; i < results.size() && job_.replace; ++i) {
      if (results[i])
        std::erase_if(character.clips, [&](const Clip& own) {
          return own.name == telling_name(sources_[i].model->asset, *sources_[i].clip);
        });
    }
    std::vector<SourceClip> used;
    for (size_t i = 0; i < results.size(); ++i) {
      if (!results[i]) {
        refuse(results[i].error());
        continue;
      }
      FittedClip& fitted = results[i]->fitted;
      const Asset& origin = sources_[i].model->asset;
      fitted.clip.name = free_name(sources_[i], character.clips);
      record_step(fitted.clip.info, origin, host_, "retarget");
      clips_.push_back(describe_clip(sources_[i], *results[i]));
      const std::string way = describe_way(sources_[i], fitted.match);
      if (ways_.empty() || ways_.back().file != origin.path || ways_.back().way != way)
        ways_.push_back({origin.path, way});
      ways_.back().clips.push_back(fitted.clip.name);
      report_.warnings.insert(report_.warnings.end(), fitted.warnings.begin(), fitted.warnings.end());
      qualities_.push_back(std::move(results[i]->quality));
      character.clips.push_back(std::move(fitted.clip));
      used.push_back(sources_[i]);
    }
    record_sources(character, host_, used);
  }

  // A character that gains clips in its own file has those of an earlier run already.
  void warn_of_namesakes(const Asset& character) {
    std::vector<std::string> names;
    for (const SourceClip& source : sources_) {
      std::string name = telling_name(source.model->asset, *source.clip);
      if (std::ranges::count(character.clips, name, &Clip::name) > 0) names.push_back(std::move(name));
    }
    if (names.empty()) return;
    report_.warnings.push_back(
        {character.path, "",
         fmt::format("it has {} already, so what is added gets another name", list_in_words(names, 3)),
         "Give --replace to renew clips instead"});
  }

  // A library for another skeleton is refused once, not once for each of its clips.
  void refuse(const Error& error) {
    if (report_.errors.empty() || report_.errors.back().file != error.file) {
      report_.errors.push_back(error);
    } else {
      report_.errors.back().place = "several clips";
    }
  }

  void describe(const RetargetTarget& target) {
    constexpr size_t kMostLines = 12;
    std::string& text = report_.text;
    text = printable(fmt::format("Wrote {}: {} on {}, {} fit", target.output, count_of(qualities_.size(), "clip"),
                                 target.character, name_of(job_.fit))) +
           "\n";
    for (const Way& way : std::span(ways_).first(std::min(ways_.size(), kMostLines))) {
      text += printable(fmt::format("  {} from {} ({})", list_in_words(way.clips, 3), way.file, way.way)) + "\n";
    }
    if (ways_.size() > kMostLines)
      text += fmt::format("  and {} more; --json lists them all\n", ways_.size() - kMostLines);
    if (const std::string summary = summary_of(qualities_); !summary.empty())
      text += fmt::format("  At worst: {}\n", summary);
    report_.json =
        Json::Object{{"character", target.character}, {"output", target.output}, {"clips", std::move(clips_)}};
  }

  // A run of clips that come from one file and are matched alike.
  struct Way {
    std::string file;
    std::string way;
    std::vector<std::string> clips;
  };

  const Host& host_;
  const RetargetJob& job_;
  std::span<const SourceClip> sources_;
  ClipCounter& counter_;
  Report report_;
  Json::Array clips_;
  std::vector<Way> ways_;
  std::vector<ClipQuality> qualities_;
};

Status save_source_corrections(const Host& host, const RetargetJob& job, const RetargetSources& sources,
                               Report& report) {
  if (!job.save_corrections || (job.source_corrections == Corrections{} && job.contacts.empty())) return {};
  for (const auto& model : sources.models) {
    if (model->corrections == Corrections{}) continue;
    SINEW_TRY(const std::string saved, save_corrections(host, model->asset.path, model->corrections));
    report.text += fmt::format("Saved {}\n", printable(saved));
  }
  return {};
}

}  // namespace

Result<Warnings> retarget_in_memory(const Host& host, const RetargetJob& job, const LoadedModel& source,
                                    LoadedModel& character) {
  std::vector<Error> errors;
  const std::vector<SourceClip> clips = pick_clips(std::array{&source}, job.clips, errors);
  if (!errors.empty()) return fail(errors.front());
  const Progress unwatched;
  ClipCounter counter(unwatched, clips.size());
  return CharacterJob(host, job, clips, counter).add_all_or_none(character);
}

Result<Report> run_retarget(const Host& host, const RetargetJob& job, const Progress& progress) {
  SINEW_TRY(RetargetPlan plan, plan_retarget(host, job, Ledger(host, job.rerun)));
  const Ledger ledger(host, plan.is_batch ? job.rerun : Rerun::kUntracked);
  Report report;
  const ReadWatch watch(host, ledger.is_kept());
  SINEW_TRY(const RetargetSources sources, load_sources(watch.host(), job, plan.sources, report));
  SINEW_CHECK(save_source_corrections(host, job, sources, report));
  for (const auto& [path, hash] : watch.files_read()) plan.inputs.add(path);
  const SharedWork shared{plan, ledger, digest_of({"", recipe_words(job, plan), watch.files_read()})};

  // Where one character's clips keep every core busy, only one character is held at a time.
  constexpr size_t kClipsForEveryCore = 128;
  const ParallelFor each_character = sources.clips.size() < kClipsForEveryCore ? host.parallel_for : serial_for;
  ClipCounter counter(progress, plan.targets.size() * sources.clips.size());
  std::vector<Report> parts(sources.clips.empty() ? 0 : plan.targets.size());
  each_character(parts.size(), [&](size_t i) {
    if (!counter.cancelled()) parts[i] = CharacterJob(host, job, sources.clips, counter).run(plan.targets[i], shared);
  });
  if (counter.cancelled())
    return fail({.code = ErrorCode::kCancelled,
                 .cause = "the job was cancelled",
                 .remedy = "Run it again to write the remaining files"});

  Json::Array outputs;
  std::set<std::string> told;
  for (const Warning& warning : report.warnings) told.insert(to_string(warning));
  for (Report& part : parts) {
    if (!part.text.empty()) outputs.push_back(std::move(part.json));
    report.text += part.text;
    report.errors.insert(report.errors.end(), part.errors.begin(), part.errors.end());
    for (Warning& warning : part.warnings) {
      if (told.insert(to_string(warning)).second) report.warnings.push_back(std::move(warning));
    }
  }
  report.json = Json::Object{{"fit", name_of(job.fit)}, {"outputs", std::move(outputs)}};
  return report;
}

}  // namespace sinew
