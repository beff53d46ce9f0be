#include "humanoid/reference_pose.h"

#include "humanoid/poser.h"
#include "humanoid/rebuilt_stance.h"
#include "humanoid/stance.h"

namespace sinew {
namespace {

struct PoseCandidate {
  NodePose pose;
  ReferenceSource source = ReferenceSource::kNodePose;
  Stance stance;
};

// Only the nodes that carry the humanoid take their bind pose; tails and props stay at rest.
NodePose bind_pose(const Asset& asset, const Hierarchy& hierarchy, const HumanoidMap& map) {
  const std::vector<std::optional<Affine>> binds = bind_matrices(asset);
  NodePose pose = rest_pose(asset);
  std::vector<Affine> model(pose.size());
  for (const int node : carrying_nodes(hierarchy, map)) {
    const Affine above = hierarchy.parent(node) == kNone ? Affine{} : model[hierarchy.parent(node)];
    if (binds[node]) pose[node] = to_transform(inverse(above) * *binds[node]);
    model[node] = above * to_affine(pose[node]);
  }
  return pose;
}

NodePose pose_at(const Asset& asset, const Clip& clip, float time_s) {
  NodePose pose = rest_pose(asset);
  sample_clip(clip, time_s, pose);
  return pose;
}

// Poses spread over all the clips. None if there are no clips.
std::vector<NodePose> sample_clips(const Asset& asset) {
  constexpr size_t kSampleCount = 120;
  std::vector<NodePose> samples;
  for (size_t i = 0; i < kSampleCount && !asset.clips.empty(); ++i) {
    const size_t position = i * asset.clips.size();
    const Clip& clip = asset.clips[position / kSampleCount];
    const float share = (static_cast<float>(position % kSampleCount) + 0.5f) / kSampleCount;
    samples.push_back(pose_at(asset, clip, share * clip.duration_s));
  }
  return samples;
}

class ReferenceFinder {
 public:
  ReferenceFinder(const Asset& asset, const Hierarchy& hierarchy, const HumanoidMap& map)
      : asset_(asset), hierarchy_(hierarchy), map_(map) {}

  PoseCandidate candidate(NodePose pose, ReferenceSource source) const {
    const Stance stance = measure_stance(joints(pose));
    return {std::move(pose), source, stance};
  }

  PoseCandidate stored(ReferenceSource source) const {
    if (source == ReferenceSource::kBindPose && !asset_.skins.empty())
      return candidate(bind_pose(asset_, hierarchy_, map_), source);
    if (source == ReferenceSource::kFirstFrame && !asset_.clips.empty())
      return candidate(pose_at(asset_, asset_.clips.front(), 0), source);
    return candidate(rest_pose(asset_), ReferenceSource::kNodePose);
  }

  PoseCandidate rebuilt() const {
    std::vector<NodePose> samples = sample_clips(asset_);
    if (samples.empty()) samples.push_back(rest_pose(asset_));
    return candidate(rebuild_stance(hierarchy_, map_, samples), ReferenceSource::kMotion);
  }

  // The node pose is what every viewer shows, so another must be clearly better to replace it.
  PoseCandidate best() const {
    constexpr float kClearlyBetter = 0.03f;
    PoseCandidate best = stored(ReferenceSource::kNodePose);
    if (best.stance.flaw < kClearlyBetter && is_spread(best.stance)) return best;
    for (const ReferenceSource source : {ReferenceSource::kBindPose, ReferenceSource::kFirstFrame}) {
      PoseCandidate other = stored(source);
      const bool eligible =
          source == ReferenceSource::kBindPose || (other.stance.shape == RestShape::kTPose && !stands(best));
      if (eligible && cost(other.stance) < cost(best.stance) - kClearlyBetter) best = std::move(other);
    }
    return stands(best) ? best : rebuilt();
  }

  // A model that lies on its back at rest is stood up, unless its clips lie the same way.
  ReferencePose upright(PoseCandidate chosen) const {
    ReferencePose reference{std::move(chosen.pose), chosen.source, chosen.stance.shape};
    reference.in_place = chosen.source != ReferenceSource::kMotion;
    if (chosen.source == ReferenceSource::kMotion) reference.shape = RestShape::kOther;
    if (chosen.stance.up.y > 0.8f) return reference;
    const Vec3 up = snap_to_axis(chosen.stance.up, 20);
    Vec3 clips_up;
    for (const NodePose& pose : sample_clips(asset_)) clips_up += trunk_direction(joints(pose));
    if (dot(normalize(clips_up), up) > 0.8f && up == snap_to_axis(up, 90)) {
      reference.up = up;
      return reference;
    }
    HumanoidPose change;
    change.turns.values.fill(align(up, chosen.stance.left, kUp, reject(chosen.stance.left, kUp)));
    Poser(hierarchy_, map_, reference.pose).apply(change, reference.pose);
    reference.in_place = false;
    return reference;
  }

 private:
  static bool is_spread(const Stance& stance) {
    return stance.shape == RestShape::kTPose || stance.shape == RestShape::kAPose;
  }
  static float cost(const Stance& stance) { return stance.flaw + (is_spread(stance) ? 0 : 0.05f); }

  // Without a mesh, a pose that is only roughly symmetric is a frame of the clip.
  bool stands(const PoseCandidate& candidate) const {
    const bool made_for_rest = !asset_.meshes.empty() || asset_.clips.empty() || asset_.format == FileFormat::kBvh;
    return candidate.stance.flaw < (made_for_rest ? kStandingFlaw : (is_spread(candidate.stance) ? 0.08f : 0.03f));
  }

  PerBone<Vec3> joints(const NodePose& pose) const { return mapped_joints(map_, hierarchy_.to_model(pose)); }

  const Asset& asset_;
  const Hierarchy& hierarchy_;
  const HumanoidMap& map_;
};

}  // namespace

ReferencePose find_reference_pose(const Asset& asset, const Hierarchy& hierarchy, const HumanoidMap& map,
                                  const RigOptions& options) {
  const ReferenceFinder finder(asset, hierarchy, map);
  if (options.reference != nullptr)
    return finder.upright(finder.candidate(*options.reference, ReferenceSource::kOtherFile));
  if (options.source == ReferenceSource::kMotion) return finder.upright(finder.rebuilt());
  return finder.upright(options.source ? finder.stored(*options.source) : finder.best());
}

}  // namespace sinew
