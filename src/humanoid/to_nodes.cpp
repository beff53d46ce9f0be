// From the humanoid form to a clip of a model's own nodes.
#include "asset/frame_player.h"
#include "humanoid/poser.h"
#include "sinew/humanoid/rig.h"

namespace sinew {
namespace {

// The keys of some bones, gathered frame by frame.
class BoneKeys {
 public:
  BoneKeys(const HumanoidMap& map, const BoneSet& keyed, const Poser& poser, const FrameGrid& grid)
      : times_s_(grid.times_s()) {
    for (const Bone bone : kAllBones) {
      if (!keyed[bone] || !map.has(bone)) continue;
      tracks_.push_back(
          {.node = map[bone], .path = TrackPath::kRotation, .values = std::vector<float>(4 * grid.count)});
      bones_.push_back(bone);
      if (!poser.travels(bone)) continue;
      tracks_.push_back(
          {.node = map[bone], .path = TrackPath::kTranslation, .values = std::vector<float>(3 * grid.count)});
      bones_.push_back(bone);
    }
    last_.resize(tracks_.size());
  }

  void set(size_t frame, const Poser& poser, const HumanoidPose& pose) {
    for (size_t i = 0; i < tracks_.size(); ++i) {
      if (tracks_[i].path == TrackPath::kRotation) {
        const Quat q = last_[i] = same_hemisphere(normalize(poser.rotation(bones_[i], pose)), last_[i]);
        std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, &tracks_[i].values[4 * frame]);
      } else {
        const Vec3 t = poser.translation(bones_[i], pose);
        std::ranges::copy(std::array{t.x, t.y, t.z}, &tracks_[i].values[3 * frame]);
      }
    }
  }

  std::vector<Track> finish() && {
    for (Track& track : tracks_) {
      track.times_s = times_s_;
      if (times_s_.size() <= 2 || is_moving(track)) continue;
      const size_t width = track.width();
      std::copy_n(track.values.begin(), width, track.values.begin() + static_cast<ptrdiff_t>(width));
      track.values.resize(2 * width);
      track.times_s = {times_s_.front(), times_s_.back()};
    }
    return std::move(tracks_);
  }

 private:
  std::vector<float> times_s_;
  std::vector<Track> tracks_;
  std::vector<Bone> bones_;
  std::vector<Quat> last_;
};

bool has_track(const Clip& clip, int node, TrackPath path) {
  return std::ranges::any_of(clip.tracks, [&](const Track& track) { return track.node == node && track.path == path; });
}

// Where the reference pose is not the node pose, the clip has to hold the nodes in it.
void hold_reference(const Asset& asset, const HumanoidRig& rig, std::span<const int> nodes, Clip& clip) {
  const std::array<float, 1> start_s{0};
  for (const int node : nodes) {
    const Transform& rest = asset.nodes[node].rest;
    const Transform& held = rig.tpose[node];
    if (held == rest) continue;
    if (held.rotation != rest.rotation && !has_track(clip, node, TrackPath::kRotation)) {
      clip.tracks.push_back(make_track(node, start_s, std::span(&held.rotation, 1)));
    }
    for (const auto& [path, part] :
         {std::pair{TrackPath::kTranslation, &Transform::translation}, {TrackPath::kScale, &Transform::scale}}) {
      if (distance(held.*part, rest.*part) <= 1e-4f * length(rest.*part) || has_track(clip, node, path)) continue;
      clip.tracks.push_back(make_track(node, path, start_s, std::span(&(held.*part), 1)));
    }
  }
}

}  // namespace

Clip to_node_clip(const Asset& asset, const HumanoidRig& rig, const HumanoidClip& clip, const BoneSet& left_at_rest) {
  const Hierarchy hierarchy(asset.nodes);
  HumanoidMap driven = rig.map;
  for (const Bone bone : kAllBones) {
    if (left_at_rest[bone] || !clip.skeleton.bones[bone]) driven[bone] = kNone;
  }
  const std::vector<int> nodes = carrying_nodes(hierarchy, driven);
  BoneSet keyed;
  for (const Bone bone : kAllBones) keyed[bone] = std::ranges::find(nodes, rig.map[bone]) != nodes.end();

  const Poser poser(hierarchy, rig.map, rig.tpose, rig.model_from_body);
  BoneKeys keys(rig.map, keyed, poser, clip.grid());
  for (size_t frame = 0; frame < clip.frames.size(); ++frame) keys.set(frame, poser, clip.frames[frame]);
  Clip result{clip.name, clip.duration_s, std::move(keys).finish(), clip.info};
  hold_reference(asset, rig, nodes, result);
  return result;
}

Clip amend_clip(const Asset& asset, const HumanoidRig& rig, const Clip& clip, const HumanoidClip& before,
                const HumanoidClip& after) {
  const Hierarchy hierarchy(asset.nodes);
  const FrameGrid grid = after.grid();
  FramePlayer player(clip, rest_pose(asset), carrying_nodes(hierarchy, rig.map));
  BoneKeys keys(rig.map, before.skeleton.bones, Poser(hierarchy, rig.map, rig.tpose), grid);
  for (size_t frame = 0; frame < grid.count; ++frame) {
    const Poser poser(hierarchy, rig.map, player.advance_to(grid.time_s(frame)), rig.model_from_body);
    const HumanoidPose& from = before.frames[frame];
    const HumanoidPose& to = after.frames[frame];
    HumanoidPose change{.hips_m = poser.reference_hips_m() + to.hips_m - from.hips_m};
    for (const Bone bone : kAllBones) change.turns[bone] = to.turns[bone] * inverse(from.turns[bone]);
    keys.set(frame, poser, change);
  }
  Clip result{clip.name, clip.duration_s, std::move(keys).finish(), after.info};
  for (const Track& track : clip.tracks) {
    if (!has_track(result, track.node, track.path)) result.tracks.push_back(track);
  }
  return result;
}

}  // namespace sinew
