#include <fmt/format.h>

#include <algorithm>

#include "asset/joint_licence.h"
#include "asset/paths.h"
#include "core/text.h"
#include "formats/unique_names.h"
#include "pipeline/clip_file.h"
#include "pipeline/export/cast.h"
#include "pipeline/export/destination.h"
#include "pipeline/export/engines.h"
#include "pipeline/export/root_bone.h"
#include "pipeline/graph/references.h"
#include "pipeline/wrong_request.h"
#include "sinew/formats/graph_file.h"
#include "sinew/humanoid/bonemap.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/export.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

Status check_export_words(const ExportJob& job, const ExportDestination& to) {
  if (job.layout == ExportLayout::kModel && !(job.clips.empty() && job.sources.empty())) {
    return wrong_request(job.output, "the layout \"model\" holds no clips, but some are asked for",
                         "Leave out --with and --clip, or choose another layout");
  }
  if (!job.source_reference.empty() && job.sources.empty()) {
    return wrong_request(job.output, "--source-reference is for the clips of --with, and there are none",
                         "Give the files with clips to --with, or leave it out");
  }
  if (!job.format.empty() && !to.model_file.empty() && extension_of(to.model_file) != "." + job.format) {
    return format_conflict(job.output, job.format);
  }
  return {};
}

// The meshes that a clip's morph tracks move have to go with it, but their pictures need not.
Asset with_bare_meshes(const Asset& model, const Clip& clip) {
  Asset file = skeleton_of(model);
  file.nodes = model.nodes;
  file.skins = model.skins;
  file.meshes = model.meshes;
  for (Mesh& mesh : file.meshes) {
    for (Primitive& primitive : mesh.primitives) primitive.material = kNone;
  }
  file.clips = {clip};
  file.clips.front().source_index = kNone;
  return file;
}

// Turns models into files, in memory.
class Packer {
 public:
  Packer(const Host& host, const ExportJob& job, const Engine& engine, const ExportDestination& to)
      : host_(host), job_(job), engine_(engine), to_(to), layout_(job.layout.value_or(engine.layout)) {}

  Status add(LoadedModel& loaded) {
    Asset& model = loaded.asset;
    const std::string name = file_name_for(model);
    SINEW_TRY(const FileFormat format, format_for_path(name));
    const bool is_usd = format == FileFormat::kUsda || format == FileFormat::kUsdz;
    if (model.meshes.empty() && (model.clips.empty() || layout_ == ExportLayout::kClips)) {
      warnings.push_back({.file = model.path,
                          .cause = fmt::format("it has no mesh, so {} holds only a skeleton", name),
                          .remedy = "If it is a clip, give it to --with, and a character as the model"});
    }
    // A VRM's facing is part of its format.
    const std::optional<HumanoidRig>& rig = loaded.performer->rig();
    if (!engine_.name.empty() && format != FileFormat::kVrm1 && rig) face_forward(model, *rig);
    const UpAxis up = is_usd || format == FileFormat::kFbx ? engine_.up : UpAxis::kY;
    SINEW_TRY(const Warnings unmended, prepare_for(engine_, up, model));
    warnings.insert(warnings.end(), unmended.begin(), unmended.end());
    add_credits(model, works);

    Json::Array clips;
    const size_t first = files.size();
    // A graph in a file of its own goes with the clip files. One inside the model has only the model's clips.
    if (!holds_graph(format)) warn_of_missing_clips(model, to_.path_of(name), warnings);
    if (layout_ == ExportLayout::kClips) {
      SINEW_TRY(clips, add_clip_files(loaded, name, format));
      model.clips.clear();
    }
    if (holds_graph(format)) warn_of_missing_clips(model, to_.path_of(name), warnings);
    for (const Clip& clip : model.clips) clips.push_back(describe(clip, name));
    const size_t own = files.size();
    record_export(model);
    SINEW_CHECK(add_file(model, name, format));
    if (!model.map_fixes.empty() && to_.model_file.empty()) {
      files.push_back({bonemap_path_for(name), SharedBytes(to_bytes(write_bonemap(model, model.map_fixes)))});
    }
    SINEW_CHECK(add_graph_file(model, name, format));
    std::rotate(files.begin() + static_cast<ptrdiff_t>(first), files.begin() + static_cast<ptrdiff_t>(own),
                files.end());
    clip_count += clips.size();
    models.emplace_back(Json::Object{{"input", model.path}, {"file", name}, {"clips", std::move(clips)}});
    return {};
  }

  std::vector<ZipEntry> files;
  std::vector<CreditedWork> works;
  Json::Array models;
  size_t clip_count = 0;
  Warnings warnings;

 private:
  static Json describe(const Clip& clip, const std::string& file) {
    return Json::Object{{"name", clip.name}, {"duration", clip.duration_s}, {"file", file}};
  }

  // The step of a bare skeleton goes into the histories of its clips by itself.
  void record_export(Asset& model) const {
    for (Clip& clip : model.clips) {
      if (!model.meshes.empty()) record_step(clip.info, model, host_, "export");
    }
    record_step(model, host_, "export");
  }

  std::string file_name_for(const Asset& model) {
    if (!to_.model_file.empty()) return to_.model_file;
    const bool is_vrm = model.format == FileFormat::kVrm0 || model.format == FileFormat::kVrm1;
    std::string format = job_.format.empty() ? std::string(engine_.format) : job_.format;
    if (format.empty()) format = is_vrm ? "vrm" : "glb";
    const size_t prefix = model.format == FileFormat::kGenerated ? model.path.find(':') + 1 : 0;
    return stems_.claim(safe_file_name(stem_of(model.path.substr(prefix)))) + "." + format;
  }

  Status add_file(const Asset& asset, const std::string& name, FileFormat format) {
    SINEW_TRY(WrittenAsset written, write_asset(asset, format,
                                                {.path = to_.path_of(name),
                                                 .up = engine_.up,
                                                 .metres_per_unit = engine_.metres_per_unit,
                                                 .keep_skeleton = job_.keep_skeleton}));
    files.push_back({name, SharedBytes(std::move(written.bytes))});
    for (SideFile& side : written.side_files) files.push_back({std::move(side.relative_path), side.bytes});
    warnings.insert(warnings.end(), written.warnings.begin(), written.warnings.end());
    return {};
  }

  // glTF holds a character's graph itself. Any other format has it in a file beside it.
  Status add_graph_file(const Asset& model, const std::string& name, FileFormat format) {
    if (model.graph.empty() || holds_graph(format)) return {};
    SINEW_TRY(const GraphDefinition graph, read_graph(as_bytes(model.graph), model.path));
    files.push_back({with_extension(name, ".graph.json"), SharedBytes(to_bytes(write_graph(graph)))});
    return {};
  }

  // No engine reads a .tpanim, and whoever asks for FBX wants it throughout.
  Result<Json::Array> add_clip_files(LoadedModel& loaded, const std::string& model_name, FileFormat model_format) {
    Asset& model = loaded.asset;
    const bool as_tpanim = engine_.name.empty() && model_format != FileFormat::kFbx;
    FitOverrides overrides = loaded.performer->overrides();
    overrides.contacts = loaded.corrections.contacts;  // These know the clips' new names.
    if (as_tpanim) SINEW_CHECK(annotate_clips(model, overrides));
    const std::string model_extension = model_format == FileFormat::kVrm1 ? ".glb" : extension_of(model_name);
    Json::Array clips;
    std::vector<std::string> dropped;
    for (Clip& clip : model.clips) {
      record_step(clip.info, model, host_, "export");
      const std::string stem = stem_of(model_name) + std::string(engine_.clip_separator) + clip.name;
      const std::string name = stems_.claim(safe_file_name(stem)) + (as_tpanim ? ".tpanim" : model_extension);
      const ClipFile file = part_from_model(loaded, clip, as_tpanim);
      SINEW_CHECK(add_file(file.asset, name, *format_for_path(name)));
      if (!file.dropped.empty()) dropped.push_back(fmt::format("{} in {}", list_in_words(file.dropped, 2), clip.name));
      clips.push_back(describe(clip, name));
    }
    if (!dropped.empty()) {
      warnings.push_back({.file = model.path,
                          .cause = fmt::format("{} cannot hold every track, such as {}",
                                               count_of(dropped.size(), "clip file"), dropped.front()),
                          .remedy = "--keep-skeleton keeps those of every bone, and --layout baked all"});
    }
    return clips;
  }

  ClipFile part_from_model(const LoadedModel& loaded, const Clip& clip, bool as_tpanim) const {
    const std::optional<HumanoidRig>& rig = loaded.performer->rig();
    if (as_tpanim && rig && !job_.keep_skeleton) return in_humanoid_form(loaded.asset, *rig, clip);
    ClipFile file = with_own_skeleton(loaded.asset, clip);
    return as_tpanim || file.dropped.empty() ? file : ClipFile{.asset = with_bare_meshes(loaded.asset, clip)};
  }

  const Host& host_;
  const ExportJob& job_;
  const Engine& engine_;
  const ExportDestination& to_;
  ExportLayout layout_;
  UniqueNames stems_;
};

std::string describe_export(const ExportJob& job, const Packer& packed) {
  constexpr size_t kMostLines = 12;
  std::string text =
      fmt::format("Wrote {}: {} and {}{}\n", printable(job.output), count_of(packed.models.size(), "model"),
                  count_of(packed.clip_count, "clip"), job.engine.empty() ? "" : ", for " + job.engine);
  const size_t shown = std::min(packed.files.size() - 1, kMostLines);
  for (const ZipEntry& file : std::span(packed.files).first(shown)) text += "  " + printable(file.path) + "\n";
  if (const size_t more = packed.files.size() - 1 - shown; more > 0) {
    text += fmt::format("  {} more; --json lists them all\n", more);
  }
  text += "  " + packed.files.back().path + "\n";
  std::vector<std::string> unknown;
  for (const CreditedWork& work : packed.works) {
    for (const std::string& title : unlicensed_titles(work.licence)) {
      if (std::ranges::count(unknown, title) == 0) unknown.push_back(title);
    }
  }
  if (unknown.empty()) return text;
  return text +
         printable(fmt::format("No licence is stated for {}; --licence NAME sets one.", list_in_words(unknown, 3))) +
         "\n";
}

Report report_export(const ExportJob& job, const ExportCast& cast, const Packer& packed) {
  Report report{.text = describe_export(job, packed), .warnings = licence_warnings(packed.works)};
  for (const Warnings* warnings : {&cast.warnings, &packed.warnings}) {
    for (const Warning& warning : *warnings) {
      if (std::ranges::count(report.warnings, warning) == 0) report.warnings.push_back(warning);
    }
  }
  Json::Array files;
  for (const ZipEntry& file : packed.files) {
    files.emplace_back(Json::Object{{"name", file.path}, {"bytes", file.bytes.size()}});
  }
  report.json = Json::Object{{"output", job.output}, {"models", packed.models}, {"files", std::move(files)}};
  return report;
}

}  // namespace

Result<Report> run_export(const Host& host, const ExportJob& job, const Progress& progress) {
  SINEW_TRY(const Engine engine, find_engine(job.engine));
  SINEW_TRY(const ExportDestination to, ExportDestination::of(host, job.output));
  SINEW_CHECK(check_export_words(job, to));
  SINEW_TRY(const ExportCast cast, gather_cast(host, job, progress));
  if (cast.models.size() > 1 && !to.model_file.empty()) {
    return wrong_request(job.output, fmt::format("{} models do not go into one file", cast.models.size()),
                         "End the name in .zip or in a slash; give files with clips to --with");
  }
  Packer packer(host, job, engine, to);
  for (const auto& model : cast.models) SINEW_CHECK(packer.add(*model));
  SINEW_CHECK(deliver(host, to, packer.works, cast.inputs, packer.files));
  return report_export(job, cast, packer);
}

}  // namespace sinew
