#include "motion/placement.h"

#include <algorithm>
#include <array>

#include "motion/keys.h"

namespace sinew {
namespace {

// Nothing where the node is so nearly upside down that the least wobble would spin its heading.
std::optional<float> upright_heading(const MotionRig& rig, int node, const Affine& model_from_node) {
  constexpr float kLowestUp = -0.35f;
  const Quat turn = rotation_of(model_from_node * inverse(rig.reference[node]));
  return (turn * kUp).y > kLowestUp ? std::optional(twist_angle(turn, kUp)) : std::nullopt;
}

Affine node_at(const MotionRig& rig, const Clip& clip, int node, float time_s) {
  return trace_node(rig, clip, node, std::array{time_s}).front();
}

std::optional<float> turn_between(const MotionRig& rig, const Clip& last, const Clip& next, int node) {
  if (node == kNone) return 0.0f;
  const std::optional<float> reached = upright_heading(rig, node, node_at(rig, last, node, last.duration_s));
  const std::optional<float> start = upright_heading(rig, node, node_at(rig, next, node, 0));
  return reached && start ? std::optional(wrap_angle(*reached - *start)) : std::nullopt;
}

// The rise of a climb: the lowest joint ends as much higher as the body does, which it does not in
// standing up.
float climb_between(const MotionRig& rig, const Clip& last, float last_s, const Clip& next, float next_s) {
  const auto heights = [&](const Clip& clip, float time_s) {
    NodePose pose = rest_pose(*rig.asset);
    sample_clip(clip, time_s, pose);
    const std::vector<Affine> matrices = rig.tree.to_model(pose);
    const float body_m = matrices[rig.body].translation.y;
    float lowest_m = body_m;
    for (const int node : rig.tree.order()) {
      if (rig.tree.is_below(node, rig.body)) lowest_m = std::min(lowest_m, matrices[node].translation.y);
    }
    return std::pair(body_m, lowest_m);
  };
  const auto [body_after, lowest_after] = heights(last, last_s);
  const auto [body_before, lowest_before] = heights(next, next_s);
  const float rise_m = body_after - body_before;
  const bool climbs = std::abs(rise_m) > 3 * kSwayShare * rig.size_m &&
                      std::abs(lowest_after - lowest_before - rise_m) < kSwayShare / 2 * rig.size_m;
  return climbs ? rise_m : 0;
}

}  // namespace

Placement Placement::taking(Vec3 from_m, Vec3 to_m, float turn_rad) {
  return {reject(to_m - axis_angle(kUp, turn_rad) * from_m, kUp), turn_rad};
}

float wrap_angle(float angle_rad) { return static_cast<float>(std::remainder(angle_rad, 2 * kPi)); }

std::vector<Affine> trace_node(const MotionRig& rig, const Clip& clip, int node, std::span<const float> times_s) {
  Clip chain;
  for (const Track& track : clip.tracks) {
    if (node != kNone && (track.node == node || rig.tree.is_below(node, track.node))) chain.tracks.push_back(track);
  }
  NodePose pose = rest_pose(*rig.asset);
  std::vector<Affine> trace(times_s.size());
  for (size_t i = 0; i < times_s.size(); ++i) {
    sample_clip(chain, times_s[i], pose);
    for (int link = node; link != kNone; link = rig.tree.parent(link)) trace[i] = to_affine(pose[link]) * trace[i];
  }
  return trace;
}

std::vector<float> headings_of(const MotionRig& rig, int node, std::span<const Affine> trace) {
  std::vector<float> headings(trace.size());
  std::optional<size_t> known;
  for (size_t frame = 0; frame < trace.size(); ++frame) {
    const std::optional<float> heading = upright_heading(rig, node, trace[frame]);
    const float before = known ? headings[*known] : heading.value_or(0);
    headings[frame] = before + (heading ? wrap_angle(*heading - before) : 0);
    if (!heading) continue;
    const size_t start = known.value_or(0);
    for (size_t gap = start; gap < frame; ++gap) {
      const float share = static_cast<float>(gap - start) / static_cast<float>(frame - start);
      headings[gap] = before + (headings[frame] - before) * share;
    }
    known = frame;
  }
  return headings;
}

bool is_on_floor(const MotionRig& rig, int node) {
  // Many a model has its origin on the floor although its reference pose hovers or is sunk.
  const float height_m = rig.reference[node].translation.y;
  const float body_m = rig.reference[rig.body].translation.y;
  const float near_m = kSwayShare * rig.size_m;
  return std::abs(height_m - rig.model_from_body.translation.y) < near_m ||
         (std::abs(height_m) < near_m && body_m > 5 * near_m);
}

int floor_node_of(const MotionRig& rig) {
  int node = rig.tree.parent(rig.body);
  while (node != kNone && !is_on_floor(rig, node)) node = rig.tree.parent(node);
  return node;
}

std::vector<int> carriers_of(const MotionRig& rig, std::span<const Clip* const> clips, int skipped) {
  std::vector<bool> moves(rig.tree.size());
  std::vector<bool> holds_place(rig.tree.size());
  const auto mark = [&](int node) {
    moves[node] = true;
    for (; node != kNone; node = rig.tree.parent(node)) holds_place[node] = true;
  };
  mark(rig.body);
  for (const Bone bone : kAllBones) {
    if (rig.humanoid && rig.humanoid->map.has(bone)) mark(rig.humanoid->map[bone]);
  }
  for (const Clip* clip : clips) {
    for (const Track& track : clip->tracks) {
      if (track.path > TrackPath::kRotation || !keys::varies(track)) continue;
      moves[track.node] = true;
      if (track.path == TrackPath::kTranslation) mark(track.node);
    }
  }
  for (int node = skipped; node != kNone; node = rig.tree.parent(node)) moves[node] = false;

  std::vector<int> carriers;
  std::vector<bool> carried(rig.tree.size());
  for (const int node : rig.tree.order()) {
    carried[node] = rig.tree.parent(node) != kNone && carried[rig.tree.parent(node)];
    if (carried[node] || !moves[node] || !holds_place[node]) continue;
    carriers.push_back(node);
    carried[node] = true;
  }
  return carriers;
}

void premultiply_node(const MotionRig& rig, Clip& clip, int node, std::span<const float> times_s,
                      std::span<const Affine> changes) {
  Track places{.node = node, .path = TrackPath::kTranslation};
  Track turns{.node = node, .path = TrackPath::kRotation};
  const Track old_places = keys::track_or_rest(*rig.asset, clip, places);
  const Track old_turns = keys::track_or_rest(*rig.asset, clip, turns);
  bool turned = false;
  for (size_t i = 0; i < times_s.size(); ++i) {
    const float time_s = times_s[i];
    const Quat turn = rotation_of(changes[i]);
    turned = turned || length(turn.xyz()) > 1e-6f;
    keys::append_key(places, time_s,
                     keys::value_of(changes[i].point(keys::as_vec3(keys::value_at(old_places, time_s)))));
    keys::append_key(turns, time_s, keys::value_of(normalize(turn * keys::as_quat(keys::value_at(old_turns, time_s)))));
  }
  keys::set_track(clip, std::move(places));
  if (turned) keys::set_track(clip, std::move(turns));
}

Clip place_clip(const MotionRig& rig, const Clip& clip, std::span<const int> carriers, std::span<const float> times_s,
                std::span<const Placement> placements) {
  Clip placed = keys::editable_copy(clip);
  const auto stays = [](const Placement& p) { return p.shift_m == Vec3{} && p.turn_rad == 0; };
  if (std::ranges::all_of(placements, stays)) return placed;
  for (const int node : carriers) {
    std::vector<Affine> changes = trace_node(rig, clip, rig.tree.parent(node), times_s);
    for (size_t i = 0; i < changes.size(); ++i) {
      changes[i] = inverse(changes[i]) * placements[std::min(i, placements.size() - 1)].matrix() * changes[i];
    }
    premultiply_node(rig, placed, node, times_s, changes);
  }
  return placed;
}

Placement placement_after(const MotionRig& rig, const Clip& last, const Clip& next, float overlap_s, bool turn) {
  if (!rig.roams) return {};
  // A root bone, or else the model's origin, gives the exact answer as long as the body agrees.
  const int root = floor_node_of(rig);
  const float root_rad = turn_between(rig, last, next, root).value_or(0);
  const float body_rad = turn_between(rig, last, next, rig.body).value_or(root_rad);
  const float turn_rad = !turn ? 0 : (std::abs(wrap_angle(body_rad - root_rad)) < kSwayRad ? root_rad : body_rad);

  const float next_s = overlap_s / 2;
  const float last_s = last.duration_s - next_s;
  const auto matching = [&](int node) {
    return Placement::taking(node_at(rig, next, node, next_s).translation, node_at(rig, last, node, last_s).translation,
                             turn_rad);
  };
  const Placement by_root = matching(root);
  const Placement by_body = matching(rig.body);
  Placement placement = distance(by_root.shift_m, by_body.shift_m) < kSwayShare * rig.size_m ? by_root : by_body;
  placement.shift_m.y = climb_between(rig, last, last_s, next, next_s);
  return placement;
}

}  // namespace sinew
