#include <fmt/format.h>

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/unique_names.h"
#include "pipeline/batch/ledger.h"
#include "pipeline/clip/extract_shard.h"
#include "pipeline/clip/selection.h"
#include "pipeline/clip_file.h"
#include "pipeline/odd_size.h"
#include "pipeline/overwrite.h"
#include "pipeline/retarget/inputs.h"
#include "pipeline/wrong_request.h"
#include "sinew/humanoid/bonemap.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/extract.h"
#include "sinew/pipeline/files.h"
#include "sinew/retarget/retarget.h"

namespace sinew {
namespace {

using clip_tools::no_clip_in;
using clip_tools::select_clips;

/// Where the clips go, and in which form.
struct ClipDestination {
  std::string folder;
  std::string only_file;  ///< Empty where the files are named after their clips.
  std::string extension;
  bool humanoid_form = false;
};

struct ExtractedClip : ClipFile {
  std::string path;
  Result<Warnings> saved;
  size_t number = 0;  ///< Among the clips of its input.
  const Recipe* recipe = nullptr;
  bool is_up_to_date = false;
};

struct ExtractedInput {
  bool has_several = false;  ///< Counting the clips that were not chosen.
  std::vector<ExtractedClip> clips;
  Warnings warnings;
  Recipe recipe;
};

Result<ClipDestination> destination_of(const Host& host, const ExtractJob& job) {
  const bool names_file = !job.output.ends_with('/') && !extension_of(job.output).empty() &&
                          host.files->kind(job.output) != FileKind::kFolder;
  if (names_file) {
    SINEW_CHECK(format_for_path(job.output).map_error([](Error error) {
      error.remedy += ", or a folder's with a slash";
      return error;
    }));
    if (job.format != ExtractJob{}.format && extension_of(job.output) != "." + job.format)
      return format_conflict(job.output, job.format);
  }
  ClipDestination to{.folder = job.output, .extension = "." + job.format};
  if (names_file) to = {folder_of(job.output), job.output, extension_of(job.output)};
  SINEW_TRY(const FileFormat format, format_for_path("clip" + to.extension));
  if (format == FileFormat::kVrm1) {
    return wrong_request(job.output, "a .vrm is a character, not a clip file", "End the name in .vrma");
  }
  if (format == FileFormat::kVrma && job.keep_skeleton) {
    return wrong_request(job.output, "--keep-skeleton does not go with .vrma, which has VRM's skeleton",
                         "Write a .tpanim or a .glb");
  }
  to.humanoid_form = !job.keep_skeleton && (format == FileFormat::kTpanim || format == FileFormat::kVrma);
  return to;
}

std::string extract_words(const ExtractJob& job) {
  std::string words = fmt::format("extract {} {}\n{}", job.keep_skeleton, job.licence, recipe_words(job.corrections));
  for (const std::string& fix : job.map_fixes) words += fix + "\n";
  return words;
}

Result<ExtractedInput> extract_input(const Host& host, const ExtractJob& job, const ClipDestination& to,
                                     const std::string& input, bool is_alone) {
  SINEW_TRY(Asset asset, load_asset(host, input));
  set_missing_licence(asset, job.licence);
  SINEW_TRY(const std::vector<const Clip*> chosen, select_clips(asset, job.clips, is_alone));
  ExtractedInput extracted{.has_several = asset.clips.size() > 1, .warnings = asset.warnings};
  if (asset.clips.empty() && !is_alone) {
    extracted.warnings.push_back({input, "", "it has no animation, so it is passed over", ""});
  }
  if (chosen.empty()) return extracted;

  for (const std::string& text : job.map_fixes) {
    SINEW_TRY(const MapFix fix, read_map_fix(asset, text));
    set_map_fix(asset, fix);
  }
  SINEW_TRY(const Corrections corrections, load_corrections(host, asset.path, job.corrections));
  SINEW_TRY(const FitOverrides overrides, to_overrides(host, corrections));
  SINEW_TRY(const Performer performer, Performer::make(asset, overrides));
  SINEW_CHECK(annotate_clips(asset, performer.overrides()));
  warn_of_odd_size(asset, performer.rig(), extracted.warnings);
  for (Clip& clip : asset.clips) {
    record_step(clip.info, asset, host, "extract");
    clip.name = telling_name(asset, clip);
  }
  std::optional<HumanoidRig> rig;
  if (const std::optional<Mapping> humanoid = to.humanoid_form ? find_humanoid(asset) : std::nullopt) {
    rig = performer.rig();
    extracted.warnings.insert(extracted.warnings.end(), humanoid->warnings.begin(), humanoid->warnings.end());
  }
  extracted.clips.resize(chosen.size());
  host.parallel_for(chosen.size(), [&](size_t i) {
    extracted.clips[i] = {rig ? in_humanoid_form(asset, *rig, *chosen[i]) : with_own_skeleton(asset, *chosen[i])};
    extracted.clips[i].number = static_cast<size_t>(chosen[i] - asset.clips.data());
  });
  return extracted;
}

/// Names, writes and reports the clips, in the order of the inputs.
class Extraction {
 public:
  Extraction(const Host& host, const ExtractJob& job, ClipDestination to, std::span<const std::string> inputs)
      : host_(host),
        job_(job),
        to_(std::move(to)),
        is_alone_(inputs.size() == 1),
        inputs_(host, inputs),
        ledger_(host, to_.only_file.empty() ? job.rerun : Rerun::kUntracked) {
    const std::string folder = folder_of(host.files->real_path(join_paths(to_.folder, "any")));
    for (const std::string& input : inputs) {
      const std::string path = host.files->real_path(input);
      if (folder_of(path) == folder && extension_of(path) == to_.extension) names_.claim(stem_of(path));
    }
  }

  Status add(std::span<const std::string> inputs) {
    std::vector<Result<ExtractedInput>> results(inputs.size());
    host_.parallel_for(inputs.size(), [&](size_t i) {
      const ReadWatch watch(host_, ledger_.is_kept());
      results[i] = extract_input(watch.host(), job_, to_, inputs[i], is_alone_);
      if (results[i]) results[i]->recipe = {inputs[i], extract_words(job_), watch.files_read()};
    });
    std::vector<ExtractedClip*> clips;
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (!results[i]) continue;
      for (ExtractedClip& clip : results[i]->clips) {
        clip.path = path_for(inputs[i], results[i]->has_several, clip.asset.clips.front());
        clip.recipe = &results[i]->recipe;
        clips.push_back(&clip);
      }
    }
    if (!to_.only_file.empty() && clips.size() > 1) {
      return wrong_request(to_.only_file,
                           fmt::format("it can hold one clip, but {} has {}", inputs.front(), clips.size()),
                           "Choose one with --clip NAME, or give a folder to -o");
    }
    host_.parallel_for(clips.size(), [&](size_t i) { clips[i]->saved = save(*clips[i]); });
    for (size_t i = 0; i < inputs.size(); ++i) record(inputs[i], results[i]);
    return {};
  }

  Result<Report> finish() && {
    if (written_.empty() && report_.errors.empty() && job_.shard.empty())
      return fail(no_clip_in(job_.inputs, job_.clips));
    const size_t fresh = written_.size() - up_to_date_;
    if (written_.size() != 1 && fresh > 0) report_.text += fmt::format("Wrote {}.\n", count_of(fresh, "clip"));
    if (up_to_date_ > 0) report_.text += fmt::format("Up to date: {}.\n", count_of(up_to_date_, "clip"));
    if (keeping_would_help_) report_.text += "--keep-skeleton keeps the tracks of every bone.\n";
    const Warnings terms = licence_warnings(works_);
    report_.warnings.insert(report_.warnings.begin(), terms.begin(), terms.end());
    report_.json = Json::Object{{"clips", std::move(written_)}};
    return std::move(report_);
  }

 private:
  Result<Warnings> save(ExtractedClip& clip) const {
    SINEW_CHECK(inputs_.check(clip.path));
    Recipe recipe = *clip.recipe;
    recipe.words += fmt::format("{} {}", clip.number, clip.asset.clips.front().name);
    clip.is_up_to_date = ledger_.is_up_to_date(clip.path, recipe);
    if (clip.is_up_to_date) return {};
    return save_asset(ledger_.noting(host_, clip.path, recipe), clip.asset, clip.path,
                      {.keep_skeleton = !to_.humanoid_form});
  }

  std::string path_for(const std::string& input, bool has_several, const Clip& clip) {
    if (!to_.only_file.empty()) return to_.only_file;
    std::string name = clip_file_stem(input);
    if (has_several) name += " - " + clip.name;
    return join_paths(to_.folder, names_.claim(safe_file_name(name), " ") + to_.extension);
  }

  void record(const std::string& input, const Result<ExtractedInput>& result) {
    if (!result) {
      report_.errors.push_back(result.error());
      return;
    }
    report_.warnings.insert(report_.warnings.end(), result->warnings.begin(), result->warnings.end());
    for (const ExtractedClip& clip : result->clips) {
      if (clip.saved) {
        record_written(input, clip);
      } else if (report_.errors.empty() || report_.errors.back().file != clip.saved.error().file) {
        report_.errors.push_back(clip.saved.error());
      }
    }
  }

  void describe(const ExtractedClip& extracted) {
    report_.text +=
        fmt::format("{}: {:.2f} s, {}\n", printable(extracted.path), extracted.asset.clips.front().duration_s,
                    extracted.is_humanoid ? "humanoid" : "on its own skeleton");
    if (extracted.dropped.empty()) return;
    report_.text += fmt::format("  drops {}\n", printable(list_in_words(extracted.dropped)));
    keeping_would_help_ = keeping_would_help_ || extracted.is_humanoid;
  }

  void record_written(const std::string& input, const ExtractedClip& extracted) {
    const Clip& clip = extracted.asset.clips.front();
    add_credits(extracted.asset, works_);
    report_.warnings.insert(report_.warnings.end(), extracted.saved->begin(), extracted.saved->end());
    if (extracted.is_up_to_date) {
      ++up_to_date_;
    } else {
      describe(extracted);
    }
    written_.emplace_back(Json::Object{{"input", input},
                                       {"name", clip.name},
                                       {"output", extracted.path},
                                       {"duration", clip.duration_s},
                                       {"humanoid", extracted.is_humanoid},
                                       {"dropped", extracted.dropped}});
    if (extracted.is_up_to_date) written_.back().add("up_to_date", true);
  }

  const Host& host_;
  const ExtractJob& job_;
  ClipDestination to_;
  bool is_alone_;
  InputGuard inputs_;
  Ledger ledger_;
  size_t up_to_date_ = 0;
  UniqueNames names_;  // Starts with the inputs that lie in the folder, so that none is written over.
  Report report_;
  Json::Array written_;
  std::vector<CreditedWork> works_;
  bool keeping_would_help_ = false;
};

}  // namespace

Result<Report> run_extract(const Host& host, const ExtractJob& job, const Progress& progress) {
  constexpr size_t kFilesAtOnce = 32;  // Bounds the memory that a large library takes.
  SINEW_TRY(ClipDestination to, destination_of(host, job));
  SINEW_TRY(const Shard shard, parse_shard(job.shard));
  SINEW_TRY(std::vector<std::string> all, expand_folders(host, job.inputs));
  Ledger(host, job.rerun).drop_leftovers(all, job.inputs, all, to.folder);
  if (!to.only_file.empty() && all.size() > 1) {
    return wrong_request(job.output, fmt::format("it can hold one clip, but there are {} inputs", all.size()),
                         "Give a folder to -o");
  }
  if (!to.only_file.empty()) SINEW_CHECK(check_is_no_input(host, to.only_file, all));
  Extraction extraction(host, job, std::move(to), all);
  const std::vector<std::string> inputs = share_of_inputs(all, shard);
  for (size_t done = 0; done < inputs.size(); done += kFilesAtOnce) {
    if (progress && !progress(done, inputs.size(), inputs[done])) {
      return fail({.code = ErrorCode::kCancelled,
                   .cause = "the extraction was cancelled",
                   .remedy = "Run it again to write the remaining files"});
    }
    SINEW_CHECK(extraction.add(std::span(inputs).subspan(done, std::min(kFilesAtOnce, inputs.size() - done))));
  }
  return std::move(extraction).finish();
}

}  // namespace sinew
