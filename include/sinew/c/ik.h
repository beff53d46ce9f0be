// IK, foot placement, hand poses and sockets. The rules for pointers are in sinew.h.
// All of these are meant for every frame. Points are in the model's space. A weight of 0, or a target
// that is not finite, changes nothing. Those for humanoids give SINEW_MISMATCH for any other character.
#pragma once

#include "sinew/c/pose.h"

typedef int32_t sinew_limb;
enum { SINEW_LEFT_ARM = 0, SINEW_RIGHT_ARM = 1, SINEW_LEFT_LEG = 2, SINEW_RIGHT_LEG = 3 };

typedef struct sinew_limb_target {
  sinew_vec3 position;
  sinew_quat turn;   ///< Of a hand or foot from its T-pose, or of another tip from its rest.
  sinew_vec3 pole;   ///< The elbow or knee swings towards this point.
  int32_t has_turn;  ///< With 0, the tip goes along with the lower bone.
  int32_t has_pole;  ///< With 0, the limb keeps its plane.
  float soft_m;      ///< The last stretch of the reach, over which the limb eases straight.
  float weight;
} sinew_limb_target;

/// `gap_m`, which may be NULL, gets what is left between the tip and the target.
SINEW_API sinew_result sinew_pose_solve_limb(sinew_pose* pose, sinew_limb limb, const sinew_limb_target* target,
                                             float* gap_m);
/// The same for any two bones and their tip. A straight limb bends as it does at rest.
SINEW_API sinew_result sinew_pose_solve_joints(sinew_pose* pose, size_t upper, size_t lower, size_t tip,
                                               const sinew_limb_target* target, float* gap_m);

typedef struct sinew_look {
  sinew_vec3 target;
  float weight;
  float shares[4];      ///< Of the spine, the neck, the head and the eyes, relative to each other.
  float limits_deg[4];  ///< The most that each of them adds to the pose.
  float most_yaw_deg;   ///< To either side of the hips.
} sinew_look;

/// Gives the usual shares and limits, and a weight of 1.
SINEW_API sinew_result sinew_look_init(sinew_look* look);
SINEW_API sinew_result sinew_pose_solve_look(sinew_pose* pose, const sinew_look* look);

typedef struct sinew_ik_rig {
  sinew_limb_target limbs[4];  ///< By `sinew_limb`.
  sinew_look look;
} sinew_ik_rig;

/// Fills in a rig at full weight whose targets lie where the pose is, so that it moves nothing.
SINEW_API sinew_result sinew_pose_snap_rig(const sinew_pose* pose, sinew_ik_rig* rig);
SINEW_API sinew_result sinew_pose_solve_rig(sinew_pose* pose, const sinew_ik_rig* rig);

/// Every joint from a root down to a tip, such as a tail or a machine's arm.
typedef struct sinew_chain sinew_chain;

/// `tip_offset`, in the tip's space, is the point that reaches. Each joint turns from its rest by up to `most_deg`.
SINEW_API sinew_result sinew_chain_create(const sinew_character* character, size_t root, size_t tip,
                                          const sinew_vec3* tip_offset, float most_deg, sinew_chain** out,
                                          sinew_error** error);
SINEW_API void sinew_chain_free(sinew_chain* chain);
/// Gives one joint a limit of its own. With a `hinge` in its space it turns about that alone; with
/// NULL it turns any way, by up to `most_deg`.
SINEW_API sinew_result sinew_chain_set_limit(sinew_chain* chain, size_t joint, const sinew_vec3* hinge, float least_deg,
                                             float most_deg, sinew_error** error);
/// `gap_m` may be NULL.
SINEW_API sinew_result sinew_pose_solve_chain(sinew_pose* pose, const sinew_chain* chain, const sinew_vec3* target,
                                              float weight, float* gap_m);

/// Looks for ground straight below a point of the world, within `depth_m`. Gives 1 if there is some,
/// with its y and its normal, and else 0.
typedef int32_t (*sinew_ground_query)(void* context, const sinew_vec3* point, float depth_m, float* height_m,
                                      sinew_vec3* normal);

/// One character's foot placement, with what its feet remember.
typedef struct sinew_feet sinew_feet;

/// Ground counts within `most_step` leg lengths of the floor. Usual values are 0.6, 40 and 0.03.
SINEW_API sinew_result sinew_feet_create(float most_step, float most_tilt_deg, float half_life_s, sinew_feet** out,
                                         sinew_error** error);
SINEW_API void sinew_feet_free(sinew_feet* feet);
/// The next frame starts on the ground, as after a teleport.
SINEW_API sinew_result sinew_feet_reset(sinew_feet* feet);
/// Puts the soles on the ground and lowers the hips. `context` is passed to `query`, and may be NULL.
SINEW_API sinew_result sinew_feet_place(sinew_feet* feet, sinew_pose* pose, const sinew_transform* world_from_model,
                                        float step_s, float weight, sinew_ground_query query, void* context);

typedef int32_t sinew_side;
enum { SINEW_LEFT = 0, SINEW_RIGHT = 1 };

typedef struct sinew_hand {
  float curls[5];  ///< From the thumb to the little finger: 0 is straight and 1 is curled.
  float spread;    ///< From -1 to 1.
  float pinch;     ///< At 1 the tips of the thumb and the index finger meet.
  float weight;
} sinew_hand;

/// `shape` is "open", "relaxed", "fist", "grip", "trigger", "point", "pinch" or "thumbs-up". Else SINEW_NOT_FOUND.
SINEW_API sinew_result sinew_hand_init(sinew_hand* hand, const char* shape);
SINEW_API sinew_result sinew_pose_shape_hand(sinew_pose* pose, sinew_side side, const sinew_hand* hand);
/// 1 if the curl of this finger, from 0 for the thumb to 4, moves anything.
SINEW_API int32_t sinew_character_has_finger(const sinew_character* character, sinew_side side, size_t finger);

/// Placing a model by this makes a humanoid stand on the origin and face +Z, as a VRM 0.x by itself does not.
SINEW_API sinew_result sinew_character_get_facing(const sinew_character* character, sinew_transform* body_from_model);

/// An object that follows a joint, or that has been let go.
typedef struct sinew_attachment {
  int32_t joint;       ///< -1 while it is free.
  sinew_matrix place;  ///< In the joint's space, or in the world while it is free.
} sinew_attachment;

/// Makes an object follow a joint from where it is; or from the joint itself if `world_from_object` is NULL.
SINEW_API sinew_result sinew_attachment_attach(sinew_attachment* attachment, const sinew_pose* pose,
                                               const sinew_transform* world_from_model, size_t joint,
                                               const sinew_matrix* world_from_object);
/// Lets it go where it now is.
SINEW_API sinew_result sinew_attachment_detach(sinew_attachment* attachment, const sinew_pose* pose,
                                               const sinew_transform* world_from_model);
SINEW_API sinew_result sinew_attachment_locate(const sinew_attachment* attachment, const sinew_pose* pose,
                                               const sinew_transform* world_from_model,
                                               sinew_matrix* world_from_object);
