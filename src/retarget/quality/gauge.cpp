#include "asset/frame_player.h"
#include "retarget/quality/penetration.h"
#include "retarget/quality/smoothness.h"
#include "retarget/quality/soles.h"
#include "sinew/retarget/quality.h"

namespace sinew {
namespace {

constexpr double kMeasuringFps = 30;

/// Poses some nodes of a character in body space, at times that never go back.
class PartialPoser {
 public:
  /// Each of `nodes` comes after its parent.
  PartialPoser(const Asset& asset, std::span<const int> nodes, const Clip& clip, const Affine& body_from_model)
      : asset_(asset),
        nodes_(nodes),
        body_from_model_(body_from_model),
        player_(clip, rest_pose(asset), nodes),
        matrices_(asset.nodes.size()) {}

  std::span<const Affine> at(float time_s) {
    const NodePose& pose = player_.advance_to(time_s);
    for (const int node : nodes_) {
      const int parent = asset_.nodes[node].parent;
      matrices_[node] = (parent == kNone ? body_from_model_ : matrices_[parent]) * to_affine(pose[node]);
    }
    return matrices_;
  }

  /// The first node of the last pose whose matrix is not finite, or `kNone`.
  int broken_node() const {
    const auto broken = std::ranges::find_if(nodes_, [&](int node) {
      const Affine& matrix = matrices_[node];
      return !is_finite(matrix.x + matrix.y + matrix.z + matrix.translation);
    });
    return broken == nodes_.end() ? kNone : *broken;
  }

 private:
  const Asset& asset_;
  std::span<const int> nodes_;
  Affine body_from_model_;
  FramePlayer player_;
  std::vector<Affine> matrices_;
};

// Keys between the measured frames count too, and those of nodes that are not posed.
void add_broken_keys(const Clip& clip, const FrameGrid& grid, quality::Readings& broken) {
  for (const Track& track : clip.tracks) {
    for (size_t i = 0; i < track.values.size(); ++i) {
      if (std::isfinite(track.values[i])) continue;
      const float time_s = track.times_s[i * track.times_s.size() / track.values.size()];
      broken.add(grid.count > 1 ? std::min<size_t>(grid.count - 1, std::lround(time_s / grid.step_s())) : 0, 1,
                 track.node);
    }
  }
}

// The flagged nodes and their ancestors, parents first.
std::vector<int> with_ancestors(const Hierarchy& hierarchy, std::vector<bool> flags) {
  for (size_t i = hierarchy.size(); i-- > 0;) {
    const int node = hierarchy.order()[i];
    if (flags[node] && hierarchy.parent(node) != kNone) flags[hierarchy.parent(node)] = true;
  }
  std::vector<int> nodes;
  std::ranges::copy_if(hierarchy.order(), std::back_inserter(nodes), [&](int node) { return flags[node]; });
  return nodes;
}

// A loop may travel and turn on the spot, so the heading of the hips and of what carries them is no seam.
std::optional<FlawMeasure> loop_seam_of(const Asset& asset, const Hierarchy& hierarchy, int hips, const Clip& clip,
                                        size_t frame_count) {
  NodePose first = rest_pose(asset), last = first;
  sample_clip(clip, 0, first);
  sample_clip(clip, clip.duration_s, last);
  quality::Readings seam(frame_count);
  for (int node = 0; node < static_cast<int>(first.size()); ++node) {
    if (hips != kNone && (node == hips || hierarchy.is_below(hips, node))) continue;
    seam.add(frame_count - 1, degrees(angle_between(first[node].rotation, last[node].rotation)), node);
  }
  if (hips != kNone) {
    const Quat turn =
        rotation_of(hierarchy.to_model(last)[hips]) * inverse(rotation_of(hierarchy.to_model(first)[hips]));
    seam.add(frame_count - 1, degrees(angle_between(turn * kUp, kUp)), hips);
  }
  return seam.worst();
}

}  // namespace

float floor_under_clip_m(const Asset& asset, const HumanoidRig& rig, const Clip& clip) {
  if (rig.knows_floor) return 0;
  NodePose pose = rest_pose(asset);
  sample_clip(clip, 0, pose);
  const Vec3 hips_model_m = Hierarchy(asset.nodes).to_model(pose)[rig.map[Bone::kHips]].translation;
  return inverse(to_affine(rig.model_from_body)).point(hips_model_m).y -
         to_humanoid_clip(asset, rig, clip).frames.front().hips_m.y;
}

struct QualityGauge::Probes {
  const Asset& asset;
  const HumanoidRig* rig;
  Hierarchy hierarchy;
  Scrutiny scrutiny;
  std::vector<int> watched_nodes;  ///< Posed in every frame.
  HumanoidMap map;
  Affine body_from_model;
  std::optional<quality::Soles> soles;
  std::optional<quality::PenetrationProbe> penetration;

  void measure_every_frame(const Clip& clip, const HumanoidClip* source, ClipQuality& result) const;
  void measure_penetration(const Clip& clip, ClipQuality& result) const;
};

void QualityGauge::Probes::measure_every_frame(const Clip& clip, const HumanoidClip* source,
                                               ClipQuality& result) const {
  Affine floor_from_model = body_from_model;
  if (rig != nullptr && source == nullptr) floor_from_model.translation.y -= floor_under_clip_m(asset, *rig, clip);
  PartialPoser poser(asset, watched_nodes, clip, floor_from_model);
  quality::Readings broken(result.grid.count);
  quality::SmoothnessWatcher smoothness(map, source, result.grid);
  std::optional<quality::SoleWatcher> feet;
  if (soles) feet.emplace(*soles, clip.info, result.grid);
  for (size_t frame = 0; frame < result.grid.count; ++frame) {
    const std::span<const Affine> body_from_node = poser.at(result.grid.time_s(frame));
    const int broken_node = poser.broken_node();
    broken.add(frame, broken_node != kNone ? 1 : 0, broken_node);
    if (!feet) continue;
    feet->watch(frame, body_from_node);
    smoothness.watch(frame, body_from_node);
  }
  add_broken_keys(clip, result.grid, broken);
  result.flaws[Flaw::kNotFinite] = broken.frames_above_zero();
  if (!feet) return;
  feet->report(result);
  smoothness.report(result);
}

void QualityGauge::Probes::measure_penetration(const Clip& clip, ClipQuality& result) const {
  const size_t frames = result.grid.count;
  const size_t count = scrutiny == Scrutiny::kQuick ? std::min(frames, std::clamp<size_t>(frames / 20, 2, 24)) : frames;
  PartialPoser poser(asset, hierarchy.order(), clip, body_from_model);
  quality::Readings readings(frames);
  for (size_t i = 0; i < count; ++i) {
    const size_t frame = (2 * i + 1) * frames / (2 * count);
    const std::span<const Affine> body_from_node = poser.at(result.grid.time_s(frame));
    if (poser.broken_node() == kNone) penetration->read(frame, body_from_node, readings);
  }
  result.flaws[Flaw::kPenetration] = readings.mean();
}

QualityGauge::QualityGauge(const Asset& character, const HumanoidRig* rig, Scrutiny scrutiny) {
  Probes probes{character, rig, Hierarchy(character.nodes), scrutiny};
  std::vector<bool> is_watched(character.nodes.size(), scrutiny == Scrutiny::kThorough);
  if (rig != nullptr) {
    const quality::StandingMesh mesh(character, *rig);
    probes.map = rig->map;
    probes.body_from_model = inverse(to_affine(rig->model_from_body));
    probes.soles.emplace(mesh, *rig, scrutiny);
    probes.penetration.emplace(mesh, rig->map, scrutiny);
    for (const quality::VertexSet& sole : probes.soles->points) sole.mark_nodes(is_watched);
    quality::SmoothnessWatcher::mark_nodes(rig->map, is_watched);
  }
  probes.watched_nodes = with_ancestors(probes.hierarchy, std::move(is_watched));
  probes_ = std::make_shared<const Probes>(std::move(probes));
}

ClipQuality QualityGauge::measure(const Clip& clip, const HumanoidClip* source) const {
  ClipQuality result{FrameGrid::at_rate(kMeasuringFps, clip.duration_s)};
  probes_->measure_every_frame(clip, source, result);
  if (probes_->penetration) probes_->measure_penetration(clip, result);
  if (clip.info.loop) {
    result.flaws[Flaw::kLoopSeam] =
        loop_seam_of(probes_->asset, probes_->hierarchy, probes_->map[Bone::kHips], clip, result.grid.count);
  }
  return result;
}

}  // namespace sinew
