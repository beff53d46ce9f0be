#include "pipeline/retarget/inputs.h"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <utility>

#include "asset/paths.h"
#include "pipeline/overwrite.h"
#include "sinew/core/text.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

Error wrong_usage(std::string file, std::string cause, std::string remedy) {
  return {.code = ErrorCode::kInvalidArgument,
          .file = std::move(file),
          .cause = std::move(cause),
          .remedy = std::move(remedy)};
}

Status make_ready(const Host& host, LoadedModel& model) {
  SINEW_TRY(const FitOverrides overrides, to_overrides(host, model.corrections));
  SINEW_TRY(model.performer, Performer::make(model.asset, overrides));
  return {};
}

void pick_all_clips(RetargetSources& sources, Report& report) {
  for (const auto& model : sources.models) {
    const size_t before = sources.clips.size();
    for (const Clip& clip : model->asset.clips) {
      if (!clip.tracks.empty()) sources.clips.push_back({model.get(), &clip});
    }
    if (sources.clips.size() > before) continue;
    report.errors.push_back({.code = ErrorCode::kNotFound,
                             .file = model->asset.path,
                             .cause = "it has no animation",
                             .remedy = "Give the character first and the files with clips after it"});
  }
}

// A name may be found in several files, and must be found in one.
void pick_named_clips(const std::string& name, RetargetSources& sources, Report& report) {
  std::optional<Error> missing;
  bool found = false;
  for (const auto& model : sources.models) {
    const Result<const Clip*> clip = find_clip(model->asset, name);
    found = found || clip.has_value();
    if (!clip) {
      missing = missing.value_or(clip.error());
    } else if (std::ranges::find(sources.clips, *clip, &SourceClip::clip) == sources.clips.end()) {
      sources.clips.push_back({model.get(), *clip});
    }
  }
  if (found || !missing) return;
  if (sources.models.size() > 1)
    missing->cause += fmt::format(", and neither have the other {}", count_of(sources.models.size() - 1, "file"));
  report.errors.push_back(*missing);
}

Status set_contacts(const Host& host, const RetargetJob& job, RetargetSources& sources) {
  if (job.contacts.empty() || sources.clips.empty()) return {};
  if (sources.clips.size() > 1) {
    return fail(wrong_usage("",
                            fmt::format("contacts belong to one clip, but {} are being fitted", sources.clips.size()),
                            "Choose one with --clip NAME"));
  }
  std::vector<Contact> contacts;
  for (const std::string& text : job.contacts) {
    SINEW_TRY(const std::vector<Contact> parsed, parse_contact(text));
    contacts.insert(contacts.end(), parsed.begin(), parsed.end());
  }
  const SourceClip chosen = sources.clips.front();
  for (const Contact& contact : contacts) {
    if (contact.start_s <= chosen.clip->duration_s) continue;
    return fail(wrong_usage(chosen.model->asset.path,
                            fmt::format("a contact starts at {} s, but the clip ends at {:.2f} s", contact.start_s,
                                        chosen.clip->duration_s),
                            "Give the times in seconds, not in frames"));
  }
  LoadedModel& model = **std::ranges::find(sources.models, chosen.model, &std::unique_ptr<LoadedModel>::get);
  model.corrections.contacts[chosen.clip->name] = std::move(contacts);
  return make_ready(host, model);
}

struct Shard {
  size_t index = 1;
  size_t count = 1;
};

Result<Shard> parse_shard(const std::string& text) {
  Shard shard;
  if (text.empty()) return shard;
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.index).ptr;
  const bool whole = slash + 1 < end && *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
  if (whole && shard.index >= 1 && shard.index <= shard.count) return shard;
  return fail(wrong_usage("", fmt::format("\"{}\" is no shard", text), "Write it as 2/8, counting from 1"));
}

std::string output_extension(const RetargetJob& job, const std::string& character) {
  if (!job.extension.empty()) return job.extension.starts_with('.') ? job.extension : "." + job.extension;
  return format_for_path(character) ? extension_of(character) : ".glb";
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

Result<RetargetSources> load_sources(const Host& host, const RetargetJob& job, Report& report) {
  SINEW_TRY(const std::vector<std::string> names, expand_folders(host, job.sources));
  std::vector<Result<std::unique_ptr<LoadedModel>>> loaded(names.size());
  host.parallel_for(names.size(),
                    [&](size_t i) { loaded[i] = load_model(host, names[i], job.source_corrections, job.licence); });

  RetargetSources sources;
  for (auto& model : loaded) {
    if (!model) {
      report.errors.push_back(std::move(model.error()));
      continue;
    }
    report.warnings.insert(report.warnings.end(), (*model)->asset.warnings.begin(), (*model)->asset.warnings.end());
    sources.models.push_back(std::move(*model));
  }
  if (job.clips.empty()) pick_all_clips(sources, report);
  for (const std::string& name : job.clips) pick_named_clips(name, sources, report);
  SINEW_CHECK(set_contacts(host, job, sources));
  return sources;
}

Result<std::vector<RetargetTarget>> plan_targets(const Host& host, const RetargetJob& job) {
  SINEW_TRY(const Shard shard, parse_shard(job.shard));
  SINEW_TRY(const std::vector<std::string> characters, expand_folders(host, job.characters));
  const bool is_folder = job.output.ends_with('/') || host.files->kind(job.output) == FileKind::kFolder;
  const bool is_batch = is_folder || characters != job.characters || characters.size() > 1;
  if (is_batch && !is_folder && format_for_path(job.output)) {
    return fail(wrong_usage(job.output, "several characters do not go into one file", "Give a folder as the output"));
  }
  SINEW_TRY(std::vector<std::string> precious, expand_folders(host, job.sources));
  precious.insert(precious.end(), characters.begin(), characters.end());
  std::vector<RetargetTarget> targets;
  std::set<std::string> taken;
  for (size_t i = 0; i < characters.size(); ++i) {
    std::string output = job.output;
    const std::string stem = safe_file_name(stem_of(characters[i].substr(characters[i].find(':') + 1)));
    for (int copy = 1; is_batch; ++copy) {
      output = join_paths(job.output,
                          stem + (copy > 1 ? fmt::format(" ({})", copy) : "") + output_extension(job, characters[i]));
      if (taken.insert(to_lower(output)).second) break;
    }
    SINEW_TRY(const FileFormat format, format_for_path(output));
    // A character may gain clips in place. Any other input would be lost.
    const bool in_place =
        !holds_one_clip(format) && host.files->real_path(output) == host.files->real_path(characters[i]);
    if (!in_place) SINEW_CHECK(check_is_no_input(host, output, precious));
    if (i % shard.count == shard.index - 1) targets.push_back({characters[i], output});
  }
  return targets;
}

}  // namespace sinew
