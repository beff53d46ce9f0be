#include "retarget/other_nodes.h"

#include <set>

#include "humanoid/mapping/names.h"
#include "humanoid/poser.h"
#include "motion/keys.h"
#include "retarget/body_shape.h"
#include "retarget/track_mover.h"

namespace sinew {
namespace {

// How a model's nodes stand to the bones that the humanoid form moves, which the eyes are not among.
struct NodeRoles {
  explicit NodeRoles(const Performer& performer)
      : frames(performer.asset(), *performer.rig()), in_form(frames.hierarchy.size()) {
    HumanoidMap map = performer.rig()->map;
    map[Bone::kLeftEye] = map[Bone::kRightEye] = kNone;
    carriers = carrying_bones(frames.hierarchy, map);
    for (const int node : carrying_nodes(frames.hierarchy, map)) in_form[node] = true;
  }

  RestFrames frames;
  std::vector<bool> in_form;  // A bone, or above one.
  std::vector<std::optional<Bone>> carriers;
};

// For each node of the source, whether its namesake hangs as it does: from the same bone, or from the
// namesake of its parent. The motion of a root goes to the hips, so what else hangs from it is left behind.
std::vector<bool> hang_alike(const NodeRoles& from, const NodeRoles& to, const Clip& clip,
                             std::span<const int> namesakes) {
  std::vector<bool> left_behind(namesakes.size());
  for (const Track& track : clip.tracks) {
    if (from.in_form[track.node] && !from.carriers[track.node] && from.frames.is_moved_by(track))
      left_behind[track.node] = true;
  }
  std::vector<bool> alike(namesakes.size());
  for (const int node : from.frames.hierarchy.order()) {
    const int above = from.frames.parent(node);
    if (above != kNone && left_behind[above] && !from.carriers[node]) left_behind[node] = true;
    const int twin = namesakes[node];
    if (twin == kNone || from.in_form[node] || to.in_form[twin] || left_behind[node]) continue;
    const int twin_above = to.frames.parent(twin);
    const bool on_same_bone = from.carriers[node] == to.carriers[twin];
    const bool on_namesake = above != kNone && twin_above != kNone && namesakes[above] == twin_above;
    alike[node] = on_same_bone || on_namesake;
  }
  return alike;
}

}  // namespace

std::vector<std::string> add_other_nodes(const Performer& source, const Clip& clip, const Performer& character,
                                         std::span<const int> namesakes, Fit fit, Hanging hanging, Clip& fitted) {
  const NodeRoles from(source);
  const NodeRoles to(character);
  const std::vector<bool> alike = hang_alike(from, to, clip, namesakes);
  const float ratio = character.rig()->skeleton.leg_m() / source.rig()->skeleton.leg_m();
  const TrackMover mover{from.frames, to.frames, SharedAxes::kSpace, ratio};
  const auto shares_twist = [&](int twin) {
    return fit == Fit::kFull && std::ranges::count(character.shape().twist_joints, twin, &TwistJoint::node) > 0;
  };
  const auto can_take = [&](int twin, const Track& track) -> bool {
    if (track.path == TrackPath::kMorphWeights)
      return has_same_morphs(source.asset(), track.node, character.asset(), twin);
    return hanging == Hanging::kAlike ? alike[track.node] : !to.in_form[twin];
  };
  std::set<int> lost;
  for (const Track& track : clip.tracks) {
    const int twin = namesakes[track.node];
    const bool is_morph = track.path == TrackPath::kMorphWeights;
    if (!is_morph && (from.in_form[track.node] || shares_twist(twin))) continue;
    if (twin == kNone || !can_take(twin, track)) {
      if (from.frames.is_moved_by(track)) lost.insert(track.node);
    } else if (from.frames.is_left_by(track) && keys::find_track(fitted, twin, track.path) == nullptr) {
      fitted.tracks.push_back(mover.move(track, twin));
    }
  }
  if (lost.empty()) return {};
  const std::vector<mapping::BoneName> names = mapping::read_names(source.asset().nodes);
  std::vector<std::string> labels;
  for (const int node : lost) {
    // Controls, sockets, end points, twist bones and what lies outside the body only serve their own rig.
    const bool is_part_of_body = names[node].duty == mapping::Duty::kBone && from.carriers[node];
    if (namesakes[node] != kNone || is_part_of_body) labels.push_back(node_label(source.asset(), node));
  }
  return labels;
}

}  // namespace sinew
