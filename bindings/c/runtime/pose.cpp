#include <bit>

#include "bindings/c/runtime/handles.h"

using namespace sinew;
using namespace sinew::c;

namespace {

constexpr size_t kLayersWithoutAllocating = 64;

template <typename Handle>
bool has_joint(const Handle* handle, size_t joint) {
  return handle && joint < handle->value.character().joint_count();
}

const JointMask* mask_of(const sinew_mask* mask) { return mask ? &mask->value : nullptr; }

}  // namespace

bool sinew::c::append_layers(const sinew_layer* layers, size_t count, std::vector<Layer>& out) {
  constexpr std::array kModes{LayerMode::kBlend, LayerMode::kOverride, LayerMode::kAdd};
  if (is_missing(layers, count)) return false;
  for (const sinew_layer& layer : std::span(layers, count)) {
    const auto mode = static_cast<size_t>(layer.mode);
    if (mode >= kModes.size()) return false;
    out.push_back(layer.clip ? Layer{layer.clip->value, layer.time_s, layer.weight, mask_of(layer.mask), kModes[mode]}
                             : Layer{.weight = 0});
  }
  return true;
}

sinew_result sinew_mask_create(const sinew_character* character, float weight, sinew_mask** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_mask> {
    SINEW_CHECK(require({{"character", character}}));
    return sinew_mask{character->owner, JointMask(character->value, weight)};
  });
}

void sinew_mask_free(sinew_mask* mask) { delete mask; }

sinew_result sinew_mask_set_joint(sinew_mask* mask, size_t joint, float weight) {
  if (!has_joint(mask, joint)) return SINEW_INVALID_ARGUMENT;
  mask->value.set(joint, weight);
  return SINEW_OK;
}

sinew_result sinew_mask_set_branch(sinew_mask* mask, size_t joint, float weight) {
  if (!has_joint(mask, joint)) return SINEW_INVALID_ARGUMENT;
  mask->value.set_branch(joint, weight);
  return SINEW_OK;
}

sinew_result sinew_mask_set_morphs(sinew_mask* mask, float weight) {
  if (!mask) return SINEW_INVALID_ARGUMENT;
  mask->value.set_morph_weight(weight);
  return SINEW_OK;
}

sinew_result sinew_pose_create(const sinew_character* character, sinew_pose** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_pose> {
    SINEW_CHECK(require({{"character", character}}));
    return sinew_pose{character->owner, LocalPose(character->value), std::vector<Layer>(kLayersWithoutAllocating)};
  });
}

void sinew_pose_free(sinew_pose* pose) { delete pose; }

sinew_result sinew_pose_reset(sinew_pose* pose) {
  if (!pose) return SINEW_INVALID_ARGUMENT;
  pose->value.reset_to_rest();
  return SINEW_OK;
}

sinew_result sinew_pose_sample(sinew_pose* pose, const sinew_clip* clip, float time_s) {
  if (!pose || !clip) return SINEW_INVALID_ARGUMENT;
  sample_pose(clip->value, time_s, pose->value);
  return SINEW_OK;
}

sinew_result sinew_pose_blend(sinew_pose* pose, const sinew_layer* layers, size_t count) try {
  if (!pose) return SINEW_INVALID_ARGUMENT;
  pose->layers.clear();
  if (!append_layers(layers, count, pose->layers)) return SINEW_INVALID_ARGUMENT;
  blend_layers(pose->layers, pose->value);
  return SINEW_OK;
} catch (...) {
  return hand_over_exception(nullptr);
}

sinew_result sinew_pose_blend_towards(sinew_pose* pose, const sinew_pose* target, float weight,
                                      const sinew_mask* mask) {
  if (!pose || !target) return SINEW_INVALID_ARGUMENT;
  blend_towards(target->value, weight, mask_of(mask), pose->value);
  return SINEW_OK;
}

sinew_result sinew_pose_get_joint(const sinew_pose* pose, size_t joint, sinew_transform* local) {
  if (!has_joint(pose, joint) || !local) return SINEW_INVALID_ARGUMENT;
  *local = std::bit_cast<sinew_transform>(pose->value.transform(joint));
  return SINEW_OK;
}

sinew_result sinew_pose_set_joint(sinew_pose* pose, size_t joint, const sinew_transform* local) {
  if (!has_joint(pose, joint) || !local) return SINEW_INVALID_ARGUMENT;
  pose->value.set_transform(joint, std::bit_cast<Transform>(*local));
  return SINEW_OK;
}

float* sinew_pose_get_morph_weights(sinew_pose* pose) { return pose ? pose->value.morph_weights().data() : nullptr; }

sinew_result sinew_pose_write_matrices(const sinew_pose* pose, sinew_matrix* model_from_joint, size_t capacity) {
  const std::span out = span_of<Matrix3x4>(model_from_joint, capacity);
  if (!pose || out.size() < pose->value.character().joint_count()) return SINEW_INVALID_ARGUMENT;
  to_model(pose->value, out);
  return SINEW_OK;
}

sinew_result sinew_character_write_palette(const sinew_character* character, const sinew_matrix* model_from_joint,
                                           size_t joint_count, sinew_matrix* palette, size_t capacity) {
  const std::span model = span_of<const Matrix3x4>(model_from_joint, joint_count);
  const std::span out = span_of<Matrix3x4>(palette, capacity);
  if (!character || model.size() < character->value.joint_count() || out.size() < character->value.palette().size())
    return SINEW_INVALID_ARGUMENT;
  to_skinning(model, character->value.palette(), out);
  return SINEW_OK;
}
