// Which clips a character has, and its settings for them.
#include "asset/paths.h"
#include "core/text.h"
#include "scene/clip_posing.h"
#include "scene/commands/shelf.h"
#include "scene/commands/taken_clips.h"
#include "scene/corrections.h"
#include "sinew/formats/graph_file.h"

namespace sinew::scenes {
namespace {

// "Walk" for "Walk.tpanim" and for "library - Walk.tpanim". The name inside is often an exporter's.
std::string clip_name_for(const Value& file) {
  const std::string stem = stem_of(text_at(file, "name"));
  const size_t dash = stem.rfind(" - ");
  return dash == std::string::npos ? stem : text_at(file, "clip", stem);
}

Status check_has_clip(const Subject& subject, const std::string& name) {
  if (!subject.clip(name).is_null()) return {};
  return not_among("clip", name, keys_of(member(subject.object, "clips")));
}

Status warn_of_fit(Edit& edit, const Subject& subject, const std::string& clip) {
  SINEW_TRY(const auto fitted, edit.cast.fitted(edit.document.at(subject.path()), clip));
  edit.warn(fitted->warnings);
  const Value& entry = edit.document.at(subject.path("clips", clip));
  if (entry.contains("contacts") && text_at(entry, "fit") == "plain") {
    edit.warn({{subject.name(), fmt::format("clip \"{}\"", clip),
                "a plain fit plants no foot, so its contacts have no effect", "Set \"fit\" to feet or full"}});
  }
  return {};
}

Status apply_clip_of_object(Edit& edit, const Value& arguments, std::span<const Subject> takers, const Value& given) {
  SINEW_TRY(const Subject source, edit.subject(text_at(arguments, "from")));
  const std::string name = text_at(arguments, "clip", text_at(source.object, "playing"));
  SINEW_CHECK(check_has_clip(source, name));
  ClipGiver giver(edit, source);
  for (const Subject& taker : takers) {
    SINEW_TRY(const Value entry, giver.entry_for(name, taker));
    Value settings = pick(entry, {"floor", "contacts", "source"});
    settings["name"] = name;
    settings["loop"] = flag_at(entry, "loop");
    settings.update(given);
    SINEW_CHECK(give_clip(edit, taker.id, text_at(entry, "file"), settings));
  }
  return {};
}

Status run_apply_clip(Edit& edit, const Value& arguments) {
  if (arguments.contains("file") == arguments.contains("from")) {
    return refuse("apply_clip needs to know where the clip is", "Give either \"file\" or \"from\"");
  }
  const Value settings = pick(arguments, {"name", "fit", "loop", "floor", "contacts", "replace", "play"});
  std::vector<Subject> takers;
  for (const std::string& name : texts_at(arguments, "objects")) {
    SINEW_TRY(takers.emplace_back(), edit.subject(name));
  }
  if (arguments.contains("from")) return apply_clip_of_object(edit, arguments, takers, settings);
  SINEW_TRY(const std::string hash, shelve_clip(edit, text_at(arguments, "file"), text_at(arguments, "clip"),
                                                text_at(arguments, "licence"), takers));
  for (const Subject& taker : takers) SINEW_CHECK(give_clip(edit, taker.id, hash, settings));
  return {};
}

Status rename_in_graph(Edit& edit, const Subject& subject, const std::string& old_name, const std::string& name) {
  Result<GraphDefinition> graph = read_graph(as_bytes(dump(member(subject.object, "graph"))), subject.name());
  if (!graph) return {};
  const GraphDefinition before = *graph;
  const auto rename = [&](std::string& clip) { clip = clip == old_name ? name : clip; };
  for_each_motion(*graph, [&](GraphMotion& motion) { rename(motion.clip); });
  for (ClipCue& cue : graph->events) rename(cue.clip);
  std::ranges::for_each(graph->keep_travel, rename);
  if (*graph == before) return {};
  SINEW_TRY(const Value renamed, parse(write_graph(*graph)));
  return edit.replace(subject.path("graph"), renamed);
}

Status rename_clip(Edit& edit, const Subject& subject, const std::string& old_name, const std::string& name) {
  if (!subject.clip(name).is_null()) {
    return refuse(fmt::format("\"{}\" has a clip \"{}\" already", subject.name(), name), "Choose another name");
  }
  SINEW_CHECK(edit.replace(subject.path("clips", name), edit.document.at(subject.path("clips", old_name))));
  SINEW_CHECK(edit.replace(subject.path("clips", old_name), nullptr));
  if (text_at(subject.object, "playing") == old_name) SINEW_CHECK(edit.replace(subject.path("playing"), name));
  for (const auto& [id, node] : members(edit.document.at({"nodes"}))) {
    for (const char* field : {"clip", "idle", "walk", "run"}) {
      const bool names_it = text_at(node, "object") == subject.id && text_at(node, field) == old_name;
      if (names_it) SINEW_CHECK(edit.replace({"nodes", id, field}, name));
    }
  }
  return rename_in_graph(edit, subject, old_name, name);
}

// The keys of a clip's posing count time as it plays, and stay on their frames when its speed changes.
Status retime_posing(Edit& edit, const Subject& subject, const std::string& clip, double speed) {
  const double old_speed = number_at(subject.clip(clip), "speed", 1);
  Value keys = member(subject.clip(clip), "posing");
  if (keys.is_null() || speed == old_speed) return {};
  for_each_pose_key(keys, [&](Value& key) { key["t"] = number_at(key, "t") * old_speed / speed; });
  return edit.replace(subject.path("clips", clip, "posing"), keys);
}

Status run_set_clip(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string clip = text_at(arguments, "clip");
  SINEW_CHECK(check_has_clip(subject, clip));
  for (const char* key : {"contacts", "fit", "floor", "loop", "motion", "speed"}) {
    if (arguments.contains(key)) SINEW_CHECK(edit.set(subject.path("clips", clip, key), member(arguments, key)));
  }
  if (arguments.contains("speed")) SINEW_CHECK(retime_posing(edit, subject, clip, number_at(arguments, "speed")));
  SINEW_CHECK(edit.cast.played(edit.document.at(subject.path()), clip));
  if (is_corrected(arguments) || arguments.contains("fit")) SINEW_CHECK(warn_of_fit(edit, subject, clip));
  edit.say(fmt::format("Changed \"{}\" of \"{}\".", clip, subject.name()));
  const std::string name = text_at(arguments, "name", clip);
  return name == clip ? Status() : rename_clip(edit, subject, clip, name);
}

Status run_remove_clip(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string clip = text_at(arguments, "clip");
  SINEW_CHECK(check_has_clip(subject, clip));
  if (text_at(subject.object, "playing") == clip) SINEW_CHECK(edit.replace(subject.path("playing"), nullptr));
  SINEW_CHECK(edit.set(subject.path("clips", clip), nullptr));
  edit.say(fmt::format("Took \"{}\" off \"{}\".", clip, subject.name()));
  return warn_of_graph(edit, subject);
}

Status run_play_clip(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string clip = text_at(arguments, "clip");
  if (arguments.contains("clip")) SINEW_CHECK(edit.cast.fitted(subject.object, clip));
  edit.say(
      fmt::format("\"{}\" plays {}.", subject.name(), clip.empty() ? "its graph or its rest pose" : '"' + clip + '"'));
  return edit.set(subject.path("playing"), member(arguments, "clip"));
}

Status run_extract_clips(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  std::vector<std::string> own_clips = texts_at(arguments, "clips");
  for (std::string& name : own_clips) name = text_at(subject.clip(name), "own", name);
  Workbench bench(edit.host);
  SINEW_TRY(const std::string path, put_model_of(edit, bench, subject));
  const bool keeps_skeleton = flag_at(arguments, "keep_skeleton");
  SINEW_TRY(const auto hashes, shelve_clips_of(edit, bench, path, own_clips, keeps_skeleton));
  edit.result["files"] = hashes;
  edit.say(fmt::format("Extracted {} of \"{}\".", count_of(hashes.size(), "clip"), subject.name()));
  if (!flag_at(arguments, "use_files")) return {};
  for (const std::string& hash : hashes) {
    for (const auto& [name, entry] : members(member(subject.object, "clips"))) {
      if (!entry.contains("own") || text_at(entry, "own") != text_at(edit.document.at({"files", hash}), "clip"))
        continue;
      SINEW_CHECK(edit.replace(subject.path("clips", name), entry_for_file(entry, hash, *model, keeps_skeleton)));
    }
  }
  return {};
}

}  // namespace

Result<std::string> give_clip(Edit& edit, const std::string& id, const std::string& hash, const Value& settings) {
  SINEW_TRY(const Subject subject, edit.subject(id));
  const Value& file = edit.document.at({"files", hash});
  const std::string stem = text_at(settings, "name", clip_name_for(file));
  std::string name = stem;
  const auto has_it = [&] { return text_at(subject.clip(name), "file") == hash; };
  for (int number = 2; !flag_at(settings, "replace") && !subject.clip(name).is_null() && !has_it(); ++number) {
    name = fmt::format("{} {}", stem, number);
  }
  Value entry = has_it() ? subject.clip(name) : pick(file, {"loop"});
  entry.update(pick(settings, {"fit", "loop", "speed", "motion", "floor", "contacts", "posing", "source"}));
  entry["file"] = hash;
  SINEW_CHECK(edit.replace(subject.path("clips", name), entry));
  SINEW_CHECK(warn_of_fit(edit, subject, name));
  if (flag_at(settings, "play", true)) SINEW_CHECK(edit.set(subject.path("playing"), name));
  SINEW_CHECK(note_step(edit, subject, "retarget", hash));

  Value& told = edit.result["clips"].emplace_back();
  told["object"] = id;
  told["clip"] = name;
  told["file"] = hash;
  edit.say(fmt::format("Gave \"{}\" the clip \"{}\".", subject.name(), name));
  return name;
}

void add_clip_commands(Handlers& handlers) {
  handlers["apply_clip"] = run_apply_clip;
  handlers["set_clip"] = on_object(run_set_clip);
  handlers["remove_clip"] = on_object(run_remove_clip);
  handlers["play_clip"] = on_object(run_play_clip);
  handlers["extract_clips"] = on_object(run_extract_clips);
}

}  // namespace sinew::scenes
