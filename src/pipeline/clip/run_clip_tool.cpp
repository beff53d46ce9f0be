#include <fmt/format.h>

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/unique_names.h"
#include "pipeline/clip/facts.h"
#include "pipeline/clip/selection.h"
#include "pipeline/clip/tools.h"
#include "pipeline/clip/workpiece.h"
#include "pipeline/graph/references.h"
#include "pipeline/overwrite.h"
#include "pipeline/wrong_request.h"
#include "retarget/capture_faults.h"
#include "sinew/library/licences.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace clip_tools {
namespace {

struct NewClip {
  Clip clip;
  size_t place = 0;  ///< Of the input's clip that it comes from.
  std::string note;
  Json::Object details;
  std::string path;
};

bool replaces(const ClipJob& job) {
  return job.replace || (std::holds_alternative<RenameTool>(job.tool) && !job.append);
}

// BVH and USD have every frame, and the angles of FBX need more keys to follow an arc.
bool adds_keys(FileFormat format) {
  return format == FileFormat::kBvh || format == FileFormat::kFbx || format == FileFormat::kUsda ||
         format == FileFormat::kUsdz;
}

Status check_clip_job(const ClipJob& job, FileFormat format) {
  if (job.append && job.replace) {
    return wrong_request("--append", "it does not go with --replace", "Leave out one of them");
  }
  if (job.append && holds_one_clip(format)) {
    return wrong_request("--append", fmt::format("a {} file holds one clip", name_of(format)),
                         "Write a .glb or an .fbx, or leave out --append");
  }
  if (!job.more_inputs.empty() && !std::holds_alternative<JoinTool>(job.tool)) {
    return wrong_request(job.more_inputs.front(), "only a join takes several files", "Give one at a time");
  }
  if (std::holds_alternative<RenameTool>(job.tool) && job.names.empty()) {
    return wrong_request("--name", "no new name is given", "Give one with --name");
  }
  if (std::ranges::any_of(job.names, [](const std::string& name) { return trim(name).empty(); })) {
    return wrong_request("--name", "a name is empty", "Give each new clip a name");
  }
  return {};
}

// A tool that blends towards a clip's first frame would else blend into the calibration pose.
void mend_stray_frames(Workpiece& piece) {
  const std::optional<HumanoidRig>& rig = piece.performer->rig();
  if (!rig) return;
  for (Clip& clip : piece.clips) {
    const HumanoidClip before = to_humanoid_clip(*piece.asset, *rig, clip);
    HumanoidClip after = before;
    const size_t count = overwrite_stray_frames(after);
    if (count == 0) continue;
    clip = amend_clip(*piece.asset, *rig, clip, before, after);
    piece.warnings.push_back({piece.asset->path, fmt::format("clip \"{}\"", clip.name),
                              fmt::format("a calibration pose or a dropout in {} is replaced by the take around it",
                                          count_of(count, "frame")),
                              ""});
  }
}

Result<std::vector<NewClip>> make_clips(const Host& host, const ClipJob& job, Workpiece& piece) {
  if (std::holds_alternative<LoopTool>(job.tool) || std::holds_alternative<JoinTool>(job.tool))
    mend_stray_frames(piece);
  const size_t at_once = std::holds_alternative<JoinTool>(job.tool) ? piece.clips.size() : 1;
  std::vector<Result<ToolResult>> results(piece.clips.size() / at_once);
  host.parallel_for(results.size(), [&](size_t i) {
    results[i] = use_tool(job.tool, *piece.rig, std::span(piece.clips).subspan(i, at_once), host.limits);
  });
  std::vector<NewClip> clips;
  for (size_t i = 0; i < results.size(); ++i) {
    SINEW_TRY(ToolResult result, std::move(results[i]));
    piece.warnings.insert(piece.warnings.end(), result.warnings.begin(), result.warnings.end());
    const size_t place = i < piece.origins.size() ? piece.origins[i] : 0;
    for (Clip& clip : result.clips) clips.push_back({std::move(clip), place, result.note, result.details});
  }
  return clips;
}

// Whether one of the input's own clips is in the output too.
bool is_kept(const ClipJob& job, const Workpiece& piece, FileFormat format, size_t place) {
  return !holds_one_clip(format) && (job.append || (replaces(job) && std::ranges::count(piece.origins, place) == 0));
}

Status name_clips(const ClipJob& job, const Workpiece& piece, FileFormat format, std::span<NewClip> clips) {
  if (!job.names.empty() && job.names.size() != clips.size()) {
    return wrong_request(
        "--name", fmt::format("{} for {}", count_of(job.names.size(), "name"), count_of(clips.size(), "new clip")),
        "Give --name once for each, or not at all");
  }
  std::vector<std::string> taken;
  for (size_t place = 0; place < piece.asset->clips.size(); ++place) {
    if (is_kept(job, piece, format, place)) taken.push_back(piece.asset->clips[place].name);
  }
  for (size_t i = 0; i < clips.size(); ++i) {
    std::string& name = clips[i].clip.name;
    if (!job.names.empty()) name = job.names[i];
    while (std::ranges::count(taken, name) > 0) {
      if (!job.names.empty()) {
        return wrong_request("--name", fmt::format("the output would have two clips named \"{}\"", name),
                             "Choose another name");
      }
      name += fmt::format("_{}", name_of_tool(job.tool));
    }
    taken.push_back(name);
  }
  return {};
}

Status choose_paths(const Host& host, const ClipJob& job, FileFormat format, std::span<NewClip> clips) {
  InputGuard inputs(host, job.more_inputs);
  if (!job.append && !replaces(job)) inputs.add(job.input);
  UniqueNames stems;
  for (NewClip& made : clips) {
    made.path = job.output;
    if (holds_one_clip(format) && clips.size() > 1) {
      const std::string stem = stems.claim(safe_file_name(stem_of(job.output) + " - " + made.clip.name), " ");
      made.path = join_paths(folder_of(job.output), stem + extension_of(job.output));
    }
    SINEW_CHECK(
        inputs.check(made.path, "Write another file; or change the first input itself with --append or --replace"));
  }
  return {};
}

Result<Warnings> write_clip_files(const Host& host, Workpiece& piece, std::span<const NewClip> clips) {
  Warnings warnings;
  for (const NewClip& made : clips) {
    piece.asset->clips = {made.clip};
    const Asset converted = piece.humanoid_form ? to_humanoid_file(*piece.performer, made.clip, warnings) : Asset{};
    const bool keep_skeleton = !piece.humanoid_form && piece.rig->humanoid;
    SINEW_TRY(const Warnings lost, save_asset(host, piece.humanoid_form ? converted : *piece.asset, made.path,
                                              {.keep_skeleton = keep_skeleton}));
    warnings.insert(warnings.end(), lost.begin(), lost.end());
  }
  return warnings;
}

void rename_originals(Asset& model, std::span<const NewClip> clips) {
  std::vector<std::string> names(model.clips.size());
  std::ranges::transform(model.clips, names.begin(), &Clip::name);
  for (const NewClip& made : clips) names[made.place] = made.clip.name;
  set_clip_names(model, names);
}

Result<Warnings> write_model(const Host& host, const ClipJob& job, Workpiece& piece, FileFormat format,
                             std::span<const NewClip> clips) {
  if (std::holds_alternative<RenameTool>(job.tool) && replaces(job)) rename_originals(*piece.asset, clips);
  std::vector<Clip> all;
  const size_t count = piece.asset->clips.size();
  for (size_t place = 0; place <= count; ++place) {
    if (place < count && is_kept(job, piece, format, place)) all.push_back(std::move(piece.asset->clips[place]));
    for (const NewClip& made : clips) {
      if (place == (replaces(job) ? made.place : count)) all.push_back(made.clip);
    }
  }
  piece.asset->clips = std::move(all);
  return save_asset(host, *piece.asset, job.output);
}

Report describe_new_clips(const Host& host, const MotionRig& rig, std::span<const NewClip> clips) {
  std::vector<ClipFacts> facts(clips.size());
  host.parallel_for(clips.size(), [&](size_t i) { facts[i] = facts_of(rig, clips[i].clip); });
  Report report;
  Json::Array described;
  for (size_t i = 0; i < clips.size(); ++i) {
    const NewClip& made = clips[i];
    report.text += fmt::format("{}: {}\n", printable(made.clip.name), facts[i].line);
    if (!made.note.empty()) report.text += fmt::format("  {}\n", printable(made.note));
    if (i + 1 == clips.size() || clips[i + 1].path != made.path) {
      report.text += fmt::format("Wrote {}.\n", printable(made.path));
    }
    for (const auto& [key, value] : made.details) facts[i].json.add(key, value);
    described.push_back(std::move(facts[i].json.add("output", made.path)));
  }
  report.json = Json::Object{{"clips", std::move(described)}};
  return report;
}

// The terms that matter here are those of the clips: a model that comes along is not changed.
Warnings terms_of(const Asset& input, std::span<const NewClip> clips) {
  Asset changed{.path = input.path};
  for (const NewClip& made : clips) changed.clips.push_back({.name = made.clip.name, .info = made.clip.info});
  return licence_warnings(changed);
}

Result<Report> run_job(const Host& host, const ClipJob& job) {
  SINEW_TRY(const FileFormat format, format_for_path(job.output));
  SINEW_CHECK(check_clip_job(job, format));
  SINEW_TRY(Workpiece piece, prepare_workpiece(host, job, format));
  SINEW_TRY(std::vector<NewClip> clips, make_clips(host, job, piece));
  SINEW_CHECK(name_clips(job, piece, format, clips));
  SINEW_CHECK(choose_paths(host, job, format, clips));
  if (std::holds_alternative<ReduceTool>(job.tool) && adds_keys(format)) {
    piece.warnings.push_back({job.output, "", fmt::format("writing {} puts keys back between these", name_of(format)),
                              "To keep just these keys, write a .glb or a .tpanim"});
  }

  Report report = describe_new_clips(host, *piece.rig, clips);
  report.warnings = terms_of(*piece.asset, clips);
  SINEW_TRY(const Warnings lost, holds_one_clip(format) ? write_clip_files(host, piece, clips)
                                                        : write_model(host, job, piece, format, clips));
  report.warnings.insert(report.warnings.end(), piece.warnings.begin(), piece.warnings.end());
  report.warnings.insert(report.warnings.end(), lost.begin(), lost.end());
  return report;
}

}  // namespace
}  // namespace clip_tools

Result<Report> run_clip_tool(const Host& host, const ClipJob& job) { return clip_tools::run_job(host, job); }

}  // namespace sinew
