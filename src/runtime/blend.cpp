#include "sinew/runtime/blend.h"

#include <algorithm>

#include "runtime/fit.h"
#include "runtime/layer_weights.h"

namespace sinew {
namespace {

using packed::Merge;
using packed::MergeTarget;

bool same_skeleton(PackedCharacter a, PackedCharacter b) {
  return a.header().signature == b.header().signature && a.header().parents.count == b.header().parents.count &&
         a.header().rest_morphs.count == b.header().rest_morphs.count;
}

bool mask_suits(const JointMask* mask, PackedCharacter character) {
  return mask == nullptr || same_skeleton(mask->character(), character);
}

const float* joint_weights_of(const JointMask* mask) { return mask != nullptr ? mask->weights().data() : nullptr; }

float morph_weight_of(const JointMask* mask) { return mask != nullptr ? mask->morph_weight() : 1; }

MergeTarget whole_pose(LocalPose& pose) {
  const packed::CharacterHeader& character = pose.character().header();
  return {.reference = character.rest.in(&character).data(),
          .pose = pose.planes(),
          .totals = pose.planes() + character.rest.count,
          .joint_count = character.parents.count};
}

void merge_any_clip(PackedClip clip, float time_s, const packed::CharacterHeader& character,
                    const MergeTarget& target) {
  if (packed::is_made_for(clip.header(), character)) {
    packed::merge_clip(clip.header(), time_s, target.reference, target);
  } else if (clip.is_humanoid() && character.fit.count != 0) {
    packed::merge_fitted_clip(clip.header(), time_s, character, target);
  } else {
    packed::merge_pose(target.reference, target);
  }
}

// The weight that a layer counts with, from 0 to 1.
class LayerShares {
 public:
  LayerShares(std::span<const Layer> layers, PackedCharacter character)
      : character_(character), per_weight_(packed::share_per_weight(layers)) {}

  float of(const Layer& layer) const {
    const bool suits = packed::is_made_for(layer.clip.header(), character_.header()) || layer.clip.suits(character_);
    if (!suits || !mask_suits(layer.mask, character_)) return 0;
    return layer.mode == LayerMode::kBlend ? packed::share_of_blend(layer, per_weight_)
                                           : packed::usable_share(layer.weight);
  }

 private:
  PackedCharacter character_;
  float per_weight_;
};

void blend_joints(std::span<const Layer> layers, const LayerShares& shares, const packed::CharacterHeader& character,
                  MergeTarget target) {
  const auto merge_layer = [&](const Layer& layer, Merge merge) {
    target.weight = shares.of(layer);
    if (target.weight == 0) return false;
    target.merge = merge;
    target.mask = joint_weights_of(layer.mask);
    merge_any_clip(layer.clip, layer.time_s, character, target);
    return true;
  };
  bool started = false;
  for (const Layer& layer : layers) {
    if (layer.mode == LayerMode::kBlend) started |= merge_layer(layer, started ? Merge::kAddToSum : Merge::kStartSum);
  }
  if (started) {
    packed::finish_sum(target);
  } else {
    packed::merge_pose(target.reference, target);
  }
  for (const Layer& layer : layers) {
    if (layer.mode == LayerMode::kOverride) merge_layer(layer, Merge::kOverride);
    if (layer.mode == LayerMode::kAdd) merge_layer(layer, Merge::kAddDifference);
  }
}

// Morphs blend linearly, so their offsets from the defaults are blended and those are added last.
void blend_morphs(std::span<const Layer> layers, const LayerShares& shares, LocalPose& pose) {
  const std::span<float> weights = pose.morph_weights();
  const auto share_of = [&](const Layer& layer) { return shares.of(layer) * morph_weight_of(layer.mask); };
  const auto add = [&](const Layer& layer, float share) {
    if (share > 0) packed::add_morph_offsets(layer.clip.header(), layer.time_s, share, weights.data());
  };
  std::ranges::fill(weights, 0.0f);
  float total = 0;
  for (const Layer& layer : layers) total += layer.mode == LayerMode::kBlend ? share_of(layer) : 0;
  for (const Layer& layer : layers) {
    if (layer.mode == LayerMode::kBlend && total > 0) add(layer, share_of(layer) / total);
  }
  for (const Layer& layer : layers) {
    if (layer.mode == LayerMode::kBlend) continue;
    const float share = share_of(layer);
    if (layer.mode == LayerMode::kOverride) {
      for (float& weight : weights) weight *= 1 - share;
    }
    add(layer, share);
  }
  const packed::CharacterHeader& character = pose.character().header();
  std::ranges::transform(weights, character.rest_morphs.in(&character), weights.begin(), std::plus());
}

void rest_from(size_t first_joint, const MergeTarget& whole) {
  const size_t whole_groups = packed::groups_for(first_joint);
  const size_t start = whole_groups * packed::kFloatsPerGroup;
  const size_t end = packed::groups_for(whole.joint_count) * packed::kFloatsPerGroup;
  std::copy(whole.reference + start, whole.reference + end, whole.pose + start);
  const size_t lanes_left = whole_groups * packed::kGroupSize - first_joint;
  for (size_t plane = 0; lanes_left > 0 && plane < packed::kPlanesPerGroup; ++plane) {
    const size_t place = packed::place_of(first_joint) + plane * packed::kGroupSize;
    std::copy_n(whole.reference + place, lanes_left, whole.pose + place);
  }
}

void merge_poses(Merge merge, const LocalPose& from, const LocalPose& to, float weight, const JointMask* mask,
                 LocalPose& pose) {
  MergeTarget target = whole_pose(pose);
  target.weight = packed::usable_share(weight);
  if (target.weight == 0 || !same_skeleton(from.character(), pose.character()) ||
      !same_skeleton(to.character(), pose.character()) || !mask_suits(mask, pose.character())) {
    return;
  }
  target.merge = merge;
  target.mask = joint_weights_of(mask);
  target.reference = from.planes();
  packed::merge_pose(to.planes(), target);

  const float share = target.weight * morph_weight_of(mask);
  const std::span<float> weights = pose.morph_weights();
  for (size_t morph = 0; morph < weights.size(); ++morph) {
    weights[morph] += (to.morph_weights()[morph] - from.morph_weights()[morph]) * share;
  }
}

}  // namespace

void sample_pose(PackedClip clip, float time_s, LocalPose& out) noexcept {
  const packed::CharacterHeader& character = out.character().header();
  merge_any_clip(clip, time_s, character, whole_pose(out));
  if (character.rest_morphs.count == 0) return;
  const std::array layers{Layer{clip, time_s}};
  blend_morphs(layers, LayerShares(layers, out.character()), out);
}

void blend_layers(std::span<const Layer> layers, LocalPose& out, size_t joint_limit) noexcept {
  const packed::CharacterHeader& character = out.character().header();
  const LayerShares shares(layers, out.character());
  const MergeTarget whole = whole_pose(out);
  MergeTarget target = whole;
  target.joint_count = std::min(joint_limit, whole.joint_count);
  blend_joints(layers, shares, character, target);
  if (joint_limit < whole.joint_count) rest_from(joint_limit, whole);
  if (character.rest_morphs.count != 0) blend_morphs(layers, shares, out);
}

void blend_towards(const LocalPose& target, float weight, const JointMask* mask, LocalPose& pose) noexcept {
  merge_poses(Merge::kOverride, pose, target, weight, mask, pose);
}

void add_difference(const LocalPose& from, const LocalPose& to, float weight, const JointMask* mask,
                    LocalPose& pose) noexcept {
  merge_poses(Merge::kAddDifference, from, to, weight, mask, pose);
}

}  // namespace sinew
