#include <fmt/format.h>

#include "core/text.h"
#include "pipeline/posing/spec_file.h"
#include "pipeline/wrong_request.h"
#include "sinew/asset/pose.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/posing.h"
#include "sinew/rigging/springs.h"

namespace sinew {
namespace {

Result<Collider> parse_collider(const Asset& asset, const HumanoidMap& map, std::string_view text) {
  const size_t sign = text.rfind('=');
  const auto radius_m = sign == std::string_view::npos ? std::nullopt : spec::numbers_in(text.substr(sign + 1), 1);
  if (!radius_m || radius_m->front() <= 0) {
    return wrong_request("--collider", fmt::format("\"{}\" has no radius", text),
                         "Give a sphere as head=0.1, or a capsule as hips..neck=0.12");
  }
  const std::string_view ends = text.substr(0, sign);
  const size_t dots = find_node(asset, ends) == kNone ? ends.find("..") : std::string_view::npos;
  SINEW_TRY(const int node, find_part(asset, ends.substr(0, dots), map));
  if (dots == std::string_view::npos) return Collider{.node = node, .radius_m = radius_m->front()};
  SINEW_TRY(const int end, find_part(asset, ends.substr(dots + 2), map));
  const std::vector<Affine> matrices = rest_matrices(asset);
  return Collider{.node = node,
                  .shape = ColliderShape::kCapsule,
                  .tail = inverse(matrices[node]).point(matrices[end].translation),
                  .radius_m = radius_m->front()};
}

// The hips, or a root above them, would make the whole body a pendulum.
Status check_carries_no_body(const Asset& asset, const HumanoidMap& map, int root) {
  const int hips = map[Bone::kHips];
  if (hips == kNone || (root != hips && !Hierarchy(asset.nodes).is_below(hips, root))) return {};
  return wrong_request(asset.path,
                       fmt::format("{} carries the whole body, which would swing from it", node_label(asset, root)),
                       "Name the first bone of the tail, skirt or hair itself");
}

Status check_keeps_springs(const std::string& output) {
  SINEW_TRY(const FileFormat format, format_for_path(output));
  if (format == FileFormat::kGlb || format == FileFormat::kGltf || format == FileFormat::kVrm1) return {};
  return fail({ErrorCode::kInvalidArgument, output, "", "this format cannot hold springs",
               "Write a .glb or a .vrm, and then turn its springs into keys with `sinew bake`"});
}

}  // namespace

Result<Report> run_add_springs(const Host& host, const SpringJob& job) {
  SINEW_CHECK(check_keeps_springs(job.output));
  SINEW_TRY(Asset asset, load_asset(host, job.model));
  const HumanoidMap map = find_humanoid(asset).value_or(Mapping{}).map;
  NewSpring spring{
      .settings = {.stiffness = job.stiffness, .drag = job.drag, .gravity = job.gravity, .radius_m = job.radius_m}};
  for (const std::string& text : job.colliders) {
    SINEW_TRY(const Collider collider, parse_collider(asset, map, text));
    spring.colliders.push_back(collider);
  }
  if (!job.center.empty()) {
    SINEW_TRY(spring.center, find_part(asset, job.center, map));
  }
  size_t joints = 0;
  for (const std::string& root : job.roots) {
    SINEW_TRY(spring.root, find_part(asset, root, map));
    SINEW_CHECK(check_carries_no_body(asset, map, spring.root));
    SINEW_TRY(const size_t added, add_spring(spring, asset));
    joints += added;
  }
  record_step(asset, host, "rig spring");
  SINEW_TRY(const Warnings lost, save_asset(host, asset, job.output));
  Warnings warnings = licence_warnings(asset);
  warnings.insert(warnings.end(), asset.warnings.begin(), asset.warnings.end());
  warnings.insert(warnings.end(), lost.begin(), lost.end());
  return Report{.text = fmt::format("Wrote {}: added {} in {}.\n", printable(job.output), count_of(joints, "joint"),
                                    count_of(job.roots.size(), "spring")),
                .json = Json::Object{{"output", job.output}, {"springs", job.roots.size()}, {"joints", joints}},
                .warnings = std::move(warnings)};
}

}  // namespace sinew
