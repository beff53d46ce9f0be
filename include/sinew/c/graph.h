// Animation graphs. docs/graphs.md is the guide, and the rules for pointers are in sinew.h.
// A function that takes no `error` is meant for every frame, and neither allocates nor locks.
#pragma once

#include "sinew/c/pose.h"

/// A graph with the clips that it plays. Any number of animators may share one.
typedef struct sinew_graph sinew_graph;

/// The graph that is packed in the character. SINEW_NOT_FOUND if it has none.
SINEW_API sinew_result sinew_graph_load(const sinew_character* character, sinew_graph** out, sinew_error** error);
/// For playing clips by name alone: a graph with a state for each clip. It starts on the first.
SINEW_API sinew_result sinew_graph_create(const sinew_character* character, const sinew_clips* clips, sinew_graph** out,
                                          sinew_error** error);
SINEW_API void sinew_graph_free(sinew_graph* graph);

/// Each gives -1 for a name that the graph lacks.
SINEW_API int32_t sinew_graph_find_parameter(const sinew_graph* graph, const char* name);
SINEW_API int32_t sinew_graph_find_state(const sinew_graph* graph, size_t layer, const char* name);

/// One character's run of a graph.
typedef struct sinew_animator sinew_animator;

SINEW_API sinew_result sinew_animator_create(const sinew_graph* graph, sinew_animator** out, sinew_error** error);
SINEW_API void sinew_animator_free(sinew_animator* animator);

/// 1 is yes, and fires a trigger. A value that is not finite is ignored.
SINEW_API sinew_result sinew_animator_set_parameter(sinew_animator* animator, int32_t parameter, float value);
SINEW_API float sinew_animator_get_parameter(const sinew_animator* animator, int32_t parameter);
SINEW_API sinew_result sinew_animator_set_layer_weight(sinew_animator* animator, size_t layer, float weight);
/// Makes the next step fade to a state, whatever the transitions say. A loop that is playing goes on.
SINEW_API sinew_result sinew_animator_play(sinew_animator* animator, int32_t state, float crossfade_s);

/// How the object that a character stands for is moving.
typedef struct sinew_object_motion {
  sinew_vec3 velocity_m_s;
  float heading_rad;  ///< How far to the left of +Z the character faces.
  int32_t grounded;   ///< 1 or 0; or -1, to count it as grounded unless it is in free fall.
} sinew_object_motion;

/// Moves time on, with no pose in hand. `motion` may be NULL.
SINEW_API sinew_result sinew_animator_step(sinew_animator* animator, float step_s, const sinew_object_motion* motion);
/// Sets the whole pose to that after the last step. It must be of the graph's character.
SINEW_API sinew_result sinew_animator_write_pose(sinew_animator* animator, sinew_pose* pose);

/// The state that is playing or being faded to. Empty before the first step.
SINEW_API const char* sinew_animator_get_state_name(const sinew_animator* animator, size_t layer);

/// How far the last step carried the object, in the model's space as it stood before.
typedef struct sinew_root_step {
  float x_m, z_m;
  float turn_rad;  ///< To the left.
} sinew_root_step;

SINEW_API sinew_result sinew_animator_get_root_motion(const sinew_animator* animator, sinew_root_step* step);

typedef int32_t sinew_event_kind;
enum { SINEW_EVENT_ENTERED = 0, SINEW_EVENT_EXITED = 1, SINEW_EVENT_CLIP = 2 };

typedef struct sinew_event {
  sinew_event_kind kind;
  uint32_t layer;
  const char* name;  ///< Of the state, or of the clip's event.
  float weight;      ///< Of the clip in its layer.
} sinew_event;

/// Those of the last step.
SINEW_API size_t sinew_animator_count_events(const sinew_animator* animator);
SINEW_API sinew_result sinew_animator_get_event(const sinew_animator* animator, size_t index, sinew_event* event);

/// How many bytes a saved state has. It is the same for all animators of a graph, at all times.
SINEW_API size_t sinew_graph_get_state_size(const sinew_graph* graph);
/// Writes all that the animator has decided, for a saved game, a peer or a rollback.
SINEW_API sinew_result sinew_animator_save(const sinew_animator* animator, void* bytes, size_t capacity,
                                           sinew_error** error);
/// Takes such a state over. The pose follows from the next step, which may be of 0 seconds.
SINEW_API sinew_result sinew_animator_restore(sinew_animator* animator, const void* bytes, size_t size,
                                              sinew_error** error);
