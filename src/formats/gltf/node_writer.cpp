#include <algorithm>
#include <set>

#include "formats/gltf/rotation.h"
#include "formats/gltf/writer.h"
#include "sinew/asset/pose.h"

namespace sinew::gltf {
namespace {

void write_transform(const Transform& rest, Value& value) {
  const auto unless = [](bool is_default, Array numbers) { return is_default ? Value() : Value(std::move(numbers)); };
  const Vec3 t = rest.translation;
  const Quat q = unit_rotation(rest.rotation);
  const Vec3 s = rest.scale;
  value.erase("matrix");
  value.set("translation", unless(t == Vec3{}, {t.x, t.y, t.z}));
  value.set("rotation", unless(q == Quat{}, {q.x, q.y, q.z, q.w}));
  value.set("scale", unless(s == Vec3{1, 1, 1}, {s.x, s.y, s.z}));
}

void write_attachments(const Writer& writer, const Node& node, Value& value) {
  const int mesh = node.mesh == kNone ? kNone : writer.mesh_indices[node.mesh];
  const int skin = mesh == kNone || node.skin == kNone ? kNone : writer.skin_indices[node.skin];
  const bool has_weights =
      mesh != kNone && node.morph_weights.size() == writer.asset.meshes[node.mesh].morph_names.size();
  value.set("mesh", mesh == kNone ? Value() : Value(mesh));
  value.set("skin", skin == kNone ? Value() : Value(skin));
  value.set("weights", has_weights ? array_of(node.morph_weights) : Value());
}

// Those that stay keep their order, as VRM 0.x hangs a spring's tail on the first child.
Array ordered_children(const Field& before, std::span<const int> children, size_t node_count) {
  std::set<int> left(children.begin(), children.end());
  Array ordered;
  for (const Field& child : before.items()) {
    if (left.erase(child.index(node_count)) > 0) ordered.emplace_back(child.index(node_count));
  }
  ordered.insert(ordered.end(), left.begin(), left.end());
  return ordered;
}

// A scene lists top nodes only. One that has been given a parent is replaced by its new top, and
// new tops join the default scene.
void write_scenes(Writer& writer, const Hierarchy& tree) {
  const std::vector<Node>& before = writer.source.nodes;
  Value& json = writer.document.json;
  std::vector<int> new_tops;
  for (const int node : tree.order()) {
    const bool was_top = static_cast<size_t>(node) < before.size() && before[node].parent == kNone;
    if (tree.parent(node) == kNone && !was_top) new_tops.push_back(node);
  }
  if (json.list("scenes").empty()) {
    if (!before.empty() || new_tops.empty()) return;
    json["scene"] = 0;
    json["scenes"].push(Object{});
  }
  const std::span<Value> scenes = json.list("scenes");
  const size_t shown = std::max(0, Field(json)["scene"].index(scenes.size()));
  for (size_t scene = 0; scene < scenes.size(); ++scene) {
    std::vector<int> tops = scene == shown ? new_tops : std::vector<int>();
    const Field listed = Field(scenes[scene])["nodes"];
    for (const Field& index : listed.items()) {
      int node = index.index(tree.size());
      while (node != kNone && tree.parent(node) != kNone) node = tree.parent(node);
      if (node != kNone) tops.push_back(node);
    }
    scenes[scene].set("nodes", ordered_children(listed, tops, tree.size()));
  }
}

// glTF forbids a matrix on a node that is animated.
std::vector<bool> animated_nodes(const Writer& writer) {
  std::vector<bool> animated(writer.nodes.size());
  for (const Clip& clip : writer.asset.clips) {
    if (clip.tracks.empty() && !animated.empty() && clip.source_index == kNone) animated.front() = true;
    for (const Track& track : clip.tracks) animated[track.node] = true;
  }
  return animated;
}

}  // namespace

void write_nodes(Writer& writer) {
  const std::vector<Node>& read = writer.source.nodes;
  const Hierarchy tree(writer.nodes);
  const Hierarchy read_tree(read);
  const std::vector<bool> animated = animated_nodes(writer);
  const Node blank;
  for (size_t index = 0; index < writer.nodes.size(); ++index) {
    const bool is_new = index >= read.size();
    if (is_new) writer.document.put("nodes", kNone, Object{});
    Value& value = writer.document.json.list("nodes")[index];
    const Node& node = writer.nodes[index];
    const Node& before = is_new ? blank : read[index];
    if (node.name != before.name) value.set("name", node.name);
    if (node.rest != before.rest || (animated[index] && value.find("matrix") != nullptr)) {
      write_transform(node.rest, value);
    }
    const bool lost_mesh = node.mesh != kNone && writer.mesh_indices[node.mesh] == kNone;
    if (node.mesh != before.mesh || node.skin != before.skin || node.morph_weights != before.morph_weights ||
        lost_mesh) {
      write_attachments(writer, node, value);
    }
    const std::span<const int> children = tree.children(static_cast<int>(index));
    if (is_new || !std::ranges::equal(children, read_tree.children(static_cast<int>(index)))) {
      value.set("children", ordered_children(Field(value)["children"], children, tree.size()));
    }
  }
  write_scenes(writer, tree);
}

}  // namespace sinew::gltf
