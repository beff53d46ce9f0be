#include "pipeline/graph/baker.h"

#include <algorithm>
#include <map>
#include <set>

#include "graph/kernels.h"
#include "motion/packing/source.h"
#include "sinew/graph/poser.h"
#include "sinew/humanoid/mapping.h"

namespace sinew {
namespace {

float joint_share(const JointMask* mask, size_t joint) { return mask != nullptr ? mask->weights()[joint] : 1; }
float morph_share(const JointMask* mask) { return mask != nullptr ? mask->morph_weight() : 1; }

// What `sinew/runtime/blend.h` does, a joint at a time.
class ExactKernels : public graphs::Kernels {
 public:
  ExactKernels(const packing::Skeleton& skeleton, std::span<const Clip> clips) {
    for (const Clip& clip : clips) sources_.try_emplace(clip.name, skeleton, clip);
    sources_.try_emplace("", skeleton, nothing_);
  }

  void blend(std::span<const Layer> layers, LocalPose& out) const noexcept override {
    std::vector<packing::FlatPose> samples;
    for (const Layer& layer : layers) {
      samples.push_back(
          sources_.find(layer.clip == PackedClip() ? "" : layer.clip.name())->second.sample(layer.time_s));
    }
    out.reset_to_rest();
    const size_t joints = out.character().joint_count();
    for (size_t joint = 0; joint < joints; ++joint) {
      Transform sum{.rotation = {0, 0, 0, 0}, .scale = {}};
      float total = 0;
      for (size_t i = 0; i < layers.size(); ++i) {
        const float weight = layers[i].weight * joint_share(layers[i].mask, joint);
        const Transform local = packing::transform_at(samples[i], joint);
        sum.translation += local.translation * weight;
        sum.rotation = sum.rotation + same_hemisphere(normalize(local.rotation), sum.rotation) * weight;
        sum.scale += local.scale * weight;
        total += weight;
      }
      if (total > 0) out.set_transform(joint, {sum.translation / total, normalize(sum.rotation), sum.scale / total});
    }
    float total = 0;
    for (size_t i = 0; i < layers.size(); ++i) {
      const float weight = layers[i].weight * morph_share(layers[i].mask);
      total += weight;
      const float* morph = samples[i].data() + joints * packing::kJointChannels;
      for (float& mean : out.morph_weights()) mean += weight > 0 ? (*morph++ - mean) * weight / total : 0;
    }
  }

  void towards(const LocalPose& target, float weight, const JointMask* mask, LocalPose& pose) const noexcept override {
    for (size_t joint = 0; joint < pose.character().joint_count(); ++joint) {
      const float share = weight * joint_share(mask, joint);
      const Transform a = pose.transform(joint);
      const Transform b = target.transform(joint);
      pose.set_transform(joint, {lerp(a.translation, b.translation, share), nlerp(a.rotation, b.rotation, share),
                                 lerp(a.scale, b.scale, share)});
    }
    add_morphs(pose, target, weight * morph_share(mask), pose);
  }

  void add(const LocalPose& from, const LocalPose& to, float weight, const JointMask* mask,
           LocalPose& pose) const noexcept override {
    for (size_t joint = 0; joint < pose.character().joint_count(); ++joint) {
      const float share = weight * joint_share(mask, joint);
      const Transform a = from.transform(joint);
      const Transform b = to.transform(joint);
      Transform local = pose.transform(joint);
      local.translation += (b.translation - a.translation) * share;
      local.rotation = normalize(local.rotation * nlerp(Quat{}, inverse(a.rotation) * b.rotation, share));
      for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(a.scale[axis]) > 1e-12f) local.scale[axis] *= 1 + (b.scale[axis] / a.scale[axis] - 1) * share;
      }
      pose.set_transform(joint, local);
    }
    add_morphs(from, to, weight * morph_share(mask), pose);
  }

 private:
  static void add_morphs(const LocalPose& from, const LocalPose& to, float share, LocalPose& pose) {
    const std::span<float> weights = pose.morph_weights();
    for (size_t i = 0; i < weights.size(); ++i) weights[i] += (to.morph_weights()[i] - from.morph_weights()[i]) * share;
  }

  Clip nothing_;
  std::map<std::string, packing::Source, std::less<>> sources_;
};

}  // namespace

struct GraphBaker::Parts {
  packing::Skeleton skeleton;
  Bytes character_bytes;
  Bytes clip_bytes;  ///< Clips with no tracks, which only stand for the real ones.
  std::optional<ExactKernels> kernels;
  std::optional<GraphPoser> poser;
  std::optional<LocalPose> pose;
  std::set<std::pair<int, TrackPath>> animated;
  std::map<int, std::vector<Transform>> transforms;  ///< By node, for each frame.
  std::map<int, std::vector<float>> morphs;
};

GraphBaker::GraphBaker(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
GraphBaker::GraphBaker(GraphBaker&& other) noexcept = default;
GraphBaker& GraphBaker::operator=(GraphBaker&& other) noexcept = default;
GraphBaker::~GraphBaker() = default;

Result<GraphBaker> GraphBaker::make(const Asset& character, const BoundGraph& bound) {
  auto parts = std::make_unique<Parts>();
  std::optional<HumanoidRig> rig;
  if (const std::optional<Mapping> mapping = find_humanoid(character)) {
    SINEW_TRY(rig, make_rig(character, mapping->map));
  }
  SINEW_TRY(parts->skeleton, packing::make_skeleton(character, JointChoice::kAllNodes));
  SINEW_TRY(parts->character_bytes, pack_character(character, {JointChoice::kAllNodes, rig ? &*rig : nullptr}));
  std::vector<Clip> stand_ins;
  for (const Clip& clip : bound.clips) {
    stand_ins.push_back({.name = clip.name});
    for (const Track& track : clip.tracks) parts->animated.emplace(track.node, track.path);
  }
  for (const auto& [node, path] : parts->animated) {
    if (path == TrackPath::kMorphWeights) {
      parts->morphs[node];
    } else {
      parts->transforms[node];
    }
  }
  SINEW_TRY(PackedClipFile file, pack_clips(character, stand_ins, {.joints = JointChoice::kAllNodes}));
  parts->clip_bytes = std::move(file.bytes);
  SINEW_TRY(const PackedCharacter packed, PackedCharacter::load(parts->character_bytes));
  SINEW_TRY(const std::vector<PackedClip> clips, PackedClip::load_all(parts->clip_bytes));
  SINEW_TRY(parts->poser,
            GraphPoser::make(bound.graph, packed, clips, &parts->kernels.emplace(parts->skeleton, bound.clips)));
  parts->pose.emplace(packed);
  return GraphBaker(std::move(parts));
}

void GraphBaker::add_frame(const GraphState& state, const GraphFrame& frame) {
  const packing::Skeleton& skeleton = parts_->skeleton;
  LocalPose& pose = *parts_->pose;
  parts_->poser->pose(state, frame, pose);
  for (auto& [node, keys] : parts_->transforms) keys.push_back(pose.transform(skeleton.joint_of_node[node]));
  for (auto& [node, keys] : parts_->morphs) {
    const float* weights = pose.morph_weights().data();
    keys.insert(keys.end(), weights + skeleton.first_morph_of_node[node],
                weights + skeleton.first_morph_of_node[node + 1]);
  }
}

Clip GraphBaker::finish(std::span<const float> times_s) const {
  Clip clip{.duration_s = times_s.back()};
  for (const auto& [node, path] : parts_->animated) {
    if (path == TrackPath::kMorphWeights) {
      const std::vector<float>& keys = parts_->morphs.at(node);
      if (!keys.empty())
        clip.tracks.push_back({node, path, Interpolation::kLinear, {times_s.begin(), times_s.end()}, keys});
      continue;
    }
    std::vector<Quat> rotations;
    std::vector<Vec3> vectors;
    for (const Transform& local : parts_->transforms.at(node)) {
      rotations.push_back(local.rotation);
      vectors.push_back(path == TrackPath::kScale ? local.scale : local.translation);
    }
    clip.tracks.push_back(path == TrackPath::kRotation ? make_track(node, times_s, rotations)
                                                       : make_track(node, path, times_s, vectors));
  }
  return clip;
}

}  // namespace sinew
