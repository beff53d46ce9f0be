#include "sinew/pipeline/rig_map.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "pipeline/map_report.h"
#include "pipeline/side_file.h"
#include "sinew/asset/pose.h"
#include "sinew/humanoid/bonemap.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

std::string map_table(const Asset& asset, const Mapping& mapping) {
  size_t width = 0;
  for (const int node : mapping.map.nodes.values) {
    if (node != kNone) width = std::max(width, printable(node_label(asset, node)).size());
  }
  std::string text = map_summary(mapping) + "\n";
  for (const Bone bone : kAllBones) {
    text += fmt::format("  {:<25}", name_of(bone));
    if (!mapping.map.has(bone)) {
      text += "-\n";
      continue;
    }
    text += fmt::format("{:<{}}  {}", printable(node_label(asset, mapping.map[bone])), width,
                        name_of(mapping.origins[bone]));
    if (mapping.origins[bone] == MapOrigin::kDetected)
      text += fmt::format(", {:.0f}% sure", 100 * mapping.confidence[bone]);
    text += '\n';
  }
  return text;
}

void add_joint_tree(const Asset& asset, const HumanoidMap& map, Report& report) {
  constexpr size_t kDeepestIndent = 40;
  const Hierarchy hierarchy(asset.nodes);
  std::vector<std::pair<int, size_t>> pending;
  for (int node = static_cast<int>(asset.nodes.size()); node-- > 0;) {
    if (hierarchy.parent(node) == kNone) pending.emplace_back(node, 1);
  }
  Json::Array joints;
  report.text += "Joints\n";
  while (!pending.empty()) {
    const auto [node, depth] = pending.back();
    pending.pop_back();
    const auto bone = std::ranges::find(kAllBones, node, [&](Bone candidate) { return map[candidate]; });
    report.text +=
        fmt::format("{:{}}{} #{}{}\n", "", 2 * std::min(depth, kDeepestIndent), printable(asset.nodes[node].name), node,
                    bone == kAllBones.end() ? "" : fmt::format("  [{}]", name_of(*bone)));
    joints.emplace_back(
        Json::Object{{"node", node}, {"name", asset.nodes[node].name}, {"parent", hierarchy.parent(node)}});
    const std::span<const int> children = hierarchy.children(node);
    for (size_t i = children.size(); i-- > 0;) pending.emplace_back(children[i], depth + 1);
  }
  report.json.add("joints", std::move(joints));
}

// A broken `.bonemap` must not keep the user from deleting it.
Result<Asset> load_without_bonemap(const Host& host, const std::string& path) {
  SINEW_TRY(const SharedBytes bytes, host.files->read(path, host.limits));
  return read_asset(bytes, read_options_for(host, path));
}

// Nor from seeing the joints, with which to mend it.
Result<Asset> load_to_map(const Host& host, const RigMapJob& job, std::vector<Error>& errors) {
  if (job.reset) return load_without_bonemap(host, job.input);
  Result<Asset> asset = load_asset(host, job.input);
  if (asset || !job.list_joints || job.save || asset.error().file != bonemap_beside(host, job.input)) return asset;
  errors.push_back(asset.error());
  return load_without_bonemap(host, job.input);
}

Status apply_fixes(std::span<const std::string> lines, Asset& asset) {
  for (const std::string& line : lines) {
    const Result<MapFix> fix = read_map_fix(asset, line);
    if (!fix) {
      const bool missing_joint = fix.error().code == ErrorCode::kNotFound;
      return fail({missing_joint ? ErrorCode::kNotFound : ErrorCode::kInvalidArgument, asset.path, "--set " + line,
                   fix.error().cause, fix.error().remedy});
    }
    set_map_fix(asset, *fix);
  }
  return {};
}

Result<std::vector<MapFix>> fixes_to_save(const Asset& asset, const Result<Mapping>& mapping) {
  if (!asset.map_fixes.empty()) return asset.map_fixes;
  if (!mapping) return fail(mapping.error());
  std::vector<MapFix> whole;
  whole.reserve(kBoneCount);
  for (const Bone bone : kAllBones) whole.push_back({bone, mapping->map[bone]});
  return whole;
}

// Gives the line that tells the user what became of the `.bonemap`.
Result<std::string> update_bonemap(const Host& host, const RigMapJob& job, const Asset& asset,
                                   const Result<Mapping>& mapping) {
  const std::string path = bonemap_beside(host, job.input);
  if (job.save) {
    SINEW_TRY(const std::vector<MapFix> fixes, fixes_to_save(asset, mapping));
    SINEW_CHECK(update_bonemap_file(host, path, asset, fixes));
    return fmt::format("Saved {}.\n", printable(path));
  }
  std::string outcome;
  if (job.reset && host.files->kind(path) == FileKind::kFile) {
    SINEW_CHECK(host.files->remove(path));
    outcome = fmt::format("Deleted {}.\n", printable(path));
  }
  return job.fixes.empty() ? outcome : outcome + "Not saved: add --save to keep these fixes.\n";
}

}  // namespace

Result<Report> run_rig_map(const Host& host, const RigMapJob& job) {
  if ((job.save || job.reset) && (job.input.starts_with("builtin:") || job.input.starts_with("pack:"))) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = job.input,
                 .cause = "map fixes are kept beside a file of your own, and this is none",
                 .remedy = "Make a copy with `sinew convert`, and fix that"});
  }
  std::vector<Error> errors;
  SINEW_TRY(Asset asset, load_to_map(host, job, errors));
  SINEW_CHECK(apply_fixes(job.fixes, asset));
  const Result<Mapping> mapping = require_humanoid(asset);
  SINEW_TRY(const std::string outcome, update_bonemap(host, job, asset, mapping));

  Report report{.text = mapping ? map_table(asset, *mapping) : to_string(mapping.error()) + "\n",
                .json = Json::Object{{"file", job.input},
                                     {"humanoid", mapping ? map_json(asset, *mapping) : Json()},
                                     {"saved", job.save ? Json(bonemap_beside(host, job.input)) : Json()}},
                .warnings = asset.warnings};
  report.errors = std::move(errors);
  if (mapping) {
    report.warnings.insert(report.warnings.end(), mapping->warnings.begin(), mapping->warnings.end());
  } else {
    report.json.add("reason", mapping.error().cause);
  }
  if (job.list_joints || !mapping) add_joint_tree(asset, mapping ? mapping->map : HumanoidMap{}, report);
  report.text += outcome;
  return report;
}

}  // namespace sinew
