// A character's own gaze, expressions, constraints and springs. The rules for pointers are in sinew.h.
// A function that takes no `error` is meant for every frame, and neither allocates nor locks.
#pragma once

#include "sinew/c/pose.h"

/// One for each character in the scene, as it holds the motion of its springs.
typedef struct sinew_life sinew_life;

/// From what was packed with the character, which may be nothing.
SINEW_API sinew_result sinew_life_create(const sinew_character* character, sinew_life** out, sinew_error** error);
SINEW_API void sinew_life_free(sinew_life* life);

/// Comes last in a frame, on a pose that is fresh from its clips. Any frame rate gives the same motion.
SINEW_API sinew_result sinew_life_update(sinew_life* life, sinew_pose* pose, const sinew_transform* world_from_model,
                                         float step_s);
/// The next update carries the springs along, with no kick. A jump of a metre or more is noticed without it.
SINEW_API sinew_result sinew_life_teleport(sinew_life* life);
/// The next update is a first frame, with the springs at rest.
SINEW_API sinew_result sinew_life_reset(sinew_life* life);

SINEW_API size_t sinew_life_count_expressions(const sinew_life* life);
SINEW_API const char* sinew_life_get_expression_name(const sinew_life* life, size_t expression);
/// Such as "happy", or -1.
SINEW_API int32_t sinew_life_find_expression(const sinew_life* life, const char* name);
/// Adds to what the clips give, until it is set again.
SINEW_API sinew_result sinew_life_set_expression(sinew_life* life, size_t expression, float weight);

/// To the left and downwards. It replaces the clips' gaze until it is cleared.
SINEW_API sinew_result sinew_life_set_gaze(sinew_life* life, float yaw_deg, float pitch_deg);
/// Sets the gaze at which the eyes of this pose meet a point of the model's space.
SINEW_API sinew_result sinew_life_aim_gaze(sinew_life* life, const sinew_pose* pose, const sinew_vec3* target);
SINEW_API sinew_result sinew_life_clear_gaze(sinew_life* life);

typedef int32_t sinew_material_property;
enum {
  SINEW_MATERIAL_COLOR = 0,
  SINEW_MATERIAL_EMISSION_COLOR = 1,
  SINEW_MATERIAL_SHADE_COLOR = 2,
  SINEW_MATERIAL_MATCAP_COLOR = 3,
  SINEW_MATERIAL_RIM_COLOR = 4,
  SINEW_MATERIAL_OUTLINE_COLOR = 5,
  SINEW_MATERIAL_TEXTURE_TRANSFORM = 6  ///< Scale u, scale v, offset u, offset v.
};

typedef struct sinew_material_value {
  int32_t material;  ///< As the model numbers them.
  sinew_material_property property;
  float value[4];
} sinew_material_value;

/// Every property that an expression binds, as the last update left it, for your renderer.
SINEW_API size_t sinew_life_count_materials(const sinew_life* life);
SINEW_API sinew_result sinew_life_get_material(const sinew_life* life, size_t index, sinew_material_value* value);
