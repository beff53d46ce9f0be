#include "sinew/pipeline/pack_clip.h"

#include <fmt/core.h>

#include "pipeline/overwrite.h"
#include "sinew/core/text.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/motion/packing.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/graph_binding.h"
#include "sinew/runtime/character.h"

namespace sinew {
namespace {

JointChoice joint_choice_for(bool all_nodes) { return all_nodes ? JointChoice::kAllNodes : JointChoice::kNeeded; }

// Packing loses the model, so it must not be written over it.
Result<Asset> load_for_packing(const Host& host, const std::string& input, const std::string& output) {
  SINEW_CHECK(check_is_no_input(host, output, std::span(&input, 1)));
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
    clips.push_back(*named);
  }
  return clips;
}

Result<PackedClipFile> pack_for_any_humanoid(const Asset& asset, std::span<const Clip> clips,
                                             const ClipPackOptions& options) {
  const std::optional<Mapping> mapping = find_humanoid(asset);
  if (!mapping) {
    return fail({.code = ErrorCode::kMismatch,
                 .file = asset.path,
                 .cause = "the skeleton is no humanoid",
                 .remedy = "Leave out --humanoid, or name its bones with `sinew rig map`"});
  }
  SINEW_TRY(const HumanoidRig rig, make_rig(asset, mapping->map));
  std::vector<HumanoidClip> motions;
  motions.reserve(clips.size());
  for (const Clip& clip : clips) motions.push_back(to_humanoid_clip(asset, rig, clip));
  return pack_humanoid_clips(motions, options);
}

Report report_packed_clips(const PackClipJob& job, const PackedClipFile& file, Warnings warnings) {
  float worst_mm = 0;
  Json::Array rows;
  for (const PackedClipFigures& clip : file.clips) {
    worst_mm = std::max(worst_mm, clip.worst_error_mm);
    rows.emplace_back(Json::Object{
        {"name", clip.name}, {"bytes", clip.bytes}, {"frames", clip.frames}, {"worst_error_mm", clip.worst_error_mm}});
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

Result<PackedClipFile> pack_asset_clips(const Host& host, const Asset& asset, const PackClipJob& job) {
  SINEW_TRY(const std::vector<Clip> clips, clips_to_pack(asset, job.clips));
  const ClipPackOptions options{job.error_mm, joint_choice_for(job.all_nodes), host.parallel_for};
  return job.humanoid ? pack_for_any_humanoid(asset, clips, options) : pack_clips(asset, clips, options);
}

Result<Report> run_pack_clip(const Host& host, const PackClipJob& job) {
  SINEW_TRY(const Asset asset, load_for_packing(host, job.input, job.output));
  SINEW_TRY(const PackedClipFile file, pack_asset_clips(host, asset, job));
  SINEW_CHECK(host.files->write(job.output, file.bytes));
  return report_packed_clips(job, file, asset.warnings);
}

Result<Bytes> pack_asset_character(const Host& host, const Asset& asset, const PackCharacterJob& job,
                                   Warnings& warnings) {
  std::optional<HumanoidRig> rig;
  if (const std::optional<Mapping> mapping = find_humanoid(asset)) {
    SINEW_TRY(rig, make_rig(asset, mapping->map));
  }
  const ClipPackOptions options{.joints = joint_choice_for(job.all_nodes), .parallel_for = host.parallel_for};
  SINEW_TRY(Bytes bytes, pack_character(asset, {options.joints, rig ? &*rig : nullptr}));
  return pack_graph(asset, std::move(bytes), options, warnings);
}

Result<Report> run_pack_character(const Host& host, const PackCharacterJob& job) {
  SINEW_TRY(const Asset asset, load_for_packing(host, job.input, job.output));
  Warnings warnings = asset.warnings;
  SINEW_TRY(const Bytes bytes, pack_asset_character(host, asset, job, warnings));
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
