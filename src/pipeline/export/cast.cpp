#include "pipeline/export/cast.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sinew/core/text.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

using LoadedModels = std::vector<std::unique_ptr<LoadedModel>>;

Result<LoadedModels> load_all(const Host& host, std::span<const std::string> names, const std::string& licence,
                              ExportCast& cast) {
  SINEW_TRY(const std::vector<std::string> files, expand_folders(host, names));
  std::vector<Result<std::unique_ptr<LoadedModel>>> loaded(files.size());
  host.parallel_for(files.size(), [&](size_t i) { loaded[i] = load_model(host, files[i], {}, licence); });
  LoadedModels models;
  for (auto& model : loaded) {
    SINEW_TRY(models.emplace_back(), std::move(model));
    const Asset& asset = models.back()->asset;
    cast.inputs.push_back(asset.path);
    cast.warnings.insert(cast.warnings.end(), asset.warnings.begin(), asset.warnings.end());
  }
  return models;
}

// Picks clips from one file after another, and keeps note of the names that none of them has.
class ClipChoice {
 public:
  explicit ClipChoice(std::span<const std::string> names) : names_(names), missing_(names.begin(), names.end()) {}

  std::vector<const Clip*> pick(const Asset& asset) {
    std::vector<const Clip*> picked;
    for (const Clip& clip : asset.clips) {
      bool is_wanted = names_.empty();
      for (const std::string& name : names_) {
        if (find_clip(asset, name).value_or(nullptr) != &clip && telling_name(asset, clip) != name) continue;
        is_wanted = true;
        missing_.erase(name);
      }
      if (is_wanted) picked.push_back(&clip);
      offered_.push_back(telling_name(asset, clip));
    }
    return picked;
  }

  Status check_all_found(std::span<const std::string> inputs) const {
    if (missing_.empty()) return {};
    return fail({.code = ErrorCode::kNotFound,
                 .file = list_in_words(inputs, 3),
                 .cause = fmt::format("there is no clip named \"{}\"", *missing_.begin()),
                 .remedy = offered_.empty() ? "Give a file that has clips to --with"
                                            : "Choose from " + list_in_words(offered_, 60)});
  }

 private:
  std::span<const std::string> names_;
  std::set<std::string> missing_;
  std::vector<std::string> offered_;
};

Result<std::vector<SourceClip>> pick_source_clips(const LoadedModels& sources, ClipChoice& choice) {
  std::vector<SourceClip> picked;
  for (const auto& source : sources) {
    if (source->asset.clips.empty()) {
      return fail({.code = ErrorCode::kNotFound,
                   .file = source->asset.path,
                   .cause = "it has no animation",
                   .remedy = "Give only files with clips to --with"});
    }
    for (const Clip* clip : choice.pick(source->asset)) picked.push_back({source.get(), clip});
  }
  return picked;
}

void keep_chosen_clips(Asset& model, ClipChoice& choice) {
  std::vector<Clip> kept;
  for (const Clip* clip : choice.pick(model)) kept.push_back(*clip);
  model.clips = std::move(kept);
}

Status add_fitted_clips(const Host& host, std::span<const SourceClip> sources, Fit fit, LoadedModel& model,
                        Warnings& warnings) {
  std::vector<Result<FittedClip>> results(sources.size());
  host.parallel_for(sources.size(), [&](size_t i) {
    results[i] = fit_clip(*sources[i].model->performer, *sources[i].clip, *model.performer, fit);
  });
  for (size_t i = 0; i < sources.size(); ++i) {
    SINEW_TRY(FittedClip fitted, std::move(results[i]));
    fitted.clip.name = free_name(sources[i], model.asset.clips);
    record_step(fitted.clip.info, sources[i].model->asset, host, "retarget");
    warnings.insert(warnings.end(), fitted.warnings.begin(), fitted.warnings.end());
    model.asset.clips.push_back(std::move(fitted.clip));
  }
  return {};
}

}  // namespace

Result<ExportCast> gather_cast(const Host& host, const ExportJob& job, const Progress& progress) {
  ExportCast cast;
  SINEW_TRY(cast.models, load_all(host, job.models, job.licence, cast));
  SINEW_TRY(const LoadedModels sources, load_all(host, job.sources, job.licence, cast));
  ClipChoice choice(job.clips);
  for (const auto& model : cast.models) keep_chosen_clips(model->asset, choice);
  SINEW_TRY(const std::vector<SourceClip> clips, pick_source_clips(sources, choice));
  SINEW_CHECK(choice.check_all_found(cast.inputs));
  for (size_t i = 0; i < cast.models.size(); ++i) {
    if (progress && !progress(i, cast.models.size(), cast.models[i]->asset.path)) {
      return fail(
          {.code = ErrorCode::kCancelled, .cause = "the export was cancelled", .remedy = "Nothing was written"});
    }
    SINEW_CHECK(add_fitted_clips(host, clips, job.fit, *cast.models[i], cast.warnings));
  }
  return cast;
}

}  // namespace sinew
