#include "retarget/by_name.h"

#include <unordered_map>

#include "asset/frame_player.h"
#include "humanoid/poser.h"
#include "sinew/core/text.h"

namespace sinew {
namespace {

constexpr float kSamePoseDeg = 4;

std::string bare_name(const std::string& name) { return to_lower(name.substr(name.find_last_of(":|") + 1)); }

struct RestFrames {
  explicit RestFrames(const Asset& model)
      : asset(model),
        hierarchy(model.nodes),
        matrices(rest_matrices(model)),
        rotations(model_rotations(hierarchy, rest_pose(model))) {}

  int parent(int node) const { return hierarchy.parent(node); }
  Affine parent_matrix(int node) const { return parent(node) == kNone ? Affine{} : matrices[parent(node)]; }
  Quat parent_rotation(int node) const { return parent(node) == kNone ? Quat{} : rotations[parent(node)]; }
  Vec3 bone_m(int node) const { return matrices[node].translation - parent_matrix(node).translation; }

  const Asset& asset;
  Hierarchy hierarchy;
  std::vector<Affine> matrices;
  std::vector<Quat> rotations;
};

// The nodes that the clip keys, and those that carry the source's humanoid.
std::vector<int> nodes_that_matter(const Performer& source, const Clip& clip) {
  std::vector<int> nodes;
  for (const Track& track : clip.tracks) {
    if (track.path != TrackPath::kMorphWeights) nodes.push_back(track.node);
  }
  if (source.rig()) {
    const HumanoidMap& map = source.rig()->map;
    for (const Bone bone : kAllBones) {
      // Clip files leave the eyes out, which does not make theirs another skeleton.
      if (map.has(bone) && on_side(Side::kLeft, bone) != Bone::kLeftEye) nodes.push_back(map[bone]);
    }
  }
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  return nodes;
}

struct Likeness {
  bool parents = true;
  bool pose = true;        // Bones point the same way in the model.
  bool joint_axes = true;  // Bones point the same way from their parents' axes.
};

Likeness compare_skeletons(const RestFrames& from, const RestFrames& to, std::span<const int> nodes,
                           std::span<const int> namesakes, int hips) {
  float longest_m = 0;
  for (const int node : nodes) longest_m = std::max(longest_m, length(from.bone_m(node)));
  Likeness likeness;
  for (const int node : nodes) {
    const int twin = namesakes[node];
    const int above = from.parent(node);
    if (twin == kNone || above == kNone || !std::ranges::binary_search(nodes, above)) continue;
    likeness.parents = likeness.parents && namesakes[above] == to.parent(twin);
    if (node == hips || length(from.bone_m(node)) < 0.02f * longest_m) continue;
    const auto agree = [](Vec3 a, Vec3 b) { return angle_between(a, b) < radians(kSamePoseDeg); };
    likeness.pose = likeness.pose && agree(from.bone_m(node), to.bone_m(twin));
    likeness.joint_axes =
        likeness.joint_axes && agree(from.asset.nodes[node].rest.translation, to.asset.nodes[twin].rest.translation);
  }
  return likeness;
}

// Both maps must name the same nodes, and whatever moves those must be there too.
bool humanoids_agree(const Performer& source, const Clip& clip, const Performer& character,
                     std::span<const int> namesakes) {
  const HumanoidMap& from = source.rig()->map;
  const HumanoidMap& to = character.rig()->map;
  for (const Bone bone : kAllBones) {
    if (from.has(bone) && (bone <= Bone::kHead || to.has(bone) || is_required(bone)) &&
        namesakes[from[bone]] != to[bone])
      return false;
  }
  const Hierarchy hierarchy(source.asset().nodes);
  return std::ranges::none_of(clip.tracks, [&](const Track& track) {
    return namesakes[track.node] == kNone && hierarchy.is_below(from[Bone::kHips], track.node) && is_moving(track);
  });
}

// Travel is scaled by the legs, or for a creature by all its bones.
float size_ratio(const Performer& source, const Performer& character, const RestFrames& from, const RestFrames& to,
                 std::span<const int> namesakes) {
  if (source.rig() && character.rig()) return character.rig()->skeleton.leg_m() / source.rig()->skeleton.leg_m();
  float from_m = 0;
  float to_m = 0;
  for (size_t node = 0; node < namesakes.size(); ++node) {
    if (namesakes[node] == kNone || from.parent(static_cast<int>(node)) == kNone) continue;
    from_m += length(from.bone_m(static_cast<int>(node)));
    to_m += length(to.bone_m(namesakes[node]));
  }
  return from_m > 0 && to_m > 0 ? to_m / from_m : 1;
}

// A humanoid keeps its bone lengths: only the hips, what is above them and loose parts may travel.
std::vector<bool> rigid_nodes(const Performer& character, const Hierarchy& hierarchy) {
  std::vector<bool> rigid(hierarchy.size());
  if (!character.rig()) return rigid;
  const HumanoidMap& map = character.rig()->map;
  for (const int node : carrying_nodes(hierarchy, map)) rigid[node] = hierarchy.is_below(node, map[Bone::kHips]);
  return rigid;
}

class TrackMover {
 public:
  TrackMover(const Performer& source, const Performer& character, const NameMatch& match)
      : from_(source.asset()),
        to_(character.asset()),
        match_(match),
        ratio_(size_ratio(source, character, from_, to_, match.namesakes)) {}

  const Hierarchy& target_hierarchy() const { return to_.hierarchy; }
  float ratio() const { return ratio_; }

  Track move(Track track) const {
    const int node = track.node;
    const int twin = track.node = match_.namesakes[node];
    const Transform& from = from_.asset.nodes[node].rest;
    const Transform& to = to_.asset.nodes[twin].rest;
    // With the same pose, a turn means the same in the model, whatever the joint axes.
    const bool in_model = match_.same_skeleton && !match_.borrows_rest;
    const Quat axes = in_model ? inverse(to_.parent_rotation(twin)) * from_.parent_rotation(node)
                               : to.rotation * inverse(from.rotation);
    if (track.path == TrackPath::kRotation && !match_.borrows_rest) {
      turn_keys(track, axes, inverse(axes * from.rotation) * to.rotation);
    } else if (track.path == TrackPath::kScale) {
      const auto part = [&](int axis) { return from.scale[axis] != 0 ? to.scale[axis] / from.scale[axis] : 1; };
      map_keys(track, to_affine(Transform{.scale = {part(0), part(1), part(2)}}));
    } else if (track.path == TrackPath::kTranslation) {
      map_keys(track, translation_map(node, twin, in_model));
    }
    return track;
  }

 private:
  Affine translation_map(int node, int twin, bool in_model) const {
    const Affine from = from_.parent_matrix(node);
    const Affine to = to_.parent_matrix(twin);
    const float units = length(to.x) > 0 ? length(from.x) / length(to.x) : 1;
    const auto scaling = [](float size) { return to_affine(Transform{.scale = {size, size, size}}); };
    Affine map = in_model ? inverse(to) * scaling(ratio_) * from : scaling(ratio_ * units);
    map.translation = match_.borrows_rest ? Vec3{}
                                          : to_.asset.nodes[twin].rest.translation -
                                                map.vector(from_.asset.nodes[node].rest.translation);
    return map;
  }

  // Both maps are linear, so they suit the tangents of cubic keys too.
  static void turn_keys(Track& track, Quat before, Quat after) {
    for (size_t i = 0; i < track.values.size(); i += 4) {
      float* v = &track.values[i];
      const Quat q = normalize(before) * Quat{v[0], v[1], v[2], v[3]} * normalize(after);
      std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, v);
    }
  }

  static void map_keys(Track& track, const Affine& map) {
    for (size_t key = 0; 3 * key < track.values.size(); ++key) {
      float* v = &track.values[3 * key];
      const bool is_tangent = track.interpolation == Interpolation::kCubicSpline && key % 3 != 1;
      const Vec3 mapped = is_tangent ? map.vector({v[0], v[1], v[2]}) : map.point({v[0], v[1], v[2]});
      std::ranges::copy(std::array{mapped.x, mapped.y, mapped.z}, v);
    }
  }

  RestFrames from_;
  RestFrames to_;
  const NameMatch& match_;
  float ratio_;
};

bool has_same_morphs(const Asset& from, int node, const Asset& to, int twin) {
  const int a = from.nodes[node].mesh;
  const int b = to.nodes[twin].mesh;
  return a != kNone && b != kNone && from.meshes[a].morph_names == to.meshes[b].morph_names;
}

}  // namespace

std::vector<int> find_namesakes(const Asset& from, const Asset& to) {
  std::unordered_map<std::string, std::vector<int>> by_name;
  for (size_t node = 0; node < to.nodes.size(); ++node)
    by_name[bare_name(to.nodes[node].name)].push_back(static_cast<int>(node));
  std::vector<int> namesakes(from.nodes.size(), kNone);
  const Hierarchy hierarchy(from.nodes);
  for (const int node : hierarchy.order()) {
    const Node& own = from.nodes[node];
    const auto found = by_name.find(bare_name(own.name));
    if (own.name.empty() || found == by_name.end()) continue;
    namesakes[node] = std::ranges::max(found->second, {}, [&](int twin) {
      const Node& other = to.nodes[twin];
      const bool same_parent = own.parent != kNone && namesakes[own.parent] == other.parent;
      return std::tuple(other.name == own.name, same_parent, (other.mesh == kNone) == (own.mesh == kNone),
                        twin == node);
    });
  }
  // Two nodes must not drive one.
  std::vector<bool> taken(to.nodes.size());
  for (int& twin : namesakes) {
    if (twin == kNone) continue;
    if (taken[twin]) {
      twin = kNone;
    } else {
      taken[twin] = true;
    }
  }
  return namesakes;
}

NameMatch match_names(const Performer& source, const Clip& clip, const Performer& character) {
  const Asset& asset = source.asset();
  NameMatch match{.namesakes = find_namesakes(asset, character.asset())};
  const std::vector<int> nodes = nodes_that_matter(source, clip);
  for (const int node : nodes) {
    if (match.namesakes[node] == kNone) match.missing.push_back(node_label(asset, node));
  }
  match.matched = nodes.size() - match.missing.size();
  const bool humanoids = source.rig() && character.rig();
  if (humanoids ? !humanoids_agree(source, clip, character, match.namesakes) : !match.missing.empty()) return match;

  const int hips = source.rig() ? source.rig()->map[Bone::kHips] : kNone;
  const Likeness likeness =
      compare_skeletons(RestFrames(asset), RestFrames(character.asset()), nodes, match.namesakes, hips);
  // An FBX with no mesh rests in whatever frame it was saved at.
  const bool lacks_rest =
      source.rig() ? source.rig()->source == ReferenceSource::kMotion : asset.skins.empty() && asset.meshes.empty();
  match.borrows_rest =
      asset.format == FileFormat::kFbx && lacks_rest && likeness.parents && likeness.joint_axes && !likeness.pose;
  match.same_skeleton = likeness.parents && (likeness.pose || match.borrows_rest);
  return match;
}

Clip fit_by_name(const Performer& source, const Clip& clip, const Performer& character, const NameMatch& match) {
  const TrackMover mover(source, character, match);
  const std::vector<bool> rigid = rigid_nodes(character, mover.target_hierarchy());
  Clip fitted{.name = clip.name, .duration_s = clip.duration_s, .info = clip.info};
  fitted.info.ground_velocity_m_s *= mover.ratio();
  fitted.info.body.clear();
  for (const Track& track : clip.tracks) {
    const int twin = match.namesakes[track.node];
    if (twin == kNone) continue;
    const bool usable = track.path == TrackPath::kMorphWeights
                            ? has_same_morphs(source.asset(), track.node, character.asset(), twin)
                            : track.path == TrackPath::kRotation || !rigid[twin];
    if (usable) fitted.tracks.push_back(mover.move(track));
  }
  if (!match.borrows_rest) return fitted;
  // A joint with no keys holds the source's pose, which is then not the character's rest.
  for (size_t node = 0; node < match.namesakes.size(); ++node) {
    const int twin = match.namesakes[node];
    const auto turns_it = [&](const Track& track) { return track.node == twin && track.path == TrackPath::kRotation; };
    if (twin == kNone || std::ranges::any_of(fitted.tracks, turns_it)) continue;
    fitted.tracks.push_back(
        make_track(twin, std::array{0.0f}, std::span(&source.asset().nodes[node].rest.rotation, 1)));
  }
  return fitted;
}

}  // namespace sinew
