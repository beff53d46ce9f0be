#include "pipeline/retarget/inputs.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/wrong_request.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

Status make_ready(const Host& host, LoadedModel& model) {
  SINEW_TRY(const FitOverrides overrides, to_overrides(host, model.corrections));
  SINEW_TRY(model.performer, Performer::make(model.asset, overrides));
  return {};
}

void pick_all_clips(const LoadedModel& model, bool is_one_of_several, std::vector<SourceClip>& clips,
                    std::vector<Error>& errors) {
  const size_t before = clips.size();
  for (const Clip& clip : model.asset.clips) {
    if (!clip.tracks.empty()) clips.push_back({&model, &clip});
  }
  if (clips.size() > before) return;
  errors.push_back({.code = ErrorCode::kNotFound,
                    .file = model.asset.path,
                    .cause = "it has no animation",
                    .remedy = fmt::format("Give the character first and the files with clips after it{}",
                                          is_one_of_several ? ". A further character takes --also" : "")});
}

// A name may be found in several files, and must be found in one.
void pick_named_clips(std::span<const LoadedModel* const> models, const std::string& name,
                      std::vector<SourceClip>& clips, std::vector<Error>& errors) {
  std::optional<Error> missing;
  bool found = false;
  for (const LoadedModel* model : models) {
    const Result<const Clip*> clip = find_clip(model->asset, name);
    found = found || clip.has_value();
    if (!clip) {
      missing = missing.value_or(clip.error());
    } else if (std::ranges::find(clips, *clip, &SourceClip::clip) == clips.end()) {
      clips.push_back({model, *clip});
    }
  }
  if (found || !missing) return;
  if (models.size() > 1)
    missing->cause += fmt::format(", and neither have the other {}", count_of(models.size() - 1, "file"));
  errors.push_back(*missing);
}

Status set_contacts(const Host& host, const RetargetJob& job, RetargetSources& sources) {
  if (job.contacts.empty() || sources.clips.empty()) return {};
  if (sources.clips.size() > 1) {
    return wrong_request("", fmt::format("contacts belong to one clip, but {} are being fitted", sources.clips.size()),
                         "Choose one with --clip NAME");
  }
  std::vector<Contact> contacts;
  for (const std::string& text : job.contacts) {
    SINEW_TRY(const std::vector<Contact> parsed, parse_contact(text));
    contacts.insert(contacts.end(), parsed.begin(), parsed.end());
  }
  const SourceClip chosen = sources.clips.front();
  for (const Contact& contact : contacts) {
    if (contact.start_s <= chosen.clip->duration_s) continue;
    return wrong_request(chosen.model->asset.path,
                         fmt::format("a contact starts at {} s, but the clip ends at {:.2f} s", contact.start_s,
                                     chosen.clip->duration_s),
                         "Give the times in seconds, not in frames");
  }
  LoadedModel& model = **std::ranges::find(sources.models, chosen.model, &std::unique_ptr<LoadedModel>::get);
  model.corrections.contacts[chosen.clip->name] = std::move(contacts);
  return make_ready(host, model);
}

// Once its body is measured, a source gives only motion. A thousand skinned downloads would not fit in memory.
void drop_looks(Asset& source) {
  for (Mesh& mesh : source.meshes) mesh.primitives.clear();
  source.images.clear();
  source.source.reset();
}

}  // namespace

Result<std::unique_ptr<LoadedModel>> load_model(const Host& host, const std::string& name, const Corrections& given,
                                                const std::string& licence) {
  auto model = std::make_unique<LoadedModel>();
  SINEW_TRY(model->asset, load_asset(host, name));
  set_missing_licence(model->asset, licence);
  SINEW_TRY(model->corrections, load_corrections(host, name, given));
  SINEW_CHECK(make_ready(host, *model));
  std::ranges::copy(model->performer->warnings(), std::back_inserter(model->asset.warnings));
  return model;
}

std::string telling_name(const Asset& asset, const Clip& clip) {
  const std::string name = to_lower(clip.name);
  const bool is_default = name.empty() || name.find("mixamo.com") != std::string::npos || name == "take 001" ||
                          name == "unreal take" || name == "animation";
  return is_default ? stem_of(asset.path) : clip.name;
}

std::string free_name(const SourceClip& source, const std::vector<Clip>& clips) {
  std::string name = telling_name(source.model->asset, *source.clip);
  const std::string file = stem_of(source.model->asset.path);
  const std::string with_file = file == name ? name : fmt::format("{} - {}", file, name);
  for (int copy = 1; std::ranges::find(clips, name, &Clip::name) != clips.end(); ++copy) {
    name = copy == 1 ? with_file : fmt::format("{} ({})", with_file, copy);
  }
  return name;
}

void record_sources(Asset& model, const Host& host, std::span<const SourceClip> sources) {
  // Each clip has one source, so the clips stay out of this even on a bare skeleton.
  std::vector<Clip> clips = std::exchange(model.clips, {});
  std::set<const LoadedModel*> recorded;
  for (const SourceClip& source : sources) {
    if (recorded.insert(source.model).second) record_step(model, host, "retarget", source.model->asset.path);
  }
  model.clips = std::move(clips);
}

std::vector<SourceClip> pick_clips(std::span<const LoadedModel* const> models, std::span<const std::string> names,
                                   std::vector<Error>& errors) {
  std::vector<SourceClip> clips;
  for (size_t i = 0; names.empty() && i < models.size(); ++i)
    pick_all_clips(*models[i], models.size() > 1, clips, errors);
  for (const std::string& name : names) pick_named_clips(models, name, clips, errors);
  return clips;
}

Result<RetargetSources> load_sources(const Host& host, const RetargetJob& job, std::span<const std::string> files,
                                     Report& report) {
  std::vector<Result<std::unique_ptr<LoadedModel>>> loaded(files.size());
  host.parallel_for(files.size(), [&](size_t i) {
    loaded[i] = load_model(host, files[i], job.source_corrections, job.licence);
    if (loaded[i] && job.contacts.empty()) drop_looks((*loaded[i])->asset);  // With contacts, it is measured again.
  });

  std::vector<const LoadedModel*> models;
  RetargetSources sources;
  for (auto& model : loaded) {
    if (!model) {
      report.errors.push_back(std::move(model.error()));
      continue;
    }
    report.warnings.insert(report.warnings.end(), (*model)->asset.warnings.begin(), (*model)->asset.warnings.end());
    models.push_back(sources.models.emplace_back(std::move(*model)).get());
  }
  sources.clips = pick_clips(models, job.clips, report.errors);
  SINEW_CHECK(set_contacts(host, job, sources));
  return sources;
}

}  // namespace sinew
