#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/text.h"
#include "pipeline/rig/points.h"
#include "sinew/asset/pose.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/rig_edit.h"
#include "sinew/rigging/bones.h"

namespace sinew {
namespace {

std::vector<size_t> vertices_by_bone(const Asset& asset) {
  std::vector<size_t> counts(asset.nodes.size());
  for (const Node& node : asset.nodes) {
    if (node.mesh == kNone || node.skin == kNone) continue;
    const std::vector<int>& joints = asset.skins[node.skin].joints;
    for (const Primitive& primitive : asset.meshes[node.mesh].primitives) {
      for (size_t slot = 0; slot < primitive.weights.size(); ++slot) {
        if (primitive.weights[slot] > 0 && primitive.joints[slot] < joints.size())
          ++counts[joints[primitive.joints[slot]]];
      }
    }
  }
  return counts;
}

}  // namespace

Result<Report> run_rig_bones(const Host& host, const std::string& input) {
  SINEW_TRY(const Asset asset, load_asset(host, input));
  const std::vector<int> bones = bones_of(asset);
  const std::vector<Affine> rest = rest_matrices(asset);
  const std::vector<size_t> vertices = vertices_by_bone(asset);
  const Hierarchy tree(asset.nodes);
  Report report{.text = bones.empty() ? "It has no bones. `sinew rig auto` adds them.\n"
                                      : fmt::format("{:<52} {:<26} Vertices\n", "Bone", "At (metres)"),
                .warnings = asset.warnings};
  Json::Array listed;
  const std::function<void(int, size_t)> list = [&](int node, size_t depth) {
    if (std::ranges::binary_search(bones, node)) {
      report.text += fmt::format("{:<52} {:<26} {}\n", std::string(depth++, ' ') + printable(node_label(asset, node)),
                                 rig_edit::point_text(rest[node].translation), vertices[node]);
      listed.emplace_back(Json::Object{{"node", node},
                                       {"name", asset.nodes[node].name},
                                       {"parent", tree.parent(node)},
                                       {"position", rig_edit::point_json(rest[node].translation)},
                                       {"vertices", vertices[node]}});
    }
    for (const int child : tree.children(node)) list(child, depth);
  };
  for (const int node : tree.order()) {
    if (tree.parent(node) == kNone) list(node, 0);
  }
  report.json.add("bones", std::move(listed));
  return report;
}

}  // namespace sinew
