#include "sinew/c/ik.h"

#include <bit>

#include "bindings/c/runtime/handles.h"
#include "sinew/solvers/foot_placement.h"
#include "sinew/solvers/hand_pose.h"
#include "sinew/solvers/ik_rig.h"
#include "sinew/solvers/joint_space.h"
#include "sinew/solvers/socket.h"

using namespace sinew;
using namespace sinew::c;

struct sinew_chain {
  Chain value;
};

struct sinew_feet {
  FootPlacement placement;
  Footing footing;
};

namespace {

Vec3 from_c(sinew_vec3 v) { return std::bit_cast<Vec3>(v); }
Affine from_c(const sinew_transform& t) { return to_affine(std::bit_cast<Transform>(t)); }
Affine from_c(const sinew_matrix& m) { return to_affine(std::bit_cast<Matrix3x4>(m)); }
Attachment from_c(const sinew_attachment& a) { return {a.joint, from_c(a.place)}; }

LimbTarget from_c(const sinew_limb_target& t) {
  return {from_c(t.position), t.has_turn != 0 ? std::optional(std::bit_cast<Quat>(t.turn)) : std::nullopt,
          t.has_pole != 0 ? std::optional(from_c(t.pole)) : std::nullopt, t.soft_m, t.weight};
}

LookAt from_c(const sinew_look& look) {
  const auto part = [&](size_t i) { return LookShare{look.shares[i], look.limits_deg[i]}; };
  return {from_c(look.target), look.weight, part(0), part(1), part(2), part(3), look.most_yaw_deg};
}

sinew_vec3 to_c(Vec3 v) { return std::bit_cast<sinew_vec3>(v); }
sinew_matrix to_c(const Affine& m) { return std::bit_cast<sinew_matrix>(to_rows(m)); }
sinew_attachment to_c(const Attachment& a) { return {a.joint, to_c(a.place)}; }

sinew_limb_target to_c(const LimbTarget& t) {
  return {to_c(t.position_model_m),
          std::bit_cast<sinew_quat>(t.turn_model.value_or(Quat{})),
          to_c(t.pole_model_m.value_or(Vec3{})),
          t.turn_model ? 1 : 0,
          t.pole_model_m ? 1 : 0,
          t.soft_m,
          t.weight};
}

sinew_look to_c(const LookAt& l) {
  return {to_c(l.target_model_m),
          l.weight,
          {l.spine.share, l.neck.share, l.head.share, l.eyes.share},
          {l.spine.limit_deg, l.neck.limit_deg, l.head.limit_deg, l.eyes.limit_deg},
          l.most_yaw_deg};
}

template <typename Work>
sinew_result on_humanoid(const sinew_pose* pose, bool arguments_are_sound, const Work& work) {
  if (!pose || !arguments_are_sound) return SINEW_INVALID_ARGUMENT;
  if (!pose->value.character().is_humanoid()) return SINEW_MISMATCH;
  work();
  return SINEW_OK;
}

void give_gap(float gap_m, float* out) {
  if (out) *out = gap_m;
}

bool is_side(sinew_side side) { return side == SINEW_LEFT || side == SINEW_RIGHT; }

class QueriedGround : public Ground {
 public:
  QueriedGround(sinew_ground_query query, void* context) : query_(query), context_(context) {}

  std::optional<GroundHit> below(Vec3 point_m, float depth_m) const noexcept override {
    const sinew_vec3 point = to_c(point_m);
    float height_m = 0;
    sinew_vec3 normal{0, 1, 0};
    if (query_(context_, &point, depth_m, &height_m, &normal) == 0) return std::nullopt;
    return GroundHit{height_m, from_c(normal)};
  }

 private:
  sinew_ground_query query_;
  void* context_;
};

}  // namespace

sinew_result sinew_pose_solve_limb(sinew_pose* pose, sinew_limb limb, const sinew_limb_target* target, float* gap_m) {
  return on_humanoid(pose, target && static_cast<size_t>(limb) < kAllLimbs.size(),
                     [&] { give_gap(apply_limb_ik(kAllLimbs[limb], from_c(*target), pose->value), gap_m); });
}

sinew_result sinew_pose_solve_joints(sinew_pose* pose, size_t upper, size_t lower, size_t tip,
                                     const sinew_limb_target* target, float* gap_m) {
  if (!pose || !target || std::max({upper, lower, tip}) >= pose->value.character().joint_count())
    return SINEW_INVALID_ARGUMENT;
  const LimbJoints joints{static_cast<int>(upper), static_cast<int>(lower), static_cast<int>(tip)};
  give_gap(apply_limb_ik(joints, from_c(*target), pose->value), gap_m);
  return SINEW_OK;
}

sinew_result sinew_look_init(sinew_look* look) {
  if (!look) return SINEW_INVALID_ARGUMENT;
  *look = to_c(LookAt{});
  return SINEW_OK;
}

sinew_result sinew_pose_solve_look(sinew_pose* pose, const sinew_look* look) {
  return on_humanoid(pose, look != nullptr, [&] { apply_look_at(from_c(*look), pose->value); });
}

sinew_result sinew_pose_snap_rig(const sinew_pose* pose, sinew_ik_rig* rig) {
  return on_humanoid(pose, rig != nullptr, [&] {
    const IkRig snapped = snap_ik_rig(pose->value);
    for (size_t limb = 0; limb < snapped.limbs.size(); ++limb) rig->limbs[limb] = to_c(snapped.limbs[limb]);
    rig->look = to_c(snapped.look);
  });
}

sinew_result sinew_pose_solve_rig(sinew_pose* pose, const sinew_ik_rig* rig) {
  return on_humanoid(pose, rig != nullptr, [&] {
    IkRig own{.look = from_c(rig->look)};
    for (size_t limb = 0; limb < own.limbs.size(); ++limb) own.limbs[limb] = from_c(rig->limbs[limb]);
    apply_ik_rig(own, pose->value);
  });
}

sinew_result sinew_chain_create(const sinew_character* character, size_t root, size_t tip, const sinew_vec3* tip_offset,
                                float most_deg, sinew_chain** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_chain> {
    SINEW_CHECK(require({{"character", character}, {"tip_offset", tip_offset}}));
    Chain chain{static_cast<int>(root), static_cast<int>(tip), from_c(*tip_offset), most_deg};
    if (std::max(root, tip) >= character->value.joint_count() ||
        (tip != root && !is_below(character->value, chain.tip, chain.root))) {
      return wrong_argument("tip", "it is no joint that hangs from the root",
                            "Find both with sinew_character_find_joint");
    }
    return sinew_chain{std::move(chain)};
  });
}

void sinew_chain_free(sinew_chain* chain) { delete chain; }

sinew_result sinew_chain_set_limit(sinew_chain* chain, size_t joint, const sinew_vec3* hinge, float least_deg,
                                   float most_deg, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"chain", chain}}));
    if (joint < static_cast<size_t>(chain->value.root) || joint > static_cast<size_t>(chain->value.tip)) {
      return wrong_argument("joint", "it is no part of the chain", "Give one from the root to the tip");
    }
    const JointLimit limit{static_cast<int>(joint), hinge ? from_c(*hinge) : Vec3{}, least_deg, most_deg};
    std::erase_if(chain->value.limits, [&](const JointLimit& old) { return old.joint == limit.joint; });
    chain->value.limits.push_back(limit);
    return {};
  });
}

sinew_result sinew_pose_solve_chain(sinew_pose* pose, const sinew_chain* chain, const sinew_vec3* target, float weight,
                                    float* gap_m) {
  if (!pose || !chain || !target) return SINEW_INVALID_ARGUMENT;
  give_gap(apply_chain_ik(chain->value, {from_c(*target), weight}, pose->value), gap_m);
  return SINEW_OK;
}

sinew_result sinew_feet_create(float most_step, float most_tilt_deg, float half_life_s, sinew_feet** out,
                               sinew_error** error) {
  return create(out, error,
                [&]() -> Result<sinew_feet> { return sinew_feet{{1, most_step, most_tilt_deg, half_life_s}}; });
}

void sinew_feet_free(sinew_feet* feet) { delete feet; }

sinew_result sinew_feet_reset(sinew_feet* feet) {
  if (!feet) return SINEW_INVALID_ARGUMENT;
  feet->footing = {};
  return SINEW_OK;
}

sinew_result sinew_feet_place(sinew_feet* feet, sinew_pose* pose, const sinew_transform* world_from_model, float step_s,
                              float weight, sinew_ground_query query, void* context) {
  return on_humanoid(pose, feet && world_from_model && query, [&] {
    feet->placement.weight = weight;
    place_feet(feet->placement, QueriedGround(query, context), from_c(*world_from_model), step_s, feet->footing,
               pose->value);
  });
}

sinew_result sinew_hand_init(sinew_hand* hand, const char* shape) {
  if (!hand || !shape) return SINEW_INVALID_ARGUMENT;
  const std::optional<HandShape> named = hand_shape_named(shape);
  if (!named) return SINEW_NOT_FOUND;
  *hand = std::bit_cast<sinew_hand>(hand_pose_of(*named));
  return SINEW_OK;
}

sinew_result sinew_pose_shape_hand(sinew_pose* pose, sinew_side side, const sinew_hand* hand) {
  return on_humanoid(pose, hand && is_side(side),
                     [&] { apply_hand_pose(kBothSides[side], std::bit_cast<HandPose>(*hand), pose->value); });
}

int32_t sinew_character_has_finger(const sinew_character* character, sinew_side side, size_t finger) {
  if (!character || !is_side(side) || finger >= kAllFingers.size()) return 0;
  return has_finger(character->value, kBothSides[side], kAllFingers[finger]) ? 1 : 0;
}

sinew_result sinew_character_get_facing(const sinew_character* character, sinew_transform* body_from_model) {
  if (!character || !body_from_model) return SINEW_INVALID_ARGUMENT;
  *body_from_model = std::bit_cast<sinew_transform>(to_transform(inverse(model_from_body(character->value))));
  return SINEW_OK;
}

sinew_result sinew_attachment_attach(sinew_attachment* attachment, const sinew_pose* pose,
                                     const sinew_transform* world_from_model, size_t joint,
                                     const sinew_matrix* world_from_object) {
  if (!attachment || !pose || !world_from_model || joint >= pose->value.character().joint_count())
    return SINEW_INVALID_ARGUMENT;
  const Affine world = from_c(*world_from_model);
  const auto socket = static_cast<int>(joint);
  *attachment = to_c(world_from_object ? attach(pose->value, world, socket, from_c(*world_from_object))
                                       : attach(pose->value, world, socket));
  return SINEW_OK;
}

sinew_result sinew_attachment_detach(sinew_attachment* attachment, const sinew_pose* pose,
                                     const sinew_transform* world_from_model) {
  if (!attachment || !pose || !world_from_model) return SINEW_INVALID_ARGUMENT;
  *attachment = to_c(detach(from_c(*attachment), pose->value, from_c(*world_from_model)));
  return SINEW_OK;
}

sinew_result sinew_attachment_locate(const sinew_attachment* attachment, const sinew_pose* pose,
                                     const sinew_transform* world_from_model, sinew_matrix* world_from_object) {
  if (!attachment || !pose || !world_from_model || !world_from_object) return SINEW_INVALID_ARGUMENT;
  *world_from_object = to_c(place_of(from_c(*attachment), pose->value, from_c(*world_from_model)));
  return SINEW_OK;
}
