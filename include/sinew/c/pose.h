// Sampling, blending and matrices. The rules for pointers are in sinew.h.
// A function that takes no `error` is meant for every frame, and neither allocates nor locks.
#pragma once

#include "sinew/c/character.h"

/// How much of a layer each joint takes, from 0 to 1.
typedef struct sinew_mask sinew_mask;

/// Gives every joint, and the morphs, this weight.
SINEW_API sinew_result sinew_mask_create(const sinew_character* character, float weight, sinew_mask** out,
                                         sinew_error** error);
SINEW_API void sinew_mask_free(sinew_mask* mask);
SINEW_API sinew_result sinew_mask_set_joint(sinew_mask* mask, size_t joint, float weight);
/// Sets the joint and all below it.
SINEW_API sinew_result sinew_mask_set_branch(sinew_mask* mask, size_t joint, float weight);
SINEW_API sinew_result sinew_mask_set_morphs(sinew_mask* mask, float weight);

typedef int32_t sinew_layer_mode;
enum {
  SINEW_LAYER_BLEND = 0,     ///< Averaged with the other such layers, by weight.
  SINEW_LAYER_OVERRIDE = 1,  ///< Moves the pose so far towards the clip, by a weight of up to 1.
  SINEW_LAYER_ADD = 2        ///< Adds a share, of up to 1, of how the clip differs from the rest pose.
};

/// All the state that a playing clip has. A clip or mask for another skeleton has no effect.
typedef struct sinew_layer {
  const sinew_clip* clip;  ///< NULL switches the layer off.
  float time_s;            ///< Clamped to the clip. NaN counts as 0.
  float weight;            ///< A NaN or negative one counts as 0.
  const sinew_mask* mask;  ///< May be NULL.
  sinew_layer_mode mode;
} sinew_layer;

/// Each joint's transform relative to its parent, and the morph weights. A thread needs one or two,
/// not one for each character that it poses.
typedef struct sinew_pose sinew_pose;

/// It starts at rest.
SINEW_API sinew_result sinew_pose_create(const sinew_character* character, sinew_pose** out, sinew_error** error);
SINEW_API void sinew_pose_free(sinew_pose* pose);

SINEW_API sinew_result sinew_pose_reset(sinew_pose* pose);
/// Sets the whole pose to the clip's at a time.
SINEW_API sinew_result sinew_pose_sample(sinew_pose* pose, const sinew_clip* clip, float time_s);
/// Sets the whole pose from `count` layers: first those that blend, then the others in their order.
/// It allocates only when given over 64 layers, and more than ever before.
SINEW_API sinew_result sinew_pose_blend(sinew_pose* pose, const sinew_layer* layers, size_t count);
/// Moves `pose` towards `target`, by a weight of up to 1. `mask` may be NULL.
SINEW_API sinew_result sinew_pose_blend_towards(sinew_pose* pose, const sinew_pose* target, float weight,
                                                const sinew_mask* mask);

SINEW_API sinew_result sinew_pose_get_joint(const sinew_pose* pose, size_t joint, sinew_transform* local);
/// The rotation must have unit length.
SINEW_API sinew_result sinew_pose_set_joint(sinew_pose* pose, size_t joint, const sinew_transform* local);
/// One for each morph of the character, to read or to change.
SINEW_API float* sinew_pose_get_morph_weights(sinew_pose* pose);

/// Writes where each joint is in the model's space. `capacity`, the room at `model_from_joint`,
/// must be at least `sinew_character_count_joints`.
SINEW_API sinew_result sinew_pose_write_matrices(const sinew_pose* pose, sinew_matrix* model_from_joint,
                                                 size_t capacity);
/// Writes the skinning matrices that go with those. `joint_count` must be at least
/// `sinew_character_count_joints`, and `capacity` at least `sinew_character_count_palette`.
/// The two arrays must not overlap.
SINEW_API sinew_result sinew_character_write_palette(const sinew_character* character,
                                                     const sinew_matrix* model_from_joint, size_t joint_count,
                                                     sinew_matrix* palette, size_t capacity);
