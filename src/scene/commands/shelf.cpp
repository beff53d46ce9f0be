#include "scene/commands/shelf.h"

#include "asset/paths.h"
#include "core/text.h"
#include "library/packs/sha256.h"
#include "scene/commands/taken_clips.h"
#include "scene/corrections.h"
#include "sinew/core/version.h"
#include "sinew/formats/formats.h"
#include "sinew/humanoid/bonemap.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/extract.h"
#include "sinew/pipeline/files.h"

namespace sinew::scenes {
namespace {

// "walk" for "builtin:walk".
std::string plain_stem_of(const std::string& name) { return stem_of(name.substr(name.find(':') + 1)); }

Result<std::string> shelve(Edit& edit, const std::string& name, const SharedBytes& bytes, Value entry) {
  std::string hash = sha256_of(bytes.view());
  edit.document.files.emplace(hash, bytes);
  if (!edit.document.at({"files", hash}).is_null()) return hash;
  entry["name"] = name;
  entry["size"] = bytes.size();
  SINEW_CHECK(edit.set({"files", hash}, entry));
  return hash;
}

// They are kept, since a converted file no longer shows what its original lacked.
Value warnings_to_keep(const Asset& asset) {
  constexpr size_t kMostKept = 16;
  Value kept = Value::array();
  for (const Warning& warning : asset.warnings) {
    const auto is_alike = [&](const Value& other) { return text_at(other, "cause") == warning.cause; };
    if (kept.size() < kMostKept && std::none_of(kept.begin(), kept.end(), is_alike))
      kept.push_back({{"cause", warning.cause}, {"remedy", warning.remedy}});
  }
  return kept;
}

Value model_entry(const Asset& asset) {
  Value entry;
  entry["kind"] = "model";
  if (!asset.licence.name.empty()) entry["licence"] = asset.licence.name;
  if (!asset.map_fixes.empty()) entry["map"] = map_fixes_of(asset);
  if (!asset.warnings.empty()) entry["warnings"] = warnings_to_keep(asset);
  return entry;
}

// Nothing for a built-in, or for a file that needs others beside it.
std::optional<SharedBytes> original_bytes(const Host& host, const Asset& asset) {
  if (asset.format == FileFormat::kGenerated) return std::nullopt;
  const Result<SharedBytes> bytes = host.files->read(asset.path, host.limits);
  ReadOptions options = read_options_for(host, asset.path);
  bool stands_alone = true;
  options.read_neighbour = [&, read = options.read_neighbour](std::string_view name) {
    Result<SharedBytes> neighbour = read(name);
    stands_alone = stands_alone && !neighbour;
    return neighbour;
  };
  return bytes && read_asset(*bytes, options) && stands_alone ? std::optional(*bytes) : std::nullopt;
}

Result<std::vector<std::string>> extract_onto_shelf(Edit& edit, Workbench& bench, ExtractJob job) {
  job.output = Workbench::output_path();
  SINEW_TRY(const Report report, run_extract(bench.host(), job, edit.progress));
  if (!report.errors.empty()) return fail(report.errors.front());
  edit.warn(report.warnings);
  std::vector<std::string> hashes;
  for (const ZipEntry& made : bench.outputs()) {
    const bool is_built_in = job.inputs.front().starts_with("builtin:");
    SINEW_TRY(
        hashes.emplace_back(),
        shelve_clip_file(edit, is_built_in ? plain_stem_of(job.inputs.front()) + ".tpanim" : made.path, made.bytes));
  }
  return hashes;
}

// What is stored beside a model, and what the import gives, is how its objects start.
Status keep_corrections(Edit& edit, const std::string& hash, const Corrections& corrections) {
  Value kept = to_value(corrections);
  SINEW_TRY(const FitOverrides overrides, to_overrides(edit.host, corrections));
  if (overrides.reference_model) {
    kept.erase("reference");
    SINEW_TRY(kept["reference_model"], shelve_reference(edit, corrections.reference));
  }
  return kept.empty() ? Status() : edit.set({"files", hash, "corrections"}, kept);
}

// `asset` is the job's one input. All but its licence, corrections and map fixes is for a file of motion.
Result<std::vector<std::string>> import_as_asked(Edit& edit, const ExtractJob& job, Asset asset) {
  const std::string& name = job.inputs.front();
  const bool is_motion = is_motion_alone(asset);
  const bool may_stay_as_it_is = job.clips.empty() && (!is_motion || asset.format == FileFormat::kTpanim);
  const Licence stated = asset.licence;
  set_missing_licence(asset, job.licence);
  const std::optional<SharedBytes> bytes =
      may_stay_as_it_is && asset.licence == stated ? original_bytes(edit.host, asset) : std::nullopt;
  SINEW_TRY(const Corrections corrections, load_corrections(edit.host, name, job.corrections));
  const bool is_ready = bytes && corrections == Corrections{} && job.map_fixes.empty();
  if (!may_stay_as_it_is || (is_motion && !is_ready)) {
    Workbench bench(edit.host);
    return extract_onto_shelf(edit, bench, job);
  }
  for (const std::string& text : job.map_fixes) {
    SINEW_TRY(const MapFix fix, read_map_fix(asset, text));
    set_map_fix(asset, fix);
  }
  edit.warn(licence_warnings(asset));
  edit.warn(asset.warnings);
  if (!bytes) record_step(asset, edit.host, "convert");
  SINEW_TRY(const std::string hash, !bytes      ? shelve_asset(edit, asset, plain_stem_of(name))
                                    : is_motion ? shelve_clip_file(edit, file_name_of(asset.path), *bytes)
                                                : shelve(edit, file_name_of(asset.path), *bytes, model_entry(asset)));
  if (!job.map_fixes.empty()) SINEW_CHECK(edit.set({"files", hash, "map"}, map_fixes_of(asset)));
  SINEW_CHECK(keep_corrections(edit, hash, corrections));
  return std::vector{hash};
}

Status run_import(Edit& edit, const Value& arguments) {
  ExtractJob job{.inputs = {text_at(arguments, "file")},
                 .clips = texts_at(arguments, "clips"),
                 .keep_skeleton = flag_at(arguments, "keep_skeleton"),
                 .licence = text_at(arguments, "licence"),
                 .corrections = corrections_in(arguments)};
  for (const auto& [bone, node] : members(member(arguments, "bones")))
    job.map_fixes.push_back(bone + " = " + node.get<std::string>());
  SINEW_TRY(Asset asset, load_asset(edit.host, job.inputs.front()));
  SINEW_TRY(const auto hashes, import_as_asked(edit, job, std::move(asset)));
  std::vector<std::string> names;
  for (const std::string& hash : hashes) {
    Value& told = edit.result["files"].emplace_back(edit.document.at({"files", hash}));
    told["hash"] = hash;
    names.push_back(text_at(told, "name"));
  }
  edit.say(fmt::format("Imported {}.", list_in_words(names)));
  return {};
}

// Whether any of the takers needs the asset's own skeleton for the named clip, or with no name, for any.
bool suits_whole(Edit& edit, const Asset& asset, const std::string& name, std::span<const Subject> takers) {
  if (takers.empty() || asset.format == FileFormat::kTpanim || asset.format == FileFormat::kGenerated) return false;
  const Result<Performer> source = Performer::make(asset);
  const Clip* named = name.empty() ? nullptr : find_clip(asset, name).value_or(nullptr);
  return source && std::ranges::any_of(takers, [&](const Subject& taker) {
           const Result<std::shared_ptr<const Model>> model = edit.cast.model_of(taker.object);
           return model && std::ranges::any_of(asset.clips, [&](const Clip& clip) {
                    return (named == nullptr || named == &clip) &&
                           needs_own_skeleton(*source, clip, *(*model)->performer);
                  });
         });
}

// By its name, its hash, or the first eight or more digits of that.
std::optional<std::string> find_in_library(const Document& document, const std::string& name) {
  constexpr size_t kShortestPrefix = 8;
  for (const auto& [hash, file] : members(document.at({"files"}))) {
    if (text_at(file, "name") == name || (name.size() >= kShortestPrefix && hash.starts_with(name))) return hash;
  }
  return std::nullopt;
}

Status run_remove_file(Edit& edit, const Value& arguments) {
  const std::string name = text_at(arguments, "file");
  const std::optional<std::string> hash = find_in_library(edit.document, name);
  if (!hash) {
    std::vector<std::string> names;
    for (const Value& file : edit.document.at({"files"})) names.push_back(text_at(file, "name"));
    return not_among("file", name, names);
  }
  edit.say(fmt::format("Removed {} from the library.", name));
  return edit.set({"files", *hash}, nullptr);
}

}  // namespace

bool is_motion_alone(const Asset& asset) { return asset.meshes.empty() && !asset.clips.empty(); }

Result<std::vector<std::string>> import_file(Edit& edit, const std::string& name, Asset asset,
                                             std::span<const Subject> takers) {
  const ExtractJob job{.inputs = {name}, .keep_skeleton = suits_whole(edit, asset, "", takers)};
  return import_as_asked(edit, job, std::move(asset));
}

Warnings import_warnings_of(const Value& file) {
  Warnings warnings;
  for (const Value& kept : member(file, "warnings"))
    warnings.push_back({text_at(file, "name"), "", text_at(kept, "cause"), text_at(kept, "remedy")});
  return warnings;
}

Result<std::string> shelve_model(Edit& edit, const std::string& name, const std::string& licence) {
  // A file on disk comes first: it may be a newer one than its namesake in the library.
  std::optional<std::string> hash = find_in_library(edit.document, name);
  if (!hash || edit.host.files->kind(name) == FileKind::kFile) {
    SINEW_TRY(Asset asset, load_asset(edit.host, name));
    SINEW_TRY(const auto hashes, import_as_asked(edit, {.inputs = {name}, .licence = licence}, std::move(asset)));
    hash = hashes.front();
  }
  if (text_at(edit.document.at({"files", *hash}), "kind") == "model") return *hash;
  return fail(
      {ErrorCode::kMismatch, name, "", "it holds motion and no model", "Give it to a character with apply_clip"});
}

Result<std::string> shelve_reference(Edit& edit, const std::string& name) {
  const std::optional<std::string> hash = find_in_library(edit.document, name);
  if (hash && edit.host.files->kind(name) != FileKind::kFile) return *hash;
  SINEW_TRY(const Asset model, load_asset(edit.host, name));
  return shelve_asset(edit, skeleton_of(model), plain_stem_of(name) + " pose");
}

Result<std::string> shelve_asset(Edit& edit, const Asset& asset, const std::string& stem) {
  const std::string name = stem + model_extension_for(asset);
  SINEW_TRY(const FileFormat format, format_for_path(name));
  SINEW_TRY(WrittenAsset written, write_asset(asset, format, {.path = name}));
  edit.warn(written.warnings);
  return shelve(edit, name, SharedBytes(std::move(written.bytes)), model_entry(asset));
}

Result<std::string> shelve_clip_file(Edit& edit, const std::string& name, const SharedBytes& bytes) {
  SINEW_TRY(const Asset asset, read_asset(bytes, {name, edit.host.limits}));
  SINEW_TRY(const Clip* clip, asset.clips.empty() ? find_clip(asset, name) : &asset.clips.front());
  Value entry;
  entry["kind"] = "clip";
  entry["clip"] = clip->name;
  entry["duration"] = to_value(clip->duration_s);
  entry["loop"] = clip->info.loop;
  if (const std::string& licence = licence_of(asset, *clip).name; !licence.empty()) entry["licence"] = licence;
  return shelve(edit, name, bytes, std::move(entry));
}

Result<std::vector<std::string>> shelve_clips_of(Edit& edit, Workbench& bench, const std::string& path,
                                                 const std::vector<std::string>& clips, bool keep_skeleton) {
  return extract_onto_shelf(edit, bench, {.inputs = {path}, .clips = clips, .keep_skeleton = keep_skeleton});
}

Result<std::string> shelve_clip(Edit& edit, const std::string& name, const std::string& clip,
                                const std::string& licence, std::span<const Subject> takers) {
  Workbench bench(edit.host);
  std::string path = name;
  const bool is_on_disk = edit.host.files->kind(name) == FileKind::kFile;
  if (const std::optional<std::string> hash = is_on_disk ? std::nullopt : find_in_library(edit.document, name)) {
    if (text_at(edit.document.at({"files", *hash}), "kind") == "clip") return *hash;
    Value model = pick(edit.document.at({"files", *hash}), {"map", "corrections"});
    model["model"] = *hash;
    SINEW_TRY(path, put_model_of(edit, bench, {"", model}));
  }
  SINEW_TRY(Asset asset, load_asset(bench.host(), path));
  if (clip.empty() && asset.clips.size() != 1) {
    std::vector<std::string> names(asset.clips.size());
    std::ranges::transform(asset.clips, names.begin(), &Clip::name);
    return fail(
        {ErrorCode::kMismatch, name, "", "it has " + count_of(names.size(), "clip"),
         names.empty() ? "Give a file with an animation" : "Set \"clip\" to one of " + list_in_words(names, 60)});
  }
  ExtractJob job{.inputs = {path}, .keep_skeleton = suits_whole(edit, asset, clip, takers), .licence = licence};
  const bool is_clip_file = asset.format == FileFormat::kTpanim;
  if (!clip.empty() && !is_clip_file) job.clips = {clip};
  SINEW_TRY(const auto hashes,
            is_clip_file ? import_as_asked(edit, job, std::move(asset)) : extract_onto_shelf(edit, bench, job));
  return hashes.front();
}

Status retire_file(Edit& edit, const std::string& hash) {
  if (edit.document.at({"files", hash}).is_null() || edit.document.files_in_use().contains(hash)) return {};
  return edit.set({"files", hash}, nullptr);
}

Result<std::string> put_file(const Edit& edit, Workbench& bench, const std::string& hash) {
  SINEW_TRY(SharedBytes bytes, edit.document.bytes_of(hash));
  return bench.put(text_at(edit.document.at({"files", hash}), "name"), std::move(bytes));
}

Result<std::string> path_for_file(const Edit& edit, Workbench& bench, const std::string& name) {
  const std::optional<std::string> hash = find_in_library(edit.document, name);
  return hash && edit.host.files->kind(name) != FileKind::kFile ? put_file(edit, bench, *hash) : name;
}

Result<std::string> put_model_of(const Edit& edit, Workbench& bench, const Subject& subject) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  SINEW_TRY(std::string path, put_file(edit, bench, text_at(subject.object, "model")));
  if (const Asset& asset = model->asset; !asset.map_fixes.empty()) {
    SINEW_CHECK(bench.host().files->write(bonemap_path_for(path), as_bytes(write_bonemap(asset, asset.map_fixes))));
  }
  const Value& stored = member(subject.object, "corrections");
  Corrections corrections = corrections_in(stored);
  if (stored.contains("reference_model")) {
    SINEW_TRY(corrections.reference, put_file(edit, bench, text_at(stored, "reference_model")));
  }
  if (corrections != Corrections{}) SINEW_CHECK(save_corrections(bench.host(), path, corrections));
  return path;
}

Value map_fixes_of(const Asset& asset) {
  Value fixes = Value::object();
  for (const auto [bone, node] : asset.map_fixes) {
    // A joint whose name is another's too goes by its number.
    const bool is_repeated = node != kNone && std::ranges::count(asset.nodes, asset.nodes[node].name, &Node::name) > 1;
    fixes[std::string(name_of(bone))] = node == kNone ? ""
                                        : is_repeated ? fmt::format("#{}", node)
                                                      : node_label(asset, node);
  }
  return fixes;
}

Status note_step(Edit& edit, const Subject& subject, const std::string& tool, const std::string& hash) {
  constexpr size_t kMostSteps = 100;
  const Value& file = edit.document.at({"files", hash});
  Value step = pick(file, {"licence"});
  step["tool"] = tool;
  step["model"] = "sinew";
  step["version"] = kVersion;
  step["source"] = text_at(file, "name");
  step["date"] = edit.host.today;
  Value steps = edit.document.at(subject.path("provenance"));
  if (!steps.empty() && steps.back() == step) return {};
  if (steps.size() >= kMostSteps) steps.erase(1);  // Where it came from stays.
  steps.push_back(std::move(step));
  return edit.set(subject.path("provenance"), steps);
}

void add_library_commands(Handlers& handlers) {
  handlers["import"] = run_import;
  handlers["remove_file"] = run_remove_file;
}

}  // namespace sinew::scenes
