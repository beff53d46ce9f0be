#include "rigging/nodes.h"

#include "asset/renumber.h"
#include "rigging/reshape.h"
#include "rigging/skeleton.h"
#include "sinew/asset/sampling.h"
#include "sinew/body/liveliness.h"

namespace sinew::rigging {
namespace {

// The node and those above it, up to but without `top`.
std::vector<int> chain_from(const Asset& asset, int node, int top = kNone) {
  std::vector<int> chain;
  for (; node != top; node = asset.nodes[node].parent) chain.push_back(node);
  return chain;
}

Affined chain_matrix(std::span<const int> chain, std::span<const Transform> pose) {
  Affined matrix;
  for (const int node : chain) matrix = to_affine(pose[node].as<double>()) * matrix;
  return matrix;
}

Affined model_from(const Asset& asset, int node) { return chain_matrix(chain_from(asset, node), rest_pose(asset)); }

void start_following_source(Asset& asset) {
  if (!asset.source || !asset.source_nodes.empty()) return;
  for (size_t node = 0; node < asset.nodes.size(); ++node) asset.source_nodes.push_back({static_cast<int>(node)});
}

void change_liveliness(Asset& asset, const std::function<void(Liveliness&)>& change) {
  if (!asset.liveliness) return;
  const auto changed = std::make_shared<Liveliness>(*asset.liveliness);
  change(*changed);
  asset.liveliness = changed;
}

void move_collider(Collider& collider, const Affine& new_from_old) {
  collider.offset = new_from_old.point(collider.offset);
  collider.tail = new_from_old.point(collider.tail);
  collider.normal = normalize(new_from_old.vector(collider.normal), kForward);
}

// A joint that goes hands its tail to the joint before it.
void shorten_spring(Spring& spring, std::span<const int> heirs) {
  const auto goes = [&](int node) { return node != kNone && heirs[node] != kNone; };
  if (goes(spring.center)) spring.center = heirs[spring.center];
  for (SpringJoint& joint : spring.joints) {
    while (goes(joint.tail)) {
      const auto next = std::ranges::find(spring.joints, joint.tail, &SpringJoint::node);
      joint.tail = next == spring.joints.end() ? kNone : next->tail;
    }
  }
  std::erase_if(spring.joints, [&](const SpringJoint& joint) { return goes(joint.node); });
}

// The node's own space has changed. What is stored in it follows, and so stays where it was.
void reframe(Asset& asset, int node, const Affined& new_from_old) {
  const auto follow = [&](Affine& matrix) { matrix = (new_from_old * matrix.as<double>()).as<float>(); };
  for (Skin& skin : asset.skins) {
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
      if (skin.joints[joint] == node) follow(skin.inverse_binds[joint]);
    }
  }
  if (asset.nodes[node].mesh != kNone && asset.nodes[node].skin == kNone) {
    transform_mesh(own_mesh(asset, node), new_from_old.as<float>());
  }
  start_following_source(asset);
  for (SourceNode& source : asset.source_nodes) {
    if (source.node == node) follow(source.node_from_source);
  }
  change_liveliness(asset, [&](Liveliness& liveliness) {
    for (Collider& collider : liveliness.colliders) {
      if (collider.node == node) move_collider(collider, new_from_old.as<float>());
    }
    if (!liveliness.gaze || !asset.declared_map || (*asset.declared_map)[Bone::kHead] != node) return;
    liveliness.gaze->offset = new_from_old.as<float>().point(liveliness.gaze->offset);
  });
}

// A node cannot hold shear, so that is passed on to what it carries.
void set_local(Asset& asset, int node, const Affined& local) {
  asset.nodes[node].rest = to_transform(local).as<float>();
  const Affined held = to_affine(asset.nodes[node].rest.as<double>());
  if (!std::isnormal(determinant(held))) return;
  const Affined shear = inverse(held) * local;
  if (distance(shear.x, {1, 0, 0}) + distance(shear.y, {0, 1, 0}) + distance(shear.z, {0, 0, 1}) < 1e-5) return;
  reframe(asset, node, shear);
  for (size_t child = 0; child < asset.nodes.size(); ++child) {
    if (asset.nodes[child].parent != node) continue;
    set_local(asset, static_cast<int>(child), shear * to_affine(asset.nodes[child].rest.as<double>()));
  }
}

// Calls `change` for the numbers of each key and tangent of one property of a node.
void change_keys(Asset& asset, int node, TrackPath path, const std::function<void(float*, bool is_tangent)>& change) {
  for (Clip& clip : asset.clips) {
    for (Track& track : clip.tracks) {
      if (track.node != node || track.path != path) continue;
      const size_t width = track.width();
      const bool is_cubic = track.interpolation == Interpolation::kCubicSpline;
      for (size_t i = 0; i < track.values.size() / width; ++i) change(&track.values[i * width], is_cubic && i % 3 != 1);
      clip.source_index = kNone;
    }
  }
}

void move_translations(Asset& asset, int node, const Affine& move) {
  asset.nodes[node].rest.translation = move.point(asset.nodes[node].rest.translation);
  change_keys(asset, node, TrackPath::kTranslation, [&](float* key, bool is_tangent) {
    const Vec3 value{key[0], key[1], key[2]};
    const Vec3 moved = is_tangent ? move.vector(value) : move.point(value);
    for (int axis = 0; axis < 3; ++axis) key[axis] = moved[axis];
  });
}

// The tracks' own keys. Between keys, a product of two motions is no straight blend, so those that
// lie far apart get frames between them.
std::vector<float> times_to_bake(const Clip& clip, const Clip& moving, bool is_stepped) {
  constexpr float kSameTimeS = 1e-4f;
  const FrameGrid grid = FrameGrid::at_rate(std::max(30.0, frame_rate_of(clip)), clip.duration_s);
  std::vector<float> times_s = is_stepped ? std::vector<float>() : grid.times_s();
  for (const Track& track : moving.tracks) times_s.insert(times_s.end(), track.times_s.begin(), track.times_s.end());
  std::ranges::sort(times_s);
  std::vector<float> kept;
  for (const float time_s : times_s) {
    if (!kept.empty() && time_s - kept.back() < kSameTimeS) kept.pop_back();
    kept.push_back(time_s);
  }
  return kept;
}

// The ways up from a node and from its new parent to where they meet.
struct Reparenting {
  std::vector<int> from_node;
  std::vector<int> from_parent;

  bool involves(int node) const {
    return std::ranges::count(from_node, node) + std::ranges::count(from_parent, node) > 0;
  }
  Affined local(std::span<const Transform> pose) const {
    return inverse(chain_matrix(from_parent, pose)) * chain_matrix(from_node, pose);
  }
};

void rekey(Clip& clip, const Reparenting& change, NodePose pose) {
  const int node = change.from_node.front();
  const Transform rest = to_transform(change.local(pose)).as<float>();
  const auto places = [](const Track& track) { return track.path != TrackPath::kMorphWeights; };
  Clip moving{.duration_s = clip.duration_s};
  for (const Track& track : clip.tracks) {
    if (places(track) && change.involves(track.node)) moving.tracks.push_back(track);
  }
  if (moving.tracks.empty()) return;
  const bool is_stepped = std::ranges::all_of(
      moving.tracks, [](const Track& track) { return track.interpolation == Interpolation::kStep; });
  const std::vector<float> times_s = times_to_bake(clip, moving, is_stepped);
  std::vector<Vec3> translations;
  std::vector<Quat> rotations;
  std::vector<Vec3> scales;
  for (const float time_s : times_s) {
    sample_clip(moving, time_s, pose);
    const Transform local = to_transform(change.local(pose)).as<float>();
    translations.push_back(local.translation);
    rotations.push_back(local.rotation);
    scales.push_back(local.scale);
  }
  std::erase_if(clip.tracks, [&](const Track& track) { return places(track) && track.node == node; });
  const auto add = [&](Track track) {
    if (is_stepped) track.interpolation = Interpolation::kStep;
    clip.tracks.push_back(std::move(track));
  };
  const auto strays = [](std::span<const Vec3> values, Vec3 usual) {
    return std::ranges::any_of(values, [&](Vec3 value) { return distance(value, usual) > 1e-5f * length(usual); });
  };
  if (strays(translations, rest.translation)) add(make_track(node, TrackPath::kTranslation, times_s, translations));
  add(make_track(node, times_s, rotations));
  if (strays(scales, rest.scale)) add(make_track(node, TrackPath::kScale, times_s, scales));
  clip.source_index = kNone;
}

// glTF wants no transform on such a node.
bool is_moved_by_joints_alone(const Asset& asset, int node) {
  const Node& own = asset.nodes[node];
  if (own.mesh == kNone || own.skin == kNone || std::ranges::count(asset.nodes, node, &Node::parent) > 0) return false;
  const std::vector<Affine>& palette = asset.skins[own.skin].inverse_binds;
  return std::ranges::all_of(asset.meshes[own.mesh].primitives, [&](const Primitive& primitive) {
    size_t vertex = 0;
    while (vertex < primitive.positions.size() && skinning_at(primitive, vertex, palette)) ++vertex;
    return vertex == primitive.positions.size();
  });
}

}  // namespace

int append_node(Asset& asset, int parent, std::string name, Vec3 position_model_m) {
  const Vec3 offset = inverse(model_from(asset, parent)).point(position_model_m.as<double>()).as<float>();
  asset.nodes.push_back({.name = std::move(name), .parent = parent, .rest = {.translation = offset}});
  return static_cast<int>(asset.nodes.size() - 1);
}

void join_skins(Asset& asset, int node, int beside) {
  const Affined node_from_beside = inverse(model_from(asset, node)) * model_from(asset, beside);
  for (Skin& skin : asset.skins) {
    const auto found = std::ranges::find(skin.joints, beside);
    if (found == skin.joints.end() || std::ranges::count(skin.joints, node) > 0) continue;
    const Affine beside_from_mesh = skin.inverse_binds[found - skin.joints.begin()];
    skin.inverse_binds.push_back((node_from_beside * beside_from_mesh.as<double>()).as<float>());
    skin.joints.push_back(node);
  }
}

void move_origin(Asset& asset, int node, Vec3 position_model_m) {
  const Vec3d step = inverse(model_from(asset, node)).point(position_model_m.as<double>());
  move_translations(asset, node, {.translation = to_affine(asset.nodes[node].rest).vector(step.as<float>())});
  reframe(asset, node, {.translation = -step});
  for (size_t child = 0; child < asset.nodes.size(); ++child) {
    if (asset.nodes[child].parent == node)
      move_translations(asset, static_cast<int>(child), {.translation = -step.as<float>()});
  }
}

void set_parent(Asset& asset, int node, int parent) {
  Reparenting change{chain_from(asset, node), chain_from(asset, parent)};
  while (!change.from_parent.empty() && change.from_parent.back() == change.from_node.back()) {
    change.from_parent.pop_back();
    change.from_node.pop_back();
  }
  const NodePose rest = rest_pose(asset);
  for (Clip& clip : asset.clips) rekey(clip, change, rest);
  asset.nodes[node].parent = parent;
  set_local(asset, node, change.local(rest));
}

void move_model(Asset& asset, const Transform& new_from_old) {
  for (int node = 0; node < std::ssize(asset.nodes); ++node) {
    Node& top = asset.nodes[node];
    if (top.parent != kNone || is_moved_by_joints_alone(asset, node)) continue;
    move_translations(asset, node, to_affine(new_from_old));
    top.rest.rotation = normalize(new_from_old.rotation * top.rest.rotation);
    change_keys(asset, node, TrackPath::kRotation, [&](float* key, bool) {
      const Quat turned = new_from_old.rotation * Quat{key[0], key[1], key[2], key[3]};
      std::ranges::copy(std::array{turned.x, turned.y, turned.z, turned.w}, key);
    });
    top.rest.scale *= new_from_old.scale.x;
    change_keys(asset, node, TrackPath::kScale, [&](float* key, bool) {
      for (int axis = 0; axis < 3; ++axis) key[axis] *= new_from_old.scale.x;
    });
  }
}

void remove_nodes(Asset& asset, std::span<const int> heirs) {
  const auto heir_from = [&](int node) {
    return (inverse(model_from(asset, heirs[node])) * model_from(asset, node)).as<float>();
  };
  start_following_source(asset);
  for (SourceNode& source : asset.source_nodes) {
    if (heirs[source.node] != kNone)
      source = {heirs[source.node], true, heir_from(source.node) * source.node_from_source};
  }
  change_liveliness(asset, [&](Liveliness& liveliness) {
    for (Collider& collider : liveliness.colliders) {
      if (collider.node == kNone || heirs[collider.node] == kNone) continue;
      move_collider(collider, heir_from(collider.node));
      collider.node = heirs[collider.node];
    }
    for (Spring& spring : liveliness.springs) shorten_spring(spring, heirs);
    std::erase_if(liveliness.springs, [](const Spring& spring) { return spring.joints.empty(); });
    std::erase_if(liveliness.constraints,
                  [&](const Constraint& rule) { return heirs[rule.node] != kNone || heirs[rule.source] != kNone; });
  });
  std::vector<int> new_indices;
  int count = 0;
  for (const int heir : heirs) new_indices.push_back(heir == kNone ? count++ : kNone);
  renumber_nodes(asset, new_indices, count);
}

void close_gaps(HumanoidMap& map) {
  const auto close = [&](const std::array<Bone, 3>& chain) {
    for (const size_t i : {1, 0, 1}) {
      if (!map.has(chain[i])) std::swap(map[chain[i]], map[chain[i + 1]]);
    }
  };
  close({Bone::kSpine, Bone::kChest, Bone::kUpperChest});
  for (const Side side : kBothSides) {
    for (const Finger finger : kAllFingers) {
      close({finger_bone(side, finger, 0), finger_bone(side, finger, 1), finger_bone(side, finger, 2)});
    }
  }
}

void keep_map(Asset& asset, const HumanoidMap& map) {
  if (map.count() == 0 || map_of(asset) == map) return;
  asset.declared_map = map;
  asset.map_fixes.clear();
}

}  // namespace sinew::rigging
