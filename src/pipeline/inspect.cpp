#include "sinew/pipeline/inspect.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "pipeline/map_report.h"
#include "pipeline/odd_size.h"
#include "sinew/humanoid/rig.h"
#include "sinew/library/licences.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

void add_row(Report& report, std::string_view label, std::string_view value) {
  report.text += fmt::format("  {:<12}{}\n", label, printable(value));
}

std::string joined_with_dots(std::vector<std::string> items) {
  std::erase(items, "");
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : " · ") + item;
  return text;
}

// Both sides of a bone, and all segments of a finger, are named once: "eyes", "left ring finger".
std::vector<std::string> missing_in_words(const HumanoidMap& map) {
  std::vector<std::string> missing;
  const auto add = [&](bool left, bool right, const std::string& one, const std::string& both) {
    if (left || right) missing.push_back(left && right ? both : (left ? "left " : "right ") + one);
  };
  for (const Bone bone : {Bone::kSpine, Bone::kChest, Bone::kUpperChest, Bone::kNeck, Bone::kJaw}) {
    if (!map.has(bone)) missing.emplace_back(bone == Bone::kUpperChest ? "upper chest" : name_of(bone));
  }
  add(!map.has(Bone::kLeftEye), !map.has(Bone::kRightEye), "eye", "eyes");
  add(!map.has(Bone::kLeftShoulder), !map.has(Bone::kRightShoulder), "shoulder", "shoulders");
  add(!map.has(Bone::kLeftToes), !map.has(Bone::kRightToes), "toes", "toes");
  if (std::ranges::none_of(kAllBones, [&](Bone bone) { return is_finger(bone) && map.has(bone); })) {
    missing.emplace_back("fingers");
    return missing;
  }
  constexpr std::array kFingerWords{"thumb", "index finger", "middle finger", "ring finger", "little finger"};
  for (const Finger finger : kAllFingers) {
    const auto segments = [&](Side side) {
      return std::ranges::count_if(std::array{0, 1, 2},
                                   [&](int segment) { return map.has(finger_bone(side, finger, segment)); });
    };
    const std::string word = kFingerWords[static_cast<size_t>(finger)];
    add(segments(Side::kLeft) == 0, segments(Side::kRight) == 0, word, word + "s");
    add(segments(Side::kLeft) % 3 != 0, segments(Side::kRight) % 3 != 0, word + " tip", word + " tips");
  }
  return missing;
}

std::string map_source(const Mapping& mapping) {
  const auto count = [&](MapOrigin origin) {
    return static_cast<size_t>(std::ranges::count(mapping.origins.values, origin));
  };
  std::string source = count(MapOrigin::kDeclared) > 0 ? "the file's own" : "detected";
  if (count(MapOrigin::kFixed) > 0) source += ", with " + count_of(count(MapOrigin::kFixed), "bone") + " fixed";
  return source;
}

std::vector<std::string> spare_joints(const Asset& asset, const HumanoidMap& map) {
  std::vector<bool> spare = skeleton_nodes(asset);
  for (const int node : map.nodes.values) {
    if (node != kNone) spare[node] = false;
  }
  std::vector<std::string> names;
  for (int node = 0; node < std::ssize(spare); ++node) {
    const std::string label = node_label(asset, node);
    if (spare[node]) names.push_back(label.substr(label.rfind(':') + 1));
  }
  return names;
}

void describe_rest(const Asset& asset, const HumanoidMap& map, Json& humanoid, Report& report) {
  const Result<HumanoidRig> rig = make_rig(asset, map);
  if (!rig) {
    report.warnings.push_back({asset.path, rig.error().place, rig.error().cause, rig.error().remedy});
    return;
  }
  warn_of_odd_size(asset, *rig, report.warnings);
  add_row(report, "Rest pose", fmt::format("{}, from the {}", name_of(rig->shape), name_of(rig->source)));
  add_row(
      report, "Build",
      fmt::format("hips at {:.2f} m · legs {:.2f} m", rig->skeleton.joints_m[Bone::kHips].y, rig->skeleton.leg_m()));
  humanoid.add("rest_pose", name_of(rig->shape))
      .add("reference", name_of(rig->source))
      .add("leg_length", rig->skeleton.leg_m());
}

void describe_humanoid(const Asset& asset, const Mapping& mapping, Report& report) {
  Json humanoid = map_json(asset, mapping);
  add_row(report, "Rig", fmt::format("{} ({})", map_summary(mapping), map_source(mapping)));
  if (mapping.map.count() < kBoneCount)
    add_row(report, "Unmapped", list_in_words(missing_in_words(mapping.map), kBoneCount));
  std::vector<std::string> doubtful;
  for (const Bone bone : kAllBones) {
    if (!mapping.map.has(bone) || mapping.confidence[bone] >= kDoubtfulConfidence) continue;
    doubtful.push_back(fmt::format("{} is {}", name_of(bone), node_label(asset, mapping.map[bone])));
  }
  if (!doubtful.empty()) add_row(report, "Doubtful", list_in_words(doubtful, 4) + " (see `sinew rig map`)");
  const std::vector<std::string> spare = spare_joints(asset, mapping.map);
  if (!spare.empty()) add_row(report, "Also has", list_in_words(spare, 4));
  describe_rest(asset, mapping.map, humanoid, report);
  report.json.add("humanoid", std::move(humanoid));
  report.warnings.insert(report.warnings.end(), mapping.warnings.begin(), mapping.warnings.end());
}

void describe_rig(const Asset& asset, bool detect, Report& report) {
  const Result<Mapping> mapping = require_humanoid(asset, {.detect_only = detect});
  const auto joints = static_cast<size_t>(std::ranges::count(skeleton_nodes(asset), true));
  report.json.add("nodes", asset.nodes.size()).add("joints", joints);
  if (mapping) {
    describe_humanoid(asset, *mapping, report);
    return;
  }
  add_row(report, "Rig", count_of(joints, asset.skins.empty() ? "node" : "joint") + " · " + mapping.error().cause);
  report.json.add("humanoid", Json()).add("reason", mapping.error().cause);
}

void describe_meshes(const Asset& asset, Report& report) {
  const std::vector<PosedPrimitive> posed = pose_meshes(asset, rest_matrices(asset));
  size_t vertices = 0;
  size_t triangles = 0;
  size_t morphs = 0;
  for (const PosedPrimitive& part : posed) {
    vertices += part.positions_model_m.size();
    triangles += part.primitive->triangles.size() / 3;
  }
  for (const Mesh& mesh : asset.meshes) morphs += mesh.morph_names.size();
  const std::optional<Bounds> bounds = bounds_of(posed);
  const Vec3 size_m = bounds ? bounds->high - bounds->low : Vec3{};
  if (bounds) {
    add_row(report, "Size", fmt::format("{:.2f} m tall · {:.2f} m wide · {:.2f} m deep", size_m.y, size_m.x, size_m.z));
    add_row(report, "Meshes",
            joined_with_dots({std::to_string(asset.meshes.size()), count_of(triangles, "triangle"),
                              count_of(asset.materials.size(), "material"), count_of(asset.images.size(), "image"),
                              morphs > 0 ? count_of(morphs, "morph target") : ""}));
  }
  report.json.add("height", bounds ? Json(size_m.y) : Json()).add("meshes", asset.meshes.size());
  report.json.add("vertices", vertices).add("triangles", triangles).add("morphs", morphs);
  report.json.add("materials", asset.materials.size()).add("images", asset.images.size());
}

Json licence_as_json(const Licence& licence) {
  if (licence == Licence{}) return {};
  return Json::Object{{"name", licence.name},
                      {"url", licence.url},
                      {"title", licence.title},
                      {"authors", licence.authors},
                      {"copyright", licence.copyright},
                      {"needs_credit", licence.needs_credit},
                      {"non_commercial", licence.non_commercial},
                      {"no_modification", licence.no_modification},
                      {"no_redistribution", licence.no_redistribution}};
}

Json steps_as_json(std::span<const ProvenanceStep> steps) {
  Json::Array items;
  for (const ProvenanceStep& step : steps) {
    Json item = Json::Object{{"tool", step.tool},
                             {"model", step.model},
                             {"version", step.version},
                             {"licence", step.licence},
                             {"date", step.date}};
    if (!step.prompt.empty()) item.add("prompt", step.prompt);
    if (!step.source.empty()) item.add("source", step.source);
    items.push_back(std::move(item));
  }
  return items;
}

void describe_origin(const Asset& asset, Report& report) {
  // A clip file keeps these with its clip.
  const Clip* only_clip = asset.clips.size() == 1 && asset.meshes.empty() ? asset.clips.data() : nullptr;
  const Licence& licence = only_clip != nullptr ? licence_of(asset, *only_clip) : asset.licence;
  const std::vector<ProvenanceStep>& steps =
      only_clip != nullptr && !only_clip->info.provenance.empty() ? only_clip->info.provenance : asset.provenance;
  add_row(report, "Licence",
          joined_with_dots({licence.name.empty() ? "not stated" : licence.name, list_in_words(conditions_of(licence)),
                            licence.url}));
  const std::string credit = joined_with_dots({licence.title, list_in_words(licence.authors), licence.copyright});
  if (!credit.empty()) add_row(report, "Credit", credit);
  if (!steps.empty()) {
    const ProvenanceStep& last = steps.back();
    add_row(report, "Last step",
            joined_with_dots({last.tool + (last.source.empty() ? "" : " from " + last.source),
                              std::string(trim(last.model + " " + last.version)), last.date}));
  }
  report.json.add("licence", licence_as_json(licence)).add("provenance", steps_as_json(steps));
}

void describe_clips(const Asset& asset, Report& report) {
  add_row(report, "Clips", asset.clips.empty() ? "none" : std::to_string(asset.clips.size()));
  size_t width = 0;
  for (const Clip& clip : asset.clips) width = std::max(width, printable(clip.name).size());
  Json::Array clips;
  for (const Clip& clip : asset.clips) {
    const double fps = frame_rate_of(clip);
    const bool in_place = clip.info.root_motion == RootMotion::kInPlace;
    const std::string& licence = licence_of(asset, clip).name;
    const std::string shown = licence.empty() ? "no licence stated" : licence;
    report.text += fmt::format(
        "    {:<{}}  {:6.2f} s · {}\n", printable(clip.name), width, clip.duration_s,
        printable(joined_with_dots({fmt::format("{:.4g} fps", fps), clip.info.loop ? "loops" : "",
                                    in_place ? "in place" : "", licence == asset.licence.name ? "" : shown})));
    clips.emplace_back(Json::Object{{"name", clip.name},
                                    {"duration", clip.duration_s},
                                    {"fps", fps},
                                    {"tracks", clip.tracks.size()},
                                    {"loop", clip.info.loop},
                                    {"in_place", in_place},
                                    {"licence", licence_as_json(licence_of(asset, clip))},
                                    {"provenance", steps_as_json(clip.info.provenance)}});
  }
  report.json.add("clips", std::move(clips));
}

}  // namespace

Result<Report> run_inspect(const Host& host, const InspectJob& job) {
  SINEW_TRY(const Asset asset, load_asset(host, job.input));
  Report report{.text = printable(job.input) + "\n",
                .json = Json::Object{{"file", job.input}, {"format", name_of(asset.format)}},
                .warnings = asset.warnings};
  add_row(report, "Format", name_of(asset.format));
  describe_rig(asset, job.detect, report);
  describe_meshes(asset, report);
  describe_origin(asset, report);
  describe_clips(asset, report);
  return report;
}

}  // namespace sinew
