#include "formats/gltf/vrm/liveliness.h"

namespace sinew::gltf {
namespace {

// Such as "Y" or "NegativeZ".
std::optional<Vec3> axis_named(std::string_view name) {
  if (name.empty() || name.back() < 'X' || name.back() > 'Z') return std::nullopt;
  Vec3 axis;
  axis[name.back() - 'X'] = name.starts_with("Negative") ? -1 : 1;
  return axis;
}

void read_constraint(const Field& extension, int node, size_t node_count, Liveliness& liveliness) {
  const Field kinds = extension["constraint"];
  Constraint constraint{.node = node};
  Field body = kinds["rotation"];
  std::optional<Vec3> axis = kLeft;
  if (kinds["roll"]) {
    constraint.kind = ConstraintKind::kRoll;
    body = kinds["roll"];
    axis = axis_named(body["rollAxis"].view());
  } else if (kinds["aim"]) {
    constraint.kind = ConstraintKind::kAim;
    body = kinds["aim"];
    axis = axis_named(body["aimAxis"].view());
  }
  constraint.source = body["source"].index(node_count);
  if (constraint.source == kNone || !axis) {
    return extension.warn("a constraint has no source node or no axis, and is left out", "Export the model again");
  }
  constraint.axis = *axis;
  constraint.weight = body["weight"].real(1);
  liveliness.constraints.push_back(constraint);
}

}  // namespace

Vec3 unity_point(const Field& field, Vec3 fallback) {
  return field ? Vec3{field["x"].real(), field["y"].real(), -field["z"].real()} : fallback;
}

void read_liveliness(const Field& root, Asset& asset) {
  Liveliness liveliness;
  read_springs(root, asset, liveliness);
  read_expressions(root, asset, liveliness);
  const Field nodes = root["nodes"];
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    const Field extension = nodes.at(node)["extensions"][kConstraintExtension];
    if (extension) read_constraint(extension, static_cast<int>(node), asset.nodes.size(), liveliness);
  }
  if (liveliness != Liveliness{}) asset.liveliness = std::make_shared<const Liveliness>(std::move(liveliness));
}

}  // namespace sinew::gltf
