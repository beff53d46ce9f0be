// Clips that are taken from a model: the form of their files, and keeping those up to date.
#include "scene/commands/taken_clips.h"

#include "motion/keys.h"
#include "scene/commands/shelf.h"
#include "scene/corrections.h"

namespace sinew::scenes {
namespace {

// A prop need not move to matter: the clip may only hold it elsewhere than where it rests.
bool poses_extra_node(const Asset& asset, const HumanoidMap& map, const Track& track) {
  constexpr float kRounding = 1e-3f;
  if (track.path == TrackPath::kMorphWeights || std::ranges::count(map.nodes.values, track.node) > 0) return false;
  const keys::Value rest = keys::value_at(keys::track_or_rest(asset, Clip(), track), 0);
  return length(keys::as_vec3(keys::difference(track.path, rest, keys::value_at(track, 0)))) > kRounding;
}

Status retake_clip(Edit& edit, ClipGiver& giver, const Subject& taker, const std::string& name) {
  const Value& entry = taker.clip(name);
  const Result<ClipGiver::File> taken = giver.file_for(text_at(member(entry, "source"), "own"), taker);
  if (taken && taken->hash == text_at(entry, "file")) return {};
  Value trial = taker.object;
  if (taken) trial["clips"][name]["file"] = taken->hash;
  const Status fits =
      taken.and_then([&](const auto&) { return edit.cast.fitted(trial, name); }).map([](const auto&) {});
  if (!fits) {
    edit.warn(
        {{taker.name(), fmt::format("clip \"{}\"", name), "it stays as it was, since " + fits.error().cause, ""}});
    return taken ? retire_file(edit, taken->hash) : Status();
  }
  SINEW_CHECK(edit.replace(taker.path("clips", name, "file"), taken->hash));
  return retire_file(edit, text_at(entry, "file"));
}

}  // namespace

bool needs_own_skeleton(const Performer& source, const Clip& clip, const Performer& taker) {
  if (!source.rig() || match_for(source, clip, taker).value_or(Match::kHumanoid) == Match::kHumanoid) return false;
  const Asset& asset = source.asset();
  const HumanoidMap& map = source.rig()->map;
  Clip bones = clip;
  std::erase_if(bones.tracks, [](const Track& track) { return track.path == TrackPath::kMorphWeights; });
  return !dropped_tracks(asset, map, bones).empty() ||
         std::ranges::any_of(bones.tracks, [&](const Track& track) { return poses_extra_node(asset, map, track); });
}

Value entry_for_file(Value entry, const std::string& hash, const Model& model, bool keeps_skeleton) {
  entry.erase("own");
  entry["file"] = hash;
  if (!is_corrected(entry)) entry["fit"] = "plain";  // It was made on this body.
  const std::optional<HumanoidRig>& rig = model.performer->rig();
  if (rig && !keeps_skeleton && entry.contains("floor")) {
    entry["floor"] = to_value(float_at(entry, "floor") - rig->model_from_body.translation.y);
  }
  return entry;
}

Result<ClipGiver::File> ClipGiver::file_for(const std::string& own, const Subject& taker) {
  SINEW_TRY(const auto model, edit_.cast.model_of(source_.object));
  SINEW_TRY(const auto target, edit_.cast.model_of(taker.object));
  SINEW_TRY(const Clip* clip, find_clip(model->asset, own));
  const bool keeps = needs_own_skeleton(*model->performer, *clip, *target->performer);
  std::string& hash = hashes_[{own, keeps}];
  // A file that did not fit one taker has left the library again.
  if (hash.empty() || edit_.document.at({"files", hash}).is_null()) {
    Workbench bench(edit_.host);
    SINEW_TRY(const std::string path, put_model_of(edit_, bench, source_));
    SINEW_TRY(const auto made, shelve_clips_of(edit_, bench, path, {own}, keeps));
    hash = made.front();
  }
  return File{hash, keeps};
}

Result<Value> ClipGiver::entry_for(const std::string& name, const Subject& taker) {
  const Value& entry = source_.clip(name);
  if (entry.contains("file")) return entry;
  SINEW_TRY(const auto model, edit_.cast.model_of(source_.object));
  SINEW_TRY(const File file, file_for(text_at(entry, "own"), taker));
  Value with_file = entry_for_file(entry, file.hash, *model, file.keeps_skeleton);
  with_file["source"] = {{"object", source_.id}, {"own", text_at(entry, "own")}};
  return with_file;
}

Status retake_clips_from(Edit& edit, const std::string& id) {
  SINEW_TRY(const Subject source, edit.subject(id));
  ClipGiver giver(edit, source);
  for (const std::string& taker_id : keys_of(edit.document.at({"objects"}))) {
    SINEW_TRY(const Subject taker, edit.subject(taker_id));
    for (const auto& [name, entry] : members(member(taker.object, "clips"))) {
      if (text_at(member(entry, "source"), "object") == id) SINEW_CHECK(retake_clip(edit, giver, taker, name));
    }
  }
  return {};
}

}  // namespace sinew::scenes
