#include "sinew/pipeline/replace_model.h"

#include <fmt/format.h>

#include <set>

#include "core/text.h"
#include "pipeline/overwrite.h"
#include "pipeline/rig/saving.h"
#include "retarget/by_name.h"
#include "retarget/other_nodes.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"
#include "sinew/rigging/bones.h"

namespace sinew {
namespace {

// Exporters key every bone, so only keys that differ from the rest are motion to be lost.
bool leaves_rest(const Asset& asset, const Track& track) {
  constexpr float kTolerance = 1e-4f;
  if (track.path == TrackPath::kMorphWeights) return true;
  const auto [t, q, s] = asset.nodes[track.node].rest;
  return std::ranges::any_of(track.times_s, [&](float time_s) {
    std::array<float, 4> v{};
    sample_track(track, time_s, std::span(v).first(track.width()));
    if (track.path == TrackPath::kRotation) return angle_between(Quat{v[0], v[1], v[2], v[3]}, q) > 10 * kTolerance;
    const Vec3 usual = track.path == TrackPath::kScale ? s : t;
    return distance({v[0], v[1], v[2]}, usual) > kTolerance * (1 + length(usual));
  });
}

// For each node of the source, whether the character has it.
std::vector<bool> shared_bones(const Performer& source, const Performer& character) {
  std::vector<bool> shared;
  for (const int namesake : find_namesakes(source.asset(), character.asset())) shared.push_back(namesake != kNone);
  if (!source.rig() || !character.rig()) return shared;
  const Hierarchy tree(source.asset().nodes);
  for (const Bone bone : kAllBones) {
    if (source.rig()->map.has(bone) && character.rig()->map.has(bone)) shared[source.rig()->map[bone]] = true;
  }
  // What moves a root above the hips moves the hips.
  for (int node = source.rig()->map[Bone::kHips]; node != kNone; node = tree.parent(node)) shared[node] = true;
  return shared;
}

CarriedClip account_for(const Performer& source, const Clip& clip, const Performer& character,
                        const std::vector<bool>& played_before) {
  const std::vector<bool> shared = shared_bones(source, character);
  std::set<int> lost;
  for (const Track& track : clip.tracks) {
    if (played_before[track.node] && !shared[track.node] && leaves_rest(source.asset(), track)) lost.insert(track.node);
  }
  CarriedClip carried{clip.name, match_for(source, clip, character).has_value()};
  for (const int node : lost) carried.lost_bones.push_back(node_label(source.asset(), node));
  return carried;
}

void describe_clips(std::span<const CarriedClip> clips, const std::string& file, Report& report, Json::Array& listed) {
  for (const CarriedClip& clip : clips) {
    listed.emplace_back(
        Json::Object{{"name", clip.name}, {"file", file}, {"plays", clip.plays}, {"lost_bones", clip.lost_bones}});
    if (clip.plays && clip.lost_bones.empty()) continue;
    const std::string lost = clip.lost_bones.empty() ? "its skeleton" : list_in_words(clip.lost_bones);
    report.text +=
        "  " +
        printable(fmt::format("{} of {} lost {}{}", clip.name, file, lost, clip.plays ? "" : ", and no longer plays")) +
        "\n";
  }
}

}  // namespace

Result<std::vector<CarriedClip>> keep_clips(const Asset& old_model, Asset& replacement) {
  SINEW_TRY(const Performer source, Performer::make(old_model));
  SINEW_TRY(const Performer character, Performer::make(replacement));
  const std::vector<int> namesakes = find_namesakes(old_model, replacement);
  std::vector<CarriedClip> accounts;
  std::vector<Clip> kept;
  for (const Clip& clip : old_model.clips) {
    accounts.push_back(account_for(source, clip, character, std::vector<bool>(old_model.nodes.size(), true)));
    if (!accounts.back().plays) continue;
    const Match match = *match_for(source, clip, character);
    SINEW_TRY(FittedClip fitted,
              fit_clip(source, clip, character, match == Match::kHumanoid ? Fit::kFeet : Fit::kPlain));
    if (match == Match::kHumanoid) {
      // The new model is the same character, so a bone keeps its motion even where it hangs from another.
      add_other_nodes(source, clip, character, namesakes, Fit::kFeet, Hanging::kAnywhere, fitted.clip);
    }
    kept.push_back(std::move(fitted.clip));
  }
  if (kept.empty() && !accounts.empty() && bones_of(replacement).empty()) {
    return fail({ErrorCode::kMismatch, replacement.path, "", "it has no bones, so every clip would be lost",
                 "Add them with `sinew rig auto`"});
  }
  for (Clip& own : replacement.clips) {
    while (std::ranges::count(kept, own.name, &Clip::name) > 0) own.name += " (new model)";
  }
  replacement.clips.insert(replacement.clips.begin(), kept.begin(), kept.end());
  if (!old_model.graph.empty()) replacement.graph = old_model.graph;
  return accounts;
}

Result<std::vector<CarriedClip>> check_clips(const Asset& clip_file, const Asset& old_model, const Asset& replacement) {
  SINEW_TRY(const Performer source, Performer::make(clip_file));
  SINEW_TRY(const Performer before, Performer::make(old_model));
  SINEW_TRY(const Performer after, Performer::make(replacement));
  std::vector<CarriedClip> accounts;
  accounts.reserve(clip_file.clips.size());
  for (const Clip& clip : clip_file.clips)
    accounts.push_back(account_for(source, clip, after, shared_bones(source, before)));
  return accounts;
}

Result<Report> run_replace_model(const Host& host, const ReplaceModelJob& job) {
  SINEW_CHECK(model_format_for(job.output));
  SINEW_TRY(const Asset old_model, load_asset(host, job.old_model));
  SINEW_TRY(Asset model, load_asset(host, job.replacement));
  if (model.meshes.empty()) {
    return fail({ErrorCode::kMismatch, model.path, "", "it has no mesh, so it can replace no model",
                 "Give the old model first, then the new"});
  }
  SINEW_TRY(const std::vector<CarriedClip> own, keep_clips(old_model, model));
  const auto kept = static_cast<size_t>(std::ranges::count(own, true, &CarriedClip::plays));
  for (Clip& clip : std::span(model.clips).first(kept)) record_step(clip.info, old_model, host, "rig replace");
  Report report{.text = fmt::format("Kept {} of {}.\n", kept, count_of(own.size(), "embedded clip"))};
  Json::Array listed;
  describe_clips(own, job.old_model, report, listed);

  SINEW_TRY(const std::vector<std::string> files, expand_folders(host, job.clip_files));
  SINEW_CHECK(check_is_no_input(host, job.output, files));
  if (kept < own.size()) {
    const std::string remedy =
        fmt::format("Give another name to -o, or {} would be lost for good", count_of(own.size() - kept, "clip"));
    SINEW_CHECK(InputGuard(host, std::span(&job.old_model, 1)).check(job.output, remedy));
  }
  if (!files.empty())
    report.text += fmt::format("Checked {} against the new model.\n", count_of(files.size(), "clip file"));
  for (const std::string& file : files) {
    SINEW_TRY(const Asset clip_file, load_asset(host, file));
    SINEW_TRY(const std::vector<CarriedClip> checked, check_clips(clip_file, old_model, model));
    describe_clips(checked, file, report, listed);
  }
  report.json.add("clips", std::move(listed));
  record_step(model, host, "rig replace", job.old_model);
  SINEW_CHECK(save_edited(host, model, job.output, report));
  return report;
}

}  // namespace sinew
