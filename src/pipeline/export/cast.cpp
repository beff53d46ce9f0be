#include "pipeline/export/cast.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "motion/keys.h"
#include "pipeline/odd_size.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

using LoadedModels = std::vector<std::unique_ptr<LoadedModel>>;

Result<LoadedModels> load_all(const Host& host, std::span<const std::string> names, const Corrections& given,
                              const std::string& licence, ExportCast& cast) {
  SINEW_TRY(const std::vector<std::string> files, expand_folders(host, names));
  std::vector<Result<std::unique_ptr<LoadedModel>>> loaded(files.size());
  host.parallel_for(files.size(), [&](size_t i) { loaded[i] = load_model(host, files[i], given, licence); });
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

bool is_named_in(std::span<const std::string> names, const Asset& asset) {
  return std::ranges::count(names, asset.path) > 0;
}

bool is_same_file(const Host& host, const LoadedModel& a, const LoadedModel& b) {
  return host.files->real_path(a.asset.path) == host.files->real_path(b.asset.path);
}

// Some exporters give a character with no animation a nameless take that holds its pose.
bool is_placeholder(const Asset& asset, const Clip& clip) {
  const bool is_one_frame = clip.duration_s * frame_rate_of(clip) < 1.5;
  return !asset.meshes.empty() && asset.graph.empty() && telling_name(asset, clip) != clip.name &&
         (is_one_frame || std::ranges::none_of(clip.tracks, keys::varies));
}

std::vector<const Clip*> without_placeholders(const Asset& asset, std::vector<const Clip*> clips, Warnings& warnings) {
  std::erase_if(clips, [&](const Clip* clip) {
    if (!is_placeholder(asset, *clip)) return false;
    warnings.push_back({.file = asset.path,
                        .cause = fmt::format("its take \"{}\" only holds a pose, so it is left out", clip->name),
                        .remedy = "To keep it, name it with --clip"});
    return true;
  });
  return clips;
}

Result<std::vector<SourceClip>> pick_source_clips(const Host& host, const ExportJob& job, const LoadedModels& sources,
                                                  ClipChoice& choice, ExportCast& cast) {
  std::vector<SourceClip> picked;
  for (const auto& source : sources) {
    const Asset& asset = source->asset;
    const bool is_model =
        std::ranges::any_of(cast.models, [&](const auto& model) { return is_same_file(host, *model, *source); });
    if (asset.clips.empty() && !is_model) {
      return fail({.code = ErrorCode::kNotFound,
                   .file = asset.path,
                   .cause = "it has no animation",
                   .remedy = "Give only files with clips to --with"});
    }
    std::vector<const Clip*> clips = choice.pick(asset);
    if (job.clips.empty() && !is_named_in(job.sources, asset))
      clips = without_placeholders(asset, clips, cast.warnings);
    for (const Clip* clip : clips) picked.push_back({source.get(), clip});
  }
  return picked;
}

void keep_chosen_clips(const ExportJob& job, LoadedModel& model, ClipChoice& choice, Warnings& warnings) {
  Asset& asset = model.asset;
  std::vector<const Clip*> chosen;
  if (job.layout != ExportLayout::kModel) chosen = choice.pick(asset);
  if (job.clips.empty()) chosen = without_placeholders(asset, chosen, warnings);
  std::vector<Clip> kept;
  for (const Clip* clip : chosen) {
    // A graph and saved contacts both go by a clip's name.
    const bool keeps_name = !asset.graph.empty() || telling_name(asset, *clip) == clip->name;
    const std::string name = keeps_name ? clip->name : free_name({&model, clip}, kept);
    auto& contacts = model.corrections.contacts;
    if (const auto saved = contacts.find(clip->name); saved != contacts.end()) contacts[name] = saved->second;
    kept.emplace_back(*clip).name = name;
  }
  asset.clips = std::move(kept);
}

// A folder of downloads holds clip files beside its characters.
Status pass_over_empty_models(const ExportJob& job, ExportCast& cast) {
  std::erase_if(cast.models, [&](const auto& model) {
    const Asset& asset = model->asset;
    if (!asset.meshes.empty() || !asset.clips.empty() || is_named_in(job.models, asset)) return false;
    cast.warnings.push_back({.file = asset.path,
                             .cause = "it has no mesh, and no clip that is asked for, so it is passed over",
                             .remedy = "To write its bare skeleton, name the file itself"});
    return true;
  });
  if (!cast.models.empty()) return {};
  return fail({.code = ErrorCode::kNotFound,
               .file = list_in_words(job.models, 3),
               .cause = "no file here has a mesh",
               .remedy = "Give a character, and give files with clips to --with"});
}

Status add_fitted_clips(const Host& host, std::vector<SourceClip> sources, Fit fit, LoadedModel& model,
                        Warnings& warnings) {
  // The model has its own clips already.
  std::erase_if(sources, [&](const SourceClip& source) { return is_same_file(host, *source.model, model); });
  record_sources(model.asset, host, sources);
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
  SINEW_TRY(cast.models, load_all(host, job.models, {}, job.licence, cast));
  SINEW_TRY(const LoadedModels sources,
            load_all(host, job.sources, {.reference = job.source_reference}, job.licence, cast));
  ClipChoice choice(job.clips);
  for (const auto& model : cast.models) {
    keep_chosen_clips(job, *model, choice, cast.warnings);
    warn_of_odd_size(model->asset, model->performer->rig(), cast.warnings);
  }
  SINEW_TRY(const std::vector<SourceClip> clips, pick_source_clips(host, job, sources, choice, cast));
  SINEW_CHECK(choice.check_all_found(cast.inputs));
  if (!job.source_reference.empty()) cast.inputs.push_back(job.source_reference);
  for (size_t i = 0; i < cast.models.size(); ++i) {
    if (progress && !progress(i, cast.models.size(), cast.models[i]->asset.path)) {
      return fail(
          {.code = ErrorCode::kCancelled, .cause = "the export was cancelled", .remedy = "Nothing was written"});
    }
    SINEW_CHECK(add_fitted_clips(host, clips, job.fit, *cast.models[i], cast.warnings));
  }
  SINEW_CHECK(pass_over_empty_models(job, cast));
  return cast;
}

}  // namespace sinew
