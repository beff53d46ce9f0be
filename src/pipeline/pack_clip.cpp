#include "sinew/pipeline/pack_clip.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/overwrite.h"
#include "pipeline/retarget/inputs.h"
#include "pipeline/wrong_request.h"
#include "sinew/library/licences.h"
#include "sinew/motion/packing.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/graph_binding.h"
#include "sinew/runtime/character.h"
#include "sinew/solvers/life.h"

namespace sinew {
namespace {

JointChoice joint_choice_for(bool all_nodes) { return all_nodes ? JointChoice::kAllNodes : JointChoice::kNeeded; }

ClipPackOptions options_for(const Host& host, const PackClipJob& job) {
  return {job.error_mm, joint_choice_for(job.all_nodes), host.parallel_for};
}

// Packing loses the model, so it must not be written over it, nor under the name of another.
Result<Asset> load_for_packing(const Host& host, const std::string& input, const std::string& output) {
  SINEW_CHECK(check_is_no_input(host, output, std::span(&input, 1)));
  if (format_for_path(output) || extension_of(output) == ".tpscene") {
    return wrong_request(output, fmt::format("a packed file is no {} file", extension_of(output)),
                         "End the name in .clips for clips, or in .rig for a character");
  }
  return load_asset(host, input);
}

Result<std::vector<Clip>> clips_to_pack(const Asset& asset, std::span<const std::string> names) {
  if (asset.clips.empty()) {
    return fail({.code = ErrorCode::kNotFound,
                 .file = asset.path,
                 .cause = "the file has no clips",
                 .remedy = "Put some on it with `sinew retarget`, or pack its skeleton with `sinew rig pack`"});
  }
  if (names.empty()) return asset.clips;
  std::vector<Clip> clips;
  for (const std::string& name : names) {
    SINEW_TRY(const Clip* named, find_clip(asset, name));
    if (std::ranges::count(clips, named->name, &Clip::name) == 0) clips.push_back(*named);
  }
  return clips;
}

// A game finds a clip by its name, and so does a graph.
void name_takes(const Asset& asset, std::span<Clip> clips) {
  if (!asset.graph.empty()) return;
  for (Clip& clip : clips) {
    std::string name = telling_name(asset, clip);
    if (std::ranges::count(clips, name, &Clip::name) == 0) clip.name = std::move(name);
  }
}

// A packed file holds no licence, so this is the last place to tell of one.
Warnings warnings_of(const Asset& asset, const Asset& packed_part) {
  Warnings warnings = licence_warnings(packed_part);
  std::ranges::copy(asset.warnings, std::back_inserter(warnings));
  return warnings;
}

Result<PackedClipFile> pack_for_any_humanoid(const Performer& model, std::span<const Clip> clips,
                                             const ClipPackOptions& options) {
  if (!model.rig()) {
    return fail({.code = ErrorCode::kMismatch,
                 .file = model.asset().path,
                 .cause = "the skeleton is no humanoid",
                 .remedy = "Leave out --humanoid, or name its bones with `sinew rig map`"});
  }
  std::vector<HumanoidClip> motions;
  motions.reserve(clips.size());
  for (const Clip& clip : clips) motions.push_back(to_humanoid_clip(model.asset(), *model.rig(), clip));
  return pack_humanoid_clips(motions, options);
}

// One warning for all clips, since a model's clips tend to move the same nodes.
void warn_of_dropped_tracks(const Asset& asset, const HumanoidMap& map, std::span<const Clip> clips,
                            Warnings& warnings) {
  std::vector<std::string> dropped;
  const auto add = [&](const std::string& track) {
    if (std::ranges::count(dropped, track) == 0) dropped.push_back(track);
  };
  for (const Clip& clip : clips) {
    if (!clip.info.face.expressions.empty()) add("the expressions");
    if (!clip.info.face.gaze.empty()) add("the gaze");
    for (const std::string& track : dropped_tracks(asset, map, clip)) add(track);
  }
  if (dropped.empty()) return;
  warnings.push_back({asset.path, "", "the humanoid form leaves out " + list_in_words(dropped),
                      "To keep them, put the clips on the character and pack that without --humanoid"});
}

Result<PackedClipFile> pack_from_file(const Host& host, const Asset& asset, std::span<const Clip> clips,
                                      const PackClipJob& job, Warnings& warnings) {
  if (!job.humanoid) return pack_clips(asset, clips, options_for(host, job));
  SINEW_TRY(const Performer model, make_performer(host, asset));
  std::ranges::copy(model.warnings(), std::back_inserter(warnings));
  if (model.rig()) warn_of_dropped_tracks(asset, model.rig()->map, clips, warnings);
  return pack_for_any_humanoid(model, clips, options_for(host, job));
}

Report report_packed_clips(const PackClipJob& job, const PackedClipFile& file, Warnings warnings) {
  float worst_mm = 0;
  Json::Array rows;
  for (const PackedClipFigures& clip : file.clips) {
    worst_mm = std::max(worst_mm, clip.worst_error_mm);
    rows.emplace_back(Json::Object{
        {"name", clip.name}, {"bytes", clip.bytes}, {"rows", clip.frames}, {"worst_error_mm", clip.worst_error_mm}});
    if (clip.worst_error_mm <= job.error_mm) continue;
    warnings.push_back(
        {job.input, fmt::format("clip \"{}\"", clip.name),
         fmt::format("it errs by {:.3g} mm, since 32-bit floats are too coarse for its distances or times",
                     clip.worst_error_mm),
         "Keep it near the origin with `sinew clip inplace`, or split it"});
  }
  return {.text = fmt::format("Packed {} into {}: {} bytes, worst error {:.3f} mm.\n",
                              count_of(file.clips.size(), job.humanoid ? "humanoid clip" : "clip"),
                              printable(job.output), file.bytes.size(), worst_mm),
          .json = Json::Object{{"output", job.output},
                               {"bytes", file.bytes.size()},
                               {"worst_error_mm", worst_mm},
                               {"humanoid", job.humanoid},
                               {"clips", std::move(rows)}},
          .warnings = std::move(warnings)};
}

}  // namespace

Result<PackedClipFile> pack_asset_clips(const Host& host, const Performer& model, const PackClipJob& job) {
  SINEW_TRY(const std::vector<Clip> clips, clips_to_pack(model.asset(), job.clips));
  const ClipPackOptions options = options_for(host, job);
  return job.humanoid ? pack_for_any_humanoid(model, clips, options) : pack_clips(model.asset(), clips, options);
}

Result<Report> run_pack_clip(const Host& host, const PackClipJob& job) {
  SINEW_TRY(const Asset asset, load_for_packing(host, job.input, job.output));
  Asset chosen = skeleton_of(asset);
  SINEW_TRY(chosen.clips, clips_to_pack(asset, job.clips));
  name_takes(asset, chosen.clips);
  Warnings warnings = warnings_of(asset, chosen);
  SINEW_TRY(const PackedClipFile file, pack_from_file(host, asset, chosen.clips, job, warnings));
  SINEW_CHECK(host.files->write(job.output, file.bytes));
  return report_packed_clips(job, file, std::move(warnings));
}

Result<Bytes> pack_asset_character(const Host& host, const Performer& model, const PackCharacterJob& job,
                                   Warnings& warnings) {
  const Asset& asset = model.asset();
  const ClipPackOptions options{.joints = joint_choice_for(job.all_nodes), .parallel_for = host.parallel_for};
  SINEW_TRY(Bytes bytes, pack_character(asset, {options.joints, model.rig() ? &*model.rig() : nullptr}));
  SINEW_TRY(const PackedCharacter character, PackedCharacter::load(bytes, asset.path));
  if (const Result<Life> life = Life::load(character); !life) {
    const Error& error = life.error();
    warnings.push_back(
        {asset.path, error.place, error.cause + "; a game cannot play its springs or its face", error.remedy});
  }
  return pack_graph(asset, std::move(bytes), options, warnings);
}

Result<Report> run_pack_character(const Host& host, const PackCharacterJob& job) {
  SINEW_TRY(const Asset asset, load_for_packing(host, job.input, job.output));
  SINEW_TRY(const Performer model, make_performer(host, asset));
  const Asset skeleton = skeleton_of(asset);
  Warnings warnings = warnings_of(asset, asset.graph.empty() ? skeleton : asset);  // A graph brings its clips.
  std::ranges::copy(model.warnings(), std::back_inserter(warnings));
  SINEW_TRY(const Bytes bytes, pack_asset_character(host, model, job, warnings));
  SINEW_TRY(const PackedCharacter character, PackedCharacter::load(bytes));
  SINEW_CHECK(host.files->write(job.output, bytes));
  return Report{.text = fmt::format("Packed {} with {} and {} into {}: {} bytes.\n",
                                    character.is_humanoid() ? "a humanoid" : "a skeleton",
                                    count_of(character.joint_count(), "joint"),
                                    count_of(character.morph_count(), "morph"), printable(job.output), bytes.size()),
                .json = Json::Object{{"output", job.output},
                                     {"bytes", bytes.size()},
                                     {"joints", character.joint_count()},
                                     {"morphs", character.morph_count()},
                                     {"humanoid", character.is_humanoid()},
                                     {"graph", !asset.graph.empty()}},
                .warnings = std::move(warnings)};
}

}  // namespace sinew
