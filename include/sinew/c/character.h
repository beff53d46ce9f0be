// Packed characters and clips. The rules for pointers are in sinew.h.
#pragma once

#include "sinew/c/base.h"

/// Who keeps the bytes of a packed file.
typedef int32_t sinew_storage;
enum {
  SINEW_COPY = 0,  ///< Sinew does, and the caller's may go at once.
  /// They are used in place. They must start at a multiple of 4, and stay as they are until the
  /// handle and all that was made from it have been freed.
  SINEW_BORROW = 1
};

/// A skeleton with its morphs, skins and humanoid map. Any number of poses may share one.
typedef struct sinew_character sinew_character;

/// Checks the `size` bytes of a file from `sinew rig pack`. `name` is for messages, and may be NULL.
SINEW_API sinew_result sinew_character_load(const void* bytes, size_t size, sinew_storage storage, const char* name,
                                            sinew_character** out, sinew_error** error);
SINEW_API void sinew_character_free(sinew_character* character);

SINEW_API size_t sinew_character_count_joints(const sinew_character* character);
SINEW_API const char* sinew_character_get_joint_name(const sinew_character* character, size_t joint);
/// An earlier joint, or -1 for a root.
SINEW_API int32_t sinew_character_get_parent(const sinew_character* character, size_t joint);
/// Which node of the model the joint was made from.
SINEW_API int32_t sinew_character_get_source_node(const sinew_character* character, size_t joint);
/// The first joint with this name, or -1.
SINEW_API int32_t sinew_character_find_joint(const sinew_character* character, const char* name);
/// The joint of a humanoid bone, given by its VRM 1.0 name such as "leftHand", or -1.
SINEW_API int32_t sinew_character_find_bone(const sinew_character* character, const char* bone);

/// The morphs of every mesh, one mesh after another.
SINEW_API size_t sinew_character_count_morphs(const sinew_character* character);
SINEW_API const char* sinew_character_get_morph_name(const sinew_character* character, size_t morph);
/// The first morph with this name, or -1.
SINEW_API int32_t sinew_character_find_morph(const sinew_character* character, const char* name);

/// The palette has a skinning matrix for each joint of each skin, and then one for each rigid mesh.
SINEW_API size_t sinew_character_count_palette(const sinew_character* character);
SINEW_API size_t sinew_character_count_skins(const sinew_character* character);
/// Where a skin lies in the palette. Its joints are in the model's order, so the joint indices of
/// the model's vertices count from `*first`.
SINEW_API sinew_result sinew_character_get_skin(const sinew_character* character, size_t skin, size_t* first,
                                                size_t* count);

/// The clips of one file.
typedef struct sinew_clips sinew_clips;
/// One of them, which lives as long as they do. It keeps no cursor, so any number of poses may play it.
typedef struct sinew_clip sinew_clip;

/// Checks the `size` bytes of a file from `sinew clip pack`. `name` is for messages, and may be NULL.
SINEW_API sinew_result sinew_clips_load(const void* bytes, size_t size, sinew_storage storage, const char* name,
                                        sinew_clips** out, sinew_error** error);
SINEW_API void sinew_clips_free(sinew_clips* clips);

SINEW_API size_t sinew_clips_count(const sinew_clips* clips);
SINEW_API const sinew_clip* sinew_clips_get(const sinew_clips* clips, size_t index);
/// The first clip with this name, or NULL.
SINEW_API const sinew_clip* sinew_clips_find(const sinew_clips* clips, const char* name);

SINEW_API const char* sinew_clip_get_name(const sinew_clip* clip);
/// In seconds.
SINEW_API float sinew_clip_get_duration(const sinew_clip* clip);
/// 1 or 0.
SINEW_API int32_t sinew_clip_is_loop(const sinew_clip* clip);
/// `time_s` brought into the clip: wrapped around if it is a loop, and clamped if not.
SINEW_API float sinew_clip_wrap_time(const sinew_clip* clip, float time_s);
/// SINEW_MISMATCH, with the reason, for a clip that would leave this character at rest.
SINEW_API sinew_result sinew_clip_check(const sinew_clip* clip, const sinew_character* character, sinew_error** error);
