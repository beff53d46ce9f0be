// Objects as one file for a browser to save, and what their licences ask.
#include "asset/joint_licence.h"
#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/export/engines.h"
#include "scene/clip_posing.h"
#include "scene/questions/cast_questions.h"
#include "sinew/library/licences.h"
#include "sinew/pipeline/extract.h"

namespace sinew::scenes {
namespace {

constexpr std::string_view kCreditsName = "CREDITS.txt";

struct Parcel {
  std::vector<std::string> names;
  std::vector<Asset> characters;
  std::vector<CreditedWork> works;
  Warnings unbaked;
};

// With no "objects", all that have a model; with no "clips", all of theirs.
Result<Parcel> gather_parcel(Inquiry& inquiry, const Value& question) {
  const std::vector<std::string> listed = texts_at(question, "clips");
  const auto clips = question.contains("clips") ? std::optional(std::set(listed.begin(), listed.end())) : std::nullopt;
  Parcel parcel;
  for (const std::string& name :
       question.contains("objects") ? texts_at(question, "objects") : keys_of(inquiry.document.at({"objects"}))) {
    SINEW_TRY(const Subject subject, inquiry.subject(name));
    if (!subject.object.contains("model")) continue;
    SINEW_TRY(Asset character, inquiry.cast.character(subject.object, clips));
    Asset credited = skeleton_of(character);
    credited.clips = character.clips;
    credited.meshes.resize(flag_at(question, "clip_alone") ? 0 : 1);
    set_missing_licence(credited, text_at(question, "licence"));
    add_credits(credited, parcel.works);
    const Warnings unbaked =
        unbaked_warnings(subject.object, clips ? listed : keys_of(member(subject.object, "clips")));
    parcel.unbaked.insert(parcel.unbaked.end(), unbaked.begin(), unbaked.end());
    parcel.names.push_back(subject.name());
    parcel.characters.push_back(std::move(character));
  }
  return parcel;
}

Result<Value> answer_credits(Inquiry& inquiry, const Value& question) {
  SINEW_TRY(const Parcel parcel, gather_parcel(inquiry, question));
  std::set<std::string> unstated;
  for (const CreditedWork& work : parcel.works) {
    for (const std::string& title : unlicensed_titles(work.licence)) unstated.insert(title);
  }
  Value credits = pick(to_value(Report{.warnings = licence_warnings(parcel.works)}), {"warnings"});
  credits["unbaked"] = member(to_value(Report{.warnings = parcel.unbaked}), "warnings");
  credits["unstated"] = unstated;
  credits["text"] = credits_text(parcel.works);
  return credits;
}

Result<Value> answer_engines(Inquiry& /*inquiry*/, const Value& /*question*/) {
  Value engines;
  for (const char* name : {"blender", "unity", "unreal", "godot"}) {
    SINEW_TRY(const Engine engine, find_engine(name));
    engines[name] = {{"format", engine.format}, {"layout", engine.layout == ExportLayout::kClips ? "clips" : "baked"}};
  }
  return engines;
}

Result<Report> write_clip_alone(Workbench& bench, const Parcel& parcel, const Value& question) {
  const Asset& character = parcel.characters.front();
  if (parcel.characters.size() > 1 || character.clips.size() != 1)
    return refuse("a clip file holds one clip of one object", "Choose one");
  SINEW_TRY(const std::string input, bench.put_model(parcel.names.front(), character));
  const std::string stem = safe_file_name(parcel.names.front() + " - " + character.clips.front().name);
  const std::string output = Workbench::output_path(stem + "." + text_at(question, "format", "tpanim"));
  SINEW_TRY(Report report,
            run_extract(bench.host(), {.inputs = {input}, .output = output, .licence = text_at(question, "licence")}));
  if (!report.errors.empty()) return fail(report.errors.front());
  const std::string credits = credits_text(parcel.works);
  SINEW_CHECK(bench.host().files->write(Workbench::output_path(std::string(kCreditsName)), as_bytes(credits)));
  return report;
}

Result<Report> write_models(const Inquiry& inquiry, Workbench& bench, const Parcel& parcel, const Value& question) {
  ExportJob job{.engine = text_at(question, "engine"),
                .format = text_at(question, "format"),
                .layout = layout_named(text_at(question, "layout", "baked")),
                .licence = text_at(question, "licence")};
  for (size_t i = 0; i < parcel.names.size(); ++i) {
    SINEW_TRY(job.models.emplace_back(), bench.put_model(parcel.names[i], parcel.characters[i]));
  }
  const bool is_alone = job.models.size() == 1;
  const bool has_side_files = job.format == "gltf" || job.format == "usda" || job.layout == ExportLayout::kClips;
  std::string extension = job.format.empty() ? extension_of(job.models.front()) : "." + job.format;
  if (!is_alone || has_side_files || flag_at(question, "zip")) extension = ".zip";
  const std::string scene_name = text_at(inquiry.document.at({"settings"}), "name");
  const std::string stem = is_alone ? parcel.names.front() : scene_name.empty() ? "characters" : scene_name;
  job.output = Workbench::output_path(safe_file_name(stem) + extension);
  return run_export(bench.host(), job, inquiry.progress);
}

// The credits go along only in a zip.
Result<ZipEntry> as_one_file(std::vector<ZipEntry> files, bool wants_zip) {
  const auto is_credits = [](const ZipEntry& file) { return file.path == kCreditsName; };
  std::ranges::stable_sort(files, {}, is_credits);
  if (files.size() == 1 || (files.size() == 2 && !wants_zip)) return files.front();
  // An export writes its model last.
  const std::string name = with_extension(files[files.size() - 2].path, ".zip");
  SINEW_TRY(Bytes archive, write_zip(files, name));
  return ZipEntry{name, SharedBytes(std::move(archive))};
}

// The licences have been shown beforehand, and neither the bench's folders nor the shell's options mean anything here.
Warnings warnings_for_page(Warnings warnings) {
  std::erase_if(warnings, [](const Warning& warning) { return warning.cause.starts_with("the licence of "); });
  for (Warning& warning : warnings) {
    warning.file = file_name_of(warning.file);
    if (warning.remedy.find("--") != std::string::npos) warning.remedy.clear();
  }
  return warnings;
}

Result<Value> answer_download(Inquiry& inquiry, const Value& question) {
  SINEW_TRY(const Parcel parcel, gather_parcel(inquiry, question));
  if (parcel.characters.empty()) return refuse("there is no model to download", "Choose an object that has one");
  Workbench bench(inquiry.host);
  Result<Report> report = flag_at(question, "clip_alone") ? write_clip_alone(bench, parcel, question)
                                                          : write_models(inquiry, bench, parcel, question);
  if (!report) {
    report.error().file = file_name_of(report.error().file);
    return fail(report.error());
  }
  SINEW_TRY(const ZipEntry file, as_one_file(bench.outputs(), flag_at(question, "zip")));
  Value made = pick(to_value(Report{.warnings = warnings_for_page(report->warnings)}), {"warnings"});
  made["file"] = std::move(file_list({&file, 1}).front());
  return made;
}

}  // namespace

void add_download_questions(Answerers& answerers) {
  answerers["credits"] = answer_credits;
  answerers["engines"] = answer_engines;
  answerers["download"] = answer_download;
}

}  // namespace sinew::scenes
