#include <fmt/format.h>

#include "formats/gltf/vrm/liveliness.h"
#include "sinew/asset/pose.h"

namespace sinew::gltf {
namespace {

class SpringReader {
 public:
  SpringReader(const Field& root, const Asset& asset, Liveliness& liveliness)
      : nodes_(root["nodes"]), asset_(asset), tree_(asset.nodes), out_(liveliness), swings_(asset.nodes.size()) {}

  void read_vrm1(const Field& extension) {
    std::vector<int> colliders;
    for (const Field& field : extension["colliders"].items()) colliders.push_back(add_vrm1_collider(field));
    for (const Field& group : extension["colliderGroups"].items()) {
      std::vector<int>& members = groups_.emplace_back();
      for (const Field& member : group["colliders"].items()) {
        const int index = member.index(colliders.size());
        if (index == kNone) warn_missing(member, "a collider");
        if (index != kNone && colliders[index] != kNone) members.push_back(colliders[index]);
      }
    }
    for (const Field& field : extension["springs"].items()) {
      Spring spring = start_spring(field, field["name"].text());
      add_vrm1_joints(field["joints"], spring);
      if (!spring.joints.empty()) out_.springs.push_back(std::move(spring));
    }
  }

  void read_vrm0(const Field& secondary) {
    for (const Field& group : secondary["colliderGroups"].items()) {
      std::vector<int>& members = groups_.emplace_back();
      const int node = node_at(group["node"]);
      if (node == kNone) continue;
      for (const Field& field : group["colliders"].items()) {
        members.push_back(
            add({.node = node, .offset = unity_point(field["offset"]), .radius_m = field["radius"].real()}));
      }
    }
    for (const Field& field : secondary["boneGroups"].items()) {
      // Gravity acts in the world, where the model has been turned to face +Z.
      const Vec3 gravity = unity_point(field["gravityDir"], -kUp);
      const SpringSettings settings{.stiffness = field["stiffiness"].real(field["stiffness"].real(1)),
                                    .drag = field["dragForce"].real(0.4f),
                                    .gravity = field["gravityPower"].real(),
                                    .gravity_direction = {-gravity.x, gravity.y, -gravity.z},
                                    .radius_m = field["hitRadius"].real()};
      Spring spring = start_spring(field, field["comment"].text());
      for (const Field& bone : field["bones"].items()) add_branch(node_at(bone), settings, spring);
      if (!spring.joints.empty()) out_.springs.push_back(std::move(spring));
    }
  }

 private:
  static void warn_missing(const Field& field, std::string_view what) {
    field.warn(fmt::format("a spring names {} that is missing, and goes without it", what), "Export the model again");
  }

  // Exporters write -1 for an empty slot.
  int node_at(const Field& field) const {
    const int node = field.index(asset_.nodes.size());
    if (node == kNone && field && field.number() != -1) warn_missing(field, "a node");
    return node;
  }

  int add(const Collider& collider) {
    out_.colliders.push_back(collider);
    return static_cast<int>(out_.colliders.size() - 1);
  }

  int add_vrm1_collider(const Field& field) {
    // Beside an extended shape, the plain one is only a stand-in for older readers.
    const Field extended = field["extensions"][kExtendedCollider]["shape"];
    const Field shapes = extended ? extended : field["shape"];
    Collider collider{.node = node_at(field["node"])};
    Field shape = shapes["sphere"];
    if (shapes["capsule"]) {
      collider.shape = ColliderShape::kCapsule;
      shape = shapes["capsule"];
    } else if (shapes["plane"]) {
      collider.shape = ColliderShape::kPlane;
      shape = shapes["plane"];
    }
    if (collider.node == kNone || !shape) return kNone;
    collider.inside = shape["inside"].flag();
    collider.offset = shape["offset"].vec3();
    collider.tail = shape["tail"].vec3();
    collider.normal = shape["normal"].vec3(kForward);
    collider.radius_m = shape["radius"].real();
    return add(collider);
  }

  Spring start_spring(const Field& field, std::string name) const {
    Spring spring{.name = std::move(name), .center = node_at(field["center"]), .from_file = true};
    for (const Field& member : field["colliderGroups"].items()) {
      const int group = member.index(groups_.size());
      if (group == kNone && member.number() != -1) warn_missing(member, "a collider group");
      if (group != kNone) spring.colliders.insert(spring.colliders.end(), groups_[group].begin(), groups_[group].end());
    }
    return spring;
  }

  void add_vrm1_joints(const Field& list, Spring& spring) {
    SpringJoint head;
    for (const Field& field : list.items()) {
      const int node = node_at(field["node"]);
      if (node == kNone) continue;
      if (head.node != kNone && !tree_.is_below(node, head.node)) {
        field.warn("a spring's joint does not hang from the one before, so the spring is cut there",
                   "List each spring's joints from its root to its tip");
      } else if (head.node != kNone && !swings_[head.node]) {
        swings_[head.node] = true;
        spring.joints.push_back({head.node, node, head.settings});
      }
      head = {.node = node,
              .settings = {.stiffness = field["stiffness"].real(1),
                           .drag = field["dragForce"].real(0.5f),
                           .gravity = field["gravityPower"].real(),
                           .gravity_direction = field["gravityDir"].vec3(-kUp),
                           .radius_m = field["hitRadius"].real()}};
    }
  }

  // Every node of the branch swings, towards the child that the file lists first.
  void add_branch(int node, const SpringSettings& settings, Spring& spring) {
    if (node == kNone || swings_[node]) return;
    swings_[node] = true;
    const std::span<const int> children = tree_.children(node);
    int tail = nodes_.at(node)["children"].at(0).index(tree_.size());
    if (tail == kNone || tree_.parent(tail) != node) tail = children.empty() ? kNone : children.front();
    spring.joints.push_back({node, tail, settings});
    for (const int child : children) add_branch(child, settings, spring);
  }

  Field nodes_;
  const Asset& asset_;
  Hierarchy tree_;
  Liveliness& out_;
  std::vector<bool> swings_;
  std::vector<std::vector<int>> groups_;
};

}  // namespace

void read_springs(const Field& root, const Asset& asset, Liveliness& liveliness) {
  if (const Field extension = root["extensions"][kSpringExtension]) {
    SpringReader(root, asset, liveliness).read_vrm1(extension);
  } else if (const Field secondary = root["extensions"]["VRM"]["secondaryAnimation"]) {
    SpringReader(root, asset, liveliness).read_vrm0(secondary);
  }
}

}  // namespace sinew::gltf
