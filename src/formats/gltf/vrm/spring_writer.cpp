#include <algorithm>
#include <map>

#include "formats/gltf/vrm/liveliness.h"

namespace sinew::gltf {
namespace {

Array triple(Vec3 v) { return {v.x, v.y, v.z}; }
Object unity_triple(Vec3 v) { return {{"x", v.x}, {"y", v.y}, {"z", -v.z}}; }

Value vrm1_shape(const Collider& collider) {
  Value shape = Object{{"offset", triple(collider.offset)}};
  if (collider.shape == ColliderShape::kPlane) {
    shape["normal"] = triple(collider.normal);
    return Object{{"plane", shape}};
  }
  shape["radius"] = collider.radius_m;
  if (collider.inside) shape["inside"] = true;
  if (collider.shape == ColliderShape::kSphere) return Object{{"sphere", shape}};
  shape["tail"] = triple(collider.tail);
  return Object{{"capsule", shape}};
}

Value vrm1_joint(int node, const SpringSettings& settings) {
  return Object{{"node", node},
                {"hitRadius", settings.radius_m},
                {"stiffness", settings.stiffness},
                {"gravityPower", settings.gravity},
                {"gravityDir", triple(settings.gravity_direction)},
                {"dragForce", settings.drag}};
}

// VRM 1.0 lists each run of joints that are one another's tails, and then its last tail.
std::vector<Array> vrm1_chains(const Spring& spring) {
  std::vector<Array> chains;
  for (const SpringJoint& first : spring.joints) {
    if (first.node == kNone || std::ranges::count(spring.joints, first.node, &SpringJoint::tail) > 0) continue;
    Array chain;
    for (int node = first.node; node != kNone && chain.size() <= spring.joints.size();) {
      const auto joint = std::ranges::find(spring.joints, node, &SpringJoint::node);
      chain.push_back(joint == spring.joints.end() ? Object{{"node", node}} : vrm1_joint(node, joint->settings));
      node = joint == spring.joints.end() ? kNone : joint->tail;
    }
    if (chain.size() > 1) chains.push_back(std::move(chain));
  }
  return chains;
}

class SpringWriter {
 public:
  SpringWriter(const Asset& asset, Document& document)
      : asset_(asset),
        document_(document),
        is_vrm0_(Field(document.json)["extensions"]["VRM"] && !Field(document.json)["extensions"][kSpringExtension]) {}

  void add(const Spring& spring) {
    Value entry;
    for (const int collider : spring.colliders) {
      if (asset_.liveliness->colliders[collider].node == kNone) continue;
      if (!groups_.contains(collider)) groups_[collider] = add_group(asset_.liveliness->colliders[collider]);
      entry["colliderGroups"].push(groups_[collider]);
    }
    if (is_vrm0_) return add_vrm0(spring, std::move(entry));
    entry.set("name", spring.name);
    if (spring.center != kNone) entry["center"] = spring.center;
    for (Array& chain : vrm1_chains(spring)) {
      entry["joints"] = std::move(chain);
      extension()["springs"].push(entry);
    }
  }

 private:
  Value& extension() {
    if (is_vrm0_) return document_.json["extensions"]["VRM"]["secondaryAnimation"];
    document_.list_extension(kSpringExtension);
    Value& found = document_.json["extensions"][kSpringExtension];
    if (found.find("specVersion") == nullptr) found["specVersion"] = "1.0";
    return found;
  }

  int add_group(const Collider& collider) {
    if (is_vrm0_) return extension()["colliderGroups"].push(vrm0_group(collider));
    Value entry = Object{{"node", collider.node}, {"shape", vrm1_shape(collider)}};
    if (collider.inside || collider.shape == ColliderShape::kPlane) {
      document_.list_extension(kExtendedCollider);
      Value extended = Object{{"specVersion", "1.0"}, {"shape", vrm1_shape(collider)}};
      entry["shape"] = vrm1_shape({.offset = {0, -10000, 0}});  // Readers without the extension meet nothing.
      entry["extensions"][kExtendedCollider] = std::move(extended);
    }
    const int index = extension()["colliders"].push(std::move(entry));
    Value group;
    group["colliders"].push(index);
    return extension()["colliderGroups"].push(std::move(group));
  }

  // VRM 0.x has only spheres, so a capsule becomes a row of them.
  Value vrm0_group(const Collider& collider) {
    Value group = Object{{"node", collider.node}, {"colliders", Array{}}};
    if (collider.inside || collider.shape == ColliderShape::kPlane) {
      document_.warn("", "VRM 0.x has no plane or inside colliders, so they are left out",
                     "Write the model as VRM 1.0");
      return group;
    }
    const int gaps = collider.shape == ColliderShape::kCapsule ? 6 : 0;
    for (int i = 0; i <= gaps; ++i) {
      const Vec3 center = lerp(collider.offset, collider.tail, i > 0 ? static_cast<float>(i) / gaps : 0);
      group["colliders"].push(Object{{"offset", unity_triple(center)}, {"radius", collider.radius_m}});
    }
    return group;
  }

  // VRM 0.x names the roots, and has one set of values for all that hangs from them.
  void add_vrm0(const Spring& spring, Value entry) {
    const SpringSettings& settings = spring.joints.front().settings;
    const Vec3 down = settings.gravity_direction;
    entry["comment"] = spring.name;
    entry["stiffiness"] = settings.stiffness;
    entry["gravityPower"] = settings.gravity;
    entry["gravityDir"] = unity_triple({-down.x, down.y, -down.z});
    entry["dragForce"] = settings.drag;
    entry["center"] = spring.center;
    entry["hitRadius"] = settings.radius_m;
    for (const SpringJoint& joint : spring.joints) {
      if (joint.node == kNone) continue;
      const int parent = asset_.nodes[joint.node].parent;
      if (std::ranges::count(spring.joints, parent, &SpringJoint::node) == 0) entry["bones"].push(joint.node);
    }
    extension()["boneGroups"].push(std::move(entry));
  }

  const Asset& asset_;
  Document& document_;
  bool is_vrm0_;
  std::map<int, int> groups_;  // By collider.
};

}  // namespace

void write_added_springs(const Asset& asset, bool keeps_source, Document& document) {
  SpringWriter writer(asset, document);
  for (const Spring& spring : asset.liveliness->springs) {
    if (!spring.joints.empty() && !(spring.from_file && keeps_source)) writer.add(spring);
  }
}

}  // namespace sinew::gltf
