// Commands that make clip files: the clip tools and parts.
#include <map>

#include "core/text.h"
#include "pipeline/clip_file.h"
#include "scene/clip_posing.h"
#include "scene/commands/shelf.h"
#include "scene/corrections.h"
#include "sinew/formats/formats.h"
#include "sinew/library/provenance.h"
#include "sinew/motion/parts.h"
#include "sinew/pipeline/clip_tools.h"
#include "sinew/pipeline/posing.h"

namespace sinew::scenes {
namespace {

ClipTool tool_in(const Value& arguments) {
  const auto given = [&](const char* key) {
    return arguments.contains(key) ? std::optional(float_at(arguments, key)) : std::nullopt;
  };
  const auto moment = [](const Value& seconds) {
    return seconds.is_null() ? "" : fmt::format("{:f}", seconds.get<double>());
  };
  std::vector<std::string> moments;
  for (const Value& seconds : member(arguments, "at")) moments.push_back(moment(seconds));

  const std::string tool = text_at(arguments, "tool");
  const bool recentre = flag_at(arguments, "recentre");
  if (tool == "loop") {
    return LoopTool{flag_at(arguments, "find"), given("shortest"), given("longest"), float_at(arguments, "blend", 1)};
  }
  if (tool == "trim") return TrimTool{moment(member(arguments, "start")), moment(member(arguments, "end")), recentre};
  if (tool == "split") return SplitTool{moments, recentre};
  if (tool == "join") return JoinTool{float_at(arguments, "crossfade", 0.2f), flag_at(arguments, "keep_heading")};
  if (tool == "inplace") return InPlaceTool{flag_at(arguments, "remove_turn")};
  if (tool == "moving") return MovingTool{given("ground_speed"), given("direction")};
  if (tool == "root") return RootTool{flag_at(arguments, "no_turn")};
  if (tool == "speed") return SpeedTool{given("factor"), given("duration"), given("ground_speed")};
  if (tool == "resample") return ResampleTool{number_at(arguments, "fps")};
  if (tool == "additive") return AdditiveTool{text_at(arguments, "reference"), moments.empty() ? "" : moments.front()};
  if (tool == "reduce") return ReduceTool{float_at(arguments, "error", 1)};
  return MirrorTool{};
}

// The schema has the members of all tools together, and the shell refuses a flag that is another tool's.
Status check_tool_members(const Value& arguments) {
  using Names = std::vector<std::string>;
  static const Names shared{"object", "tool", "clips", "names", "body", "keep_skeleton"};
  static const std::map<std::string, Names> members_of_tools{{"loop", {"find", "shortest", "longest", "blend"}},
                                                             {"trim", {"start", "end", "recentre"}},
                                                             {"split", {"at", "recentre"}},
                                                             {"join", {"crossfade", "keep_heading"}},
                                                             {"inplace", {"remove_turn"}},
                                                             {"moving", {"ground_speed", "direction"}},
                                                             {"root", {"no_turn"}},
                                                             {"mirror", {}},
                                                             {"speed", {"factor", "duration", "ground_speed"}},
                                                             {"resample", {"fps"}},
                                                             {"additive", {"reference", "at"}},
                                                             {"reduce", {"error"}}};
  const std::string tool = text_at(arguments, "tool");
  const Names& own = members_of_tools.at(tool);
  for (const std::string& key : keys_of(arguments)) {
    if (std::ranges::count(shared, key) + std::ranges::count(own, key) > 0) continue;
    return refuse(fmt::format("the tool {} takes no \"{}\"", tool, key),
                  own.empty() ? "Leave it out" : "Its own members are " + list_in_words(own),
                  ErrorCode::kInvalidArgument);
  }
  if (tool != "resample" || arguments.contains("fps")) return {};
  return refuse("no rate was given", "Give \"fps\"", ErrorCode::kInvalidArgument);
}

// A tool works on the clips as their files have them, so that what it makes is fitted only once.
Status add_tool_inputs(const Edit& edit, Workbench& bench, const Subject& subject,
                       const std::vector<std::string>& clips, ClipJob& job) {
  for (const std::string& name : clips) {
    const Value& entry = subject.clip(name);
    if (entry.is_null()) return not_among("clip", name, keys_of(member(subject.object, "clips")));
    const std::string hash = text_at(entry, "file");
    std::string& input = job.input.empty() ? job.input : job.more_inputs.emplace_back();
    SINEW_TRY(input, hash.empty() ? put_model_of(edit, bench, subject) : put_file(edit, bench, hash));
    job.clips.push_back(text_at(entry, "own", text_at(edit.document.at({"files", hash}), "clip")));
  }
  return {};
}

// Where clips have been corrected for the character, or are compared, the tool takes them as they are fitted.
// A join takes them as they play, since its parts may differ in speed and travel.
Status add_fitted_inputs(Edit& edit, Workbench& bench, const Subject& subject, const std::vector<std::string>& clips,
                         ClipJob& job) {
  std::set<std::string> needed(clips.begin(), clips.end());
  if (const auto* additive = std::get_if<AdditiveTool>(&job.tool);
      additive != nullptr && !additive->reference.empty()) {
    needed.insert(additive->reference);
  }
  SINEW_TRY(Asset character, edit.cast.character(subject.object, std::set<std::string>()));
  for (const std::string& name : needed) {
    SINEW_CHECK(edit.cast.fitted(subject.object, name));
    SINEW_TRY(character.clips.emplace_back(), std::holds_alternative<JoinTool>(job.tool)
                                                  ? edit.cast.played(subject.object, name)
                                                  : clip_for_editing(edit, subject, name));
    character.clips.back().source_index = kNone;
  }
  character.graph.clear();
  job.clips = clips;
  job.keep_skeleton = true;
  SINEW_TRY(job.input, bench.put_model(subject.name(), character));
  return {};
}

// The settings that all the clips share, but for those that the tool decides or builds into the file.
Value settings_after(const std::string& tool, const Subject& subject, const std::vector<std::string>& clips) {
  Value settings = pick(subject.clip(clips.front()), {"fit"});
  for (const char* key : {"loop", "motion", "speed"}) {
    const Value& value = member(subject.clip(clips.front()), key);
    const auto shares_it = [&](const std::string& name) { return member(subject.clip(name), key) == value; };
    if (!value.is_null() && std::ranges::all_of(clips, shares_it)) settings[key] = value;
  }
  if (tool == "loop") settings["loop"] = true;
  if (tool == "speed" || tool == "join") settings.erase("speed");
  if (tool == "inplace" || tool == "moving" || tool == "root" || tool == "additive") settings.erase("motion");
  return settings;
}

bool needs_character(const Subject& subject, const std::vector<std::string>& clips, const Value& arguments) {
  const bool joins = text_at(arguments, "tool") == "join";
  return arguments.contains("reference") || std::ranges::any_of(clips, [&](const std::string& name) {
           const Value& entry = subject.clip(name);
           return is_corrected(entry) || (joins && (entry.contains("motion") || number_at(entry, "speed", 1) != 1));
         });
}

void warn_of_posing_left(Edit& edit, const Subject& subject, const std::vector<std::string>& clips) {
  for (const std::string& name : clips) {
    if (!has_effect(member(subject.clip(name), "posing"))) continue;
    edit.warn({{subject.name(), fmt::format("clip \"{}\"", name), "its IK keys stay with it, and the new clip has none",
                "Bake them first to take them along"}});
  }
}

Status run_tool_command(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_CHECK(check_tool_members(arguments));
  const std::vector<std::string> clips = texts_at(arguments, "clips");
  const std::string tool = text_at(arguments, "tool");
  if (clips.size() > 1 && tool != "join") return refuse(tool + " takes one clip", "Give a command for each");
  const Value& first = subject.clip(clips.front());
  Workbench bench(edit.host);
  ClipJob job{.tool = tool_in(arguments),
              .output = Workbench::output_path("clip.tpanim"),
              .names = texts_at(arguments, "names"),
              .keep_skeleton = flag_at(arguments, "keep_skeleton", !first.contains("file")),
              .body = text_at(arguments, "body")};
  const size_t count = tool == "split" ? member(arguments, "at").size() + 1 : 1;
  for (size_t i = job.names.size(); i < count; ++i) {
    job.names.push_back(fmt::format("{} {}", clips.front(), count == 1 ? tool : std::to_string(i + 1)));
  }
  const bool is_on_character = needs_character(subject, clips, arguments);
  SINEW_CHECK(is_on_character ? add_fitted_inputs(edit, bench, subject, clips, job)
                              : add_tool_inputs(edit, bench, subject, clips, job));
  SINEW_TRY(const Report report, run_clip_tool(bench.host(), job));
  edit.warn(report.warnings);
  warn_of_posing_left(edit, subject, clips);

  const std::vector<ZipEntry> made = bench.outputs();
  for (size_t i = 0; i < made.size(); ++i) {
    SINEW_TRY(const std::string hash, shelve_clip_file(edit, job.names.at(i) + ".tpanim", made[i].bytes));
    Value settings = settings_after(tool, subject, clips);
    if (is_on_character || !first.contains("file")) settings["fit"] = "plain";
    settings["name"] = job.names[i];
    settings["play"] = i == 0;
    SINEW_CHECK(give_clip(edit, subject.id, hash, settings));
  }
  return {};
}

Status run_parts_command(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string name = text_at(arguments, "clip", "Parts");
  Value spec = arguments;
  spec["clip"] = name;
  Workbench bench(edit.host);
  PartsJob job{.spec = bench.put("animate_parts", SharedBytes(to_bytes(dump(spec)))),
               .output = Workbench::output_path("clip.tpanim")};
  SINEW_TRY(job.model, put_model_of(edit, bench, subject));
  SINEW_TRY(const Report report, run_animate_parts(bench.host(), job));
  edit.warn(report.warnings);
  SINEW_TRY(const std::string hash, shelve_clip_file(edit, name + ".tpanim", bench.outputs().front().bytes));
  // Asking again for a clip of the same name is a correction of it.
  if (subject.clip(name).contains("file")) SINEW_CHECK(edit.replace(subject.path("clips", name), nullptr));
  Value settings = pick(arguments, {"play"});
  settings["name"] = name;
  settings["fit"] = "plain";
  SINEW_CHECK(give_clip(edit, subject.id, hash, settings));
  return {};
}

}  // namespace

Result<Clip> clip_for_editing(Edit& edit, const Subject& subject, const std::string& name) {
  if (subject.clip(name).is_null()) return Clip{.name = name};
  SINEW_TRY(const auto fitted, edit.cast.fitted(subject.object, name));
  Clip clip = fitted->clip;
  clip.name = name;
  return clip;
}

Result<std::string> shelve_own_clip(Edit& edit, const Subject& subject, const Clip& clip, const std::string& tool) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  ClipFile file = with_own_skeleton(model->asset, clip);
  ClipInfo& info = file.asset.clips.front().info;
  // A hundred keys set one by one are one step of a clip's history.
  const auto earlier = std::ranges::find(info.provenance, tool, &ProvenanceStep::tool);
  info.provenance.erase(earlier, info.provenance.end());
  record_step(info, model->asset, edit.host, tool);
  const std::string name = clip.name + ".tpanim";
  if (!file.dropped.empty()) edit.warn({{name, "", "a clip file leaves out " + list_in_words(file.dropped), ""}});
  SINEW_TRY(WrittenAsset written, write_asset(file.asset, FileFormat::kTpanim, {.path = name, .keep_skeleton = true}));
  return shelve_clip_file(edit, name, SharedBytes(std::move(written.bytes)));
}

Status store_edited_clip(Edit& edit, const Subject& subject, const Clip& clip) {
  if (clip.tracks.empty())
    return refuse(fmt::format("\"{}\" would have no key", clip.name), "Give one, or use remove_clip");
  SINEW_TRY(const std::string hash, shelve_own_clip(edit, subject, clip, "keys"));
  const Value& old = subject.clip(clip.name);
  Value entry = old.is_null() ? Value::object() : old;
  entry.emplace("loop", clip.info.loop);
  for (const char* built_in : {"own", "source", "floor", "contacts"}) entry.erase(built_in);
  entry["file"] = hash;
  entry["fit"] = "plain";
  entry["keyed"] = true;
  SINEW_CHECK(edit.replace(subject.path("clips", clip.name), entry));
  edit.result["file"] = hash;
  edit.say(fmt::format("Changed the keys of \"{}\" on \"{}\".", clip.name, subject.name()));
  // An original stays in the library, but not each draft on the way.
  return flag_at(old, "keyed") ? retire_file(edit, text_at(old, "file")) : Status();
}

void add_clip_making_commands(Handlers& handlers) {
  handlers["clip_tool"] = on_object(run_tool_command);
  handlers["animate_parts"] = on_object(run_parts_command);
}

}  // namespace sinew::scenes
