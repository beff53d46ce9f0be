#include "sinew/pipeline/rig_edit.h"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <set>

#include "core/text.h"
#include "pipeline/graph/references.h"
#include "pipeline/overwrite.h"
#include "pipeline/rig/points.h"
#include "pipeline/rig/saving.h"
#include "pipeline/wrong_request.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"
#include "sinew/rigging/auto_rig.h"
#include "sinew/rigging/bones.h"
#include "sinew/rigging/brush.h"
#include "sinew/rigging/rest_pose.h"

namespace sinew {
namespace {

using namespace rig_edit;

constexpr std::array<std::string_view, std::variant_size_v<RigEdit>> kRigToolNames{
    "rig rename",    "rig move",           "rig add",          "rig delete", "rig mirror", "rig weights", "rig smooth",
    "rig normalise", "rig mirror-weights", "rig copy-weights", "rig paint",  "rig auto",   "rig tpose",   "rig vrm",
    "rig simplify"};

Result<Side> parse_side(const std::string& text) {
  if (text == "left" || text == "right") return text == "left" ? Side::kLeft : Side::kRight;
  return wrong_request("", fmt::format("\"{}\" is no side", text), "Give left or right");
}

Result<RigHints> parse_hints(const Auto& edit) {
  RigHints hints{.fingers = !edit.no_fingers};
  if (!edit.facing.empty()) {
    SINEW_TRY(hints.facing_model, parse_direction(edit.facing));
  }
  for (const std::string& hint : edit.joints) {
    const size_t equals = hint.find('=');
    const std::string name = to_lower(trim(hint.substr(0, equals)));
    const auto bone = std::ranges::find(kAllBones, name, [](Bone known) { return to_lower(name_of(known)); });
    if (equals == std::string::npos || bone == kAllBones.end()) {
      return wrong_request("", fmt::format("\"{}\" is no hint for a joint", hint),
                           "Give a VRM bone and a point, such as leftHand=0.7,1.4,0");
    }
    SINEW_TRY(hints.joints_model_m[*bone], parse_point(hint.substr(equals + 1)));
  }
  return hints;
}

Report said(const std::string& sentence, Json::Object facts = {}, Warnings warnings = {}) {
  return {.text = printable(sentence) + "\n", .json = std::move(facts), .warnings = std::move(warnings)};
}

// Makes one edit. It may leave the asset half changed after an error.
struct RigEditor {
  const Host& host;
  Asset& asset;
  const Progress& progress;

  std::vector<std::string> labels_of(std::span<const int> nodes) const {
    std::vector<std::string> labels;
    for (const int node : nodes) labels.push_back(node_label(asset, node));
    return labels;
  }

  Result<Vec3> place(int origin, const std::string& at, const std::string& by) const {
    if (!at.empty() && !by.empty()) return wrong_request("", "both a place and a step were given", "Give one of them");
    if (!at.empty()) return parse_point(at);
    SINEW_TRY(const Vec3 step, parse_point(by.empty() ? "0,0,0" : by));
    return rest_matrices(asset)[origin].translation + step;
  }

  // Follows the corrections that are saved beside the model. `standing` must outlive the result.
  Result<RigOptions> corrected_rig(NodePose& standing) const {
    SINEW_TRY(const Performer performer, make_performer(host, asset));
    const FitOverrides& overrides = performer.overrides();
    RigOptions options{.source = overrides.reference, .floor_m = overrides.floor_m};
    if (overrides.reference_model && performer.rig()) options.reference = &(standing = performer.rig()->standing);
    return options;
  }

  Result<Report> operator()(const Rename& edit) const {
    SINEW_TRY(const int bone, find_bone(asset, edit.bone));
    const std::string old_name = node_label(asset, bone);
    SINEW_CHECK(rename_bone(asset, bone, edit.name));
    rename_in_masks(asset, old_name, edit.name);
    return said(fmt::format("Renamed {} to {}.", old_name, edit.name), {{"node", bone}, {"name", edit.name}});
  }

  Result<Report> operator()(const Move& edit) const {
    if (edit.to.empty() && edit.by.empty())
      return wrong_request("", "no place was given", "Give a point in metres with --to, or a shift with --by");
    SINEW_TRY(const int bone, find_bone(asset, edit.bone));
    SINEW_TRY(const Vec3 position, place(bone, edit.to, edit.by));
    SINEW_CHECK(move_bone(asset, bone, position));
    return said(fmt::format("Moved {} to {}.", node_label(asset, bone), point_text(position)),
                {{"node", bone}, {"position", point_json(position)}});
  }

  Result<Report> operator()(const Add& edit) const {
    SINEW_TRY(const int parent, find_bone(asset, edit.parent));
    SINEW_TRY(const Vec3 position, place(parent, edit.at, edit.by));
    SINEW_TRY(const int bone, add_bone(asset, parent, edit.name, position));
    return said(fmt::format("Added {} below {}, at {}.", edit.name, node_label(asset, parent), point_text(position)),
                {{"node", bone}, {"position", point_json(position)}});
  }

  Result<Report> operator()(const Delete& edit) const {
    std::set<int, std::greater<>> bones;  // The last first, so that the others keep their numbers.
    for (const std::string& name : edit.bones) {
      SINEW_TRY(const int bone, find_bone(asset, name));
      bones.insert(bone);
    }
    const std::vector<std::string> names = labels_of(std::vector(bones.rbegin(), bones.rend()));
    Warnings warnings;
    for (const int bone : bones) {
      SINEW_TRY(const Warnings more, delete_bone(asset, bone));
      warnings.insert(warnings.end(), more.begin(), more.end());
    }
    return said(fmt::format("Deleted {}.", list_in_words(names)), {{"deleted", names}}, warnings);
  }

  Result<Report> operator()(const Mirror& edit) const {
    SINEW_TRY(const Side from, parse_side(edit.from));
    SINEW_TRY(const MirroredBones done, mirror_bones(asset, from));
    return said(fmt::format("Mirrored from the {}: moved {} and added {}.", edit.from,
                            count_of(done.moved.size(), "bone"), done.added.size()),
                {{"moved", labels_of(done.moved)}, {"added", labels_of(done.added)}});
  }

  Result<Report> operator()(const Weights& /*edit*/) const {
    SINEW_TRY(const AutoWeightSummary done, auto_weights(asset, {progress, host.parallel_for}));
    Report report = said(fmt::format("Weighted {} vertices to {}.", done.vertices, count_of(done.bones, "bone")),
                         {{"vertices", done.vertices}, {"bones", done.bones}, {"through_volume", done.through_volume}});
    if (done.through_volume > 0) {
      report.text += fmt::format("{} of them, on parts with no bone beneath, went by distance through the body.\n",
                                 done.through_volume);
    }
    return report;
  }

  Result<Report> operator()(const Smooth& edit) const {
    SINEW_CHECK(smooth_weights(asset, edit.options));
    return said("Smoothed the weights.", {{"passes", edit.options.passes}, {"strength", edit.options.strength}});
  }

  Result<Report> operator()(const Normalise& /*edit*/) const {
    SINEW_TRY(const NormaliseSummary done, normalise_weights(asset));
    return Report{.text = fmt::format(
                      "Of {} vertices, {} had over four weights and {} had none. Sums were off by up to {:.2g}.\n"
                      "The worst vertex lost {:.1f}% of its weight. With the joints bent, none moves over {:.2f} mm.\n",
                      done.vertices, done.limited, done.unweighted, done.worst_sum_error, 100 * done.worst_dropped,
                      1000 * done.worst_shift_m),
                  .json = Json::Object{{"vertices", done.vertices},
                                       {"limited", done.limited},
                                       {"unweighted", done.unweighted},
                                       {"worst_sum_error", done.worst_sum_error},
                                       {"worst_dropped", done.worst_dropped},
                                       {"worst_shift", done.worst_shift_m}}};
  }

  Result<Report> operator()(const MirrorWeights& edit) const {
    SINEW_TRY(const Side from, parse_side(edit.from));
    SINEW_CHECK(mirror_weights(asset, from));
    return said(fmt::format("Mirrored the weights from the {}.", edit.from), {{"from", edit.from}});
  }

  Result<std::vector<int>> find_meshes(std::span<const std::string> names) const {
    std::vector<int> found;
    std::vector<int> all;
    for (int node = 0; node < std::ssize(asset.nodes); ++node) {
      if (asset.nodes[node].mesh != kNone) all.push_back(node);
    }
    for (const std::string& name : names) {
      const size_t before = found.size();
      std::ranges::copy_if(all, std::back_inserter(found), [&](int node) {
        return node_label(asset, node) == name || asset.meshes[asset.nodes[node].mesh].name == name;
      });
      if (found.size() > before) continue;
      return fail({ErrorCode::kNotFound, asset.path, "", fmt::format("there is no mesh named \"{}\"", name),
                   "Choose from " + list_in_words(labels_of(all), 40)});
    }
    return found;
  }

  Result<Report> operator()(const CopyWeights& edit) const {
    if (edit.donor.empty() && edit.meshes.empty())
      return wrong_request("", "there is nothing to copy from", "Give --donor, --mesh or both");
    SINEW_TRY(const std::vector<int> meshes, find_meshes(edit.meshes));
    SINEW_TRY(const Asset other, edit.donor.empty() ? Asset{} : load_asset(host, edit.donor));
    const Asset& donor = edit.donor.empty() ? asset : other;
    SINEW_TRY(const Warnings warnings, copy_weights(asset, donor, meshes));
    return said(fmt::format("Copied weights from {} to {}.", donor.path,
                            meshes.empty() ? "every mesh" : list_in_words(labels_of(meshes))),
                {{"donor", donor.path}}, warnings);
  }

  Result<Report> operator()(const Paint& edit) const {
    SINEW_TRY(const int bone, find_bone(asset, edit.bone));
    SINEW_TRY(WeightBrush brush, WeightBrush::make(asset));
    for (const std::string& text : edit.points) {
      SINEW_TRY(const Vec3 point, parse_point(text));
      SINEW_CHECK(brush.dab({bone, point, edit.radius_m, edit.strength, edit.erase}));
    }
    const size_t touched = brush.end_stroke().vertices.size();
    if (touched == 0) {
      return fail({ErrorCode::kMismatch, asset.path, "", "the brush met no vertex that it could change",
                   "Give a larger --radius, or another point"});
    }
    return said(
        fmt::format("{} {} on {} vertices.", edit.erase ? "Erased" : "Painted", node_label(asset, bone), touched),
        {{"vertices", touched}});
  }

  Result<Report> operator()(const Auto& edit) const {
    SINEW_TRY(const RigHints hints, parse_hints(edit));
    SINEW_TRY(const FittedSkeleton fitted, auto_rig(asset, {hints, edit.replace, {progress, host.parallel_for}}));
    Json::Object joints;
    size_t finger_bones = 0;
    for (const Bone bone : kAllBones) {
      if (fitted.bones[bone]) joints.emplace_back(name_of(bone), point_json(fitted.joints_model_m[bone]));
      finger_bones += fitted.bones[bone] && is_finger(bone) ? 1 : 0;
    }
    return said(
        fmt::format("Fitted {}, with {}, into a figure {:.3g} m tall that faces {}.", count_of(joints.size(), "bone"),
                    count_of(finger_bones / 3, "finger"), fitted.height_m, point_text(fitted.facing_model)),
        {{"height", fitted.height_m}, {"facing", point_json(fitted.facing_model)}, {"joints", joints}},
        fitted.warnings);
  }

  Result<Report> operator()(const TPose& /*edit*/) const {
    NodePose standing;
    SINEW_TRY(const RigOptions options, corrected_rig(standing));
    SINEW_TRY(const RestShape before, bake_tpose(asset, options));
    return said(fmt::format("Baked a true T-pose as the rest (before: {}).", name_of(before)),
                {{"before", name_of(before)}});
  }

  Result<Report> operator()(const Vrm& edit) const {
    NodePose standing;
    SINEW_TRY(const RigOptions options, corrected_rig(standing));
    set_missing_licence(asset, edit.licence);
    if (!edit.name.empty()) asset.licence.title = edit.name;
    if (!edit.authors.empty()) asset.licence.authors = edit.authors;
    std::erase(asset.licence.authors, "");
    const std::optional<float> height_m = edit.height_m == 0 ? std::nullopt : std::optional(edit.height_m);
    SINEW_TRY(const Warnings warnings, make_vrm(asset, options, height_m));
    const size_t bones = asset.declared_map->count();
    return said(fmt::format("Made \"{}\" a VRM 1.0 with {}.", asset.licence.title, count_of(bones, "humanoid bone")),
                {{"name", asset.licence.title}, {"bones", bones}}, warnings);
  }

  Result<Report> operator()(const Simplify& edit) const {
    SINEW_TRY(const SimplifySummary done, simplify_model(asset, host.simplify, std::max(edit.triangles, 0)));
    return said(
        done.triangles_after == done.triangles_before
            ? fmt::format("It has {}, which is within the budget.", count_of(done.triangles_before, "triangle"))
            : fmt::format("Simplified {} to {}.", count_of(done.triangles_before, "triangle"), done.triangles_after),
        {{"triangles_before", done.triangles_before}, {"triangles", done.triangles_after}}, done.warnings);
  }
};

Result<Report> edit_in_place(const Host& host, Asset& asset, const RigEdit& edit, const Progress& progress) {
  SINEW_TRY(Report report, std::visit(RigEditor{host, asset, progress}, edit));
  const auto* copy = std::get_if<CopyWeights>(&edit);
  record_step(asset, host, kRigToolNames[edit.index()], copy != nullptr ? copy->donor : "");
  return report;
}

}  // namespace

Result<Report> apply_rig_edit(const Host& host, Asset& asset, const RigEdit& edit, const Progress& progress) {
  Asset edited = asset;
  SINEW_TRY(Report report, edit_in_place(host, edited, edit, progress));
  asset = std::move(edited);
  return report;
}

Result<Report> run_rig_edit(const Host& host, const RigEditJob& job, const Progress& progress) {
  SINEW_TRY(const FileFormat format, model_format_for(job.output));
  if (std::holds_alternative<Vrm>(job.edit) && format != FileFormat::kVrm1) {
    return wrong_request("", fmt::format("{} is no name for a VRM", job.output), "End it in .vrm");
  }
  if (const auto* copy = std::get_if<CopyWeights>(&job.edit)) {
    SINEW_CHECK(check_spares_others(host, job.output, job.input, std::span(&copy->donor, 1)));
  }
  SINEW_TRY(Asset asset, load_asset(host, job.input));
  SINEW_TRY(Report report, edit_in_place(host, asset, job.edit, progress));
  SINEW_CHECK(save_edited(host, asset, job.output, report));
  return report;
}

}  // namespace sinew
