// Commands that give an object a new model file: bones, weights, springs and replacement.
#include "asset/paths.h"
#include "core/text.h"
#include "scene/commands/shelf.h"
#include "sinew/formats/formats.h"
#include "sinew/pipeline/posing.h"
#include "sinew/pipeline/replace_model.h"
#include "sinew/pipeline/rig_edit.h"

namespace sinew::scenes {
namespace {

// `asset` is an edit of the library's file `origin`. The object holds the map fixes, so the new file has none.
Status swap_model(Edit& edit, const Subject& subject, Asset asset, const std::string& origin, const std::string& tool) {
  const std::string stem = stem_of(text_at(edit.document.at({"files", origin}), "name"));
  asset.warnings = import_warnings_of(edit.document.at({"files", origin}));
  const Value fixes = map_fixes_of(asset);
  asset.map_fixes.clear();
  SINEW_TRY(const std::string hash, shelve_asset(edit, asset, stem));
  SINEW_CHECK(edit.replace(subject.path("model"), hash));
  SINEW_CHECK(edit.replace(subject.path("map"), fixes));
  // Fixes that were kept with the old file are kept with the edited one, as its `.bonemap` would be.
  if (!fixes.empty() &&
      edit.document.at({"files", text_at(subject.object, "model"), "map"}) == member(subject.object, "map"))
    SINEW_CHECK(edit.set({"files", hash, "map"}, fixes));
  for (const auto& [name, entry] : members(member(subject.object, "clips"))) {
    const Result<std::shared_ptr<const FittedClip>> fitted = edit.cast.fitted(edit.document.at(subject.path()), name);
    if (fitted) continue;
    edit.warn(
        {{subject.name(), fmt::format("clip \"{}\"", name), "it is taken off, since " + fitted.error().cause, ""}});
    if (text_at(subject.object, "playing") == name) SINEW_CHECK(edit.replace(subject.path("playing"), nullptr));
    SINEW_CHECK(edit.replace(subject.path("clips", name), nullptr));
  }
  edit.result["file"] = hash;
  SINEW_CHECK(note_step(edit, subject, tool, hash));
  return retire_file(edit, text_at(subject.object, "model"));
}

std::string point_text(const Value& point) {
  const Vec3 v = to_vec3(point);
  return point.is_null() ? "" : fmt::format("{},{},{}", v.x, v.y, v.z);
}

Status edit_rig(Edit& edit, const Subject& subject, const Host& host, const RigEdit& rig_edit) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  Asset asset = model->asset;
  if (asset.format == FileFormat::kFbx)
    edit.warn({{asset.path, "", "the edited model is a GLB, and no longer an FBX", ""}});
  SINEW_TRY(const Report report, apply_rig_edit(host, asset, rig_edit, edit.progress));
  if (std::holds_alternative<rig_edit::Vrm>(rig_edit) && model_extension_for(asset) != ".vrm")
    asset.format = FileFormat::kVrm1;
  edit.warn(report.warnings);
  edit.text += report.text;
  edit.result.update(members(from_report_json(report.json)));
  return swap_model(edit, subject, std::move(asset), text_at(subject.object, "model"), "rig");
}

Handler rig_handler(RigEdit (*read)(const Value&)) {
  return on_object([read](Edit& edit, const Subject& subject, const Value& arguments) {
    return edit_rig(edit, subject, edit.host, read(arguments));
  });
}

RigEdit read_paint(const Value& given) {
  rig_edit::Paint paint{text_at(given, "bone")};
  for (const Value& point : member(given, "points")) paint.points.push_back(point_text(point));
  paint.radius_m = float_at(given, "radius", paint.radius_m);
  paint.strength = float_at(given, "strength", paint.strength);
  paint.erase = flag_at(given, "erase");
  return paint;
}

RigEdit read_auto_rig(const Value& given) {
  rig_edit::Auto fit{{}, text_at(given, "facing"), !flag_at(given, "fingers", true), flag_at(given, "replace")};
  for (const auto& [bone, point] : members(member(given, "joints")))
    fit.joints.push_back(bone + "=" + point_text(point));
  return fit;
}

RigEdit read_vrm(const Value& given) {
  return rig_edit::Vrm{text_at(given, "name"), texts_at(given, "authors"), text_at(given, "licence"),
                       float_at(given, "height")};
}

Status run_copy_weights(Edit& edit, const Subject& subject, const Value& arguments) {
  Workbench bench(edit.host);
  rig_edit::CopyWeights copy{text_at(arguments, "donor"), texts_at(arguments, "meshes")};
  SINEW_TRY(copy.donor, path_for_file(edit, bench, copy.donor));
  return edit_rig(edit, subject, bench.host(), copy);
}

Status run_add_spring(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  Workbench bench(edit.host);
  SpringJob job{.roots = texts_at(arguments, "roots"),
                .colliders = texts_at(arguments, "colliders"),
                .center = text_at(arguments, "center"),
                .output = Workbench::output_path("swinging" + model_extension_for(model->asset))};
  job.stiffness = float_at(arguments, "stiffness", job.stiffness);
  job.drag = float_at(arguments, "drag", job.drag);
  job.gravity = float_at(arguments, "gravity", job.gravity);
  job.radius_m = float_at(arguments, "radius", job.radius_m);
  SINEW_TRY(job.model, put_model_of(edit, bench, subject));
  SINEW_TRY(const Report report, run_add_springs(bench.host(), job));
  SINEW_TRY(Asset asset,
            read_asset(bench.outputs().front().bytes, {model->asset.path, edit.host.limits, edit.host.codecs}));
  edit.warn(report.warnings);
  edit.say(fmt::format("Made {} of \"{}\" swing.", list_in_words(job.roots), subject.name()));
  return swap_model(edit, subject, std::move(asset), text_at(subject.object, "model"), "rig");
}

Status run_replace_command(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const auto old, edit.cast.model_of(subject.object));
  const size_t library_size = edit.document.at({"files"}).size();
  SINEW_TRY(const std::string hash, shelve_model(edit, text_at(arguments, "model")));
  const bool was_imported = edit.document.at({"files"}).size() > library_size;
  Value bare = pick(edit.document.at({"files", hash}), {"map"});
  bare["model"] = hash;
  SINEW_TRY(const auto fresh, edit.cast.model_of(bare));
  Asset asset = fresh->asset;
  SINEW_TRY(const std::vector<CarriedClip> carried, keep_clips(old->asset, asset));
  for (const CarriedClip& clip : carried) {
    if (!clip.plays || clip.lost_bones.empty()) continue;
    edit.warn(
        {{subject.name(), fmt::format("clip \"{}\"", clip.name), "it has lost " + list_in_words(clip.lost_bones), ""}});
  }
  for (const Clip& clip : std::span(asset.clips).last(fresh->asset.clips.size())) {
    Value entry;
    entry["own"] = clip.name;
    entry["loop"] = true;
    if (subject.clip(clip.name).is_null()) SINEW_CHECK(edit.replace(subject.path("clips", clip.name), entry));
  }
  edit.say(fmt::format("Replaced the model of \"{}\".", subject.name()));
  SINEW_CHECK(swap_model(edit, subject, std::move(asset), hash, "replace"));
  return was_imported ? retire_file(edit, hash) : Status();
}

}  // namespace

void add_model_commands(Handlers& handlers) {
  using namespace rig_edit;
  using Given = const Value&;
  handlers["rename_bone"] =
      rig_handler([](Given a) -> RigEdit { return Rename{text_at(a, "bone"), text_at(a, "name")}; });
  handlers["move_bone"] = rig_handler([](Given a) -> RigEdit {
    return Move{text_at(a, "bone"), point_text(member(a, "to")), point_text(member(a, "by"))};
  });
  handlers["add_bone"] = rig_handler([](Given a) -> RigEdit {
    return Add{text_at(a, "parent"), text_at(a, "name"), point_text(member(a, "at")), point_text(member(a, "by"))};
  });
  handlers["delete_bones"] = rig_handler([](Given a) -> RigEdit { return Delete{texts_at(a, "bones")}; });
  handlers["mirror_bones"] = rig_handler([](Given a) -> RigEdit { return Mirror{text_at(a, "from", "left")}; });
  handlers["auto_weights"] = rig_handler([](Given) -> RigEdit { return Weights{}; });
  handlers["smooth_weights"] = rig_handler([](Given a) -> RigEdit {
    const SmoothOptions usual;
    return Smooth{{static_cast<int>(number_at(a, "passes", usual.passes)), float_at(a, "strength", usual.strength)}};
  });
  handlers["normalise_weights"] = rig_handler([](Given) -> RigEdit { return Normalise{}; });
  handlers["mirror_weights"] =
      rig_handler([](Given a) -> RigEdit { return MirrorWeights{text_at(a, "from", "left")}; });
  handlers["paint_weights"] = rig_handler(read_paint);
  handlers["auto_rig"] = rig_handler(read_auto_rig);
  handlers["make_tpose"] = rig_handler([](Given) -> RigEdit { return TPose{}; });
  handlers["make_vrm"] = rig_handler(read_vrm);
  handlers["simplify"] = rig_handler(
      [](Given a) -> RigEdit { return Simplify{static_cast<int>(number_at(a, "triangles", kAvatarTriangles))}; });
  handlers["copy_weights"] = on_object(run_copy_weights);
  handlers["add_spring"] = on_object(run_add_spring);
  handlers["replace_model"] = on_object(run_replace_command);
}

}  // namespace sinew::scenes
