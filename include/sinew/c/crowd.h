// Many characters in one call. The rules for pointers are in sinew.h.
#pragma once

#include "sinew/c/pose.h"

typedef struct sinew_crowd_member {
  const sinew_layer* layers;  ///< As for `sinew_pose_blend`.
  size_t layer_count;
  uint32_t joint_limit;  ///< Joints from this one on stay at rest. 0 sets no limit.
  /// It is updated in one frame of this many, and its results are left alone in the others. 0 counts as 1.
  uint32_t period;
} sinew_crowd_member;

/// Each array of results may be NULL. If not, it has room for those of every member, one after another.
typedef struct sinew_crowd_job {
  const sinew_crowd_member* members;
  size_t member_count;
  sinew_matrix* model_from_joint;  ///< `sinew_character_count_joints` for each member.
  sinew_matrix* palettes;          ///< `sinew_character_count_palette` for each member.
  float* morph_weights;            ///< `sinew_character_count_morphs` for each member.
  uint32_t frame;                  ///< Counts up from frame to frame, for `period`.
} sinew_crowd_job;

/// The working space in which one thread poses characters that share a skeleton.
typedef struct sinew_worker sinew_worker;

SINEW_API sinew_result sinew_worker_create(const sinew_character* character, sinew_worker** out, sinew_error** error);
SINEW_API void sinew_worker_free(sinew_worker* worker);

/// Poses the members from `begin` up to `end`, which is clamped to their count. Workers on several
/// threads may share a job if their ranges do not overlap. It allocates only when a range has more
/// members or layers than any that this worker had before.
SINEW_API sinew_result sinew_worker_update(sinew_worker* worker, const sinew_crowd_job* job, size_t begin, size_t end);
