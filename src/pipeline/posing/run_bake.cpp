#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "pipeline/overwrite.h"
#include "pipeline/posing/new_clip.h"
#include "pipeline/posing/pose_plan.h"
#include "pipeline/posing/spec_file.h"
#include "pipeline/retarget/inputs.h"
#include "pipeline/wrong_request.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

Result<const Clip*> clip_to_bake(const Asset& asset, const std::string& name) {
  if (!name.empty()) return find_clip(asset, name);
  if (asset.clips.size() == 1) return &asset.clips.front();
  if (asset.clips.empty()) {
    return fail({ErrorCode::kNotFound, asset.path, "", "this file has no clip",
                 "Name a file of clips after the character, or pose it with --rest"});
  }
  std::vector<std::string> names(asset.clips.size());
  std::ranges::transform(asset.clips, names.begin(), &Clip::name);
  return fail({ErrorCode::kInvalidArgument, asset.path, "", fmt::format("it has {} clips", names.size()),
               "Choose with --clip from " + list_in_words(names, 60)});
}

// The clip on the character's own nodes, or nothing for the rest pose.
Result<std::optional<Clip>> starting_clip(const Host& host, const BakeJob& job, const Performer& character,
                                          Warnings& warnings) {
  if (job.rest && !(job.clip.empty() && job.clip_file.empty())) {
    return wrong_request("--rest", "the rest pose and a clip are both asked for", "Leave out one of them");
  }
  if (job.rest) return std::nullopt;
  if (job.clip_file.empty()) {
    SINEW_TRY(const Clip* own, clip_to_bake(character.asset(), job.clip));
    Clip clip = *own;
    clip.name = telling_name(character.asset(), clip);
    return clip;
  }
  SINEW_TRY(const Asset asset, load_asset(host, job.clip_file));
  SINEW_TRY(const Performer source, make_performer(host, asset));
  SINEW_TRY(const Clip* clip, clip_to_bake(asset, job.clip));
  SINEW_TRY(FittedClip fitted, fit_clip(source, *clip, character));
  warnings.insert(warnings.end(), asset.warnings.begin(), asset.warnings.end());
  warnings.insert(warnings.end(), fitted.warnings.begin(), fitted.warnings.end());
  fitted.clip.name = telling_name(asset, *clip);
  record_step(fitted.clip.info, asset, host, "retarget");
  return std::move(fitted.clip);
}

bool changes_materials(const Asset& asset, const Clip& clip) {
  if (!asset.liveliness) return false;
  return std::ranges::any_of(asset.liveliness->expressions, [&](const Expression& expression) {
    return !expression.materials.empty() &&
           std::ranges::count(clip.info.face.expressions, expression.name, &ExpressionTrack::name) > 0;
  });
}

}  // namespace

Result<Report> run_bake(const Host& host, const BakeJob& job) {
  SINEW_CHECK(format_for_path(job.output));
  // The character may be written over, since it only gains a clip.
  const std::array read_only{job.clip_file, job.pose.ground};
  SINEW_CHECK(check_is_no_input(host, job.output, read_only));
  SINEW_TRY(const Asset asset, load_asset(host, job.character));
  SINEW_TRY(const Performer performer, make_performer(host, asset));
  SINEW_TRY(const Posable model, Posable::make(performer));
  Warnings warnings = asset.warnings;
  SINEW_TRY(const std::optional<Clip> start, starting_clip(host, job, performer, warnings));
  std::optional<Asset> ground;
  if (!job.pose.ground.empty()) {
    SINEW_TRY(ground, load_asset(host, job.pose.ground));
  }
  SINEW_TRY(BakedClip baked, posing::bake_request(host, model, start ? &*start : nullptr, job.pose,
                                                  ground ? &*ground : nullptr, job.fps));
  warnings.insert(warnings.end(), baked.warnings.begin(), baked.warnings.end());
  if (changes_materials(asset, baked.clip)) {
    warnings.push_back({asset.path, "", "an expression changes a colour or a texture, which plain keys cannot hold",
                        "Play the file with Sinew's runtime to see that part of it"});
  } else if (baked.changed_nodes == 0) {
    warnings.push_back({asset.path, "", "nothing changes the clip, so it is copied as it is",
                        "Ask for IK, hands or an expression, or add springs with `sinew rig spring`"});
  }

  Clip& clip = baked.clip;
  if (!job.name.empty()) {
    clip.name = job.name;
  } else if (std::ranges::count(asset.clips, clip.name, &Clip::name) > 0) {
    clip.name += " baked";
  }
  record_step(clip.info, asset, host, "bake");
  const size_t frames = baked.materials.size() - 1;  // As `clip info` counts: one fewer than the samples.
  const float duration_s = clip.duration_s;
  SINEW_TRY(const std::string name, posing::save_new_clip(host, asset, std::move(clip), job.output, warnings));
  return Report{.text = fmt::format("Wrote {} with \"{}\": {} keyed over {}.\n", printable(job.output), printable(name),
                                    count_of(baked.changed_nodes, "node"), count_of(frames, "frame")),
                .json = Json::Object{{"output", job.output},
                                     {"clip", name},
                                     {"duration", duration_s},
                                     {"frames", frames},
                                     {"keyed_nodes", baked.changed_nodes}},
                .warnings = std::move(warnings)};
}

}  // namespace sinew
