// Reading, retargeting, writing and packing. These need Sinew::Sinew, and are too slow for every
// frame. The rules for pointers are in sinew.h.
#pragma once

#include "sinew/c/base.h"

/// Bytes that Sinew has made.
typedef struct sinew_buffer sinew_buffer;

/// They start at a multiple of 4, so a packed file can be borrowed from here.
SINEW_API const void* sinew_buffer_get_bytes(const sinew_buffer* buffer);
SINEW_API size_t sinew_buffer_get_size(const sinew_buffer* buffer);
SINEW_API void sinew_buffer_free(sinew_buffer* buffer);

/// The disk, the threads and the date, as the `sinew` program has them.
typedef struct sinew_host sinew_host;

SINEW_API sinew_result sinew_host_create(sinew_host** out, sinew_error** error);
SINEW_API void sinew_host_free(sinew_host* host);
/// Changes a limit on what is read, from text such as "vertices=200M". docs/formats.md has the names.
SINEW_API sinew_result sinew_host_set_limit(sinew_host* host, const char* setting, sinew_error** error);
/// Sets the date, as YYYY-MM-DD, in the history of assets that are opened from now on. With a fixed
/// date, the same inputs give the same bytes on every day and platform.
SINEW_API sinew_result sinew_host_set_date(sinew_host* host, const char* date, sinew_error** error);

/// A model, its clips, or both.
typedef struct sinew_asset sinew_asset;

/// Reads a glTF, GLB, VRM, VRMA, .tpanim, BVH or FBX file, with the buffers, textures, .bonemap and
/// .fit.json beside it. `path` may also be "builtin:NAME" or "pack:PACK/NAME".
SINEW_API sinew_result sinew_asset_load(const sinew_host* host, const char* path, sinew_asset** out,
                                        sinew_error** error);
/// Reads a copy of `size` bytes of such a file, and no file that it names. `name` serves in messages
/// and the history, and names a clip that has no name.
SINEW_API sinew_result sinew_asset_read(const sinew_host* host, const void* bytes, size_t size, const char* name,
                                        sinew_asset** out, sinew_error** error);
SINEW_API void sinew_asset_free(sinew_asset* asset);

/// 1 or 0.
SINEW_API int32_t sinew_asset_is_humanoid(const sinew_asset* asset);
/// The name of the node that serves as a humanoid bone such as "leftHand", or NULL. It lives as long as the asset.
SINEW_API const char* sinew_asset_get_bone(const sinew_asset* asset, const char* bone);
/// Corrects the humanoid map with the text of a .bonemap, such as "LeftToes =\nHead = skull", in place of any earlier
/// corrections. "" gives the map as it is found. After a failure the map is as it was.
SINEW_API sinew_result sinew_asset_fix_map(sinew_asset* asset, const char* bonemap, sinew_error** error);

SINEW_API size_t sinew_asset_count_clips(const sinew_asset* asset);
/// It lives until the asset next gains a clip.
SINEW_API const char* sinew_asset_get_clip_name(const sinew_asset* asset, size_t clip);
/// In seconds.
SINEW_API float sinew_asset_get_clip_duration(const sinew_asset* asset, size_t clip);

/// What was repaired, left out or asked for by a licence in all calls on this asset, oldest first.
SINEW_API size_t sinew_asset_count_warnings(const sinew_asset* asset);
/// It belongs to the asset: do not free it.
SINEW_API const sinew_error* sinew_asset_get_warning(const sinew_asset* asset, size_t warning);

typedef int32_t sinew_fit;
enum {
  SINEW_FIT_FULL = 0,  ///< Soles stay where they land, arms stay out of the body, and touches are kept.
  SINEW_FIT_FEET = 1,  ///< Only the soles are seen to.
  SINEW_FIT_PLAIN = 2  ///< Bones turn as their counterparts do, and the hips travel scaled by leg length.
};

typedef int32_t sinew_match;
enum {
  SINEW_MATCH_SAME_SKELETON = 0,  ///< The same names and rest pose: every node is matched by name.
  SINEW_MATCH_HUMANOID = 1,       ///< Through both humanoid maps.
  SINEW_MATCH_BY_NAME = 2         ///< Not two humanoids: each node that has a namesake turns from its own rest.
};

/// How `sinew_asset_retarget` would match the bones for the clip of `source` that has the name `clip`.
/// For a clip that does not fit, the error names the bones that the character lacks.
SINEW_API sinew_result sinew_asset_find_match(const sinew_asset* character, const sinew_asset* source, const char* clip,
                                              sinew_match* match, sinew_error** error);

/// Appends to `character` the clip of `source` that has the name `clip`, or every clip if that is
/// NULL, as `sinew retarget` does. If one cannot be fitted, none is appended. The two assets must be
/// different handles.
SINEW_API sinew_result sinew_asset_retarget(sinew_asset* character, const sinew_asset* source, const char* clip,
                                            sinew_fit fit, sinew_error** error);

/// Writes the format that the extension names. After a failure, a file that was there is unharmed.
SINEW_API sinew_result sinew_asset_save(sinew_asset* asset, const char* path, sinew_error** error);
/// Gives the bytes of a file called `name`, such as "hero.glb". SINEW_UNSUPPORTED if the format
/// would need further files beside it.
SINEW_API sinew_result sinew_asset_write(sinew_asset* asset, const char* name, sinew_buffer** out, sinew_error** error);

/// Gives the bytes for `sinew_character_load`.
SINEW_API sinew_result sinew_asset_pack_character(sinew_asset* asset, sinew_buffer** out, sinew_error** error);

/// Who can play packed clips.
typedef int32_t sinew_clip_form;
enum {
  SINEW_FOR_OWN_SKELETON = 0,  ///< The character that is packed from this asset, as it is now.
  SINEW_FOR_ANY_HUMANOID = 1   ///< Any humanoid, through the plain fit.
};

/// Gives the bytes for `sinew_clips_load`: the clip with the name `clip`, or every clip if that is
/// NULL. `error_mm`, from 0.01 to 100, is how far a point 3 cm from a joint may stray; 0 takes 0.2.
SINEW_API sinew_result sinew_asset_pack_clips(const sinew_asset* asset, const char* clip, sinew_clip_form form,
                                              float error_mm, sinew_buffer** out, sinew_error** error);
