#include "retarget/by_name.h"

#include <unordered_map>

#include "asset/frame_player.h"
#include "core/text.h"
#include "humanoid/poser.h"
#include "retarget/track_mover.h"

namespace sinew {
namespace {

constexpr float kSamePoseDeg = 4;

std::string bare_name(const std::string& name) { return to_lower(name.substr(name.find_last_of(":|") + 1)); }

// The nodes that the clip keys, and those that carry the source's humanoid. Exporters also key the
// node that holds the skeleton, which is named anew in each file: at rest, it is no part of the clip.
std::vector<int> nodes_that_matter(const Performer& source, const Clip& clip, std::span<const int> namesakes) {
  const RestFrames frames(source.asset());
  const auto only_holds_skeleton = [&](const Track& track) {
    return source.rig() && namesakes[track.node] == kNone &&
           frames.hierarchy.is_below(source.rig()->map[Bone::kHips], track.node) && !frames.is_left_by(track);
  };
  std::vector<int> nodes;
  for (const Track& track : clip.tracks) {
    if (track.path != TrackPath::kMorphWeights && !only_holds_skeleton(track)) nodes.push_back(track.node);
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
  const std::vector<int> nodes = nodes_that_matter(source, clip, match.namesakes);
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
  const RestFrames from(source.asset());
  const RestFrames to(character.asset());
  const SharedAxes axes =
      match.borrows_rest ? SharedAxes::kParents : (match.same_skeleton ? SharedAxes::kSpace : SharedAxes::kOwn);
  const TrackMover mover{from, to, axes, size_ratio(source, character, from, to, match.namesakes)};
  const std::vector<bool> rigid = rigid_nodes(character, to.hierarchy);
  Clip fitted{.name = clip.name, .duration_s = clip.duration_s, .info = clip.info};
  fitted.info.ground_velocity_m_s *= mover.size_ratio;
  fitted.info.body.clear();
  for (const Track& track : clip.tracks) {
    const int twin = match.namesakes[track.node];
    if (twin == kNone) continue;
    const bool usable = track.path == TrackPath::kMorphWeights
                            ? has_same_morphs(source.asset(), track.node, character.asset(), twin)
                            : track.path == TrackPath::kRotation || !rigid[twin];
    if (usable) fitted.tracks.push_back(mover.move(track, twin));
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
